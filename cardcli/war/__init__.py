"""War."""

from cardcli.game import Seat
from cardcli.parts import Game
from cardcli.war import engine, review, strategy, study, view
from cardcli.war.deal import parse_deal
from cardcli.war.rules import Rules

GAME = Game(
    Rules, engine, engine.spell, view, strategy, review.review, study, parse_deal, opponents=(Seat("Computer", "flip"),)
)
