"""This package holds the modes of play: the daily game, a duel, a best-of series, and a game with guests."""
