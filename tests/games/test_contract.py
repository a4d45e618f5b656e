"""These tests check what every game promises under every rule set, by playing at random."""

import dataclasses
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli import IllegalMove
from cardcli.core.cards import DECK
from cardcli.core.view import Scene
from cardcli.drawing.picture import line_width
from cardcli.games import GAMES
from cardcli.games.war.engine import starting_piles
from cardcli.games.yahtzee.model.scoring import upper_bonus
from cardcli.games.yahtzee.strategy import easy
from cardcli.saves import record
from tests.support import PRESETS, examples, match_of, parsed, play_out, rule_sets, seeds, some

SORTED_DECK = sorted(DECK)
NONSENSE = [
    "",
    "flip flip",
    "bet",
    "bet -1",
    "bet 1.5",
    "bet 99999999999999",
    "reroll",
    "reroll 7",
    "reroll 11",
    "score",
    "score ones 7",
    "dice 7",
]


def random_move(match, chance):
    """Return a move that the game offers or, now and then, an earlier move or nonsense."""
    luck, wallet = chance.random(), getattr(match.position, "wallet", None)
    if luck < 0.15:
        return chance.choice(NONSENSE + list(match.moves)[-10:])
    if wallet and luck < 0.97:  # the bets on offer, and leaving, would soon end the game
        return f"bet {chance.randint(0, max(1, wallet // 3))}"
    if match.setup.rules.game == "yahtzee" and not wallet and not match.position.to_roll and luck < 0.5:
        return easy(match.position)  # or, under a free skip, the last box would take thousands of turns
    return chance.choice(match.game.engine.moves(match.position))


def check_acey(match, before, step):
    after, won = match.position, sum(event.get("won", 0) for event in step.events)
    from_bank = 0 if before.rules.ante else won
    assert sum(after.wallets) + (after.pot or 0) == sum(before.wallets) + (before.pot or 0) + from_bank
    assert min(after.wallets) >= 0
    cards = match.state.cards[: len(after.cards)] + match.state.stock
    assert len(set(cards)) == len(cards)


def check_war(match, before, step):
    assert sorted(sum(match.state.piles, ())) == sorted(sum(starting_piles(match.setup), ()))
    assert len(match.state.piles) > 2 or sorted(sum(match.state.piles, ())) == SORTED_DECK
    for event in step.events:
        for laid in event.get("laid", ()):
            assert sum(card is not None for card in laid) <= event["wars"] + 1, "a face-down card shows"


def check_yahtzee(match, before, step):
    for seat, (old, new) in enumerate(zip(before.cards, match.position.cards, strict=True), 1):
        assert old.filled.items() <= new.filled.items()
        assert seat == step.seat or old == new
        assert new.total == sum(new.filled.values()) + upper_bonus(before.rules, new.upper) + new.extra_bonus
    assert match.position.table_turns_left <= before.table_turns_left


def check_pig(match, before, step):
    assert all(old <= new for old, new in zip(before.scores, match.position.scores, strict=True))


def check_views(match):
    view, setup = match.game.view, match.public
    moments = [(event, frames_left) for event in match.events for frames_left in range(len(view.frame_lengths(event)))]
    for event, frames_left in moments or [(None, 0)]:
        pictures = list(view.draw(Scene(setup, match.position, event, frames_left=frames_left), 80))
        # More seats may have a taller picture for a taller window. test_board.py holds what they get at 80x24.
        assert len(pictures[0]) <= 20 or len(setup.seats) > 4 or len(getattr(setup.rules, "boxes", ())) > 15
        assert all(line_width(line) <= 80 for line in pictures[0])
    told = "".join(line for event in match.events for line in view.describe_event(setup, event))
    assert {char for char in told if not char.isascii()} <= set(repr(setup.rules)), "only a card's own words"
    assert view.describe_position(setup, match.position)


def play_at_random(match, chance, moves):
    check = {"acey": check_acey, "war": check_war, "yahtzee": check_yahtzee, "pig": check_pig}[match.setup.rules.game]
    writer = record.Writer(match)
    text = writer.header()
    check_views(match)
    while match.result is None and len(match.moves) < moves:
        state, before, move = match.state, match.position, random_move(match, chance)
        untouched = hash(state)  # of every value in it, and a list or a dict among them has none
        offered = match.game.engine.moves(before)
        try:
            step = match.play(move)
        except IllegalMove:
            assert match.state is state
            assert move not in offered
        else:
            assert move not in NONSENSE
            assert move in offered or move.startswith("bet")
            assert match.game.engine.play(state, move) == (match.state, step.events)
            assert json.loads(json.dumps(step.events)) == step.events
            check(match, before, step)
            if len(match.moves) < 40 or match.result:
                check_views(match)
            text += writer.lines(step)
        assert hash(state) == untouched
    assert parsed(text.encode()).state == match.state


