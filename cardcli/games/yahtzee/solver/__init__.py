"""This package works out what each Yahtzee move is worth, by dynamic programming over NumPy arrays.

The rest of the program asks `advice` for expected points, `chances` for the chance to win, and `batch` for many
games at once. To learn how it works, read `space`, `lattice`, `turn` and `exact` in that order, or docs/solver.md.
"""
