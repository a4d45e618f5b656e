"""The best chance to fit each box, and the sheet of first rolls."""

import functools
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardcli
from cardcli.games.yahtzee.coach import box_odds
from cardcli.games.yahtzee.input.notation import as_keep_move
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.solver import fitting
from cardcli.games.yahtzee.solver.keeps import rolls_of
from cardcli.games.yahtzee.solver.lattice import lattice_for
from tests.games.yahtzee.test_chances import HOUSE, OFFICIAL, card_with, position_of
from tests.games.yahtzee.test_solver import keeps_within, rolls_after
from tests.support import cold_process, examples, in_order, match_of, refusal, report, rule_sets, run, saved

HARD_BOXES = ("three-of-a-kind", "four-of-a-kind", "full-house", "small-straight", "large-straight", "yahtzee")
NO_SAVED_ROLLS = {"bank_rolls": st.just(False)}


def fits(rules, dice, box):
    if box in UPPER:
        return float(dice.count(UPPER.index(box) + 1) >= 3)
    return float(scoring.points(rules, dice)[box] > 0)


def search(rules, box):
    """Return the chance to fit a box after keeping some dice, with so many further rerolls after that one."""

    @functools.cache
    def after_keeping(kept, rolls_left):
        held = kept if rules.locks else ()
        return sum(chance * best(dice, rolls_left, held) for dice, chance in rolls_after(kept, rules.dice))

    @functools.cache
    def best(dice, rolls_left, held):
        keeps = keeps_within(dice, held) if rolls_left else ()
        return max([fits(rules, dice, box), *(after_keeping(keep, rolls_left - 1) for keep in keeps)], default=0)

    return best, after_keeping


@pytest.mark.parametrize(
    ("rules", "percentages"),
    [
        ("official", [74.3195, 29.0794, 36.2883, 61.5442, 26.1095, 4.6029]),
        ("house", [74.320, 28.707, 36.288, 61.544, 26.110, 4.566]),
    ],
)
def test_the_odds_of_a_whole_turn_match_another_solver(rules, percentages):
    boxes = report(f"odds yahtzee --rules {rules}")["boxes"]
    assert [100 * boxes[box]["chance"] for box in HARD_BOXES] == pytest.approx(percentages, abs=6e-4)
    assert boxes["chance"] == {"chance": 1, "keep": None}


@examples(12)
@given(rule_sets("yahtzee", most_boxes=3, **NO_SAVED_ROLLS), st.data())
def test_the_odds_from_some_dice_and_their_keeps_equal_a_brute_force_search(rules, data):
    dice = tuple(sorted(data.draw(st.lists(st.integers(1, 6), min_size=rules.dice, max_size=rules.dice))))
    rerolls = data.draw(st.integers(0, min(2, rules.rolls - 1)))
    locked = dice[:2] if rules.locks and rerolls == 1 else ()
    boxes = ["fours", rules.boxes[-1]]
    for box, fit in fitting.from_dice(rules, boxes, {}, dice, rerolls, locked).items():
        best, after_keeping = search(rules, box)
        assert fit.chance == pytest.approx(best(dice, rerolls, locked))
        assert fit.chance == pytest.approx(
            fits(rules, dice, box) if fit.keep == dice else after_keeping(fit.keep, rerolls - 1)
        )


@examples(30)
@given(rule_sets("yahtzee", **NO_SAVED_ROLLS))
def test_the_odds_of_a_whole_turn_equal_the_solvers(rules):
    fitted = np.array([[fits(rules, roll, box) for box in rules.boxes] for roll in rolls_of(rules.dice)], np.float32)
    wanted = lattice_for(rules, 32, fixed_order=True).solve_columns(fitted)
    assert list(fitting.over_a_turn(rules, rules.boxes, {}, rules.rolls - 1).values()) == pytest.approx(
        wanted, abs=1e-5
    )


def test_the_table_says_what_to_keep():
    lines = run("odds yahtzee 2 3 3 4 6 --rules official").stdout.splitlines()
    rows = {" ".join(line.split()) for line in lines}
    assert {"Large straight 30.6% keep 2346", "Ones 17.1% reroll all", "Chance 100% fits already"} <= rows
    assert report("odds yahtzee 23346 --box large --rules official") == {
        "boxes": {"large-straight": {"chance": 0.305556, "keep": "2346"}}
    }


