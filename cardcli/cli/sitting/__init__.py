"""People at a screen, or a program on a pipe, playing."""
