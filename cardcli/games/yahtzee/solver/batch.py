"""This module plays many one-player games at once, exactly as `medium` or `perfect` would through the engine.

Every array has an entry for each game along its last axis. All the games take their first turn, then their second,
and so on. They go through the solver a block at a time, with a game in each column of a lattice.

A state is a score card between turns, reduced to what matters for the points still to come. A state's worth is the
points that it can still expect. A layer holds the worth of every state for one number of turns left. `perfect` reads
exact layers from a stored table, and `medium` estimates them. A lattice is the set of arrays that works out a turn's
best rerolls, for a separate problem in each column. A hand is a game's dice, rolls left and locked dice. A free skip
starts a turn again without using it up. Banked rolls are unused ones that were saved from earlier turns.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardcli.core.figures import Columns
from cardcli.core.setup import Setup
from cardcli.games.yahtzee.model.actions import die, roll_key
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.model.state import turns_each
from cardcli.games.yahtzee.solver.arrays import Flags, Indices
from cardcli.games.yahtzee.solver.exact import is_solvable
from cardcli.games.yahtzee.solver.keeps import roll_numbers
from cardcli.games.yahtzee.solver.lattice import BLOCK, lattice_for
from cardcli.games.yahtzee.solver.layers import Layer
from cardcli.games.yahtzee.solver.moves import Hands, best_moves, reroll_masks
from cardcli.games.yahtzee.solver.payouts import payouts_of
from cardcli.games.yahtzee.solver.rough import banked_roll_worth, rough_table
from cardcli.games.yahtzee.solver.space import States, space_of
from cardcli.games.yahtzee.solver.table import exact_table
from cardcli.games.yahtzee.solver.turn import Turn
from cardcli.system.cache import Cache

_ONLY_SEAT = 1


def play_games(level: str, setup: Setup[Rules], game_seeds: Sequence[int], cache: Cache) -> tuple[Columns, Columns]:
    """Play a game for each seed. Return the games' scores and bonuses, and then their points in each box."""
    rules = setup.rules
    turns = turns_each(setup)
    table = exact_table(rules, turns, cache) if level == "perfect" and is_solvable(rules) else None
    games = _Games(rules, game_seeds)
    for later_turns in reversed(range(turns)):
        if table is None:
            next_layer = rough_table(rules).layer(later_turns, for_many_games=len(game_seeds) > BLOCK)
        else:
            next_layer = table.layer(later_turns, cache)
        games.play_turn(next_layer, later_turns)
    return games.cards.total_columns(), games.cards.box_columns()


class _Throws:
    """_Throws gives the dice that the engine would throw in one turn of some games."""

    def __init__(self, rules: Rules, seeds: NDArray[np.uint64], turns_begun: NDArray[np.uint64]) -> None:
        self._rules = rules
        self._seeds = seeds
        self._turns_begun = turns_begun
        self._faces_by_throw: dict[int, Indices] = {}

    def faces(self, throw: int, places: Indices) -> Indices:
        """Return `[die, game]` for the turn's nth throw, counted from 0, in the games at these places among the seeds.

        A throw is made for all the games when it is first needed, which is faster than block by block.
        """
        if throw not in self._faces_by_throw:
            key = roll_key(self._seeds, _ONLY_SEAT, self._turns_begun, throw)
            self._faces_by_throw[throw] = np.array([die(key, place) for place in self._rules.places], np.intp)
        return self._faces_by_throw[throw][:, places]


class _TurnEnds(NamedTuple):
    """_TurnEnds says how a turn ended in each game of a block."""

    rolls: Indices  # This is the number of the last roll.
    moves: Indices  # This is the number of the box that was filled. The number after the last box's is a skip.
    rolls_left: Indices
    was_served: Flags  # The turn ended at its first roll.


class _Cards:
    """_Cards holds a score card for each game, both as points and as the two halves of the solver's state."""

    def __init__(self, rules: Rules, game_count: int) -> None:
        self._rules = rules
        self._space = space_of(rules)
        self._payouts = payouts_of(rules)
        self._lower = np.full(game_count, self._space.lower.half_of(ScoreCard()))
        self._upper = np.full(game_count, self._space.upper.half_of(ScoreCard()))
        # This is `[box, game]`.
        self._points = np.zeros((len(rules.boxes), game_count), np.intp)
        self._extra_bonus = np.zeros(game_count, np.intp)

    def states(self, games: Indices) -> States:
        """Return the states of these games' cards."""
        return States(self._lower[games], self._upper[games])

    def unfinished_games(self) -> Indices:
        """Return the games whose cards have an open box."""
        return np.flatnonzero(self._space.open_counts(States(self._lower, self._upper)))

    def fill(self, games: Indices, rolls: Indices, boxes: Indices, was_served: Flags) -> None:
        """Score one roll in one box of each of these games. A served roll is its turn's first."""
        states = self.states(games)
        paid = self._payouts.points_for(rolls, states)[np.arange(len(games)), boxes].astype(np.intp)
        paid[was_served] += self._payouts.served_extra[rolls[was_served], boxes[was_served]].astype(np.intp)
        # What a roll pays includes any extra bonus, which a card lists apart. A roll's faces are sorted, so they are
        # all alike if the first equals the last.
        all_alike = self._payouts.rolls[rolls, 0] == self._payouts.rolls[rolls, -1]
        extra_bonus = np.where(all_alike & self._space.lower.holds_fifty[states.lower], self._rules.extra_bonus, 0)
        self._points[boxes, games] = paid - extra_bonus
        self._extra_bonus[games] += extra_bonus

        outcomes = self._payouts.outcomes_for(rolls, states)[np.arange(len(games)), boxes]
        in_upper = boxes < len(UPPER)
        self._upper[games[in_upper]] = self._space.upper.next_half[outcomes[in_upper], states.upper[in_upper]]
        in_lower = ~in_upper
        lower_outcomes = outcomes[in_lower] - self._space.first_lower_outcome
        self._lower[games[in_lower]] = self._space.lower.next_half[lower_outcomes, states.lower[in_lower]]

    def total_columns(self) -> Columns:
        """Return each game's score, upper bonus and extra bonus."""
        upper_totals = self._points[: len(UPPER)].sum(axis=0)
        bonus = np.where(upper_totals >= self._rules.bonus_at, self._rules.bonus, 0)
        score = self._points.sum(axis=0) + bonus + self._extra_bonus
        return {"score": score.tolist(), "bonus": bonus.tolist(), "extra_bonus": self._extra_bonus.tolist()}

    def box_columns(self) -> Columns:
        """Return each game's points, by the name of the box."""
        return dict(zip(self._rules.boxes, self._points.tolist(), strict=True))


