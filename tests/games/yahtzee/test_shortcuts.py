"""These tests cover the box and the rerolls that a prompt suggests."""

import random
from dataclasses import replace

import pytest
from hypothesis import given

from cardcli.games.yahtzee.input.notation import as_keep_move
from cardcli.games.yahtzee.input.shortcuts import richest_box, usual_rerolls
from cardcli.games.yahtzee.model.engine import moves
from cardcli.games.yahtzee.view.sorting import SORTING
from tests.support import match_of, rule_sets, seeds


@given(rule_sets("yahtzee"), seeds)
def test_shortcuts_and_moves_on_sorted_dice_are_legal(rules, seed):
    match, chance = match_of("yahtzee", rules, seed, turns=13), random.Random(seed)
    while match.result is None and len(match.moves) < 40:
        position, shown = match.position, SORTING.position(match.position)
        legal = moves(position)
        assert position.pays.get(richest_box(position)) == max(position.pays.values(), default=None)
        assert not position.rolls_left or {f"reroll {each}" for each in usual_rerolls(position)} <= set(legal)
        assert sorted(SORTING.true_move(position, move) for move in moves(shown)) == sorted(legal)
        move = chance.choice(legal)
        assert as_keep_move(shown, SORTING.shown_move(position, move)) == as_keep_move(position, move)
        match.play(move)


@pytest.mark.parametrize(
    ("dice", "first"),
    [((6, 1, 6, 2, 6), "24"), ((2, 3, 3, 4, 5), "3"), ((4, 4, 4, 4, 4), None), ((2, 3, 4, 5, 6), None)],
)
def test_space_first_marks_the_dice_outside_the_best_group(dice, first):
    assert next(iter(usual_rerolls(replace(match_of("yahtzee").position, dice=dice))), None) == first
