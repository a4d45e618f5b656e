"""Yahtzee's parts."""

from cardcli.core.game import Coach, Game
from cardcli.games.yahtzee import strategy
from cardcli.games.yahtzee.coach import decisions, hints, leaks
from cardcli.games.yahtzee.coach.review import review
from cardcli.games.yahtzee.duelling import DUELLING
from cardcli.games.yahtzee.figures import FIGURES
from cardcli.games.yahtzee.input import notation
from cardcli.games.yahtzee.model import engine
from cardcli.games.yahtzee.model.engine import Position, State
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.view import view
from cardcli.games.yahtzee.view.sorting import SORTING


def _turn_marker(position: Position) -> int:
    """A free skip leaves this as it was."""
    return position.table_turns_left


GAME = Game[Rules, State, Position, Event, Result](
    Rules,
    engine,
    notation.spell,
    view,
    strategy,
    review=review,
    figures=FIGURES,
    highlight=view.highlight,
    sorting=SORTING,
    turn_marker=_turn_marker,
    advise=hints.advise,
    coach=Coach(hints.chances, decisions.cost, decisions.grade, leaks.lessons, leaks.LEAKS),
    duelling=DUELLING,
    prepare=strategy.prepare,
)
