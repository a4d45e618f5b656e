"""This package shows Yahtzee in words and pictures."""
