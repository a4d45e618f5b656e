"""War's parts."""

from cardcli.core.game import Game
from cardcli.games.war import engine, strategy, view
from cardcli.games.war.engine import Position, State
from cardcli.games.war.events import Event, Result
from cardcli.games.war.figures import FIGURES
from cardcli.games.war.review import review
from cardcli.games.war.rules import Rules

GAME = Game[Rules, State, Position, Event, Result](
    Rules,
    engine,
    engine.spell,
    view,
    strategy,
    review=review,
    figures=FIGURES,
    highlight=view.highlight,
    is_out=engine.is_out,
)
