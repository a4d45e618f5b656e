"""Many one-player games at once, played as `medium` or `perfect` plays them through the engine."""

import functools
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from cardcli.core.figures import Columns
from cardcli.core.setup import Setup
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.engine import die, roll_key, turns_each
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.solver.exact import has_odds
from cardcli.games.yahtzee.solver.lattice import Indices
from cardcli.games.yahtzee.solver.rough import roll_price, rough_table
from cardcli.games.yahtzee.solver.space import space_of
from cardcli.games.yahtzee.solver.table import exact_table
from cardcli.games.yahtzee.solver.turn import BLOCK, Turn, choose, kept_lattice, rerolled, roll_numbers
from cardcli.system.cache import Cache


def _roll(rules: Rules, seeds: NDArray[np.uint64], begun: NDArray[np.uint64], roll: int) -> Indices:
    key = roll_key(seeds, 1, begun, roll)
    return np.array([die(key, place) for place in rules.places], np.intp)


def _play_turn(
    rules: Rules, turn: Turn, thrown: Callable[[int], Indices], block: Indices, rolls_left: Indices
) -> tuple[Indices, Indices, Indices]:
    """Each game's last roll, the box that it goes in, and the rolls left. One past the last box is a skip."""
    skip, roll, dice = len(rules.boxes), 0, thrown(0)[:, block]
    locked = np.zeros_like(dice)
    chosen = choose(turn.options(dice, rolls_left, locked))
    while (again := chosen > skip).any():
        roll, rolls_left = roll + 1, rolls_left - again
        taken = rerolled(rules.dice)[np.maximum(chosen - skip - 1, 0)].T * again
        dice = np.where(taken, thrown(roll)[:, block], dice)
        locked = 1 - taken if rules.locks else locked
        chosen = np.where(again, choose(turn.options(dice, rolls_left * again, locked)), chosen)
    return roll_numbers(dice), chosen, rolls_left


class _Cards:
    """A score card for each game."""

    def __init__(self, rules: Rules, games: int) -> None:
        self.rules, self.space = rules, space_of(rules)
        self.lower, self.upper = (np.full(games, part) for part in self.space.locate(ScoreCard()))
        self.points = np.zeros((len(rules.boxes), games), np.intp)
        self.extra = np.zeros(games, np.intp)

    def fill(self, games: Indices, turn: Turn, rolls: Indices, boxes: Indices) -> None:
        columns = np.flatnonzero(boxes[: len(games)] < len(self.rules.boxes))
        paid = turn.points(rolls)[columns, boxes[columns]].astype(np.intp)
        games, rolls, boxes = games[columns], rolls[columns], boxes[columns]
        alike = turn.payouts.rolls[rolls, 0] == turn.payouts.rolls[rolls, -1]
        extra = self.rules.extra_bonus * (alike & (self.lower[games] & self.space.fifty_bit > 0))
        self.points[boxes, games] = paid - extra
        self.extra[games] += extra
        outcomes, high = turn.payouts.outcomes[rolls, boxes], boxes < len(UPPER)
        self.upper[games[high]] = self.space.next_upper[outcomes[high], self.upper[games[high]]]
        outcomes -= len(self.space.next_upper)
        self.lower[games[~high]] = self.space.next_lower[outcomes[~high], self.lower[games[~high]]]

    def unfinished(self) -> Indices:
        return np.flatnonzero(self.space.lower_open[self.lower] + self.space.upper_open[self.upper])

    def columns(self) -> tuple[Columns, Columns]:
        """The totals, and the boxes."""
        bonus = self.rules.bonus * (self.points[: len(UPPER)].sum(axis=0) >= self.rules.bonus_at)
        score = self.points.sum(axis=0) + bonus + self.extra
        boxes = dict(zip(self.rules.boxes, self.points.tolist(), strict=True))
        return {"score": score.tolist(), "bonus": bonus.tolist(), "extra_bonus": self.extra.tolist()}, boxes


def play_games(level: str, setup: Setup[Rules], game_seeds: Sequence[int], cache: Cache) -> tuple[Columns, Columns]:
    rules, turns = setup.rules, turns_each(setup)
    exact = exact_table(rules, turns, cache) if level == "perfect" and has_odds(rules) else None
    lattice, seeds = kept_lattice(rules, BLOCK, steady=True), np.array(game_seeds, np.uint64)
    cards, begun, banked = _Cards(rules, len(seeds)), np.zeros_like(seeds), np.zeros(len(seeds), np.intp)
    for left in reversed(range(turns)):
        playing = cards.unfinished()
        layer = exact.layer(left, cache) if exact else rough_table(rules).layer(left, for_many=len(seeds) > BLOCK)
        while len(playing):
            begun[playing] += 1
            thrown = functools.cache(functools.partial(_roll, rules, seeds[playing], begun[playing]))
            skipped = []
            for start in range(0, len(playing), BLOCK):
                games = playing[start : start + BLOCK]
                block = start + np.arange(BLOCK) % len(games)  # a short block repeats its games
                lower, upper, bank = (each[playing[block]] for each in (cards.lower, cards.upper, banked))
                turn = Turn(rules, lattice, layer, lower, upper, roll_price(rules, left, lower, upper, bank))
                rolls, boxes, unused = _play_turn(rules, turn, thrown, block, rules.rolls - 1 + bank)
                cards.fill(games, turn, rolls, boxes)
                again = (boxes == len(rules.boxes)) & (rules.skip == "free")
                banked[games] = (np.where(again, np.minimum(bank, unused), unused) * rules.bank_rolls)[: len(games)]
                skipped.append(games[again[: len(games)]])
            playing = np.concatenate(skipped)
    return cards.columns()
