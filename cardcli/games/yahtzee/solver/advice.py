"""The worth of every legal move in one position."""

import contextlib
import math
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.solver.exact import has_odds
from cardcli.games.yahtzee.solver.lattice import Indices, Values
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.prospects import NoTable, prospect_of
from cardcli.games.yahtzee.solver.rough import roll_price, rough_table
from cardcli.games.yahtzee.solver.space import Layer, space_of
from cardcli.games.yahtzee.solver.table import KINDS, LIMIT, MEAN, exact_table
from cardcli.games.yahtzee.solver.turn import Turn, choose, kept_lattice, moves
from cardcli.system.cache import Cache


class Option(NamedTuple):
    move: str
    expected: float  # points still to come, this turn's and unearned bonuses included


class Advice(NamedTuple):
    options: list[Option]  # every legal move, best first
    exact: bool  # or else `medium`'s


def _exact_layer(position: Position, cache: Cache) -> Layer | None:
    with contextlib.suppress(NoTable):
        return prospect_of(position, position.seat).layer_after(MEAN, cache) if has_odds(position.rules) else None
    return None


def twice_over(position: Position) -> tuple[Indices, Indices, Indices]:
    """Its dice, rolls left and locks as `Turn.options` takes them: a lattice has at least two columns."""
    dice = np.array([[face] * 2 for face in position.dice])
    locked = np.array([[place in position.locked] * 2 for place in position.rules.places], np.intp)
    return dice, np.full(2, position.rolls_left), locked


def _weigh(position: Position, exact: Layer | None, fine: bool) -> tuple[Values, float]:
    """`Turn.options`, and the baseline that they are relative to."""
    rules, left = position.rules, position.turns_left - 1
    state = space_of(rules).locate(position.card)
    lower, upper, banked = (np.full(2, each) for each in (*state, position.banked[position.seat - 1]))
    layer = rough_table(rules).layer(left) if exact is None else exact
    price = roll_price(rules, left, lower, upper, banked)
    turn = Turn(rules, kept_lattice(rules, 2, steady=True, fine=fine), layer, lower, upper, price)
    return turn.options(*twice_over(position)), float(turn.baseline[0])


def advise(level: str, position: Position, cache: Cache) -> Advice:
    """The first option is the one that this level plays. For `perfect`, it may raise WouldWait.

    The order is from float32 sums, as the released moves are. For high stakes the figures are `fine`.
    """
    exact = _exact_layer(position, cache) if level == "perfect" else None
    values, baseline = _weigh(position, exact, fine=False)
    best, names, worth = choose(values)[0], moves(position.rules), values[:, 0].tolist()
    legal = (row for row in range(len(worth)) if math.isfinite(worth[row]))
    ranked = sorted(legal, key=lambda row: (row != best, -worth[row]))
    if payouts_of(position.rules).high_stakes:
        worth = _weigh(position, exact, fine=True)[0][:, 0].tolist()
    figures = sorted(worth, reverse=True)  # so that among equals rounding never puts a higher one below a lower
    options = [Option(names[row], baseline + figure) for row, figure in zip(ranked, figures, strict=False)]
    return Advice(options, exact is not None)


def can_be_built(rules: Rules, turns: int, cache: Cache) -> bool:
    return has_odds(rules) and exact_table(rules, turns, cache).size <= LIMIT


def expected_score(rules: Rules, turns: int, cache: Cache) -> float | None:
    """The mean score of perfect play from an empty card, unless there is no table, or one must be asked for."""
    if not has_odds(rules) or not (table := exact_table(rules, turns, cache)).serves(turns, cache):
        return None
    return float(table.layer(turns, cache)[space_of(rules).locate(ScoreCard())])


def prepare(rules: Rules, turns: int, risks: bool, cache: Cache, asked: bool) -> None:
    """Have the table at hand and sound, and with `risks` all three. Only if `asked` is a large one built.

    Raises BadInput past the limit.
    """
    for kind in KINDS[: None if risks else 1] if has_odds(rules) else ():
        table = exact_table(rules, turns, cache, kind=kind)
        for left in range(turns + 1) if asked or not table.is_large else ():
            table.layer(left, cache)
