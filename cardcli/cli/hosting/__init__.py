"""This package gives a screen to the host of a game, and to each guest."""
