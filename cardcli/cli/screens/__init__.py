"""This package shows games and menus to people, either as plain lines or on a terminal that is redrawn in place."""
