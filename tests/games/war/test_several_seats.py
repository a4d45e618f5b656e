"""These tests cover War for more than two seats, and with a limit of rounds."""

import csv
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.core.cards import Card
from cardcli.games.war import engine
from tests.games.test_contract import check_views, play_at_random
from tests.support import examples, in_order, match_of, refusal, report, rule_sets, run, saved, seeds
from tests.terminal import ENTER, Terminal

RULES_WITH_SHUFFLED_POTS = rule_sets("war", pickup=st.just("shuffled"), down=st.integers(0, 3))
# These piles are small and have few ranks, so that wars are many and seats run short.
SMALL_PILES = st.lists(st.integers(2, 4).map(Card), min_size=1, max_size=7).map(tuple)


def play_first_round(deal, **rules):
    piles = tuple(tuple(Card(int(rank)) for rank in pile) for pile in deal.split())
    match = match_of("war", rules, deal=piles)
    return match.play("flip").events[0], match.result


@pytest.mark.parametrize(
    ("deal", "rules", "winner", "piles"),
    [
        ("92 82 72", {}, 1, [4, 1, 1]),
        ("92 72 72", {}, 1, [4, 1, 1]),  # a tie below the highest is no war
        ("9342 9352 82", {"down": 1}, 2, [1, 8, 1]),
        ("9562 9572 9432", {"down": 0}, 2, [1, 9, 2]),  # the third drops out of the second war
        ("92 9334 77", {}, 2, [0, 7, 1]),
        ("92 9334 9335 7", {}, 3, [0, 0, 11, 0]),
        ("92 923 77", {}, 2, [0, 6, 1]),  # none can pay, and the larger pile takes it
        ("92 92 77 63", {}, 3, [0, 0, 7, 1]),
        ("9 9 73 74", {"down": 0}, 4, [0, 0, 0, 6]),  # the others go to war for it
        ("92 9334 77", {"short": "draw"}, 2, [0, 7, 1]),
        ("95 9334 77", {"short": "last-card"}, 1, [7, 0, 1]),
        ("9 9334 77", {"short": "last-card"}, 2, [0, 6, 1]),
        ("92 92 92", {}, None, [2, 2, 2]),
    ],
)
def test_a_round_among_several_has_the_right_winner_and_piles(deal, rules, winner, piles):
    event, result = play_first_round(deal, **rules)
    assert (event["winner"], event["piles"]) == (winner, piles)
    assert (result or {}).get("outcome") == ("draw" if not winner else "win" if sum(piles) in piles else None)


@examples(150)
@given(RULES_WITH_SHUFFLED_POTS, st.lists(SMALL_PILES, min_size=2, max_size=6), seeds)
def test_no_card_is_made_or_lost_and_the_last_one_in_wins(rules, piles, seed):
    match, cards = match_of("war", rules, seed, deal=tuple(piles), rounds=60), sorted(sum(piles, ()))
    while match.result is None:
        before, (event,) = match.position.piles, match.play("flip").events
        assert sorted(sum(match.state.piles, ())) == cards
        assert [bool(laid) for laid in event["laid"]] == [bool(pile) for pile in before]
        check_views(match)
    sizes, winner = match.result["piles"], match.result["winner"]
    assert winner is None or (sizes[winner - 1] == max(sizes) and sizes.count(max(sizes)) == 1)
    assert winner is None or match.result["rounds"] == 60 or sizes[winner - 1] == len(cards)


@examples(100)
@given(RULES_WITH_SHUFFLED_POTS, SMALL_PILES, SMALL_PILES)
def test_a_seat_that_is_out_changes_nothing_for_the_other_two(rules, first, second):
    two = match_of("war", rules, deal=(first, second))
    three = two.state._replace(piles=(first, (), second))
    while two.result is None and len(two.moves) < 50:
        two.play("flip")
        three, _ = two.game.engine.play(three, "flip")
        assert (three.piles[::2], three.outcome, three.wars) == (two.state.piles, two.state.outcome, two.state.wars)


