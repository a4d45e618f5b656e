"""Many one-player games at once, played as `medium` or `perfect` plays them through the engine."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cardcli.core.figures import Columns
from cardcli.core.setup import Setup
from cardcli.games.yahtzee.engine import PLACES, REROLLS, die, roll_key, turns_each
from cardcli.games.yahtzee.rules import UPPER, Rules
from cardcli.games.yahtzee.scoring import ScoreCard
from cardcli.games.yahtzee.solver.advice import table_for
from cardcli.games.yahtzee.solver.lattice import ROLLS, Indices
from cardcli.games.yahtzee.solver.space import COUNTS, space_of
from cardcli.games.yahtzee.solver.turn import BLOCK, REROLLED, Turn, choose, kept_lattice
from cardcli.system.cache import Cache

_FIVE_ALIKE = np.array([len(set(roll)) == 1 for roll in ROLLS])


def _roll(seeds: NDArray[np.uint64], begun: NDArray[np.uint64], roll: int) -> Indices:
    key = roll_key(seeds, 1, begun, roll)
    return np.array([die(key, place) for place in PLACES], np.intp)


def _play_turn(rules: Rules, turn: Turn, thrown: list[Indices]) -> tuple[Indices, Indices]:
    """Each game's last roll, and the box that it goes in. One past the last box is a skip."""
    skip = len(rules.boxes)
    dice, locked = thrown[0], np.zeros_like(thrown[0])
    chosen = choose(turn.options(dice, REROLLS, locked))
    for roll in range(1, REROLLS + 1):
        again = chosen > skip
        taken = REROLLED[np.maximum(chosen - skip - 1, 0)].T * again
        dice = np.where(taken, thrown[roll], dice)
        locked = 1 - taken if rules.reroll == "rerolled" else locked
        chosen = np.where(again, choose(turn.options(dice, REROLLS - roll, locked)), chosen)
    return turn.rolls(dice), chosen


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
        extra = self.rules.extra_bonus * (_FIVE_ALIKE[rolls] & (self.lower[games] & self.space.fifty_bit > 0))
        self.points[boxes, games] = paid - extra
        self.extra[games] += extra
        outcomes, high = turn.payouts.outcomes[rolls, boxes], boxes < len(UPPER)
        self.upper[games[high]] = self.space.next_upper[outcomes[high], self.upper[games[high]]]
        outcomes -= len(UPPER) * COUNTS
        self.lower[games[~high]] = self.space.next_lower[outcomes[~high], self.lower[games[~high]]]

    def unfinished(self) -> Indices:
        return np.flatnonzero(self.space.lower_open[self.lower] + self.space.upper_open[self.upper])

    def columns(self) -> Columns:
        bonus = self.rules.bonus * (self.points[: len(UPPER)].sum(axis=0) >= self.rules.bonus_at)
        score = self.points.sum(axis=0) + bonus + self.extra
        boxes = dict(zip(self.rules.boxes, self.points.tolist(), strict=True))
        return {"score": score.tolist(), "bonus": bonus.tolist(), "extra_bonus": self.extra.tolist(), **boxes}


def play_games(level: str, setup: Setup[Rules], game_seeds: Sequence[int], cache: Cache) -> Columns:
    rules, turns = setup.rules, turns_each(setup)
    table, lattice = table_for(level, rules, turns, cache), kept_lattice(rules, BLOCK, steady=True)
    seeds = np.array(game_seeds, np.uint64)
    cards, begun = _Cards(rules, len(seeds)), np.zeros_like(seeds)
    for left in reversed(range(turns)):
        playing = cards.unfinished()
        while len(playing):
            begun[playing] += 1
            thrown = [_roll(seeds[playing], begun[playing], roll) for roll in range(REROLLS + 1)]
            skipped = []
            for start in range(0, len(playing), BLOCK):
                games = playing[start : start + BLOCK]
                block = start + np.arange(BLOCK) % len(games)  # a short block repeats its games
                lower, upper = cards.lower[playing[block]], cards.upper[playing[block]]
                turn = Turn(rules, lattice, table.layer(left), lower, upper)
                rolls, boxes = _play_turn(rules, turn, [dice[:, block] for dice in thrown])
                cards.fill(games, turn, rolls, boxes)
                skipped.append(games[boxes[: len(games)] == len(rules.boxes)])
            playing = np.concatenate(skipped) if rules.skip == "free" else playing[:0]
    return cards.columns()
