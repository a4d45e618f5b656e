"""This package gives hints and reviews for Yahtzee, from the figures of the solver."""
