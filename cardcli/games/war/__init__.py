"""War."""

from cardcli.core.game import Seat
from cardcli.core.parts import Game
from cardcli.games.war import engine, review, strategy, view
from cardcli.games.war import figures as study
from cardcli.games.war.deal import parse_deal
from cardcli.games.war.rules import Rules

GAME = Game(
    Rules, engine, engine.spell, view, strategy, review.review, study, parse_deal, opponents=(Seat("Computer", "flip"),)
)
