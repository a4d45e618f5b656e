"""This package holds the screen and the menus that redraw in place on a terminal, using prompt_toolkit."""
