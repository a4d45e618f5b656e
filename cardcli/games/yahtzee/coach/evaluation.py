"""This module asks the solver what the moves of a position are worth, in points and in chances.

The solver loads NumPy, which the first prompt must not wait for. So each function imports it only when it is called.

An aim is what a player plays for besides points: to win, or to reach a target total. `Odds` hold each move's chance
of the aim, and `odds.now` is the best of those chances. A table is a store of results that the solver works out in
advance for one rule set.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardcli.errors import IllegalMove
from cardcli.games.yahtzee.input.notation import as_keep_move
from cardcli.games.yahtzee.model.state import Position, are_dice_due
from cardcli.system.cache import Cache

if TYPE_CHECKING:
    from cardcli.games.yahtzee.solver.advice import Advice, Option
    from cardcli.games.yahtzee.solver.chances import Odds

NO_DICE = "Type the dice first, and then ask."

# Points are counted in whole units, so that a review's expectation, luck and mistakes add up exactly to the score.
UNITS_PER_POINT = 10_000
_UNITS_PER_HUNDREDTH = UNITS_PER_POINT // 100

# This sets how far apart two estimated chances can be and still count as equal.
# At even odds, it comes to a tenth of a percentage point.
_NOISE = 0.004


def ranked_moves(position: Position, cache: Cache, level: str = "perfect") -> Advice:
    """Rank the legal moves by their expected points, as the strategy named `level` sees them.

    Of rerolls that keep the same faces, only the first is listed.
    """
    from cardcli.games.yahtzee.solver.advice import advise

    if are_dice_due(position):
        raise IllegalMove(NO_DICE)
    advice = advise(level, position, cache)
    distinct: dict[str, Option] = {}
    for option in advice.options:
        distinct.setdefault(as_keep_move(position, option.move), option)
    return advice._replace(options=list(distinct.values()))


def in_units(points: float) -> int:
    """Round some points to the nearest whole number of units."""
    return round(points * UNITS_PER_POINT)


def to_two_places(units: int) -> float:
    """Return some units as points, rounded to the two decimal places that people are shown. A half is rounded up."""
    hundredths = (units + _UNITS_PER_HUNDREDTH // 2) // _UNITS_PER_HUNDREDTH
    return hundredths / 100


def shown_cost(expected: float, best_expected: float) -> float:
    """Return how many points a move expects less than the best one does, as a review would show it."""
    return to_two_places(in_units(best_expected) - in_units(expected))


def odds_of(position: Position, cache: Cache) -> Odds | None:
    """Return each move's chance to win, or to reach the target.

    Return None if the game is only for points, or if its rules have no table at hand.
    """
    if not position.has_aim:
        return None

    from cardcli.games.yahtzee.solver.chances import odds

    return odds(position, cache)


def chance_given_away(odds: Odds, move: str) -> float:
    """Return how far a move's chance falls below the best, or 0 if that is only rounding or an estimate's noise."""
    from cardcli.games.yahtzee.solver.moves import CHANCE_TIE

    lost = odds.now - odds.by_move[move]
    noise = 0 if odds.exact else _NOISE * odds.now * (1 - odds.now)
    return lost if lost > max(CHANCE_TIE, noise) else 0
