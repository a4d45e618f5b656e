"""This module gathers the parts of War as `GAME`, which is how the rest of cardcli reaches them."""

from cardcli.core.game import Game
from cardcli.games.war import engine, strategy, view
from cardcli.games.war.engine import Position, State
from cardcli.games.war.events import Event, Result
from cardcli.games.war.figures import FIGURES
from cardcli.games.war.review import review
from cardcli.games.war.rules import Rules

GAME = Game[Rules, State, Position, Event, Result](
    rules=Rules,
    engine=engine,
    canonical_move=engine.canonical_move,
    view=view,
    strategy=strategy,
    review=review,
    figures=FIGURES,
    highlight=view.highlight,
    is_out=engine.is_out,
)
