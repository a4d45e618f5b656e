"""The commands, a file to a family."""
