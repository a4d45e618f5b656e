"""Yahtzee."""

from cardcli.core.parts import Game
from cardcli.games.yahtzee import engine, review, spelling, strategy, view
from cardcli.games.yahtzee import figures as study
from cardcli.games.yahtzee.rules import Rules

GAME = Game(Rules, engine, spelling.spell, view, strategy, review.review, study, limit_name="turns")
