"""The odds of Acey Ducey, by the ranks between the cards."""

from itertools import permutations

import pytest

from tests.support import in_order, report, run, saved


@pytest.mark.parametrize(("rules", "ranks"), [("house", 11), ("ahl", 13)])
def test_a_bet_wins_as_often_as_there_are_ranks_between(rules, ranks):
    gaps = report(f"odds acey --rules {rules}")["gaps"]
    assert [gap["between"] for gap in gaps] == list(range(12))
    for gap in gaps:
        chance = gap["between"] / ranks
        wanted = (chance, 2 * chance - 1, max(0, 2 * chance - 1))
        assert (gap["chance"], gap["gain"], gap["share"]) == pytest.approx(wanted, abs=1e-6)


def test_a_flat_bet_from_a_real_deck_loses_the_known_amount():
    gains = {(gap["between"], gap["pair"]): gap["gain"] for gap in report("odds acey --rules in-between")["gaps"]}
    deals = [abs(first % 13 - second % 13) for first, second in permutations(range(52), 2)]
    mean = sum(gains[max(0, apart - 1), apart == 0] for apart in deals) / len(deals)
    assert mean == pytest.approx(-0.5631, abs=1e-4)


@pytest.mark.parametrize(("rules", "cards", "between"), [("in-between", "3 K", 9), ("pot", "1 A", 12)])
def test_the_share_to_bet_is_the_advised_one(rules, cards, between):
    (gap,) = (each for each in report(f"odds acey --rules {rules}")["gaps"] if each["between"] == between)
    advice = report(f"advise acey {cards} --rules {rules} --wallet 1000000")
    assert (gap["chance"], gap["share"]) == pytest.approx((advice["win_chance"], advice["bet"] / 1e6), abs=1e-4)


def test_the_table_has_a_row_for_each_gap():
    rows = [line.split() for line in run("odds acey").stdout.splitlines()]
    assert ["8", "72.7%", "+0.45", "45%"] in rows


def test_odds_at_a_prompt_are_those_of_the_hand_and_count_as_a_hint():
    assert 'without "now"' in run("acey --seed 42", "n\n1\nodds now\n").stdout
    assert not saved().assisted
    in_order(run("acey --seed 42", "n\nodds\n1\n").stdout, "between these cards, the chance is", "6 or more ranks")
    assert saved().assisted
