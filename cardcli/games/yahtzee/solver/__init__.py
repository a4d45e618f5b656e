"""Exact expected scores by dynamic programming, over NumPy arrays. docs/solver.md explains the method."""
