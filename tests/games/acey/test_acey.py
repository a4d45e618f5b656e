"""These tests cover Acey Ducey for one player: the deal, bets, advice, the dialogue and the review."""

import math
from collections import Counter
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.analysis.review import review
from cardcli.core.cards import DECK, RANKS, Card
from cardcli.core.game import FinishedGame
from cardcli.games.acey import position_from_options
from cardcli.games.acey.position import gain, payout
from cardcli.games.acey.strategy import hint, kelly, kelly_bet
from cardcli.match.new import load_rules
from cardcli.saves import record
from tests.support import NO_CACHE, in_order, match_of, refusal, report, rule_sets, run


def position_with(rules, first, second, wallet=100):
    chosen = load_rules("acey", rules) if isinstance(rules, str) else rules
    return position_from_options.read_position(chosen, wallet, None, f"{first} {second}", "")


def match_with_cards(rules, *ranks, wallet=100):
    match = match_of("acey", rules, wallet=wallet)
    match.state = match.state._replace(cards=tuple(map(Card, ranks)), shown=ranks[:2])
    return match


@pytest.mark.parametrize(
    ("rules", "ranks", "bet", "wallet"),
    [
        ("house", (4, 13, 9), 25, 125),
        ("house", (13, 4, 9), 25, 125),
        ("house", (4, 13, 14), 25, 75),
        ("house", (2, 14, 13), 100, 200),
        ("ahl", (4, 13, 4), 25, 75),
        ("ahl", (4, 13, 13), 25, 75),
        ("ahl", (4, 13, 3), 0, 100),
        ("in-between", (4, 13, 13), 25, 50),
        ("in-between", (7, 7, 7), 60, 0),
        ("in-between", (7, 7, 8), 60, 40),
    ],
)
def test_a_bet_wins_or_loses_by_the_third_card(rules, ranks, bet, wallet):
    match = match_with_cards(rules, *ranks)
    match.play(f"bet {bet}")
    assert (match.position.wallet, match.position.hands, bool(match.result)) == (wallet, 1, wallet == 0)


def test_a_bet_of_zero_counts_as_a_hand_only_where_it_passes():
    assert report("acey --seed 1", "bet 0\n") == {"result": {"wallet": 100, "hands": 0}}
    assert report("acey --seed 1 --rules ahl", "0\n0\nleave\n") == {"result": {"wallet": 100, "hands": 2}}


@pytest.mark.parametrize("rules", ["house", "in-between"])
def test_every_rank_appears_in_all_three_places(rules):
    match, seen = match_of("acey", rules, wallet=10**6), set()
    for _ in range(400):
        seen |= set(enumerate(card.rank for card in match.state.cards))
        assert rules != "house" or len({card.rank for card in match.state.cards}) == 3
        match.play("bet 1")
    assert len(seen) == 3 * 13


def test_ahl_shows_the_low_card_first_and_may_repeat_a_rank():
    hands = [[card.rank for card in match_of("acey", "ahl", seed).state.cards] for seed in range(600)]
    assert all(first < second for first, second, _ in hands)
    assert {third for _, _, third in hands} == set(RANKS)
    assert any(third in shown for *shown, third in hands)


@pytest.mark.parametrize(("bet", "hands", "turned"), [(1, 17, 3), (0, 25, 2)])
def test_a_real_deck_is_used_up_before_it_is_shuffled(bet, hands, turned):
    match = match_of("acey", "in-between", wallet=1000)
    steps = [match.play(f"bet {bet}") for _ in range(hands)]
    cards = [card for step in steps for card in step.events[0]["cards"]]
    assert len(set(cards)) == hands * turned
    assert [{"type": "shuffle"} in step.events for step in steps] == [False] * (hands - 1) + [True]


def test_the_odds_count_the_seen_cards():
    match = match_of("acey", "in-between", wallet=1000)
    seen = [card for _ in range(5) for card in match.play("bet 1").events[0]["cards"]]
    seen += match.events[-1]["cards"]
    assert Counter(match.position.unseen) == Counter(card.rank for card in DECK if str(card) not in seen)
    advice = report(f"advise acey {seen[-2]} {seen[-1]} --rules in-between --seen {','.join(seen[:-2])}")
    assert advice["win_chance"] == round(match.position.win_chance, 4)


@pytest.mark.parametrize(("rules", "chance"), [("house", 1 / 3), ("ahl", 11 / 39)])
def test_the_average_win_chance_over_all_hands_is_the_known_one(rules, chance):
    hands = list(permutations(RANKS, 2))
    assert sum(position_with(rules, *hand).win_chance for hand in hands) / len(hands) == pytest.approx(chance)


def test_a_flat_bet_under_in_between_has_the_known_average_loss():
    hands = Counter((first.rank, second.rank) for first, second in permutations(DECK, 2))
    shown = {hand: position_with("in-between", *hand) for hand in hands}
    total = sum(hands[hand] * payout(each, 1, third) for hand, each in shown.items() for third in each.unseen)
    assert total / (52 * 51 * 50) == pytest.approx(-0.5631, abs=5e-5)


