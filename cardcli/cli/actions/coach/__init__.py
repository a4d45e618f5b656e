"""This package holds the actions that are about one particular game: `score`, `advise`, `odds` and `solve`."""
