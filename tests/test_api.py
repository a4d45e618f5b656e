import csv
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import cardcli
from cardcli.games.yahtzee.input.notation import as_keep_move
from tests.support import report, run


def test_exactly_the_public_names_are_exported_and_each_has_a_docstring():
    errors = {"BadInput", "IllegalMove", "MalformedMove", "StrategyError"}
    functions = {"start", "play", "observe", "result", "simulate", "moves", "advise", "player"}
    assert set(cardcli.__all__) == errors | functions
    assert all(getattr(cardcli, name).__doc__ for name in cardcli.__all__)


def test_the_api_plays_the_same_game_as_the_command_line():
    state = cardcli.start("war", rules="classic", seed=8)
    while cardcli.result(state) is None:
        state, _ = cardcli.play(state, "flip")
    assert cardcli.result(state) == report("war --auto --rules classic --seed 8")["result"]
    with pytest.raises(cardcli.IllegalMove, match="over"):
        cardcli.play(state, "flip")


def test_a_state_survives_pickling_and_is_not_changed_by_a_move():
    state = cardcli.start("yahtzee", seed=1, players=2, rules={"base": "official", "bonus": 50})
    assert cardcli.play(state, "keep 11") == cardcli.play(pickle.loads(pickle.dumps(state)), "reroll 345")
    assert cardcli.observe(state).dice == (1, 1, 2, 4, 6)


def test_a_position_cannot_be_used_to_change_the_game():
    state, _ = cardcli.play(cardcli.start("yahtzee", seed=1), "chance")
    cardcli.observe(state).card.filled["yahtzee"] = 50
    assert cardcli.observe(state).card.filled == {"chance": 14}


def test_malformed_and_illegal_moves_are_different_errors():
    state = cardcli.start("acey", wallet=5)
    with pytest.raises(cardcli.MalformedMove):
        cardcli.play(state, "bet lots")
    with pytest.raises(cardcli.IllegalMove) as refused:
        cardcli.play(state, "bet 6")
    assert not isinstance(refused.value, cardcli.MalformedMove)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("poker", {}),
        ("war", {"seed": -1}),
        ("war", {"seed": 1.5}),
        ("war", {"players": 7}),
        ("war", {"hands": 3}),
        ("acey", {"players": 9}),
        ("acey", {"players": True}),
        ("war", {"rules": {"down": 99}}),
        ("acey", {"wallet": 0}),
        ("acey", {"deal": "2 / 3"}),
        ("yahtzee", {"turns": 0}),
    ],
)
def test_a_bad_setup_raises_bad_input(game, options):
    with pytest.raises(cardcli.BadInput):
        cardcli.start(game, **options)


def test_simulate_returns_what_the_command_prints():
    printed = report("simulate acey --strategy kelly --strategy flat --games 20 --seed 3")
    del printed["commands"], printed["compared"][0]["commands"]
    assert cardcli.simulate("acey", ["kelly", "flat"], games=20, seed=3) == printed


def test_a_strategy_error_names_the_seed_and_keeps_the_original_error_as_its_cause():
    with pytest.raises(cardcli.StrategyError, match="seed 4") as raised:
        cardcli.simulate("acey", lambda position: 1 / 0, seed=4)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


def test_a_strategy_that_cannot_be_sent_to_a_worker_is_refused():
    with pytest.raises(cardcli.BadInput, match="top level"):
        cardcli.simulate("acey", lambda position: "bet 1", jobs=2)


@pytest.mark.parametrize(
    ("game", "level", "options"),
    [
        ("acey", "kelly", {"hands": 9}),
        ("war", "flip", {"deal": "2 5 / 3 6"}),
        ("yahtzee", "perfect", {"turns": 3}),
        ("yahtzee", "champion", {"turns": 2, "players": 2}),
    ],
)
def test_advice_starts_with_the_best_strategys_move_and_lists_only_legal_moves(game, level, options):
    state, player = cardcli.start(game, seed=1, **options), pickle.loads(pickle.dumps(cardcli.player(game, level)))
    while cardcli.result(state) is None:
        position = cardcli.observe(state)
        move, advised = player(position), [option["move"] for option in cardcli.advise(position)]
        assert all(cardcli.play(state, each) for each in advised + cardcli.moves(position))
        assert (as_keep_move(position, move) if game == "yahtzee" else move) == advised[0]
        state, _ = cardcli.play(state, move)
    assert cardcli.moves(cardcli.observe(state)) == cardcli.advise(cardcli.observe(state)) == []
    with pytest.raises(cardcli.IllegalMove, match="over"):
        player(cardcli.observe(state))


