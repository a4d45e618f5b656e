"""A review of a finished game tells luck from skill, and names the moves that mattered."""

import re
from decimal import Decimal
from itertools import pairwise, product

import pytest

from cardcli.analysis.review import review
from tests.support import in_order, match_of, play_out, report, run
from tests.terminal import Terminal

pytestmark = pytest.mark.usefixtures("shared_tables")


@pytest.mark.parametrize(("rules", "turns"), [("official", None), ("house", 5)])
@pytest.mark.parametrize("level", ["easy", "medium", "perfect"])
def test_expectation_plus_luck_less_points_given_away_is_exactly_the_score(cache, rules, turns, level):
    match = match_of("yahtzee", rules, seed=11, people=2, wallet=10, turns=turns)
    play_out(match, level, cache)
    reviewed = review(match, cache)
    for player, total in zip(reviewed.data["players"], match.result["totals"], strict=True):
        expectation, luck, given_away = (Decimal(str(player[key])) for key in ("expectation", "luck", "given_away"))
        assert expectation + luck - given_away == player["score"] == total
        assert (given_away == 0, player["best_share"] == 1) == (level == "perfect",) * 2 or level == "medium"
        costs = [each["cost"] for each in player["mistakes"]]
        assert costs == sorted(costs, reverse=True)
    sums = re.findall(r"(\d+) = (\S+) expected (. \S+) luck - (\S+) given", "\n".join(reviewed.lines))
    assert [Decimal(a) + Decimal(b.replace(" ", "")) - Decimal(c) for _, a, b, c in sums] == match.result["totals"]


def test_a_review_names_the_blunder():
    run("yahtzee --seed 1 --turns 1 --players 1", "skip\n")
    in_order(
        run("review").stdout, "0 = 28.4 expected", "Best moves: 0 of 1", "Turn 1, 11246: skip cost", "Better: keep"
    )


@pytest.mark.parametrize("size", [(80, 24), (45, 20)])
def test_a_long_review_leaves_its_sum_and_costliest_mistakes_in_the_window(size):
    run("yahtzee --seed 1 --turns 4 --player Ann --vs easy", "keep none\nskip\n" * 4)
    whole = run("review").stdout
    assert whole.count("Open:") == 5
    summary, tally, costliest = whole.splitlines()[2:5]
    with Terminal("review", size) as window:
        assert window.exit_status() == 0
        in_order(window.text, summary, tally.strip(), costliest.strip(), "And 4 smaller mistakes.", "--step")
    with Terminal("review", (80, 50)) as window:
        assert window.exit_status() == 0
        assert window.text.count("Open:") == 5


def test_the_review_of_acey_ducey_finds_the_bets_against_the_odds():
    run("acey --seed 42", "n\n11\n22\n1\n0\n")
    reviewed = report("review")
    assert [(each["hand"], each["cost"], each["better"]) for each in reviewed["against_the_odds"]] == [(2, 14, 1)]
    assert reviewed["start"] + reviewed["expected"] + reviewed["luck"] == pytest.approx(reviewed["wallet"])
    assert "Against the odds: 1 of 3 bets." in run("review").stdout


def test_the_review_of_war_is_a_chart():
    run("war --seed 5", "auto\n")
    piles = report("review")["piles"]
    assert (piles[0], piles[-1], len(piles)) == ([26, 26], [0, 52], 77)
    in_order(run("review").stdout, "no decisions", "52 │", "0 │██")


@pytest.mark.parametrize("seats", [2, 3])
def test_a_review_follows_the_chance_to_win_and_names_the_deciding_turn(cache, seats):
    match = match_of("yahtzee", "official", seed=3, people=seats)
    play_out(match, "medium")
    reviewed = review(match, cache)
    turns, (winner,) = reviewed.data["chances"], match.result["winners"]
    assert [(each["turn"], each["seat"]) for each in turns] == list(product(range(1, 14), range(1, seats + 1)))
    assert [sum(each["chances"]) for each in turns] == pytest.approx([1] * len(turns), abs=1e-3)
    gains = [after - before for before, after in pairwise([*(each["chances"][winner - 1] for each in turns), 1])]
    decided = turns[gains.index(max(gains))]
    swing = pytest.approx(max(gains), abs=1e-3)
    assert reviewed.data["decided"] == {"turn": decided["turn"], "seat": decided["seat"], "swing": swing}
    in_order("\n".join(reviewed.lines), "estimated", "100 │", f"Turn {decided['turn']} decided it. P{decided['seat']}")
    assert "│" not in "".join(review(match, cache, width=0).lines)


def test_champion_gives_no_chance_away_and_easy_does(cache):
    matches = {level: match_of("yahtzee", "official", people=2, turns=4) for level in ("champion", "easy")}
    for level, match in matches.items():
        play_out(match, level, cache)
    lost = [review(match, cache).data["players"][0]["chance_given_away"] for match in matches.values()]
    assert lost[0] == 0 < lost[1]


def test_a_review_of_a_missed_target_names_the_turn_that_lost_it():
    run("yahtzee --seed 1 --turns 3 --target 80", "skip\nskip\nskip\n")
    in_order(run("review").stdout, "chance to reach 80", "Turn 1 decided it. Player 1 skips")
