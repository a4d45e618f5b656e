"""This module gathers the parts of Acey Ducey as `GAME`, which is how the rest of cardcli reaches them."""

from cardcli.core.game import Game
from cardcli.games.acey import engine, notation, strategy, view
from cardcli.games.acey.duelling import DUELLING
from cardcli.games.acey.engine import State
from cardcli.games.acey.events import Event, Result
from cardcli.games.acey.figures import FIGURES
from cardcli.games.acey.odds import odds_at_prompt
from cardcli.games.acey.position import Position
from cardcli.games.acey.review import review
from cardcli.games.acey.rules import Rules

GAME = Game[Rules, State, Position, Event, Result](
    rules=Rules,
    engine=engine,
    canonical_move=notation.canonical_move,
    view=view,
    strategy=strategy,
    intro=view.intro,
    review=review,
    figures=FIGURES,
    advise=strategy.advise,
    odds=odds_at_prompt,
    duelling=DUELLING,
    highlight=view.highlight,
    leaving_move=strategy.leaving_move,
)
