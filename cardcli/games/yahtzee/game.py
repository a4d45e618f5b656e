"""Yahtzee's parts."""

from cardcli.core.game import Coach, Game
from cardcli.games.yahtzee import decisions, engine, hints, leaks, spelling, strategy, view
from cardcli.games.yahtzee.duelling import DUELLING
from cardcli.games.yahtzee.engine import Position, State
from cardcli.games.yahtzee.events import Event, Result
from cardcli.games.yahtzee.figures import FIGURES
from cardcli.games.yahtzee.review import review
from cardcli.games.yahtzee.rules import Rules
from cardcli.games.yahtzee.sorting import SORTING


def _stage(position: Position) -> int:
    """A free skip leaves this as it was."""
    return position.table_turns_left


GAME = Game[Rules, State, Position, Event, Result](
    Rules,
    engine,
    spelling.spell,
    view,
    strategy,
    review=review,
    figures=FIGURES,
    moment=view.moment,
    sorting=SORTING,
    stage=_stage,
    advise=hints.advise,
    coach=Coach(hints.chances, decisions.cost, decisions.grade, leaks.lessons, leaks.LEAKS),
    duelling=DUELLING,
    prepare=strategy.prepare,
)
