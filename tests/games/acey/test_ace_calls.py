"""A review weighs each call of an ace by what the best bet wins after it, over every order of the unseen cards."""

from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.analysis.review import review
from cardcli.core.cards import DECK
from cardcli.core.game import FinishedGame, Step
from cardcli.games.acey import engine, strategy
from tests.games.acey.test_several_seats import state_with_stacked_deck
from tests.support import NO_CACHE, examples, in_order, match_of, play_out, report, rule_sets, run, seeds

CALLS = ("ace low", "ace high")


def winnings_by_playing(state, call):
    """Deal every second and third card in the engine, bet as the strategy `kelly` does, and average what is won."""
    winnings = []
    for second, third in permutations(state.stock, 2):
        rest = [card for card in state.stock if card not in (second, third)]
        stacked = state._replace(cards=(state.cards[0], second, third), stock=(second, third, *rest))
        called, _ = engine.play(stacked, call)
        _, events = engine.play(called, f"bet {strategy.kelly(engine.observe(called))}")
        winnings.append(events[0].get("won", 0))
    return Fraction(sum(winnings), len(winnings))


def review_of_moves(state, *moves):
    """Review these moves as if they were a whole game, for two people."""
    match = match_of("acey", state.setup.rules, people=2)
    steps = []
    for move in moves:
        position = engine.observe(state)
        state, events = engine.play(state, move)
        steps.append((position, Step(position.seat, move, events, None)))
    return match.game.review(FinishedGame(match.public, iter(steps), engine.observe(state)), NO_CACHE, 0)


@examples(90)
@given(
    rule_sets("acey", deck=st.just("standard"), ace=st.just("choose"), ante=st.integers(0, 20)),
    st.lists(st.sampled_from([card for card in DECK if str(card) != "AS"]), min_size=2, max_size=10, unique=True),
    st.integers(1, 300),
)
def test_the_cost_of_a_call_agrees_with_playing_out_every_deal(rules, unseen, wallet):
    stock = " ".join(map(str, unseen))
    state = state_with_stacked_deck(f"AS {stock}", rules, wallet=wallet + rules.ante)
    winnings = {call: winnings_by_playing(state, call) for call in CALLS}
    best = max(CALLS, key=winnings.get)
    for call in CALLS:
        assert strategy.winnings_after_ace_call(engine.observe(state), call) == winnings[call]
        cents = round(100 * (winnings[best] - winnings[call]))
        wrong = [{"hand": 1, "played": call, "better": best, "cost": cents / 100}] if cents else []
        player = review_of_moves(state, call).data["players"][0]
        assert (player["ace_calls"], player["wrong_ace_calls"]) == (1, wrong)


def test_a_wrong_call_is_listed_after_the_bad_bets_and_stepped_through_by_its_cost():
    """The best bets win 3 on average after a high ace, and 5/3 after a low one. No card lies between 1 and 2."""
    state = state_with_stacked_deck("A 2 3 4 5 K K")
    findings = review_of_moves(state, "ace low", "bet 1")
    assert findings.lines[1:5] == [
        "Against the odds: 1 of 1 bet.",
        "  Hand 1, LOW ACE and 2: bet 1 on a chance of 0%, losing 1.00 on average. Better: pass.",
        "Called the wrong way: 1 of 1 ace.",
        "  Hand 1: ace low cost 1.33 on average. Better: ace high."
        " With the ace high, 3 of the 6 unseen cards make a hand worth a bet, and those bets pay better.",
    ]
    assert [mistake.moves_before for mistake in findings.mistakes] == [0, 1]


@examples(20)
@given(seeds)
def test_the_call_that_a_hint_gives_is_never_wrong(seed):
    match = match_of("acey", "pot", seed, people=2, hands=40)
    calls = [step for step in play_out(match, "kelly") if step.move in CALLS]
    players = review(match, NO_CACHE).data["players"]
    assert sum(player["ace_calls"] for player in players) == len(calls)
    assert [player["wrong_ace_calls"] for player in players] == [[], []]


def test_a_shared_game_counts_wrong_calls_as_given_away(tmp_path):
    (tmp_path / "choose.toml").write_text('base = "in-between"\nace = "choose"')
    match = match_of("acey", "choose.toml", seed=1, hands=40)
    while match.result is None:
        if match.position.calls_ace:
            match.play(strategy.advise(match.position, NO_CACHE)[-1]["move"])
        else:
            match.play("bet 0")
    run("acey --rules choose.toml --seed 1 --hands 40", "n\n" + "\n".join(match.moves) + "\n")
    reviewed = report("review")
    costs = [call["cost"] for call in reviewed["wrong_ace_calls"]]
    assert report("share")["given_away"] == pytest.approx(sum(costs))
    assert sum(costs) > 0
    assert (reviewed["expected"], reviewed["luck"], reviewed["wallet"]) == (0, 0, 100)
    in_order(run("review").stdout, f"Called the wrong way: {len(costs)} of", f"cost {max(costs):.2f} on average")
