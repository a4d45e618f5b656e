"""These tests cover Acey Ducey for several seats, with a pot, and with an ace to call."""

import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardcli
from cardcli import IllegalMove
from cardcli.analysis.review import review
from cardcli.core.cards import read_cards
from cardcli.games.acey import engine, notation, strategy
from tests.games.test_contract import check_views, play_at_random
from tests.support import (
    NO_CACHE,
    examples,
    in_order,
    match_of,
    play_out,
    refusal,
    report,
    rule_sets,
    run,
    saved,
    seeds,
)
from tests.terminal import Terminal


def state_with_stacked_deck(cards, rules="pot", people=2, **options):
    """Return a state whose next hand comes from these cards, for seat 1."""
    state = match_of("acey", rules, people=people, **options).state
    return engine._deal(state._replace(stock=read_cards(cards)), [])[0]


def play_typed_moves(state, *moves):
    for move in moves:
        state, events = engine.play(state, notation.canonical_move(engine.observe(state), move))
    return state, events


@examples(80)
@given(
    rule_sets("acey", ante=st.integers(1, 12)),
    seeds,
    st.integers(2, 8),
    st.integers(1, 40),
    st.none() | st.integers(1, 5),
)
def test_no_dollar_is_made_or_lost(rules, seed, seats, wallet, hands):
    match, chance = match_of("acey", rules, seed, people=seats, wallet=wallet, hands=hands), random.Random(seed)
    while match.result is None and len(match.moves) < 200:
        position = match.position
        assert (sum(position.wallets) + position.pot, min(position.wallet, position.pot) > 0) == (seats * wallet, True)
        assert position.seat in position.seats_in
        offered = engine.moves(position)
        match.play(chance.choices(offered, [1 if move == "leave" else 8 for move in offered])[0])
        check_views(match)
    assert match.result is None or (sum(match.result["wallets"]), match.position.pot) == (seats * wallet, 0)


@examples(25)
@given(rule_sets("acey"), seeds, st.integers(1, 4))
def test_games_with_several_seats_keep_the_contract(rules, seed, people):
    play_at_random(match_of("acey", rules, seed, people, vs=["kelly", "flat"]), random.Random(seed), 100)


def test_seats_take_hands_in_turn_until_each_reaches_the_limit():
    match = match_of("acey", "ahl", people=3, hands=2)
    seats = [match.play(move).seat for move in ("bet 0", "leave", "bet 0", "bet 0", "bet 0")]
    assert (seats, match.result) == ([1, 2, 3, 1, 3], {"wallets": [100] * 3, "winners": [1, 2, 3], "hands": 4})


def test_with_no_limit_the_game_ends_when_the_last_person_leaves():
    endless, limited = (match_of("acey", vs=["flat"], hands=hands) for hands in (None, 3))
    assert (bool(endless.play("leave").result), limited.play("leave").result) == (True, None)


def test_wins_come_out_of_the_pot_and_an_empty_one_is_filled():
    state = state_with_stacked_deck("2 K 7 5 6 9")
    with pytest.raises(IllegalMove, match="POT HOLDS ONLY 10"):
        engine.play(state, "bet 11")
    state, events = play_typed_moves(state, "pot")
    assert (state.wallets, state.pot, [event["type"] for event in events]) == ((100, 90), 10, ["hand", "ante", "deal"])


def test_losses_go_into_the_pot_and_the_last_one_in_gets_it():
    state, _ = play_typed_moves(state_with_stacked_deck("2 K K 5 6 9"), "10")
    assert (state.wallets, state.pot) == ((75, 95), 30)
    assert engine.result(play_typed_moves(state, "leave")[0]) == {"wallets": [105, 95], "winners": [1], "hands": 1}


def test_at_the_limit_the_pot_is_shared_with_odd_dollars_to_the_first():
    state, _ = play_typed_moves(state_with_stacked_deck("2 3 9 5 6 7 8 9", people=3, hands=1), "2", "leave", "pass")
    assert engine.result(state)["wallets"] == [93 + 9, 95, 95 + 8]


def test_an_ante_that_takes_everything_is_shared_out_again():
    assert report("acey --rules pot --wallet 4 --players 3")["result"]["wallets"] == [4, 4, 4]
    assert "TIE WITH 4 DOLLARS" in run("acey --rules pot --wallet 4", "n\n").stdout


