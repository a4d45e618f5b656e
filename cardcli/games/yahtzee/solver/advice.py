"""This module ranks the legal moves of one position by their expected points, and gets the tables ready for that.

A move is worth the points of this turn, plus what the card can expect afterwards. That comes from a layer, which holds
the worth of every state of a card. The level `perfect` uses an exact layer where it can get one. `medium` uses the
rule of thumb in `rough`, and so does `perfect` where it must.

A state is a score card between turns, reduced to what matters for the points still to come. A state's worth is the
points that it can still expect. A table is all the layers of a game, solved once and kept on disk. A lattice is the set
of arrays that works out a turn's best rerolls, for a separate problem in each column. Here one position is copied into
every column, and only the first is read.
"""

import math
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.patterns import Dice
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.model.state import Position
from cardcli.games.yahtzee.solver.caution import KINDS, MEAN
from cardcli.games.yahtzee.solver.exact import is_solvable
from cardcli.games.yahtzee.solver.keeps import rolls_of
from cardcli.games.yahtzee.solver.lattice import FIRST_COLUMN, MIN_WIDTH, lattice_for
from cardcli.games.yahtzee.solver.layers import Layer
from cardcli.games.yahtzee.solver.moves import Hands, TurnWorths, best_moves, move_names, repeated_hand_of
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.prospects import NoTable, prospect_of
from cardcli.games.yahtzee.solver.rough import banked_roll_worth, rough_table
from cardcli.games.yahtzee.solver.space import space_of
from cardcli.games.yahtzee.solver.table import SIZE_LIMIT, exact_table
from cardcli.games.yahtzee.solver.turn import Turn
from cardcli.system.cache import Cache


class Option(NamedTuple):
    """An Option is a legal move, with the points still to come after it, this turn's and unearned bonuses included."""

    move: str
    expected: float


class Advice(NamedTuple):
    """Advice lists every legal move, best first. If it is not exact, the figures are `medium`'s estimates."""

    options: list[Option]
    exact: bool


def advise(level: str, position: Position, cache: Cache) -> Advice:
    """Rank the moves of a position, with the one that this level plays first.

    For `perfect`, raise WouldWait if the solving would take longer than the cache allows.
    """
    rules = position.rules
    exact_layer = _exact_next_layer(position, cache) if level == "perfect" else None
    next_layer = _rough_next_layer(position) if exact_layer is None else exact_layer
    hands = repeated_hand_of(position)

    # The order always comes from float32 sums, because a strategy must keep the moves that it was released with.
    turn = _solve_turn(position, next_layer, float64=False)
    worths = turn.move_worths(hands)
    ranked_moves = _rank_legal_moves(worths[:, FIRST_COLUMN].tolist(), first=int(best_moves(worths)[FIRST_COLUMN]))
    if payouts_of(rules).high_stakes:
        worths = _solve_turn(position, next_layer, float64=True).move_worths(hands)

    # Moves that differ only by rounding count as tied, so a later one may have a slightly higher figure. The figures
    # are sorted separately from the moves, so that the list that is shown never rises.
    figures = sorted(worths[:, FIRST_COLUMN].tolist(), reverse=True)
    baseline = float(turn.baseline[FIRST_COLUMN])
    names = move_names(rules)
    options = [Option(names[move], baseline + figure) for move, figure in zip(ranked_moves, figures, strict=False)]
    return Advice(options, exact=exact_layer is not None)


def points_with_any_dice(position: Position, cache: Cache) -> TurnWorths:
    """Return the points that each move of the mover's turn would expect with any dice, as `perfect` sees them."""
    return _solve_turn(position, _best_next_layer(position, cache), float64=False).worths_of_first_state()


def best_with_each_first_roll(position: Position, cache: Cache) -> dict[Dice, str]:
    """Return the move that `perfect` would make with each first roll of the mover's turn, if the dice lay in order."""
    rules = position.rules
    rolls = rolls_of(rules.dice)
    turn = _solve_turn(position, _best_next_layer(position, cache), float64=False, width=len(rolls))
    dice = np.array(rolls).T
    hands = Hands(dice, np.full(len(rolls), position.rolls - 1), locked=np.zeros_like(dice), are_served=True)
    names = move_names(rules)
    return {roll: names[move] for roll, move in zip(rolls, best_moves(turn.move_worths(hands)), strict=True)}


def _best_next_layer(position: Position, cache: Cache) -> Layer:
    """Return the layer that follows the mover's turn: the exact one if it can be had, and otherwise the rough one."""
    exact_layer = _exact_next_layer(position, cache)
    return _rough_next_layer(position) if exact_layer is None else exact_layer


def _rough_next_layer(position: Position) -> Layer:
    return rough_table(position.rules).layer(position.turns_left - 1)


def _exact_next_layer(position: Position, cache: Cache) -> Layer | None:
    """Return the exact layer that follows the mover's turn, or None if there is none to be had."""
    if not is_solvable(position.rules):
        return None
    try:
        return prospect_of(position, position.seat).next_layer(MEAN, cache)
    except NoTable:
        return None


def _solve_turn(position: Position, next_layer: Layer, *, float64: bool, width: int = MIN_WIDTH) -> Turn:
    """Solve the mover's turn, with the same state in each column of a lattice."""
    rules = position.rules
    space = space_of(rules)
    states = space.split(np.full(width, space.state_of(position.card)))
    banked = np.full(width, position.banked[position.seat - 1])
    price = banked_roll_worth(rules, position.turns_left - 1, states, banked)
    lattice = lattice_for(rules, width, fixed_order=True, float64=float64)
    return Turn(rules, lattice, next_layer, states, reroll_price=price)


def _rank_legal_moves(worths: list[float], first: int) -> list[int]:
    """Return the numbers of the legal moves: `first`, and then the others by falling worth."""
    legal_moves = [move for move, worth in enumerate(worths) if math.isfinite(worth)]
    return sorted(legal_moves, key=lambda move: (move != first, -worths[move]))


def can_be_built(rules: Rules, turns: int, cache: Cache) -> bool:
    """Tell whether these rules can have a table, if the user asks for one."""
    return is_solvable(rules) and exact_table(rules, turns, cache).size <= SIZE_LIMIT


def expected_score(rules: Rules, turns: int, cache: Cache) -> float | None:
    """Return the mean score of perfect play, or None if the rules have no table, or one that must be asked for."""
    if not is_solvable(rules):
        return None
    table = exact_table(rules, turns, cache)
    if not table.is_available(turns, cache):
        return None
    empty_card = space_of(rules).state_of(ScoreCard())
    return float(table.layer(turns, cache).flat[empty_card])


def prepare_tables(rules: Rules, turns: int, risks: bool, cache: Cache, asked: bool) -> None:
    """Read or build every layer of the table, so that it is known to be sound.

    With `risks`, do the same for the two tables of players who dislike risk, which the chance to win needs. A large
    table is built only if the user `asked` for it. Raise BadInput if it is then past the size limit.
    """
    if not is_solvable(rules):
        return
    kinds = KINDS if risks else (MEAN,)
    for kind in kinds:
        table = exact_table(rules, turns, cache, kind=kind)
        if asked or not table.is_large:
            for turns_left in range(turns + 1):
                table.layer(turns_left, cache)
