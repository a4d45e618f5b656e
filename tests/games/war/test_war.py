"""These tests cover War for two: wars, picking up the pot, cycles, the prompt and the side bet."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.core.cards import Card
from cardcli.games.war import DEAL
from tests.support import examples, in_order, match_of, play_out, report, rule_sets, run, seeds

fixed_pickups = st.sampled_from(["winner-first", "player-first", "natural", "high-first"])
small_piles = st.lists(st.integers(2, 6).map(Card), min_size=1, max_size=7).map(tuple)


def match_with_deal(deal, **rules):
    return match_of("war", rules, deal=DEAL.read(deal))


def piles_as_text(match):
    return " / ".join(" ".join(map(str, pile)) for pile in match.state.piles).strip()


@pytest.mark.parametrize(
    ("pickup", "after"),
    [
        ("winner-first", "2 / 3 7H 9 K 7S 8 4"),
        ("player-first", "2 / 3 7S 8 4 7H 9 K"),
        ("natural", "2 / 3 K 4 9 8 7H 7S"),
        ("high-first", "2 / 3 K 9 8 7H 7S 4"),
    ],
)
def test_a_tie_in_different_suits_is_a_war_and_the_pot_keeps_its_order(pickup, after):
    match = match_with_deal("7S 8 4 2 / 7H 9 K 3", down=1, pickup=pickup)
    event = match.play("flip").events[0]
    assert (event["laid"], event["wars"]) == ([["7S", None, "4"], ["7H", None, "K"]], 1)
    assert piles_as_text(match) == after


def test_under_house_the_fourth_cards_decide():
    match = match_with_deal("5 A A 2 / 5 3 3 4")
    assert match.play("flip").result == {"outcome": "win", "winner": 2, "rounds": 1}


@pytest.mark.parametrize(
    ("short", "deal", "winner"),
    [
        ("lose", "5 A A / 5 2 2 2", 2),
        ("lose", "5 2 2 / 5 A", 1),
        ("lose", "5 A / 5 2", None),
        ("lose", "5 2 2 9 A / 5 2 2 9 2 2", 2),
        ("draw", "5 A A / 5 2 2 2", None),
        ("last-card", "5 A 2 / 5 2 2 3", 2),
        ("last-card", "5 A / 5 K K K", 1),
        ("last-card", "5 / 5 2", 2),
        ("last-card", "5 9 / 5 2 9", None),
        ("last-card", "5 9 / 5 2 2 9 2", 2),
    ],
)
def test_the_short_rule_decides_a_war_with_too_few_cards(short, deal, winner):
    outcome = "win" if winner else "draw"
    assert match_with_deal(deal, short=short).play("flip").result == {"outcome": outcome, "winner": winner, "rounds": 1}


def test_the_natural_pickup_pairs_uneven_cards_from_the_last():
    match = match_with_deal("5S A / 5H 2 3 4 6", short="last-card", pickup="natural")
    match.play("flip")
    assert piles_as_text(match) == "A 4 5S 3 2 5H / 6"


def test_a_deal_that_is_known_to_repeat_ends_as_a_cycle():
    match = match_with_deal("2 3 5 / 4 6", pickup="winner-first")
    assert play_out(match)[-1].result == {"outcome": "cycle", "winner": None, "rounds": None}


@examples(400)
@given(rule_sets("war", pickup=fixed_pickups, down=st.integers(0, 2)), small_piles, small_piles)
def test_a_game_ends_as_a_cycle_exactly_when_a_position_repeats(rules, first, second):
    match, seen, repeated = match_of("war", rules, deal=(first, second)), set(), False
    while match.result is None:
        seen.add(piles_as_text(match))
        assert len(match.moves) <= 4 * len(seen), "a cycle went unnoticed"
        step = match.play("flip")
        repeated = piles_as_text(match) in seen and not step.events[0]["short"]
    assert (match.result["outcome"] == "cycle") == repeated


def test_suits_do_not_hide_a_cycle():
    plain, suited = (match_with_deal(deal, pickup="winner-first") for deal in ("2 3 5 / 4 6", "2S 3H 5D / 4C 6S"))
    assert len(play_out(plain)) == len(play_out(suited))


@examples(15)
@given(seeds)
def test_the_verdict_names_the_seat_that_holds_all_the_cards(seed):
    match = match_of("war", seed=seed)
    play_out(match)
    name = ["Player", "Computer"][match.position.piles.index(52)]
    assert f"{name} wins the game!" in run(f"war --auto --seed {seed}").stdout


def test_the_prompt_takes_enter_a_number_of_rounds_and_auto():
    shown = run("war --seed 5", "\n3\n0\nwhat\nboard\nauto\nno\n").stdout
    in_order(shown, "Enter flips", "Round 1:", "Flip?", "Round 4:", *["Press Enter"] * 2, "After 4 rounds", "GAME OVER")
    assert shown.count("Flip?") == 6


def test_the_wallet_is_carried_from_game_to_game_until_it_is_empty():
    shown = run("war --deal 2/3 --wallet 30", "31\n10\n\ny\n20\n\ny\n").stdout
    in_order(shown, "BET TOO MUCH", "YOU LOSE.", "HAVE 20", "AGAIN?", "HAVE 20", "YOU ARE BROKE.", "AGAIN?", "HAVE 30")


@pytest.mark.parametrize(("deal", "wallet"), [("3/2", 55), ("2/3", 45), ("2/2", 50)])
def test_auto_bets_a_tenth_of_the_wallet(deal, wallet):
    assert report(f"war --auto --deal {deal} --wallet 50")["result"]["wallet"] == wallet
    assert "wallet" not in report(f"war --auto --deal {deal}")["result"]


def test_the_wars_of_a_game_are_counted_and_its_biggest_pot_is_kept():
    match = match_with_deal("5 9 7 7 K 2 / 5 3 7 7 4 3", down=0, pickup="winner-first", short="draw")
    for _ in range(3):
        match.play("flip")
    assert (match.position.wars, match.position.biggest_pot, match.position.piles) == (1 + 2, 6, (10, 2))


def test_a_drawn_round_gives_nobody_a_pot():
    event = match_with_deal("5 A / 5 2").play("flip").events[0]
    assert (event["winner"], event["pot"], event["piles"]) == (None, 0, [2, 2])


@pytest.mark.parametrize("deal", ["A/2", "2/A"], ids=["won", "lost"])
def test_a_bet_of_zero_leaves_the_wallet_as_it_is(deal):
    assert report(f"war --deal {deal} --wallet 50", "bet 0\nflip\n")["result"]["wallet"] == 50


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("classic", ["lays 1 card face down", "the last one in wins"]),
        ("bataille", ["each side turns another", "stops as a cycle"]),
    ],
)
def test_the_explanation_tells_how_a_war_and_the_game_end(rules, words):
    in_order(" ".join(match_of("war", rules).setup.rules.explain()), *words)


@pytest.mark.parametrize(("wallet", "bet"), [(1, 1), (19, 1), (20, 2)])
def test_a_computer_bets_at_least_a_dollar_of_a_small_wallet(wallet, bet):
    assert report(f"war --deal A/2 --wallet {wallet} --auto")["result"]["wallet"] == wallet + bet
