"""Yahtzee."""

from cardcli.parts import Game
from cardcli.yahtzee import engine, review, spelling, strategy, study, view
from cardcli.yahtzee.rules import Rules

GAME = Game(Rules, engine, spelling.spell, view, strategy, review.review, study, limit_name="turns")
