"""This package runs a game with guests: the room in which it is played, and the ssh server that lets them in."""