@given(rule_sets("acey"), st.lists(st.sampled_from(RANKS), min_size=2, max_size=2, unique=True), st.integers(1, 200))
def test_the_kelly_bet_maximises_expected_log_wealth_rounded_down(rules, ranks, wallet):
    here = position_with(rules, *ranks, wallet)
    gains = [gain(rules, here.cards, third) for third in here.unseen]

    def still_rising(bet):
        alive = all(wallet + bet * each > 0 for each in gains)
        return alive and sum(Fraction(each, wallet + bet * each) for each in gains) >= 0

    assert kelly(here) == max([rules.least_bet, *filter(still_rising, range(wallet + 1))])


@pytest.mark.parametrize(
    ("args", "chance", "bet"),
    [("4 K", 0.7273, 45), ("king 4♠", 0.7273, 45), ("7 8", 0, 1), ("7 9 --rules ahl", 0.0769, 0), ("2 A", 1, 100)],
)
def test_advice_gives_the_win_chance_and_the_kelly_bet(args, chance, bet):
    assert report(f"advise acey {args} --wallet 100") == {"win_chance": chance, "bet": bet}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("7 7", "never shows two cards of one rank"),
        ("7", "two cards"),
        ("7 1", '"1" is not a card'),
        ("7 9 --seen 3", "standard deck"),
        ("7 7 --rules in-between --seen 7,7,7", "only four cards of rank 7"),
        ("7S 7S --rules in-between", "only one 7S"),
    ],
)
def test_advice_on_impossible_cards_is_refused_with_the_cause(args, cause):
    assert cause in refusal(f"advise acey {args}")


def test_the_dealers_dialogue_matches_letter_for_letter():
    typed = "\n yEs \nten\n2.5\n\n-5\n101\n0\n\nmaybe\nY\n0\nn\n"
    in_order(
        run("acey --seed 42", typed).stdout,
        "*** ACEY DUCEY : PYTHON ***",
        "DO YOU WANT TO SEE THE RULES?",
        "PLEASE ANSWER THE QUESTION.",
        "ACEY DUCEY IS PLAYED IN THE FOLLOWING MANNER: THE DEALER (COMPUTER) DEALS TWO CARDS FACE UP YOU HAVE THE "
        "OPTION TO BET OR NOT BET DEPENDING ON WHETHER OR NOT YOU FEEL THE NEXT CARD WILL HAVE A VALUE BETWEEN THE "
        "FIRST TWO. IF YOU DO NOT WANT TO BET, INPUT A 0 (ZERO).",
        "YOU NOW HAVE 100 DOLLARS.",
        "WHAT IS YOUR BET? (0 ENDS THE GAME)",
        *["YOU DID NOT ENTER AN INTEGER."] * 3,
        "PLEASE BET A NON-NEGATIVE AMOUNT.",
        "SORRY MY FRIEND, BUT YOU BET TOO MUCH. YOU HAVE ONLY 100 DOLLARS TO BET",
        "*** GAME OVER *** DO YOU WANT TO PLAY AGAIN?",
        "PLEASE ANSWER THE QUESTION.",
        'PLEASE ANSWER "YES" OR "NO"',
        "Seed: 43.",
        "OK, HOPE YOU HAD FUN. THANKS FOR PLAYING!",
    )


def test_the_dealer_announces_a_win_a_loss_a_pass_and_going_broke():
    shown = run("acey --seed 42", "whatever\n100\n200\ny\n").stdout
    assert "FOLLOWING MANNER" not in shown
    in_order(shown, "YOU WIN!!!", "HAVE 200", "SORRY, YOU LOSE.", "SORRY FRIEND, YOU ARE BROKE.", "YOU NOW HAVE 100")
    in_order(run("acey --seed 1 --rules ahl", "n\n0\n").stdout, "CHICKEN!!", "YOU NOW HAVE 100 DOLLARS.")


@pytest.mark.parametrize("typed", ["1000", "$1000", "+1000", "1,000", " BET $1,000 ", "01000"])
def test_a_bet_is_read_however_people_type_it(typed):
    assert report("acey --seed 42 --wallet 2,000 --hands 1", typed + "\n")["result"]["wallet"] == 3000


@pytest.mark.parametrize("typed", ["1,00", "1 000", "1_000", "1e3", "٢٥", "²", "--5"])
def test_a_bet_that_is_not_an_integer_is_refused(typed):
    assert "YOU DID NOT ENTER AN INTEGER." in refusal("acey --json", typed + "\n")


def test_a_wallet_too_large_for_a_float_still_plays_and_reviews():
    match = match_of("acey", "ahl", wallet=10**99)
    while match.position.wallet < 10**310:  # a cheat, who sees the third card, gets there quickly
        wins = gain(match.setup.rules, match.position.cards, match.state.cards[2].rank) > 0
        match.play(f"bet {match.position.wallet * wins}")
    for _ in range(20):
        match.play(f"bet {kelly(match.position)}")
    match.play("leave")
    Path("long.jsonl").write_text("".join(record.lines_of(match)))
    assert math.log10(report("review long.jsonl")["wallet"]) > 308


