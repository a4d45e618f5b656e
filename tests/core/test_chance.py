from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given

from cardcli.core import chance
from cardcli.games.yahtzee.model.actions import die, roll_key
from tests.support import seeds


def assert_uniform(counts, cells):
    """Check that the chi-squared statistic is within four standard deviations of its mean."""
    assert len(counts) == cells
    mean = sum(counts.values()) / cells
    chi_squared = sum((count - mean) ** 2 / mean for count in counts.values())
    assert abs(chi_squared - (cells - 1)) < 4 * (2 * (cells - 1)) ** 0.5


def test_branch_gives_the_published_outputs_of_splitmix64():
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431]
    assert [chance.branch(1234567, index) for index in range(4)] == published


@given(seeds)
def test_numpy_arrays_draw_the_same_numbers_as_plain_python(seed):
    drawn = chance.draw(np.array([seed], np.uint64), chance.DICE, 1, np.array([5], np.uint64))
    assert int(drawn[0]) == chance.draw(seed, chance.DICE, 1, 5)
    assert int(chance.number_below(drawn, 6)[0]) == chance.number_below(int(drawn[0]), 6)


@pytest.mark.parametrize(
    "neighbour",
    [
        lambda seeds: die(roll_key(seeds + 1, 1, 1, 0), 1),
        lambda seeds: die(roll_key(seeds, 2, 1, 0), 1),
        lambda seeds: die(roll_key(seeds, 1, 2, 0), 1),
        lambda seeds: die(roll_key(seeds, 1, 1, 1), 1),
        lambda seeds: die(roll_key(seeds, 1, 1, 0), 2),
    ],
    ids=["seed", "seat", "turn", "roll", "position"],
)
def test_a_die_is_fair_and_independent_of_neighbouring_dice(neighbour):
    numbers = np.arange(100_000, dtype=np.uint64)
    pairs = zip(die(roll_key(numbers, 1, 1, 0), 1).tolist(), neighbour(numbers).tolist(), strict=True)
    assert_uniform(Counter(pairs), 36)


def test_a_short_shuffle_gives_every_order_equally_often():
    orders = Counter(tuple(chance.shuffled("abcd", chance.draw(seed, chance.POT))) for seed in range(12_000))
    assert set(orders) == set(permutations("abcd"))
    assert_uniform(orders, 24)


def test_a_long_shuffle_puts_every_item_first_and_last_equally_often():
    shuffles = (chance.shuffled(range(10), chance.draw(seed, chance.DECK)) for seed in range(5000))
    assert_uniform(Counter((order[0], order[9]) for order in shuffles), 90)


def test_coins_are_fair_within_and_between_draws():
    tosses = [chance.coin(1, chance.PAIR, index) for index in range(48_000)]
    assert_uniform(Counter(zip(tosses[::3], tosses[1::3], tosses[2::3], strict=True)), 8)


def test_the_greatest_seed_is_followed_by_zero():
    assert chance.seed_after(2**63 - 1) == 0


@pytest.mark.parametrize(("first", "seed", "games"), [(5, 12, 7), (2**63 - 1, 2, 3)])
def test_the_games_between_two_seeds_are_counted_past_the_greatest_too(first, seed, games):
    assert chance.games_after(first, seed) == games
