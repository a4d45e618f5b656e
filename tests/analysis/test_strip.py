"""A shared game's strip has a mark for each turn, which follows what its review says that the turn cost."""

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.analysis.review import replay_for_review, review
from cardcli.analysis.strip import ASCII_MARKS, PICTURE_MARKS, strip_lines, strip_of
from cardcli.saves.chat_search import search_chat
from tests.support import NO_CACHE, examples, match_of, play_out, seeds


def costs_of(match, cache):
    return match.game.duelling.costs(replay_for_review(match), cache)


def test_each_size_of_cost_has_its_mark():
    costs = [0, 0.01, 0.99, 1, 4.99, 5, None]
    assert (strip_of(costs, ASCII_MARKS), strip_of(costs, PICTURE_MARKS)) == ("+==--x?", "⭐✅✅➖➖❌❔")
    assert strip_lines(costs, ASCII_MARKS, "turn")[1:] == ["Turns without a mistake: 1 of the 6 with exact odds."]


@pytest.mark.parametrize("costs", [[], [None, None]])
def test_with_no_known_cost_there_is_no_strip(costs):
    assert strip_lines(costs, ASCII_MARKS, "turn") == []


def test_a_long_game_shows_the_worst_of_several_turns_in_each_mark():
    assert strip_lines([0] * 61 + [9], ASCII_MARKS, "hand") == [
        "+" * 11,
        "+" * 11,
        "+" * 8 + "x",
        "Hands without a mistake: 61 of 62.",
        "Each mark is the worst of 2 hands.",
    ]


@given(st.lists(st.floats(0, 9), min_size=1, max_size=400))
def test_a_strip_is_short_and_no_chat_takes_it_for_formatting_or_a_code(costs):
    lines = strip_lines(costs, ASCII_MARKS, "turn")
    rows = [line for line in lines if " " not in line]
    assert len(rows) <= 4
    assert all(re.fullmatch("[+=x-]{1,15}", row) for row in rows)
    assert len(costs) > 60 or len("".join(rows)) == len(costs)
    assert search_chat("\n".join(lines)) == ([], 0)


@examples(12)
@given(seed=seeds, rules=st.sampled_from(["official", "generala", "yatzy"]))
def test_the_costs_of_yahtzee_are_those_of_its_review(cache, seed, rules):
    match = match_of("yahtzee", rules, seed, turns=3)
    play_out(match, "easy")
    (reviewed,) = review(match, cache).data["players"]
    by_turn = Counter()
    for mistake in reviewed["mistakes"]:
        by_turn[mistake["turn"]] += mistake["cost"]
    costs = costs_of(match, cache)
    assert costs.total == reviewed["given_away"]
    assert costs.by_turn == pytest.approx([by_turn[turn + 1] for turn in range(len(match.position.card.entries))])


def test_a_game_without_exact_odds_has_no_known_cost():
    match = match_of("yahtzee", "free-skip", turns=2)
    play_out(match, "easy")
    assert costs_of(match, NO_CACHE) == (None, [None, None])


@given(seeds, st.sampled_from(["house", "in-between"]))
def test_the_costs_of_acey_ducey_are_those_of_its_review_as_a_share_of_the_wallet(seed, rules):
    match = match_of("acey", rules, seed, hands=5)
    wallets = []
    while match.result is None:
        wallets.append(match.position.wallet)
        match.play("bet 9")
    cost_by_hand = {bet["hand"]: bet["cost"] for bet in review(match, NO_CACHE).data["against_the_odds"]}
    costs = costs_of(match, NO_CACHE)
    assert costs.total == pytest.approx(sum(cost_by_hand.values()))
    percentages = [100 * cost_by_hand.get(hand, 0) / wallet for hand, wallet in enumerate(wallets, 1)]
    assert costs.by_turn == pytest.approx(percentages)