@pytest.mark.parametrize(("hands", "headlines"), [(0, 2), (20, 4)])
def test_the_headlines_of_a_review_are_its_first_lines(hands, headlines):
    match = match_of("acey", wallet=1000)
    for _ in range(hands):
        match.play("bet 10")
    match.play("leave")
    findings = review(match, NO_CACHE, 0)
    assert findings.headlines == findings.lines[:headlines]
    assert len(findings.headlines) == headlines


@pytest.mark.parametrize(
    ("rules", "ranks", "odds", "bet"),
    [
        (
            "house",
            (4, 13),
            "8 of the 11 possible ranks win: a chance of 72.7%.",
            "Bet 45: a dollar gains 0.45 on average, and this Kelly bet grows a wallet fastest.",
        ),
        (
            "house",
            (2, 8),
            "5 of the 11 possible ranks win: a chance of 45.5%.",
            "Bet 1: the least that keeps the game going, as a dollar loses 0.09 on average.",
        ),
        (
            "ahl",
            (7, 9),
            "1 of the 13 possible ranks win: a chance of 7.7%.",
            "Bet 0: which passes, as a dollar loses 0.85 on average.",
        ),
        (
            "in-between",
            (2, 10),
            "28 of the 50 unseen cards win: a chance of 56.0%.",
            "Bet 0: which passes, as a dollar only breaks even on average.",
        ),
    ],
)
def test_a_hint_gives_the_odds_and_the_reason_for_its_bet(rules, ranks, odds, bet):
    assert hint(position_with(rules, *ranks), NO_CACHE) == [odds, bet]


def review_of_bets(rules, *hands):
    """Review a game of these hands, each of which is its three ranks and its bet."""
    match, steps = match_of("acey", rules), []
    for *ranks, bet in hands:
        match.state = match.state._replace(cards=tuple(map(Card, ranks)), shown=tuple(ranks[:2]))
        match.position = match.game.engine.observe(match.state)
        steps.append((match.position, match.play(f"bet {bet}")))
    return match.game.review(FinishedGame(match.public, iter(steps), match.position), NO_CACHE, 0)


def test_a_review_gives_what_each_bet_against_the_odds_loses_with_the_costliest_first():
    """A dollar loses 1/11 between 2 and 8, and 9/11 between 7 and 9. The bet of 1 is the least that is allowed."""
    findings = review_of_bets("house", (2, 8, 5, 2), (7, 9, 3, 20), (7, 9, 3, 1))
    assert findings.lines == [
        "Wallet 81 = 100 at the start, -17.36 expected of your bets, -1.64 luck.",
        "Against the odds: 2 of 3 bets.",
        "  Hand 2, 7 and 9: bet 20 on a chance of 9%, losing 16.36 on average. Better: 1.",
        "  Hand 1, 2 and 8: bet 2 on a chance of 45%, losing 0.18 on average. Better: 1.",
    ]
    assert findings.brief == findings.lines[:1]
    assert [mistake.moves_before for mistake in findings.mistakes] == [1, 0]
    costliest = {"hand": 2, "ranks": [7, 9], "bet": 20, "win_chance": 0.0909, "better": 1, "cost": 16.36}
    assert findings.data["against_the_odds"][0] == costliest


def test_a_bet_that_breaks_even_is_not_against_the_odds():
    match = match_with_cards("in-between", 2, 10, 5)
    even = position_with("in-between", 2, 10)
    past = FinishedGame(match.public, iter([(even, match.play("bet 10"))]), match.position)
    assert match.game.review(past, NO_CACHE, 0).lines == [
        "Wallet 110 = 100 at the start, +0.00 expected of your bets, +10.00 luck.",
        "Against the odds: 0 of 1 bet.",
    ]


@pytest.mark.parametrize(("wins", "misses", "posts", "cost"), [(8, 3, 0, 1), (2, 1, 0, 1), (4, 0, 1, 2), (6, 1, 1, 3)])
def test_the_kelly_bet_is_rounded_down_for_every_small_wallet(wins, misses, posts, cost):
    def still_rising(wallet, bet):
        if wallet <= bet * cost:
            return False
        return Fraction(wins, wallet + bet) >= Fraction(misses, wallet - bet) + Fraction(
            posts * cost, wallet - bet * cost
        )

    for wallet in range(1, 60):
        best = max(bet for bet in range(wallet) if still_rising(wallet, bet))
        assert kelly_bet(wallet, wins, misses, posts, cost) == best


def test_a_review_gives_whole_dollars_where_a_float_would_lose_the_cents():
    """Between 2 and ace every card wins, so the whole bet is expected."""
    match = match_with_cards("house", 2, 14, 9, wallet=10**20 + 1)
    certain = match.game.engine.observe(match.state)
    past = FinishedGame(match.public, iter([(certain, match.play(f"bet {10**20 + 1}"))]), match.position)
    assert match.game.review(past, NO_CACHE, 0).data["expected"] == 10**20 + 1
