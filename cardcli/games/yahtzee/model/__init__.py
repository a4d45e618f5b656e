"""This package holds the rules of Yahtzee: its score cards, its scoring and its engine."""
