"""What every game promises under every rule set, checked by playing at random."""

import copy
import dataclasses
import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardcli import IllegalMove
from cardcli.core.cards import DECK
from cardcli.core.view import Scene
from cardcli.drawing.picture import width_of
from cardcli.games import GAMES
from cardcli.games.yahtzee.scoring import upper_bonus
from cardcli.games.yahtzee.strategy import easy
from cardcli.saves import record
from tests.support import PRESETS, play_out, rule_sets, seeds, table_of

NONSENSE = [
    "",
    "flip flip",
    "bet",
    "bet -1",
    "bet 1.5",
    "bet 99999999999999",
    "reroll",
    "reroll 6",
    "reroll 11",
    "score",
]


def some_move(table, chance):
    rules, wallet = table.setup.rules, table.position.wallet
    if chance.random() < 0.15:
        return chance.choice(NONSENSE)
    if wallet:
        return "leave" if chance.random() < 0.01 else f"bet {chance.randint(0, max(1, wallet // 3))}"
    if table.setup.game == "war":
        return "flip"
    if chance.random() < 0.5:  # or, under a free skip, the last box would take thousands of turns
        return easy(table.position)
    places = "".join(place for place in "12345" if chance.random() < 0.5)
    return chance.choice(
        [f"reroll {places}", "skip", *(f"score {box}" for box in rules.boxes[:: chance.randint(1, 3)])]
    )


def check_acey(table, before, step):
    assert table.position.wallet == before.wallet + sum(event.get("won", 0) for event in step.events) >= 0
    cards = table.state.cards[:2] + table.state.stock
    assert len(set(cards)) == len(cards)


def check_war(table, before, step):
    assert Counter(table.state.piles[0] + table.state.piles[1]) == Counter(DECK)
    for event in step.events:
        for laid in event.get("laid", ()):
            assert sum(card is not None for card in laid) <= event["wars"] + 1, "a face-down card shows"


def check_yahtzee(table, before, step):
    for seat, (old, new) in enumerate(zip(before.cards, table.position.cards, strict=True), 1):
        assert old.filled.items() <= new.filled.items()
        assert seat == step.seat or old == new
        assert new.total == sum(new.filled.values()) + upper_bonus(before.rules, new.upper) + new.extra_bonus
    assert table.position.table_turns_left <= before.table_turns_left


def check_views(table):
    view, setup = table.game.view, table.setup
    for event in table.events:
        assert all(line.isascii() for line in view.tell(setup, event))
        for moment, _ in view.beats(event):
            pictures = list(view.draw(Scene(setup, table.position, moment), 80))
            assert len(pictures[0]) <= 20
            assert all(width_of(line) <= 80 for line in pictures[0])
    assert view.describe(setup, table.position)


def play_at_random(table, chance, moves):
    check = {"acey": check_acey, "war": check_war, "yahtzee": check_yahtzee}[table.setup.game]
    text = record.header(table)
    while table.result is None and len(table.moves) < moves:
        state, before, move = table.state, table.position, some_move(table, chance)
        snapshot = copy.deepcopy(state) if chance.random() < 0.05 else state
        try:
            step = table.play(move)
        except IllegalMove:
            assert table.state is state
        else:
            assert move not in NONSENSE
            assert table.game.engine.play(state, move)[1] == step.events
            assert json.loads(json.dumps(step.events)) == step.events
            check(table, before, step)
            check_views(table) if len(table.moves) < 40 or table.result else None
            text += record.lines(step)
        assert state == snapshot
    assert record.parse(text.encode(), "record").state == table.state


@pytest.mark.parametrize(("game", "rules"), PRESETS)
@pytest.mark.parametrize("seed", range(3))
def test_every_preset_ends_under_random_play(game, rules, seed):
    table = table_of(game, rules, seed, people=seed + 2 if game == "yahtzee" else 1, wallet=90 if seed else None)
    play_at_random(table, random.Random(seed), 20_000)
    assert table.result
    assert table.game.view.verdict(table.setup, table.position, table.result)
    if game != "acey" and seed:
        assert abs(table.result["wallet"] - 90) in (0, table.state.stake.bet)
    with pytest.raises(IllegalMove, match="over"):
        table.game.engine.play(table.state, table.moves[-1])


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=25)
@given(data=st.data(), seed=seeds)
def test_generated_rules_keep_the_contract(game, data, seed):
    table = table_of(game, data.draw(rule_sets(game)), seed)
    play_at_random(table, random.Random(seed), 150)


@pytest.mark.parametrize(("game", "strategy"), [("acey", "kelly"), ("yahtzee", "easy"), ("yahtzee", "medium")])
@settings(max_examples=20)
@given(data=st.data(), seed=seeds)
def test_the_computer_finishes_under_generated_rules(game, strategy, data, seed):
    table = table_of(game, data.draw(rule_sets(game)), seed, people=0, vs=[strategy])
    assert play_out(table, strategy)[-1].result


@pytest.mark.parametrize(("game", "rules"), PRESETS)
def test_a_position_hides_the_seed_and_the_future(game, rules):
    seed = 987654321987
    position = table_of(game, rules, seed).position
    assert str(seed) not in repr(position)
    assert "Card(rank" not in repr(position)
    with pytest.raises(dataclasses.FrozenInstanceError):
        position.seat = 2
    if game != "yahtzee":  # games that differ only in hidden cards look the same
        alike = [table_of(game, rules, seed) for seed in range(400)]
        alike = [each for each in alike if getattr(each.position, "cards", 0) == getattr(alike[0].position, "cards", 0)]
        assert len(alike) > 1
        assert all(each.position == alike[0].position for each in alike)
