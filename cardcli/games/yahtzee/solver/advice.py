"""The worth of every legal move in one position."""

import math
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.engine import PLACES, Position
from cardcli.games.yahtzee.rules import Rules
from cardcli.games.yahtzee.scoring import ScoreCard
from cardcli.games.yahtzee.solver.exact import ExactTable, exact_table
from cardcli.games.yahtzee.solver.rough import RoughTable, rough_table
from cardcli.games.yahtzee.solver.space import space_of
from cardcli.games.yahtzee.solver.turn import Turn, choose, kept_lattice, moves
from cardcli.system.cache import Cache


class Option(NamedTuple):
    move: str
    expected: float  # points still to come, this turn's and unearned bonuses included


def table_for(level: str, rules: Rules, turns: int, cache: Cache, any_upper: bool = False) -> ExactTable | RoughTable:
    """A free skip has no odds to weigh, since one could skip until the dice are perfect."""
    return (
        exact_table(rules, turns, cache, any_upper)
        if level == "perfect" and rules.skip != "free"
        else rough_table(rules)
    )


def options(level: str, position: Position, cache: Cache) -> list[Option]:
    """Every legal move, best first. The first is the one that this level plays."""
    rules = position.rules
    lower, upper = space_of(rules).locate(position.card)
    any_upper = rules.must_fit and not space_of(rules).in_play[upper]
    layer = table_for(level, rules, position.turns, cache, any_upper).layer(position.turns_left - 1)
    # The position twice over, since a lattice has at least two columns.
    turn = Turn(rules, kept_lattice(rules, 2, steady=True), layer, np.full(2, lower), np.full(2, upper))
    dice = np.array([[face] * 2 for face in position.dice])
    locked = np.array([[place in position.locked] * 2 for place in PLACES], np.intp)
    values = turn.options(dice, position.rolls_left, locked)
    best, names, baseline = choose(values)[0], moves(rules), float(turn.baseline[0])
    worth = values[:, 0].tolist()
    worth[best] = max(worth)
    ranked = sorted(range(len(worth)), key=lambda row: (row != best, -worth[row]))
    return [Option(names[row], baseline + worth[row]) for row in ranked if math.isfinite(worth[row])]


def expected_score(rules: Rules, turns: int, cache: Cache) -> float:
    """The mean score of perfect play from an empty card."""
    return float(table_for("perfect", rules, turns, cache).layer(turns)[space_of(rules).locate(ScoreCard())])


def prepare(rules: Rules, turns: int, cache: Cache) -> None:
    """Make sure that the whole exact table is at hand and sound."""
    for left in range(turns + 1):
        table_for("perfect", rules, turns, cache).layer(left)
