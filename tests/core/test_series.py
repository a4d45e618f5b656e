"""The tally of a series, and the game that follows one that was left."""

import pytest

from cardcli.core.series import Series, tally
from cardcli.match.next_game import next_game
from tests.support import match_of


@pytest.mark.parametrize(
    ("names", "winners", "words"),
    [
        ("AB", ["A", None, "A"], "A 2, B 0, 1 drawn"),
        ("ABCD", ["B"], "A 0, B 1, C 0, D 0"),
        ("ABCDE", ["B", "E"], "B 1, E 1"),
    ],
)
def test_a_tally_counts_draws_and_names_up_to_four_players_in_full(names, winners, words):
    assert tally(list(names), winners) == words


@pytest.mark.parametrize(("moves", "assisted"), [([], False), (["bet 5"], True)])
def test_leaving_a_game_with_a_wallet_counts_as_help_only_after_a_move(moves, assisted):
    match = match_of("yahtzee", people=2, wallet=10)
    for move in moves:
        match.play(move)
    assert next_game(match).assisted == assisted


@pytest.mark.parametrize(
    ("winners", "is_over", "leader"), [("ABCAAA", True, "A"), ("ABCAB", False, None), ([None] * 7, True, None)]
)
def test_the_lead_is_over_the_second_best_and_draws_give_none(winners, is_over, leader):
    series = Series(7, tuple(winners))
    assert (series.is_over, series.leader) == (is_over, leader)
