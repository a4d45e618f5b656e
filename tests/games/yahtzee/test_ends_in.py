"""The chance that a turn ends in each box, held to a search straight from the rules."""

import functools
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardcli
from cardcli.games.yahtzee.coach import hints
from cardcli.games.yahtzee.input.notation import as_keep_move, faces_of_keep, is_keep
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.solver import advice
from cardcli.match.new import load_rules
from tests.games.yahtzee.test_chances import HOUSE, OFFICIAL, ON_THE_SPOT, card_with, position_of, search_turn
from tests.games.yahtzee.test_solver import WITH_ODDS, keeps_within, rolls_after, two_open_boxes
from tests.support import NO_CACHE, examples, match_of, report, rule_sets

TIE = 2e-4


def search_ends(position, worth_of):
    """Return, by move, the least and the greatest chance of each ending that equally good ways of playing on give."""
    rules, card = position.rules, position.card
    endings = [*rules.boxes, "skip"]

    def only(ending):
        return [float(each == ending) for each in endings]

    @functools.cache
    def stops(dice):
        pays = scoring.pays(rules, dice, card.filled)
        found = [
            (worth_of(scoring.fill(rules, card, box, paid, dice)), only(box), only(box)) for box, paid in pays.items()
        ]
        return found + [(worth_of(card), only("skip"), only("skip"))] * (rules.skip != "never")

    @functools.cache
    def best(dice, rolls_left, held):
        keeps = keeps_within(dice, held) if rolls_left else ()
        options = stops(dice) + [after_keeping(keep, rolls_left - 1) for keep in keeps]
        most = max(worth for worth, _, _ in options)
        _, lows, highs = zip(*(option for option in options if option[0] > most - TIE), strict=True)
        return most, [min(each) for each in zip(*lows, strict=True)], [max(each) for each in zip(*highs, strict=True)]

    @functools.cache
    def after_keeping(kept, rolls_left):
        rolls = rolls_after(kept, rules.dice)
        outcomes = [(chance, best(dice, rolls_left, kept if rules.locks else ())) for dice, chance in rolls]
        lows, highs = (
            [sum(chance * outcome[side][place] for chance, outcome in outcomes) for place in range(len(endings))]
            for side in (1, 2)
        )
        return sum(chance * outcome[0] for chance, outcome in outcomes), lows, highs

    return lambda move: zip(endings, *after_keeping(faces_of_keep(move), position.rolls_left - 1)[1:], strict=True)


def check_against_search(position, worth_of):
    bounds = search_ends(position, worth_of)
    for option in hints.advice_as_data(position, ON_THE_SPOT)["options"]:
        if not is_keep(option["move"]):
            assert option["ends_in"] == {option["move"].removeprefix("score "): 1}
            continue
        assert sum(option["ends_in"].values()) == pytest.approx(1, abs=1e-3)
        for ending, least, most in bounds(option["move"]):
            assert least - 1e-4 <= option["ends_in"].get(ending, 0) <= most + 1e-4, (option, ending)


def with_one_more_turn(rules, final_worth):
    @functools.cache
    def worth_of(card):
        return search_turn(rules, card, lambda last: [final_worth(last)], 0)[1]()[0]

    return worth_of


@examples(6)
@given(rule_sets("yahtzee", rolls=st.integers(2, 3), dice=st.just(5), **WITH_ODDS), st.data())
def test_ends_in_equals_a_brute_force_search_in_a_last_turn(rules, data):
    rules = replace(rules, bonus_at=8)
    card = card_with(rules, data.draw(two_open_boxes(rules)), 0)
    position = position_of(rules, 1, [card], (1, 2, 3, 3, 6, 6)[: rules.dice], rules.rolls - 1)
    # Two boxes are open in the last turn, so the game is a turn shorter than a whole one.
    position = replace(position, turns=len(rules.boxes) - 1)
    check_against_search(position, lambda after: after.total)


@pytest.mark.parametrize("rules", [OFFICIAL, HOUSE], ids=["official", "house"])
def test_ends_in_equals_a_brute_force_search_with_a_turn_to_come(rules):
    card = card_with(rules, ["fives", "large-straight"], 0)
    position = position_of(rules, 1, [card], (2, 3, 5, 5, 6), 2, turns_left=2)
    check_against_search(position, with_one_more_turn(rules, lambda last: last.total))


def test_with_a_target_ends_in_follows_the_play_for_that_target():
    """Of equal chances, the move with more points is made."""
    card = card_with(OFFICIAL, ["sixes", "large-straight", "chance"], 0)
    # Three boxes are open in the last turn, so the game is two turns shorter than a whole one.
    position = replace(position_of(OFFICIAL, 1, [card], (2, 3, 5, 6, 6), 2, target=31), turns=11)
    check_against_search(position, lambda after: 10**5 * (after.total >= 31) + after.total)

    def straights(position):
        options = hints.advice_as_data(position, ON_THE_SPOT)["options"]
        return next(each["ends_in"]["large-straight"] for each in options if each["move"] == "keep 66")

    assert straights(replace(position, dice=(2, 3, 5, 6, 6))) > 2 * straights(replace(position, target=None))


def test_ends_in_matches_the_figures_of_another_solver(shared_tables):
    used = "ones,twos,threes,fours,fives,three-of-a-kind,full-house,large-straight,yahtzee"
    best, *_ = report(f"advise yahtzee 14566 --rules kniffel --used {used} --upper 45")["options"]
    assert best["move"] == "keep 66"
    assert list(best["ends_in"]) == ["sixes", "chance", "four-of-a-kind", "small-straight"]
    assert list(best["ends_in"].values()) == pytest.approx([0.6534, 0.2525, 0.051, 0.0431], abs=2e-4)


def test_with_saved_rolls_ends_in_is_what_medium_does():
    rules = load_rules("yahtzee", {"base": "yacht", "bank_rolls": True})
    card = card_with(rules, ["sixes", "yacht"], 0)
    position = replace(position_of(rules, 1, [card], (1, 6, 6, 6, 6), 4, turns_left=2), banked=(2,))

    @functools.cache
    def follow(kept, rolls_left):
        chances = Counter()
        for dice, chance in rolls_after(kept, 5):
            now = replace(position, dice=dice, rolls_left=rolls_left)
            move = as_keep_move(now, advice.advise("medium", now, NO_CACHE).options[0].move)
            ends = follow(faces_of_keep(move), rolls_left - 1) if is_keep(move) else {move.split()[-1]: 1}
            chances.update({box: chance * share for box, share in ends.items()})
        return chances

    found = hints.advice_as_data(position, NO_CACHE)
    (ends_in,) = (option["ends_in"] for option in found["options"] if option["move"] == "keep 6666")
    assert not found["exact"]
    assert ends_in == pytest.approx(dict(follow((6, 6, 6, 6), 3)), abs=1e-4)


def test_the_api_gives_ends_in_too(shared_tables):
    position = match_of("yahtzee", "yacht").position
    assert all(sum(each["ends_in"].values()) == pytest.approx(1, abs=1e-3) for each in cardcli.advise(position))
