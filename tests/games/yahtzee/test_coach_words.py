"""Wherever the coach speaks, a 0 is a box struck out, an answer has one verdict, and a cost has one figure."""

import re
from decimal import Decimal

import pytest

from cardcli.games.yahtzee.coach import decisions, hints
from cardcli.games.yahtzee.coach import review as reviews
from cardcli.games.yahtzee.input.notation import canonical_move
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.solver import advice
from cardcli.match.new import load_rules
from tests.games.yahtzee.test_chances import OFFICIAL, ON_THE_SPOT, card_with, position_of
from tests.games.yahtzee.test_hints import MIXED, last_turn
from tests.support import NO_CACHE, in_order, report, run

pytestmark = pytest.mark.usefixtures("shared_tables")


def two_boxes_left(rules=OFFICIAL):
    """Return a position whose dice pay 0 in both of the open boxes. The Yahtzee is the one to give up."""
    return position_of(rules, 1, [card_with(rules, ["large-straight", "yahtzee"], 100)], MIXED, 0, turns_left=2)


@pytest.mark.parametrize(
    ("rules", "best", "worse"), [("official", "Yahtzee", "Large straight"), ("kniffel", "Kniffel", "Große Straße")]
)
def test_a_zero_strikes_out_the_box_under_the_name_on_the_card(rules, best, worse):
    position = two_boxes_left(load_rules("yahtzee", rules))
    in_order(" ".join(hints.hint(position, ON_THE_SPOT)), f"Best: strike out {best}, for", f"strike out {worse} costs")
    assert decisions.describe_cost(position, "score yahtzee", ON_THE_SPOT) == [
        f"11456: strike out {best} was the best move."
    ]
    verdict = decisions.grade(position, "score large-straight", ON_THE_SPOT).verdict
    assert re.fullmatch(rf"strike out {worse} cost \S+ Better: strike out {best}\.", verdict)
    assert canonical_move(position, f"strike out {worse}") == "score large-straight"


def test_mediums_zero_is_struck_out_too():
    rules = load_rules("yahtzee", {"base": "official", "bank_rolls": True})
    assert hints.hint(two_boxes_left(rules), NO_CACHE)[1] == "Medium would strike out Yahtzee."


def test_reports_strike_a_box_out_and_their_json_scores_it():
    run("yahtzee --rules official --turns 1 --seed 1 --player Ann", "yahtzee\n")
    for command in ("review", "review --last 1", "advise yahtzee 11246 --rules official --turns-left 1"):
        text = run(command).stdout
        assert ("strike out Yahtzee" in text, "score yahtzee" in text) == (True, False)
        data = str(report(command))
        assert ("strike out" in data, "score yahtzee" in data) == (False, True)
    assert "Not the best: strike out Yahtzee cost" in run("drill", "yahtzee\n").stdout


def with_worths(monkeypatch, best, second):
    """Make the solver say that, of 11456, keeping 456 is worth `best` points and keeping 56 is worth `second`."""
    options = [advice.Option("reroll 12", best), advice.Option("reroll 123", second)]
    monkeypatch.setattr(advice, "advise", lambda *args: advice.Advice(options, exact=True))


@pytest.mark.parametrize(
    ("best", "second", "cost"),
    [(22.98504, 22, "0.99"), (22.98496, 22, "0.99"), (22.994, 22.006, "0.99"), (22.996, 22.014, "0.98")],
)
def test_a_cost_is_the_same_figure_in_a_hint_a_verdict_and_the_table_of_advice(monkeypatch, best, second, cost):
    with_worths(monkeypatch, best, second)
    position = last_turn(MIXED)
    assert hints.hint(position, NO_CACHE)[-1].endswith(f"costs {cost}")
    assert f"cost {cost}." in decisions.describe_cost(position, "reroll 123", NO_CACHE)[0]
    _, best_row, second_row, *_ = (row.split() for row in run("advise yahtzee 11456").stdout.splitlines())
    assert second_row[-1] == cost
    assert Decimal(best_row[-2]) - Decimal(second_row[-2]) == Decimal(cost)


@pytest.mark.parametrize("units", [1500, 3500, 4500, 10_500, 511_500])
def test_the_points_given_away_are_rounded_in_a_review_as_in_a_shared_game(units):
    assert reviews._score_as_a_sum(100, 1_000_000, units).endswith(f"- {units / 10_000:.1f} given away")


@pytest.mark.parametrize(
    ("cost", "is_right", "marked", "verdict"),
    [
        (0.004, True, "keep 56", "keep 56 was the best move."),
        (0.05, True, "keep 56", "keep 56 is within 0.05 of the best."),
        (0.104, True, "keep 56", "keep 56 is within 0.10 of the best."),
        (0.106, False, "keep 456", "keep 56 cost 0.11. Better: keep 456."),
    ],
)
def test_a_drill_names_a_better_move_only_after_a_wrong_answer(monkeypatch, cost, is_right, marked, verdict):
    with_worths(monkeypatch, 22 + cost, 22)
    assert decisions.grade(last_turn(MIXED), "reroll 123", NO_CACHE)[:3] == (is_right, marked, verdict)


def test_a_review_counts_the_mistakes_that_it_does_not_list():
    position = position_of(OFFICIAL, 1, [ScoreCard()], MIXED, 1, turns_left=13)
    mistake = decisions.Decision(0, position, "keep 1", "keep 456", best_worth=10_000, played_worth=0, exact=True)
    assert reviews._grade_moves("Ann", "", [mistake] * 7).lines[-1] == "  And 2 smaller mistakes."
