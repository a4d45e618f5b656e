"""This package defines what a game is, and holds the pieces that all the games share.

Start with `declaration`, `game`, `view` and `figures`. Together they are the contract that every game keeps.
"""