@pytest.mark.parametrize(
    ("cards", "call", "won"),
    [
        ("A 5 3", "low", 1),
        ("A 5 3", "h", -1),
        ("A 5 A", "l", -2),
        ("A 5 A", "14", -2),
        ("A A 9", "ace low", 1),
        ("A A 9", "high", -1),
        ("A A A", "1", -2),
    ],
)
def test_a_first_ace_must_be_called_and_counts_as_called(cards, call, won):
    state = state_with_stacked_deck(f"{cards} 2 3 4")
    position = engine.observe(state)
    assert (position.cards, len(position.unseen), engine.moves(position)) == (
        (14,),
        5,
        ["ace low", "ace high", "leave"],
    )
    with pytest.raises(IllegalMove, match="CALL THE ACE"):
        play_typed_moves(state, "5")
    assert play_typed_moves(state, call, "bet 1")[1][0]["won"] == won


def test_a_second_ace_is_high_and_a_card_that_never_showed_stays_in_the_deck():
    assert engine.observe(state_with_stacked_deck("5 A 9")).cards == (5, 14)
    assert play_typed_moves(state_with_stacked_deck("A 5 9 2", people=3), "leave")[0].shown == (5, 9)


def test_computers_and_hints_bet_no_more_than_the_pot():
    position = engine.observe(state_with_stacked_deck("2 K 7 8 9"))
    bets = [strategy.player(name, NO_CACHE)(position) for name in ("kelly", "all-in", "flat")]
    assert (bets, strategy.kelly(replace(position, pot=None))) == (["bet 10", "bet 10", "bet 1"], 95)
    assert "the pot holds no more" in strategy.hint(position, NO_CACHE)[1]


@pytest.mark.parametrize(("unseen", "call"), [("2 2 2 K", "ace low"), ("2 K K K", "ace high")])
def test_the_best_call_of_an_ace_depends_on_the_unseen_cards(unseen, call):
    position = engine.observe(state_with_stacked_deck(f"A {unseen}"))
    assert strategy.player("flat", NO_CACHE)(position) == strategy.advise(position, NO_CACHE)[0]["move"] == call
    assert strategy.hint(position, NO_CACHE)[0].startswith(f"Call the {call}")


def test_advice_takes_a_pot_and_reads_1_as_a_low_ace():
    assert report("advise acey 1 K --rules pot --pot 30") == {"win_chance": 0.88, "bet": 30}
    assert (
        report("advise acey A 1 --rules pot")["win_chance"]
        == report("advise acey 1S AH --rules pot")["win_chance"]
        == 0.96
    )
    assert report("advise acey 10 Q --rules pot --seen '1 11'")["win_chance"] == pytest.approx(3 / 48, abs=1e-4)
    assert report("advise acey A --rules pot") == {"move": "ace low"}
    for args, cause in [("1 K", "Aces are high"), ("1 1 --rules pot", "second ace"), ("2 K --pot 5", "ante")]:
        assert cause in refusal(f"advise acey {args}")


def test_a_lone_player_for_a_pot_gets_a_computer_as_rival():
    assert [seat["strategy"] for seat in report("acey --rules pot")["seats"]] == [None, "kelly"]
    summary = report("simulate acey --rules pot --strategy flat --games 30 --seed 1 --jobs 1")
    assert (summary["vs"], summary["metrics"]["win"]["mean"] < 0.5) == (["kelly"], True)
    figures = summary["metrics"]["wallet"]
    wallets = report(summary["commands"]["max"].removeprefix("cardcli"))["result"]["wallets"]
    assert wallets[(figures["max_seed"] - 1) % 2] == figures["max"]


@examples(20)
@given(rule_sets("acey"), seeds)
def test_expected_winnings_and_luck_add_up_to_what_each_person_won(rules, seed):
    match = match_of("acey", rules, seed, people=3, hands=6)
    steps = play_out(match, "all-in" if seed % 2 else "kelly")
    for player, wallet in zip(review(match, NO_CACHE).data["players"], match.result["wallets"], strict=True):
        won = sum(step.events[0].get("won", 0) for step in steps if step.seat == player["seat"])
        assert (player["wallet"], player["expected"] + player["luck"]) == (wallet, pytest.approx(won))


