"""This package saves games as records, reads and finds them again, and packs a game into a code to share."""
