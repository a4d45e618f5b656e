"""Released records. Each must open, and its seed deal the same game, in every later release."""

import json
from pathlib import Path

import pytest

from cardcli import games
from cardcli.match.new import load_rules
from cardcli.saves import record
from tests.support import PRESETS, cold_process, report, run

FOLDER = Path(__file__).parent / "records"
RELEASED_RECORDS = sorted(FOLDER.glob("*.jsonl"))
# The records in `unreleased/` hold something that the last release didn't know. Move them up after the next one.
RECORDS = RELEASED_RECORDS + sorted(FOLDER.glob("unreleased/*.jsonl"))
BY_NAME = {path.stem: path for path in RECORDS}


def test_every_preset_has_a_record():
    assert {f"{game}-{name}" for game, name in PRESETS} <= set(BY_NAME)


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_released_record_opens_with_all_its_moves_and_its_result(path):
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    match = record.read(path).match
    assert len(match.moves) == sum("move" in line for line in lines) - sum(line.get("undo", 0) for line in lines)
    assert match.result == lines[-1].get("result")
    assert run(["replay", path]).stdout.count("GAME OVER") == bool(match.result)


@pytest.mark.parametrize(("game", "name"), PRESETS)
def test_a_preset_and_seed_still_give_the_recorded_game(game, name):
    lines = BY_NAME[f"{game}-{name}"].read_text().splitlines()
    header, *moves, result = map(json.loads, lines)
    typed = "".join(line["move"] + "\n" for line in moves if line["seat"] == 1)
    options = {"acey": "--hands 20", "war": "", "yahtzee": "--players 1"}[game]
    assert report(f"{game} --rules {name} --seed {header['seed']} {options}", typed) == result


@pytest.mark.parametrize("name", [name for game, name in PRESETS if game == "yahtzee"])
def test_the_medium_strategy_still_makes_its_recorded_moves(name):
    recorded = BY_NAME[f"yahtzee-{name}"].read_text()
    seed = json.loads(recorded.splitlines()[0])["seed"]
    assert run(f"yahtzee --auto --players 1 --rules {name} --seed {seed} --json").stdout == recorded


@pytest.mark.parametrize("args", ["acey --auto --rules in-between", "war --auto", "yahtzee --auto --turns 3"])
def test_output_does_not_depend_on_the_hash_seed(args):
    first, second = (cold_process(f"{args} --seed 9", PYTHONHASHSEED=number).stdout for number in "12")
    assert first == second
    assert b"GAME OVER" in first
    assert b"\x1b" not in first


@pytest.mark.parametrize(("game", "name"), PRESETS)
def test_a_released_preset_is_known_to_the_release_that_brought_it(game, name):
    recorded = load_rules(game, name).recorded()
    for release in games.declaration_of(game).releases:
        assert name not in release.presets or release.accepts(recorded)


@pytest.mark.parametrize("path", RELEASED_RECORDS, ids=lambda path: path.stem)
def test_the_last_release_knew_all_that_a_released_record_holds(path):
    setup = record.read(path).match.setup
    release = setup.declaration.releases[-1]
    assert release.accepts(setup.rules.recorded())
    assert len(setup.seats) in release.seats
    assert {name for name, _ in setup.options} <= set(release.options)
    assert {seat.strategy for seat in setup.seats if seat.strategy} <= set(release.strategies)
    for line in map(json.loads, path.read_text().splitlines()):
        assert set(line.get("result", ())) <= set(release.result)
        for event in line.get("events", ()):
            assert set(event) <= {"type", *release.events[event["type"]]}


def test_a_release_does_not_know_a_box_with_a_key_added_after_it():
    boxes = [{"name": "run", "needs": "1234", "pays": 20}]
    release = games.declaration_of("yahtzee").releases[1]
    assert release.accepts({"boxes": boxes})
    assert not release.accepts({"boxes": [boxes[0] | {"later": 5}]})