class _Games:
    """_Games holds all the games of a batch, and plays their turns."""

    def __init__(self, rules: Rules, seeds: Sequence[int]) -> None:
        self.cards = _Cards(rules, len(seeds))
        self._rules = rules
        self._skip_move = len(rules.boxes)
        self._lattice = lattice_for(rules, BLOCK, fixed_order=True)
        self._seeds = np.array(seeds, np.uint64)
        # This counts free skips too, since each brings new dice.
        self._turns_begun = np.zeros_like(self._seeds)
        self._banked = np.zeros(len(seeds), np.intp)

    def play_turn(self, next_layer: Layer, later_turns: int) -> None:
        """Play one turn in every unfinished game. A game that takes a free skip begins the turn again."""
        playing = self.cards.unfinished_games()
        while len(playing):
            self._turns_begun[playing] += 1
            throws = _Throws(self._rules, self._seeds[playing], self._turns_begun[playing])
            playing_again = []
            for start in range(0, len(playing), BLOCK):
                games = playing[start : start + BLOCK]
                # A short block repeats its games, to fill the lattice.
                places = start + np.arange(BLOCK) % len(games)
                turn = self._solve_turn(playing[places], next_layer, later_turns)
                rolls_left = self._rules.rolls - 1 + self._banked[playing[places]]
                ends = self._roll_until_all_stop(turn, throws, places, rolls_left)
                playing_again.append(self._end_turn(games, ends))
            playing = np.concatenate(playing_again)

    def _solve_turn(self, games: Indices, next_layer: Layer, later_turns: int) -> Turn:
        states = self.cards.states(games)
        price = banked_roll_worth(self._rules, later_turns, states, self._banked[games])
        return Turn(self._rules, self._lattice, next_layer, states, reroll_price=price)

    def _roll_until_all_stop(self, turn: Turn, throws: _Throws, places: Indices, rolls_left: Indices) -> _TurnEnds:
        """Play the best moves in a block of games, until each has chosen a box or a skip."""
        first_reroll_move = self._skip_move + 1
        throw = 0
        dice = throws.faces(throw, places)
        locked = np.zeros_like(dice)
        moves = best_moves(turn.move_worths(Hands(dice, rolls_left, locked, are_served=True)))
        is_rerolling = moves >= first_reroll_move
        was_served = ~is_rerolling
        while is_rerolling.any():
            throw += 1
            rerolls = np.maximum(moves - first_reroll_move, 0)
            # This is `[die, game]`: 1 for a die that is thrown again. A game that has stopped throws none.
            thrown = np.where(is_rerolling, reroll_masks(self._rules.dice)[rerolls].T, 0)
            dice = np.where(thrown, throws.faces(throw, places), dice)
            if self._rules.locks:
                locked = 1 - thrown
            rolls_left = np.where(is_rerolling, rolls_left - 1, rolls_left)
            # A game that has stopped is passed as having no rolls left. Once no game has any, `move_worths` saves time
            # by leaving the rerolls out.
            hands = Hands(dice, np.where(is_rerolling, rolls_left, 0), locked, are_served=False)
            moves = np.where(is_rerolling, best_moves(turn.move_worths(hands)), moves)
            is_rerolling = moves >= first_reroll_move
        return _TurnEnds(roll_numbers(dice), moves, rolls_left, was_served)

    def _end_turn(self, games: Indices, ends: _TurnEnds) -> Indices:
        """Fill the chosen boxes and bank the unused rolls. Return the games that took a free skip."""
        # Any further columns are the repeats that filled a short block.
        rolls, moves, unused_rolls = (column[: len(games)] for column in (ends.rolls, ends.moves, ends.rolls_left))
        was_served = ends.was_served[: len(games)]
        scored = moves < self._skip_move
        self.cards.fill(games[scored], rolls[scored], moves[scored], was_served[scored])

        skipped_for_free = ~scored & (self._rules.skip == "free")
        if self._rules.bank_rolls:
            # A free skip adds nothing to the bank, or one could bank rolls without end.
            at_most_as_before = np.minimum(self._banked[games], unused_rolls)
            self._banked[games] = np.where(skipped_for_free, at_most_as_before, unused_rolls)
        free_skippers: Indices = games[skipped_for_free]
        return free_skippers
