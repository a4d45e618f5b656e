"""This package reads what people type in a game of Yahtzee."""