@pytest.mark.parametrize(("game", "rules"), PRESETS)
@pytest.mark.parametrize("seed", [1, 0, 2][: some(3)])
def test_every_preset_ends_under_random_play(game, rules, seed):
    match = match_of(game, rules, seed, people=seed + 2 if game == "yahtzee" else 1, wallet=90 if seed else None)
    play_at_random(match, random.Random(seed), 20_000)
    assert match.result
    assert match.game.view.verdict(match.public, match.position, match.result)
    if game != "acey" and seed:
        assert abs(match.result["wallet"] - 90) in (0, match.state.stake.bet)
    with pytest.raises(IllegalMove, match="over"):
        match.game.engine.play(match.state, list(match.moves)[-1])


@pytest.mark.parametrize("game", [*GAMES, "pig"])
@examples(25)
@given(data=st.data(), seed=seeds)
def test_generated_rules_keep_the_contract(with_pig, game, data, seed):
    match = match_of(game, data.draw(rule_sets(game)), seed)
    play_at_random(match, random.Random(seed), 150)


@examples(25)
@given(rules=rule_sets("yahtzee", turns=st.sampled_from(["card", 16])), seed=seeds, people=st.integers(1, 7))
def test_real_dice_keep_the_contract(rules, seed, people):
    play_at_random(match_of("yahtzee", rules, seed, people, vs=["easy"], real_dice=True), random.Random(seed), 60)


@pytest.mark.parametrize(("game", "strategy"), [("acey", "kelly"), ("yahtzee", "easy"), ("yahtzee", "medium")])
@examples(20)
@given(data=st.data(), seed=seeds)
def test_computer_players_finish_a_game_under_generated_rules(game, strategy, data, seed):
    match = match_of(game, data.draw(rule_sets(game)), seed, people=0, vs=[strategy])
    play_out(match, strategy)
    assert match.result


@pytest.mark.parametrize(("game", "rules"), PRESETS)
def test_a_position_hides_the_seed_and_the_future(game, rules):
    seed = 987654321987
    position = match_of(game, rules, seed).position
    assert str(seed) not in repr(position)
    assert "Card(rank" not in repr(position)
    with pytest.raises(dataclasses.FrozenInstanceError):
        position.seat = 2
    if game != "yahtzee":  # games that differ only in hidden cards look the same
        alike = [match_of(game, rules, seed) for seed in range(400)]
        alike = [each for each in alike if getattr(each.position, "cards", 0) == getattr(alike[0].position, "cards", 0)]
        assert len(alike) > 1
        assert all(each.position == alike[0].position for each in alike)


@pytest.mark.parametrize(("game", "rules"), PRESETS)
@pytest.mark.parametrize("wallet", [None, 9])
def test_every_move_on_offer_can_be_played(game, rules, wallet):
    match, chance = match_of(game, rules, people=2 if game == "yahtzee" else 1, wallet=wallet), random.Random(1)
    while match.result is None and len(match.moves) < 12:
        offered = match.game.engine.moves(match.position)
        assert len(set(offered)) == len(offered) > 0
        for move in offered:
            assert match.game.canonical_move(match.position, move) == move
            match.check_move(move)
        match.play(chance.choice(offered))


def test_the_bets_on_offer_are_the_least_and_the_greatest():
    offers = [match_of(*game, wallet=9) for game in [("acey", "house"), ("acey", "ahl"), ("war", "house")]]
    assert [match.game.engine.moves(match.position) for match in offers] == [
        ["bet 1", "bet 9", "leave"],
        ["bet 0", "bet 9", "leave"],
        ["bet 0", "bet 9"],
    ]


def test_a_view_gets_neither_the_seed_nor_a_given_deal():
    match = match_of("war", seed=987654321987, wallet=5, deal=(DECK[:2], DECK[2:4]))
    assert vars(match.public) == {"rules": match.setup.rules, "seats": match.setup.seats, "options": (("wallet", 5),)}