def test_advise_gives_what_the_command_prints():
    position = cardcli.observe(cardcli.start("yahtzee", seed=1, turns=1, rules="official", target=30))
    printed = report("advise yahtzee 11246 --rules official --turns-left 1 --need 30")
    assert cardcli.advise(position) == printed["options"]


@pytest.mark.parametrize(("game", "more"), [("war", {}), ("acey", {}), ("yahtzee", {"vs": "easy", "turns": 2})])
def test_rows_are_the_columns_of_the_csv(game, more):
    rows = cardcli.simulate(game, games=5, seed=1, rows=True, **more)["rows"]
    flags = " ".join(f"--{name} {value}" for name, value in more.items())
    written = zip(
        *csv.reader(run(f"simulate {game} --games 5 --seed 1 --csv - {flags}").stdout.splitlines()), strict=True
    )
    assert [(name, *("" if cell is None else str(cell) for cell in cells)) for name, cells in rows.items()] == list(
        written
    )


def test_more_rows_than_the_limit_are_refused():
    with pytest.raises(cardcli.BadInput, match="rows"):
        cardcli.simulate("war", games=10_000_001, rows=True)


STATE = cardcli.start("acey", seed=1)
BAD_VALUES = [
    None,
    True,
    -1,
    2.5,
    10**5000,
    b"house",
    "",
    "\0",
    "\ud800.toml",
    Path("gone"),
    object(),
    int,
    cardcli.play(STATE, "1"),
]
BAD_VALUES += [
    [],
    [None],
    [[1]],
    (10**5000,),
    {1},
    {1: 2},
    {"game": np.arange(2)},
    {"base": []},
    np.arange(2),
    np.array(1.5),
]
CALLS = [
    (cardcli.start, {"game": "war"}, ["game", "rules", "seed", "players", "wallet", "deal", "other"]),
    (cardcli.start, {"game": "yahtzee"}, ["players", "turns"]),
    (cardcli.play, {"state": STATE, "move": "1"}, ["state", "move"]),
    (cardcli.observe, {}, ["state"]),
    (cardcli.result, {}, ["state"]),
    (cardcli.moves, {}, ["position"]),
    (cardcli.advise, {}, ["position"]),
    (cardcli.player, {"game": "acey", "name": "flat"}, ["game", "name"]),
    (cardcli.player("acey", "flat"), {}, ["position"]),
    (cardcli.simulate, {"game": "yahtzee", "games": 1, "turns": 1}, ["vs", "rows"]),
    (cardcli.simulate, {"game": "acey", "games": 1}, ["game", "strategy", "games", "rules", "seed", "jobs", "hands"]),
]


@pytest.mark.parametrize(("function", "given", "name"), [(*call, name) for *call, names in CALLS for name in names])
def test_any_argument_raises_only_the_apis_own_errors(function, given, name):
    refused = 0
    for value in BAD_VALUES:
        try:
            function(**given | {name: value})
        except (cardcli.BadInput, cardcli.IllegalMove, cardcli.StrategyError):
            refused += 1
    assert refused >= len(BAD_VALUES) - 2


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: cardcli.play(STATE, 25), cardcli.MalformedMove, "move must be text"),
        (lambda: cardcli.play(cardcli.play(STATE, "1"), "1"), cardcli.BadInput, "state must be .* pass on the first"),
        (lambda: cardcli.start("war", rules=None), cardcli.BadInput, "rules must be"),
        (lambda: cardcli.start("war", deal=[[2], [3]]), cardcli.BadInput, "deal must be"),
        (lambda: cardcli.simulate("acey", [None]), cardcli.BadInput, "strategy must be"),
    ],
)
def test_an_error_names_the_argument(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_numpy_integers_give_the_same_results_as_python_integers():
    def start_and_simulate(kind):
        state = cardcli.start("war", seed=kind(3), players=kind(2), wallet=kind(9), rules={"down": kind(1)})
        return repr(state), json.dumps(
            cardcli.simulate("acey", games=kind(3), seed=kind(1), jobs=kind(1), hands=kind(2))
        )

    assert start_and_simulate(np.int64) == start_and_simulate(np.uint8) == start_and_simulate(int)
