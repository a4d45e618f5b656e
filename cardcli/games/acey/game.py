"""Acey Ducey's parts."""

from cardcli.core.game import Game
from cardcli.games.acey import engine, strategy, view
from cardcli.games.acey.duelling import DUELLING
from cardcli.games.acey.engine import Position, State
from cardcli.games.acey.events import Event, Result
from cardcli.games.acey.figures import FIGURES
from cardcli.games.acey.review import review
from cardcli.games.acey.rules import Rules

GAME = Game[Rules, State, Position, Event, Result](
    Rules,
    engine,
    engine.spell,
    view,
    strategy,
    intro=view.intro,
    review=review,
    figures=FIGURES,
    advise=strategy.advise,
    duelling=DUELLING,
    highlight=view.highlight,
    leaving_move=strategy.leaving_move,
)
