"""The index only saves time: whatever state it is in, the answers are the records'."""

import contextlib
import hashlib
import os
import random
import shutil
import sqlite3
from pathlib import Path

import pytest

from cardcli.saves import ids, index, record, store, summary
from cardcli.system.folders import games_folder, index_file
from tests.support import latest, report, run, some

LISTINGS = ["history war", "history --unfinished", "stats --player ann", "stats", "history", "history --rules ahl"]


def answers():
    return [(done.stdout, done.stderr) for args in LISTINGS for done in (run(args), run(f"{args} --json"))]


@pytest.fixture
def truth(monkeypatch):
    """The answers with no index at all."""
    monkeypatch.setattr(store, "_BATCH", 2)
    run("acey --seed 42 --rules ahl", "n\n10\nleave\n")
    run("war --seed 1", "2\n")
    latest().write_text(latest().read_text().replace('"pot": 2', '"pot": 3'))
    run("yahtzee --seed 1 --turns 1 --player Ann --player Bo", "chance\nskip\n")
    run("war --deal 3/2 --wallet 5", "5\n\n")
    run("war --seed 5", "\n")
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", None)
        return answers()


@pytest.fixture
def read(monkeypatch):
    """The ids of the records that get played through."""
    seen, real = [], record.read
    monkeypatch.setattr(record, "read", lambda path: seen.append(path.stem) or real(path))
    return seen


def test_only_a_damaged_record_is_read_twice(truth, read):
    assert answers() == truth
    read.clear()
    assert answers() == truth
    assert set(read) == {ids.saved_ids()[3]}


def test_a_filter_plays_through_only_what_may_fit(truth, read):
    run("history yahtzee")
    assert read == [ids.saved_ids()[2]]


def test_the_latest_game_is_played_through_once(truth, read):
    for args in ("resume", "replay", "review"):
        read.clear()
        run(args)
        assert len(read) == len(set(read))


def test_a_change_to_a_record_is_seen(truth):
    run("stats")
    run("resume", "\n")
    assert report("history")["games"][0]["moves"] == 2
    path = ids.path_of(ids.saved_ids()[2])
    path.write_text(path.read_text().replace("Ann", "Amy"))
    os.utime(path, (1, 1))
    assert "Amy" in run("stats").stdout


def test_a_deleted_game_leaves_nothing_behind(truth):
    run("stats")
    assert b"Ann" in index_file().read_bytes()
    run(f"history --delete {ids.saved_ids()[2]}")
    assert b"Ann" not in index_file().read_bytes()


def execute(statement):
    with contextlib.closing(sqlite3.connect(index_file())) as connection:
        connection.executescript(statement)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"no database" * 500),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"14", b"41")),
        lambda path: execute("DROP TABLE entries; CREATE TABLE entries (other)"),
        lambda path: execute("UPDATE entries SET facts = 7"),
        lambda path: execute("UPDATE entries SET facts = CAST(x'ff' AS TEXT)"),
    ],
    ids=["junk", "cut short", "a score changed", "another table", "a number", "bad text"],
)
def test_a_damaged_index_changes_no_answer_and_is_mended(truth, read, damage):
    run("stats")
    damage(index_file())
    assert answers() == truth
    read.clear()
    run("stats")
    assert len(read) == 1


def test_changed_bytes_change_no_answer(truth):
    wanted, chance = report("history"), random.Random(1)
    whole = index_file().read_bytes()
    in_use = [place for place, byte in enumerate(whole) if byte]
    for _ in range(some(150)):
        data = bytearray(whole)
        data[chance.choice(in_use[:300] if chance.random() < 0.5 else in_use)] = chance.randrange(256)
        index_file().write_bytes(data)
        assert report("history") == wanted


def test_a_locked_index_changes_no_answer_and_is_left_alone(truth, monkeypatch):
    monkeypatch.setattr(index, "_PATIENCE", 0)
    run("history war")
    whole = index_file().read_bytes()
    with contextlib.closing(sqlite3.connect(index_file())) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert answers() == truth
    assert index_file().read_bytes() == whole


def test_a_read_only_index_is_still_read(truth, read, monkeypatch):
    run("stats yahtzee")
    whole, connect = index_file().read_bytes(), sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda path, timeout: connect(f"{path.as_uri()}?mode=ro", uri=True))
    read.clear()
    assert answers() == truth
    assert (ids.saved_ids()[2] in read, index_file().read_bytes()) == (False, whole)


def test_a_folder_in_its_place_changes_no_answer(truth):
    index_file().mkdir()
    assert answers() == truth


def test_the_method_is_raised_when_summaries_change():
    shutil.copytree(Path(__file__).with_name("records"), games_folder())
    first = ["acey-house", "war-cycle-with-bet", "war-house", "yahtzee-house", "yahtzee-unfinished-with-undo"]
    found = [[*heading, *status] for _, heading, status in store.summaries(store.Filter(), pytest.fail, first)]
    assert (summary.METHOD, hashlib.sha256(repr(found).encode()).hexdigest()[:8]) == ("3", "84f4006d")
