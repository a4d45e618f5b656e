"""Whatever a program passes to the API, it gets an answer or one of the API's own errors."""

import collections
import contextlib
import enum
import itertools
import math
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from types import MappingProxyType

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardcli
from cardcli import games

OWN_ERRORS = (cardcli.BadInput, cardcli.IllegalMove, cardcli.StrategyError)


def fail(*args):
    raise ZeroDivisionError


def broken(base, methods, *args):
    """Return an object of a subclass of `base` in which these special methods raise an error."""
    namespace = {"__hash__": base.__hash__} | {f"__{name}__": fail for name in methods.split()}
    return type("Broken", (base,), namespace)(*args)


class Two:
    def __index__(self):
        return 2


def holding_itself():
    items = []
    items += [items] * 1000
    return items


def odd_values():
    yield from [None, True, 0, -1, 2.5, math.nan, math.inf, 1j, Decimal("sNaN"), Fraction(1, 3), 10**5000, Two()]
    yield from [
        "",
        "\0",
        "\ud800",
        "x" * 70_000,
        b"house",
        bytearray(b"1"),
        Path("gone"),
        Path("\0"),
        ...,
        int,
        object(),
    ]
    yield from [[], (), {}, {1}, frozenset("a"), [None], [[1]], (10**5000,), {1: 2}, {None: None}, {10**5000: 1}]
    yield from [np.array([1, 2]), np.array([]), np.array(1), np.array(1.5), np.array("any"), np.array(["a", "b"])]
    yield from [np.True_, np.float32(1), np.uint8(255), np.str_("x"), np.datetime64("NaT"), np.zeros(1, "i4,i4")[0]]
    yield from [holding_itself(), range(10**30), itertools.repeat("flat"), map(fail, [1]), collections.deque([1])]
    for methods in ("eq ne", "hash", "bool len", "str repr format", "index", "iter", "fspath", "getattr"):
        yield broken(object, methods)
    yield broken(object, "call repr")
    yield broken(str, "eq ne hash str len iter getattribute", "x")
    yield broken(str, "eq ne str format", "name")
    yield broken(int, "eq ne hash lt le gt ge add str", -3)
    yield broken(list, "iter len", [1])
    yield broken(dict, "iter getitem getattribute", {"a": 1})


ODD_VALUES = list(odd_values())
STATES = {game: cardcli.start(game, seed=1) for game in games.GAMES}
BOX = {"name": "run", "needs": "123", "pays": 5, "plus": 1}


def rule_keys(game):
    return [*games.load_game(games.declaration_of(game)).rules.keys(), "game", "base"]


def keyed(key, value):
    """Return a dict with this key, or an empty one if the key has no hash."""
    try:
        return {key: value}
    except Exception:
        return {}


def with_card(**keys):
    return cardcli.start("yahtzee", rules={"base": "yatzy", **keys})


def places():
    """Yield the name of each place in which a value can be passed, with a function that passes one there."""
    for game in games.GAMES:
        options = [option.name for option in games.declaration_of(game).options]
        for name in ["game", "rules", "seed", "players", *options]:
            yield (
                f"start {game} {name}",
                lambda value, game=game, name=name: cardcli.start(**{"game": game, name: value}),
            )
        for key in rule_keys(game):
            yield f"rules {game} {key}", lambda value, game=game, key=key: cardcli.start(game, rules={key: value})
        yield f"rules {game} key", lambda value, game=game: cardcli.start(game, rules=keyed(value, 1))
        yield f"move {game}", lambda value, game=game: cardcli.play(STATES[game], value)
    for key in BOX:
        yield f"box {key}", lambda value, key=key: with_card(boxes=[BOX | {key: value}])
    yield "box", lambda value: with_card(boxes=[value])
    yield "box key", lambda value: with_card(boxes=[keyed(value, 1)])
    yield "pattern", lambda value: with_card(boxes=[BOX | {"needs": [value]}])
    yield "label", lambda value: with_card(labels={"ones": value})
    yield "label key", lambda value: with_card(labels=keyed(value, "Aces"))
    for name in ["game", "strategy", "games", "rules", "seed", "jobs", "vs", "players", "rows", "hands", "wallet"]:
        usual = {"game": "acey", "games": 1, "hands": 1}
        yield f"simulate {name}", lambda value, usual=usual, name=name: cardcli.simulate(**usual | {name: value})
    yield "one of the strategies", lambda value: cardcli.simulate("acey", ["flat", value], games=1)
    yield "a bot's move", lambda value: cardcli.simulate("acey", lambda position: value, games=1)
    yield "state", lambda value: cardcli.play(value, "1")
    yield "player game", lambda value: cardcli.player(value, "flat")
    yield "player name", lambda value: cardcli.player("acey", value)
    for function in (cardcli.observe, cardcli.result, cardcli.moves, cardcli.advise, cardcli.player("acey", "flat")):
        yield function.__name__, function


PLACES = dict(places())


@pytest.mark.parametrize("place", PLACES)
def test_an_odd_value_raises_only_the_apis_own_errors(place):
    for value in ODD_VALUES:
        with contextlib.suppress(*OWN_ERRORS):
            PLACES[place](value)


# Hypothesis prints its examples, which these values can't bear, so it draws their numbers.
nests = st.recursive(
    st.integers(0, len(ODD_VALUES) - 1) | st.sampled_from([*BOX, *rule_keys("yahtzee"), "ones"]),
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner),
    max_leaves=6,
)


def build(nest):
    if isinstance(nest, int):
        return ODD_VALUES[nest]
    if isinstance(nest, list):
        return [build(item) for item in nest]
    if isinstance(nest, tuple):
        return keyed(build(nest[0]), build(nest[1]))
    return nest


@given(nests)
def test_odd_values_in_lists_and_dicts_raise_only_the_apis_own_errors(nest):
    for pass_value in PLACES.values():
        with contextlib.suppress(*OWN_ERRORS):
            pass_value(build(nest))


@pytest.mark.parametrize("game", games.GAMES)
def test_a_state_and_a_position_are_not_taken_for_each_other(game):
    for function in (cardcli.moves, cardcli.advise):
        with pytest.raises(cardcli.BadInput, match="position must be"):
            function(STATES[game])
    with pytest.raises(cardcli.BadInput, match="state must be"):
        cardcli.observe(cardcli.observe(STATES[game]))


def test_the_refusal_of_an_array_names_the_key_and_the_value():
    with pytest.raises(cardcli.BadInput, match=r"scoring must be .*, not \[1 2\]\."):
        cardcli.start("yahtzee", rules={"scoring": np.array([1, 2])})


def test_other_kinds_of_text_number_and_mapping_mean_what_the_plain_ones_do():
    word = enum.Enum("Word", {"GAME": "yahtzee", "BASE": "yatzy"}, type=str)
    rules = MappingProxyType({np.str_("base"): word.BASE, "boxes": (BOX | {"needs": np.int16(123)},)})
    state = cardcli.start(word.GAME, rules=rules, seed=Two(), players=Two())
    assert state == cardcli.start("yahtzee", rules={"base": "yatzy", "boxes": [BOX]}, seed=2, players=2)
