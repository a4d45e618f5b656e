"""This package runs any game: it makes the setup, seats the players, and applies their moves."""