def test_locked_dice_can_put_a_box_out_of_reach():
    assert "out of reach" in run("odds yahtzee 22346 --rolls-left 1 --held 22 --box large").stdout
    assert "name them with --held" in run("odds yahtzee 22346 --rolls-left 1").stdout


def test_the_odds_follow_a_card_of_ones_own():
    Path("card.toml").write_text('game = "yahtzee"\nrolls = 1\nboxes = [{name = "a-six", needs = "6", pays = 5}]')
    assert report("odds yahtzee --rules card.toml")["boxes"]["a-six"]["chance"] == round(1 - (5 / 6) ** 5, 6)


@pytest.mark.parametrize(
    ("args", "named"),
    [
        ("2334x", '"2334x"'),
        ("23347", '"23347"'),
        ("233", '"233"'),
        ("23346 --rules maxi", "six dice"),
        ("--box bogus", '"bogus"'),
        ("23346 --rolls-left 3", "--rolls-left"),
        ("--held 2", "give the dice"),
        ("23346 --openings", "no dice"),
    ],
)
def test_bad_input_is_named(args, named):
    assert named in refusal(f"odds yahtzee {args}")


def test_the_odds_load_no_numpy():
    done = cold_process("odds yahtzee 23346", PYTHONPROFILEIMPORTTIME="1")
    assert (b"fitting" in done.stderr, b"numpy" in done.stderr) == (True, False)


@pytest.mark.parametrize("rules", ["official", "generala"])
def test_the_openings_give_perfects_move_for_every_first_roll(shared_tables, rules):
    sheet = report(f"odds yahtzee --openings --rules {rules}")
    move_by_roll = {tuple(map(int, roll)): group["move"] for group in sheet["openings"] for roll in group["rolls"]}
    assert (sheet["exact"], sorted(move_by_roll)) == (True, scoring.all_rolls(5))
    for roll, move in move_by_roll.items():
        position = replace(match_of("yahtzee", rules).position, dice=roll)
        assert move == as_keep_move(position, cardcli.player("yahtzee", "perfect")(position))
    assert len(re.findall(r"\b\d{5}\b", run(f"odds yahtzee --openings --rules {rules}").stdout)) == 252


@pytest.mark.parametrize("rules", ["official", "yacht", "free-skip", "maxi", "maxi-banked"])
def test_the_openings_fit_one_page_and_say_if_they_are_not_exact(shared_tables, rules):
    lines = run(f"odds yahtzee --openings --rules {rules}").stdout.splitlines()
    assert (len(lines) <= 66, max(map(len, lines)) <= 80) == (True, True)
    assert ("medium's moves" in lines[1]) == (rules not in ("official", "yacht"))


def test_odds_at_a_prompt_count_as_a_hint():
    shown = run("yahtzee --rules official --seed 1 --player Ann", "odds\nchance\n").stdout
    in_order(shown, "These dice fit: Chance.", "Keep 11: Three of a kind 69%, Ones 67%, ", "three or more")
    assert saved().assisted


@pytest.mark.parametrize(("typed", "reply"), [("odds bogus", 'no box "bogus"'), ("ones\nodds ones", "can't be filled")])
def test_odds_that_are_refused_do_not_count_as_a_hint(typed, reply):
    assert reply in run("yahtzee --rules official --seed 1 --player Ann", f"{typed}\nchance\n").stdout
    assert not saved().assisted


def test_odds_before_real_dice_are_typed_are_those_of_a_whole_turn():
    shown = run("yahtzee --rules official --real-dice --player Ann", "odds yahtzee\n").stdout
    assert "In a whole turn: Yahtzee 4.6%." in shown


def test_odds_at_a_prompt_allow_for_locked_dice_and_for_jokers():
    locked = replace(position_of(HOUSE, 1, [ScoreCard()], (2, 2, 3, 4, 5), 1, 13), locked=(1, 2))
    assert box_odds.odds_at_prompt(locked, "large") == ["Out of reach in this turn: Large straight."]
    joker = position_of(OFFICIAL, 1, [card_with(OFFICIAL, ["large-straight"], 0)], (1, 6, 6, 6, 6), 1)
    assert box_odds.odds_at_prompt(joker, "") == ["Keep 6666: Large straight 17%."]
