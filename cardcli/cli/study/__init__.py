"""This package looks back on saved games, with reviews, statistics and drills."""