@pytest.mark.parametrize("seats", range(3, 7))
def test_each_seat_gets_an_equal_share_and_the_game_keeps_the_contract(seats):
    match = match_of("war", people=seats, wallet=9)
    assert (match.position.piles, match.opening[0].get("aside", 0)) == ((52 // seats,) * seats, 52 % seats)
    play_at_random(match, random.Random(seats), 20_000)
    assert match.result["winner"]


def test_people_take_the_first_seats_and_computers_the_rest():
    seats = [
        [(seat["name"], seat["strategy"]) for seat in report(f"war {args}")["seats"]]
        for args in ("", "--player Ann --player Bo", "--players 3 --player Ann", "--deal 2/3/4")
    ]
    assert seats == [
        [("Player", None), ("Computer", "flip")],
        [("Ann", None), ("Bo", None)],
        [("Ann", None), ("Computer 1", "flip"), ("Computer 2", "flip")],
        [("Player", None), ("Computer 1", "flip"), ("Computer 2", "flip")],
    ]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--players 7", "--players"),
        ("--players 2 --player A --player B --player C", "too few for 3 names"),
        ("--players 3 --rules bataille", '"shuffled"'),
        ("--players 3 --deal 2/3", "2 piles, and there are 3 seats"),
        ("--deal 2/3/4/5/6/7/8", "7 piles"),
        ("--deal '2\n3\n4'", "slash"),
        ("--rounds 0", "--rounds"),
    ],
)
def test_impossible_seats_deals_and_limits_are_refused_with_the_cause(args, cause):
    assert cause in refusal(f"war {args}")


def test_a_limit_of_rounds_ends_what_would_be_a_cycle():
    args = "war --auto --seed 1 --rules bataille --deal '2 5 / 3 4 6'"
    limited = report(f"{args} --rounds 3")["result"]
    assert (limited["rounds"], sum(limited["piles"])) == (3, 5)
    assert "piles" not in report(args)["result"]


def test_a_game_for_several_is_saved_undone_resumed_reviewed_and_counted():
    shown = run("war --seed 1 --player Ann --player Bo --players 5 --rounds 30", "3\nundo\n").stdout
    in_order(shown, "with 2 set aside", "Round 1: Ann", ", Bo", ", Computer 3", "takes 5 cards", "Took back")
    in_order(run("resume", "auto\n").stdout, "After 2 rounds", "Round 30:", "GAME OVER")
    piles = report("review")["piles"]
    assert (piles[0], piles[-1], len(piles)) == ([10] * 5, saved().result["piles"], 31)
    in_order(run("review").stdout, "Ann's cards", "Bo's cards", "Computer 3's cards")
    (group,) = report("stats")["groups"]
    assert (group["terms"], [each["name"] for each in group["players"]]) == ("5 seats, up to 30 rounds", ["Ann", "Bo"])


def test_a_game_for_several_can_be_simulated():
    summary = report("simulate war --players 4 --rounds 9 --games 40 --seed 1 --jobs 1 --csv rows.csv")
    assert (len(summary["wins"]), sum(summary["wins"]) + summary["draws"]) == (4, 40)
    with open("rows.csv", newline="") as file:
        first = next(csv.DictReader(file))
    again = report(re.sub(r"--seed \d+", "--seed 1", summary["commands"]["max"].removeprefix("cardcli")))["result"]
    assert (len(again["piles"]), str(again["winner"] or "")) == (4, first["winner"])


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (40, 12)])
def test_six_seats_play_on_a_terminal_of_any_size(size):
    with Terminal("war --seed 1 --player Ann --player 李小龍 --players 6 --rounds 40 --delay 0", size) as game:
        game.shows("Flip?", "Ann", "李小龍", "Computer 4").type(ENTER).shows("Round 1 of 40", "takes 6 cards")
        game.answer("auto", "PLAY AGAIN?", "wins the game")


def test_only_a_seat_with_no_cards_is_out():
    match = match_of("war", deal=((Card(9), Card(2)), (Card(3),), (Card(4), Card(5))))
    match.play("flip")
    assert [engine.is_out(match.position, seat) for seat in (1, 2, 3)] == [False, True, False]


def test_seats_that_run_short_in_different_wars_all_forfeit_their_piles():
    """The first can't pay for the first war, and the second can't pay for the next."""
    event, _ = play_first_round("92 9353 935346", down=1)
    assert (event["too_few"], event["piles"]) == ([1, 2], [0, 0, 12])


@pytest.mark.parametrize(("rounds", "outcome", "winner"), [(1, "win", 1), (2, "draw", None)])
def test_at_the_limit_of_rounds_the_larger_pile_wins_and_equal_piles_draw(rounds, outcome, winner):
    match = match_of("war", deal=((Card(9), Card(2), Card(4)), (Card(3), Card(8), Card(5))), rounds=rounds)
    for _ in range(rounds):
        match.play("flip")
    assert (match.result["outcome"], match.result["winner"]) == (outcome, winner)


@pytest.mark.parametrize(("seats", "aside"), [(2, None), (3, 1), (4, None), (5, 2)])
def test_cards_are_set_aside_only_if_the_deck_does_not_divide(seats, aside):
    assert match_of("war", people=seats).opening[0].get("aside") == aside


def test_the_result_of_a_game_for_three_has_every_pile():
    _, result = play_first_round("2 9 3")
    assert result == {"outcome": "win", "winner": 2, "rounds": 1, "piles": [0, 3, 0]}
