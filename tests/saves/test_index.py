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


def listing_outputs():
    return [(done.stdout, done.stderr) for args in LISTINGS for done in (run(args), run(f"{args} --json"))]


@pytest.fixture
def without_index(monkeypatch):
    """The answers with no index at all."""
    monkeypatch.setattr(store, "_LOOK_UP_AT_ONCE", 2)
    run("acey --seed 42 --rules ahl", "n\n10\nleave\n")
    run("war --seed 1", "2\n")
    latest().write_text(latest().read_text().replace('"pot": 2', '"pot": 3'))
    run("yahtzee --seed 1 --turns 1 --player Ann --player Bo", "chance\nskip\n")
    run("war --deal 3/2 --wallet 5", "5\n\n")
    run("war --seed 5", "\n")
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", None)
        return listing_outputs()


@pytest.fixture
def ids_read(monkeypatch):
    """The ids of the records that get played through."""
    seen, real = [], record.read
    monkeypatch.setattr(record, "read", lambda path: seen.append(path.stem) or real(path))
    return seen


def test_only_a_damaged_record_is_read_twice(without_index, ids_read):
    assert listing_outputs() == without_index
    ids_read.clear()
    assert listing_outputs() == without_index
    assert set(ids_read) == {ids.saved_ids()[3]}


def test_a_filter_plays_through_only_what_may_fit(without_index, ids_read):
    run("history yahtzee")
    assert ids_read == [ids.saved_ids()[2]]


def test_the_latest_game_is_played_through_once(without_index, ids_read):
    for args in ("resume", "replay", "review"):
        ids_read.clear()
        run(args)
        assert len(ids_read) == len(set(ids_read))


def test_a_change_to_an_indexed_record_shows_in_the_listings(without_index):
    run("stats")
    run("resume", "\n")
    assert report("history")["games"][0]["moves"] == 2
    path = ids.path_of(ids.saved_ids()[2])
    path.write_text(path.read_text().replace("Ann", "Amy"))
    os.utime(path, (1, 1))
    assert "Amy" in run("stats").stdout


def test_a_deleted_game_leaves_no_trace_in_the_index(without_index):
    run("stats")
    assert b"Ann" in index_file().read_bytes()
    run(f"history --delete {ids.saved_ids()[2]}")
    assert b"Ann" not in index_file().read_bytes()


def run_sql(statement):
    with contextlib.closing(sqlite3.connect(index_file())) as connection:
        connection.executescript(statement)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"no database" * 500),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"14", b"41")),
        lambda path: run_sql("DROP TABLE entries; CREATE TABLE entries (other)"),
        lambda path: run_sql("UPDATE entries SET facts = 7"),
        lambda path: run_sql("UPDATE entries SET facts = CAST(x'ff' AS TEXT)"),
    ],
    ids=["junk", "cut short", "a score changed", "another table", "a number", "bad text"],
)
def test_a_damaged_index_changes_no_answer_and_is_mended(without_index, ids_read, damage):
    run("stats")
    damage(index_file())
    assert listing_outputs() == without_index
    ids_read.clear()
    run("stats")
    assert len(ids_read) == 1


def test_changed_bytes_in_the_index_change_no_answer(without_index):
    wanted, chance = report("history"), random.Random(1)
    whole = index_file().read_bytes()
    in_use = [place for place, byte in enumerate(whole) if byte]
    for _ in range(some(150)):
        data = bytearray(whole)
        data[chance.choice(in_use[:300] if chance.random() < 0.5 else in_use)] = chance.randrange(256)
        index_file().write_bytes(data)
        assert report("history") == wanted


def test_a_locked_index_changes_no_answer_and_is_left_alone(without_index, monkeypatch):
    monkeypatch.setattr(index, "_LOCK_TIMEOUT", 0)
    run("history war")
    whole = index_file().read_bytes()
    with contextlib.closing(sqlite3.connect(index_file())) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert listing_outputs() == without_index
    assert index_file().read_bytes() == whole


def test_a_read_only_index_is_still_read(without_index, ids_read, monkeypatch):
    run("stats yahtzee")
    whole, connect = index_file().read_bytes(), sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda path, timeout: connect(f"{path.as_uri()}?mode=ro", uri=True))
    ids_read.clear()
    assert listing_outputs() == without_index
    assert (ids.saved_ids()[2] in ids_read, index_file().read_bytes()) == (False, whole)


def test_a_folder_in_place_of_the_index_changes_no_answer(without_index):
    index_file().mkdir()
    assert listing_outputs() == without_index


def test_the_method_is_raised_when_summaries_change():
    shutil.copytree(Path(__file__).with_name("records"), games_folder())
    first = ["acey-house", "war-cycle-with-bet", "war-house", "yahtzee-house", "yahtzee-unfinished-with-undo"]
    found = [[*heading, *status] for _, heading, status in store.summaries(store.Filter(), pytest.fail, first)]
    assert (summary.SUMMARY_VERSION, hashlib.sha256(repr(found).encode()).hexdigest()[:8]) == ("5", "85684996")
