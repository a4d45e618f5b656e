"""Records grow: a later War, with more of everything, still reads and writes what the first release did."""

import json
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardcli import games
from cardcli.core import presets, rule_names
from cardcli.core.options import Number
from cardcli.core.rules import key
from cardcli.core.setup import Seat, Setup, seat_for
from cardcli.games import war
from cardcli.games.war import engine, game, rules
from cardcli.match.new import load_rules
from cardcli.saves import formats, ids
from tests.support import PRESETS, latest, match_of, refusal, report, run, saved

# A released record, with a person in its first seat.
RELEASED = (
    (Path(__file__).parent / "records" / "war-house.jsonl")
    .read_text()
    .replace('"strategy": "flip"', '"strategy": null', 1)
)
SEED = json.loads(RELEASED.splitlines()[0])["seed"]
LATER = war.DECLARATION._replace(
    strategies={"flip": "", "cheat": ""},
    options=(*war.DECLARATION.options, Number("speed", "", 9)),
)


@dataclass(frozen=True)
class LaterRules(rules.Rules):
    declaration = LATER

    down: int = key("", numbers=range(20))
    jokers: int = key("", numbers=range(3), absent=0)


def later_play(state, move):
    state, events = engine.play(state, move)
    return state, [*(event | {"jokers": 0} for event in events), {"type": "later"}]


def later_result(state):
    return (result := engine.result(state)) and result | {"jokers": 0}


def upgrade(monkeypatch):
    """A new rule key, a wider range, two options, and a new key and type of event."""
    later = SimpleNamespace(**vars(engine) | {"play": later_play, "result": later_result})
    view = SimpleNamespace(**vars(game.GAME.view) | {"describe_event": lambda setup, event: []})
    monkeypatch.setattr(war, "DECLARATION", LATER)
    monkeypatch.setattr(game, "GAME", replace(game.GAME, rules=LaterRules, engine=later, view=view))


@pytest.fixture
def later_release(monkeypatch):
    upgrade(monkeypatch)


def save_as_new_game(text):
    path = ids.path_of(next(ids.new_ids()))
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)


def first_six_lines(text):
    return "".join(text.splitlines(keepends=True)[:6])


def test_a_released_record_opens_and_resumes_in_format_1(later_release):
    save_as_new_game(first_six_lines(RELEASED))
    assert (saved().setup.rules.jokers, len(saved().moves)) == (0, 5)
    run("resume", "auto\n")
    assert latest().read_text() == RELEASED == run("replay --json").stdout


def test_a_game_that_the_first_release_could_play_is_written_as_it_wrote_it(later_release):
    assert run(f"war --seed {SEED} --json", "flip\n" * 999).stdout == RELEASED
    Path("said.toml").write_text("jokers = 0")
    assert run("war --seed 1 --json --rules said.toml").stdout == run("war --seed 1 --json").stdout


@pytest.mark.parametrize(
    ("args", "rule", "holds"),
    [
        ("", "jokers = 2", {"rules": {"down": 2, "pickup": "shuffled", "short": "lose", "jokers": 2}}),
        ("", "down = 11", {"rules": {"down": 11, "pickup": "shuffled", "short": "lose"}}),
        ("--speed 3", "down = 2", {"speed": 3}),
        ("--rounds 3", "down = 2", {"limit": 3}),
    ],
)
def test_any_other_game_is_format_2_and_says_only_what_differs(later_release, args, rule, holds):
    Path("my.toml").write_text(rule)
    run(f"war --seed 5 --rules my.toml {args}", "2\n")
    run("resume", "auto\n")
    header, *moves, last = map(json.loads, latest().read_text().splitlines())
    assert header.keys() == {"format", "game", "rules", "seed", "seats", "events", *holds}
    assert header | holds | {"format": 2} == header
    assert all(move["events"][0]["jokers"] == 0 and len(move["events"]) == 2 for move in moves)
    assert last["result"] == saved().result
    assert "jokers" in last["result"]


@pytest.mark.parametrize(
    ("seats", "version"),
    [([seat_for("B", "flip")], 1), ([seat_for("B", "my.py:bot")], 1), ([seat_for("B", "cheat")], 2), ("BC", 2)],
)
def test_later_seats_and_strategies_need_format_2(later_release, seats, version):
    seats = [Seat(each) if isinstance(each, str) else each for each in ["A", *seats]]
    assert formats.format_for(Setup(load_rules("war", "house"), tuple(seats), seed=1)) == version


def test_a_format_2_record_is_read_by_both_an_earlier_and_a_later_release(monkeypatch):
    save_as_new_game(first_six_lines(RELEASED).replace('"format": 1', '"format": 2'))
    with monkeypatch.context() as patch:
        upgrade(patch)
        run("resume", "\n")
    assert "jokers" in latest().read_text().splitlines()[-1], "it goes on in its own format"
    assert len(saved().moves) == 6


@pytest.mark.parametrize("args", ["--speed 3", "--rules my.toml"])
def test_a_record_with_a_later_rule_or_option_says_to_upgrade(monkeypatch, args):
    Path("my.toml").write_text("jokers = 1")
    with monkeypatch.context() as patch:
        upgrade(patch)
        Path("later.jsonl").write_text(run(f"war --json {args}").stdout)
    assert "upgrade" in refusal("replay later.jsonl")


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"pot": 2, ', ""),
        ('"type": "round", ', ""),
        ('"outcome": "win", ', ""),
        ('"down": 2, ', ""),
        ('"pot": 2', '"pot": 3'),
    ],
)
def test_the_keys_that_the_first_release_wrote_are_still_required(later_release, version, old, new):
    Path("cut.jsonl").write_text(RELEASED.replace('"format": 1', f'"format": {version}').replace(old, new, 1))
    assert "cut.jsonl, line" in refusal("replay cut.jsonl")


def test_a_later_preset_renames_no_released_rule_set(later_release, monkeypatch, tmp_path):
    shutil.copytree(Path(war.__file__).with_name("presets"), "presets")
    Path("presets/deep.toml").write_text('game = "war"\ndown = 9\nshort = "draw"')
    Path("presets/wild.toml").write_text('game = "war"\njokers = 2')
    monkeypatch.setattr(presets, "_folder", lambda package: tmp_path / "presets")
    for name in ("_names", "_text"):
        monkeypatch.setattr(presets, name, getattr(presets, name).__wrapped__)
    monkeypatch.setattr(rule_names, "label", rule_names.label.__wrapped__)
    labels = [rule_names.label(load_rules("war", {"base": base, "down": 8})) for base in ("deep", "wild")]
    assert labels == ["house down=8 short=draw", "wild down=8"]
    assert report("rules war wild")["name"] == "wild"


@pytest.mark.parametrize(("name", "preset"), PRESETS)
def test_only_the_first_releases_presets_are_written_in_format_1(name, preset):
    first = games.declaration_of(name).releases[0]
    assert (formats.format_for(match_of(name, preset).setup) == 1) == (preset in first.presets)
