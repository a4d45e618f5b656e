"""The reasons for moves: what they say in known positions, and that they can be given in any."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.games.yahtzee import strategy
from cardcli.games.yahtzee.coach import decisions, hints, reasons
from cardcli.games.yahtzee.coach.evaluation import ranked_moves
from cardcli.games.yahtzee.coach.move_words import how_often
from cardcli.games.yahtzee.model import engine
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.match.new import load_rules
from tests.games.yahtzee.test_chances import HOUSE, OFFICIAL, ON_THE_SPOT, card_with, position_of
from tests.games.yahtzee.test_leaks import faces
from tests.support import examples, in_order, match_of, rule_sets, run, seeds

KNIFFEL = replace(load_rules("yahtzee", "kniffel"), labels=())


def late(open_boxes, dice, rolls_left, upper=0, rules=KNIFFEL, spare_turns=0):
    card = replace(card_with(rules, open_boxes.split(), 0), upper=upper)
    return position_of(rules, 1, [card], faces(dice), rolls_left, len(open_boxes.split()) + spare_turns)


def reason_for_best(position, cache=ON_THE_SPOT):
    return hints.hint(position, cache)[1].strip()


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        (
            late("sixes four-of-a-kind small-straight chance", "14566", 2, upper=45),
            "Keeping 66 ends in Sixes 65% of the time, for 20.3 on average."
            " It earns the bonus of 35 in this turn 65% of the time.",
        ),
        (
            late("fives large-straight yahtzee", "12356", 1, upper=48),
            "Keeping 2356 ends in Large straight 17% of the time, for 40."
            " It misses and strikes out Yahtzee 83% of the time.",
        ),
        (
            late("small-straight large-straight", "12346", 2),
            "Keeping 1234 ends in Large straight 31% of the time, for 40."
            " It beats taking 30 in Small straight 31% of the time, and can't do worse.",
        ),
        (
            late("large-straight chance", "12345", 1),
            "Keeping 2345 can't beat taking 40 in Large straight, and does worse 67% of the time.",
        ),
        (
            late("ones chance", "11236", 0),
            "Taking 2 in Ones pays 11 less now, but leaving Chance open is worth 21.2 more later.",
        ),
        (
            late("three-of-a-kind four-of-a-kind", "56666", 0),
            "Both pay 29, and leaving Three of a kind open is worth 9.6 more later."
            " Four of a kind is the harder box to fill later: a turn makes it 29% of the time, against 74%.",
        ),
        (
            late("large-straight yahtzee", "11456", 0),
            "The 0 costs least in Yahtzee: leaving Large straight open is worth 8.1 more later."
            " Yahtzee is the harder box to fill later: a turn makes it 4.6% of the time, against 26%.",
        ),
        (
            late("sixes chance", "55666", 0, upper=45),
            "Taking 18 in Sixes makes sure of the bonus of 35 at once.",
        ),
        (
            late("sixes chance yahtzee", "12366", 0, upper=45),
            "Striking out Yahtzee pays 18 less now, but leaving Chance open is worth 19.8 more later."
            " Yahtzee is the harder box to fill later: a turn makes it 4.6% of the time, against 100%.",
        ),
        (
            late("fours fives sixes three-of-a-kind", "55666", 0, upper=18),
            "Three of a kind pays 10 more than Sixes now, and is worth only 5.8 more left open.",
        ),
        (
            late("chance", "11236", 0, rules=HOUSE, spare_turns=1),
            "With 1 more turn for 1 box, you can wait: Chance is worth 23.3 if it stays open, against 13 now.",
        ),
        (
            late("large-straight", "16666", 1, rules=OFFICIAL),
            "Keeping 6666 ends in another Yahtzee 17% of the time."
            " It misses and strikes out Large straight 83% of the time.",
        ),
        (
            late("ones", "23456", 0),
            "Striking out Ones is the only move that the rules allow here.",
        ),
    ],
    ids=range(13),
)
def test_a_hint_says_why(position, reason):
    assert reason_for_best(position) == reason


def test_the_bonus_is_mentioned_only_while_it_is_at_stake():
    def mentions_bonus(upper, rules=KNIFFEL):
        return "bonus" in reason_for_best(late("fives sixes chance", "12366", 2, upper, rules))

    assert [mentions_bonus(upper) for upper in (0, 30, 63)] == [False, True, False]
    assert not mentions_bonus(30, replace(KNIFFEL, bonus=0))


def test_a_reason_uses_the_cards_own_labels():
    assert "Große Straße" in reason_for_best(late("large-straight", "12346", 1, rules=load_rules("yahtzee", "kniffel")))


def test_a_move_for_the_win_says_so():
    cards = [card_with(HOUSE, [], 240), card_with(HOUSE, ["yahtzee", "chance"], 200)]
    reason = reason_for_best(position_of(HOUSE, 2, cards, (1, 1, 1, 6, 6), 2))
    assert reason.startswith("This is for the win, not the points: you need 41 more. Keeping 111 ends in Yahtzee 9.3%")


def test_a_box_that_is_given_up_for_the_target_says_what_it_saves():
    """For points the Yahtzee goes, but only it can make the 50 that are needed. One turn does that 4.6% of the time."""
    assert reason_for_best(replace(late("large-straight yahtzee", "11456", 0), target=50)).endswith(
        "Striking out Large straight saves Yahtzee, which can still pay 50."
        " That gives a chance of 4.6%, against 0% for striking out Yahtzee."
    )


def test_a_mistake_is_told_what_it_gave_up(cache):
    position = position_of(OFFICIAL, 1, [ScoreCard()], faces("11666"), 2, 13)
    ends_in = {option["move"]: option["ends_in"] for option in hints.advice_as_data(position, cache)["options"]}
    sixes = [how_often(ends_in[keep]["sixes"]) for keep in ("keep 666", "keep 11")]
    assert reasons.reason_against(position, "keep 666", "keep 11", cache).startswith(
        f"Keeping 666 ends in Sixes {sixes[0]} of the time, and keeping 11 only {sixes[1]}."
    )


def test_the_coach_a_review_a_drill_and_advise_all_give_the_reason(shared_tables):
    reason = "It beats taking 14 in Chance"
    assert reason in run("yahtzee --rules official --turns 1 --seed 1 --player Ann --coach", "chance\n").stdout
    assert reason in run("review").stdout
    in_order(run("drill", "chance\n").stdout, "Not the best", reason)
    assert "Keeping 24 " in run("advise yahtzee 11246 --rules official --turns-left 1").stdout


@examples(45)
@given(rule_sets("yahtzee", most_boxes=3), seeds, st.sampled_from(["points", "target", "rival"]), st.randoms())
def test_every_move_under_any_rules_has_a_reason_in_whole_sentences(rules, seed, aim, random):
    options = {"points": {}, "target": {"target": 40}, "rival": {"people": 2}}[aim]
    match = match_of("yahtzee", replace(rules, bonus_at=min(rules.bonus_at, 30)), seed, turns=2, **options)
    cache = replace(ON_THE_SPOT, max_wait_seconds=float("inf"))
    for _ in range(12):
        if match.result is not None:
            break
        position = match.position
        move = random.choice([strategy.easy(position), random.choice(engine.moves(position))])
        grade = decisions.grade(position, move, cache)
        assert re.fullmatch(r".{21,331}\.", grade.reason)
        # A player's own label for a box is left as they wrote it, even at the start of a sentence.
        assert re.match("[A-Z]", grade.reason) or grade.reason.startswith(tuple(dict(rules.labels).values()))
        assert not re.search(r"\bnan\b|\binf\b|-\d+\.\d", grade.reason)
        is_estimate = grade.reason.endswith("medium's estimate.")
        assert is_estimate != ranked_moves(position, cache).exact
        if rules.dice <= 5:  # With six dice, a card may also lack the table that is built only on request.
            assert is_estimate == (rules.skip == "free" or rules.bank_rolls)
        assert hints.hint(position, cache)
        match.play(move)
