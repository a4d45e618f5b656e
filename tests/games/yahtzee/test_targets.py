"""The estimate of a target's chance in the early turns."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.games.yahtzee.solver import chances, curves, standings, targets
from cardcli.games.yahtzee.solver.endings import endings_of
from cardcli.games.yahtzee.solver.prospects import prospect_of
from cardcli.match.new import load_rules
from tests.games.yahtzee.test_chances import card_with, position_of
from tests.games.yahtzee.test_solver import WITH_ODDS
from tests.support import NO_CACHE, examples, match_of, rule_sets


@pytest.mark.parametrize(
    ("rules", "exact"),
    [
        ("official", {200: 91.08, 250: 54.19, 300: 17.60, 400: 4.93}),
        ("kniffel", {200: 90.99, 250: 53.54, 300: 12.55}),
        ("yacht", {150: 73.91, 200: 21.81}),
    ],
)
def test_from_an_empty_card_the_chance_is_near_that_of_an_exact_solver(cache, rules, exact):
    for target, percentage in exact.items():
        found = chances.odds(match_of("yahtzee", rules, target=target).position, cache)
        stated = 100 * found.before_first_roll
        assert not found.exact
        assert abs(stated - percentage) <= 2.5
        assert 1 / 1.5 <= stated / percentage <= 1.5


@pytest.mark.parametrize(
    ("rules", "open_boxes"),
    [
        ("generala", "twos fives sixes straight poker generala"),
        ("yatzy", "fours two-pairs large-straight chance yatzy"),
    ],
)
def test_in_the_middle_of_a_game_the_estimate_is_near_the_exact_curve(cache, rules, open_boxes):
    rules = load_rules("yahtzee", rules)
    position = position_of(rules, 1, [card_with(rules, open_boxes.split(), 0)], (), 2, len(open_boxes.split()))
    mover = prospect_of(position, 1)
    states = np.unique(endings_of(rules, mover.state).states)
    exact = curves.exact_curves(rules, states.tolist(), mover.turns_left - 1)

    def mean_error(estimates):
        pairs = zip(states.tolist(), estimates, strict=True)
        return np.mean(
            [abs(standings._cut_or_pad(each, len(exact[state])) - exact[state]).mean() for state, each in pairs]
        )

    error = mean_error(targets.curves_after_turn(mover, states, cache))
    assert error < 0.03
    assert error < mean_error(standings._fitted_curves_after_turn(mover, states, cache))


@examples(18)
@given(rule_sets("yahtzee", most_boxes=3, scoring=st.just("yacht"), dice=st.just(5), **WITH_ODDS), st.integers(2, 4))
def test_under_any_rules_a_curve_falls_from_1_to_0(rules, turns):
    mover = prospect_of(match_of("yahtzee", replace(rules, bonus_at=min(rules.bonus_at, 9)), turns=turns).position, 1)
    found = targets.curves_after_turn(mover, np.unique(endings_of(mover.rules, mover.state).states), NO_CACHE)
    assert (found[:, 0] == 1).all()
    assert (np.diff(found) <= 1e-9).all()
    assert 0 <= found[:, -1].min() <= found[:, -1].max() < 1e-3