def test_a_game_for_several_is_saved_undone_resumed_reviewed_and_counted():
    shown = run("acey --seed 3 --rules pot --player Ann --player Bo --vs flat --hands 2", "n\n1\n2\nundo\n").stdout
    in_order(
        shown,
        "THE ANTE IS 5",
        "Ann: YOU NOW HAVE 95 DOLLARS. THE POT HOLDS 15.",
        "Bo: YOU BET 2",
        "Flat BETS 1",
        "Took back bet 2",
    )
    in_order(run("resume", "3\n1\n1\n").stdout, "THE WALLETS: Ann", "Bo: WHAT IS", "THE POT PAYS", "GAME OVER")
    in_order(run("review").stdout, "Ann:", "in antes and shares", "Bo:")
    (group,) = report("stats")["groups"]
    assert [each["average"] for each in group["players"]] == saved().result["wallets"][:2]


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (40, 12)])
def test_eight_seats_play_on_a_terminal_of_any_size(size):
    with Terminal(f"acey --seed 3 --rules pot --player Ann {'--vs kelly ' * 7} --hands 1 --delay 0", size) as game:
        game.shows("RULES?").answer("n", "Ann: WHAT IS YOUR BET?", "POT", "$40", *["Kelly 7"] * (size[1] > 12))
        game.answer("pass", "PLAY AGAIN?", "WITH")


def test_a_hint_says_what_each_call_of_an_ace_adds_to_the_wallet():
    """Each good bet is the pot of 10, from a wallet of 95, and each second card comes once in 6.

    After a high ace it gains 10 on the 2, 6 on the 3 and 2 on the 4. After a low one, 2 on the 5 and 4 on each king.
    """
    assert strategy.hint(engine.observe(state_with_stacked_deck("A 2 3 4 5 K K")), NO_CACHE) == [
        "Call the ace high: the best bet then adds 3.16% to your wallet on average.",
        "With the ace low, it adds 1.75%.",
        "With the ace high, 3 of the 6 unseen cards make a hand worth a bet, and those bets pay better.",
    ]


@pytest.mark.parametrize(("people", "in_brief"), [(2, ["P1", "P2"]), (3, [])])
def test_a_review_has_every_seats_bad_bets_and_is_brief_only_for_two(people, in_brief):
    match, bad_bets = match_of("acey", "ahl", people=people, hands=4), []
    while match.result is None:
        low, high = match.position.cards
        if high - low - 1 < 7:  # Fewer than 7 of the 13 ranks win.
            bad_bets.append(len(match.moves))
        match.play("bet 5")
    findings = review(match, NO_CACHE)
    assert {number % people for number in bad_bets} == set(range(people))
    assert sorted(mistake.moves_before for mistake in findings.mistakes) == bad_bets
    assert [line.partition(":")[0] for line in findings.brief] == in_brief


@pytest.mark.parametrize(("hands", "people", "move"), [(None, [1], "leave"), (None, [1, 2], None), (3, [1], None)])
def test_a_game_with_no_limit_is_left_once_the_given_people_are_out(hands, people, move):
    match = match_of("acey", people=3, hands=hands)
    match.play("leave")
    assert strategy.leaving_move(match.public, match.position, people) == move


@pytest.mark.parametrize(("bet", "seats_in"), [(99, (1, 2, 3)), (100, (2, 3))])
def test_a_seat_is_out_only_when_its_last_dollar_is_gone(bet, seats_in):
    state, _ = play_typed_moves(state_with_stacked_deck("2 3 9 5 6 7", "in-between", people=3), str(bet))
    assert (state.wallets, state.seats_in, state.seat) == ((100 - bet, 100, 100), seats_in, 2)


def test_a_seat_that_has_left_pays_no_ante():
    _, events = play_typed_moves(state_with_stacked_deck("5 6 2 K 7 8 9 10", people=3), "leave", "pot")
    assert (events[1]["paid"], events[1]["pot"]) == ([0, 5, 5], 10)


def test_a_game_that_the_ante_ends_before_any_deal_has_no_chance_to_win():
    position = cardcli.observe(cardcli.start("acey", rules={"ante": 5}, wallet=4, players=2))
    assert (position.over, position.cards, position.win_chance, position.calls_ace) == (True, (), 0.0, False)
