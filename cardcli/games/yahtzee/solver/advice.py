"""The worth of every legal move in one position."""

import math
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.engine import Position
from cardcli.games.yahtzee.rules import Rules
from cardcli.games.yahtzee.scoring import ScoreCard
from cardcli.games.yahtzee.solver import endgame
from cardcli.games.yahtzee.solver.exact import LIMIT, exact_table, has_odds
from cardcli.games.yahtzee.solver.rough import roll_price, rough_table
from cardcli.games.yahtzee.solver.space import Layer, space_of
from cardcli.games.yahtzee.solver.turn import Turn, choose, kept_lattice, moves
from cardcli.system.cache import Cache


class Option(NamedTuple):
    move: str
    expected: float  # points still to come, this turn's and unearned bonuses included


class Advice(NamedTuple):
    options: list[Option]  # every legal move, best first
    exact: bool  # or else `medium`'s


def _exact_layer(position: Position, lower: int, upper: int, cache: Cache) -> Layer | None:
    rules, left = position.rules, position.turns_left
    if not has_odds(rules):
        return None
    table = exact_table(rules, position.turns, cache, rules.must_fit and not space_of(rules).in_play[upper])
    if table.serves(left - 1):
        return table.layer(left - 1)
    if len(rules.boxes) - len(position.card.entries) <= endgame.OPEN_BOXES:
        return endgame.layer_after(rules, lower, upper, left, cache)
    return None


def advise(level: str, position: Position, cache: Cache) -> Advice:
    """The first option is the one that this level plays."""
    rules, left = position.rules, position.turns_left - 1
    state = space_of(rules).locate(position.card)
    exact = _exact_layer(position, *state, cache) if level == "perfect" else None
    # The position twice over, since a lattice has at least two columns.
    lower, upper, banked, rolls_left = (
        np.full(2, each) for each in (*state, position.banked[position.seat - 1], position.rolls_left)
    )
    layer = rough_table(rules).layer(left) if exact is None else exact
    price = roll_price(rules, left, lower, upper, banked)
    turn = Turn(rules, kept_lattice(rules, 2, steady=True), layer, lower, upper, price)
    dice = np.array([[face] * 2 for face in position.dice])
    locked = np.array([[place in position.locked] * 2 for place in rules.places], np.intp)
    values = turn.options(dice, rolls_left, locked)
    best, names, baseline = choose(values)[0], moves(rules), float(turn.baseline[0])
    worth = values[:, 0].tolist()
    worth[best] = max(worth)
    ranked = sorted(range(len(worth)), key=lambda row: (row != best, -worth[row]))
    return Advice(
        [Option(names[row], baseline + worth[row]) for row in ranked if math.isfinite(worth[row])], exact is not None
    )


def can_be_built(rules: Rules, turns: int, cache: Cache) -> bool:
    return has_odds(rules) and exact_table(rules, turns, cache).size <= LIMIT


def expected_score(rules: Rules, turns: int, cache: Cache) -> float | None:
    """The mean score of perfect play from an empty card, unless there is no table, or one must be asked for."""
    if not has_odds(rules) or not (table := exact_table(rules, turns, cache)).serves(turns):
        return None
    return float(table.layer(turns)[space_of(rules).locate(ScoreCard())])


def prepare(rules: Rules, turns: int, cache: Cache) -> None:
    """Make sure that the whole exact table is at hand and sound, however large. Raises BadInput past the limit."""
    for left in range(turns + 1) if has_odds(rules) else ():
        exact_table(rules, turns, cache).layer(left)
