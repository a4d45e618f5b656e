"""Saved games are ordered, dated and found, and what is not found is said plainly."""

import time
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from cardcli import BadInput
from cardcli.core.hosted import Hosted
from cardcli.core.series import Series
from cardcli.match.match import Match
from cardcli.saves import formats, ids, record, store, summary
from cardcli.system.folders import games_folder
from tests.support import latest, match_of, parsed, run


def save_empty_files(*game_ids):
    games_folder().mkdir()
    for game_id in game_ids:
        ids.path_of(game_id).touch()


def test_an_id_tells_when_its_game_began(monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 1_800_000_000 * 10**9)
    assert ids.start_time(next(ids.new_ids())) == datetime(2027, 1, 15, 8, tzinfo=UTC)


def test_files_that_somebody_has_named_come_after_the_latest_games():
    save_empty_files("1k0000000", "1m0000000", "best-game", "2024")
    assert ids.saved_ids() == ["1m0000000", "1k0000000", "best-game", "2024"]


@pytest.mark.parametrize(
    ("saved", "named"), [("ab", "1b or 1a"), ("abc", "1c, 1b or 1a"), ("abcd", "1d, 1c, 1b or more")]
)
def test_the_start_of_several_ids_is_refused_with_up_to_three_of_them(saved, named):
    save_empty_files(*(f"1{letter}" for letter in saved))
    with pytest.raises(BadInput, match=f"could be {named}. Type more"):
        store.full_id("1")


@pytest.mark.parametrize(
    ("game", "finished", "description", "words"),
    [
        (None, None, "", "saved game"),
        ("war", True, "", "finished game of war"),
        (None, False, "with guests", "unfinished game with guests"),
        ("war", False, "with guests", "unfinished game of war with guests"),
    ],
)
def test_a_search_that_finds_nothing_says_what_it_looked_for(game, finished, description, words):
    with pytest.raises(BadInput, match=rf"^There is no {words}\.$"):
        store.find(game, pytest.fail, finished, description=description)


def test_a_copy_of_a_record_is_a_saved_game_with_all_its_moves_and_not_only_its_deal():
    Path("friend.jsonl").write_text(run("acey --seed 42 --json", "5\n").stdout)
    friends = record.read(Path("friend.jsonl"))
    ids.path_of("another-deal").parent.mkdir()
    ids.path_of("another-deal").write_text(Path("friend.jsonl").read_text().replace('"seed": 42', '"seed": 43'))
    run("acey --seed 42", "n\n6\n")
    assert store.earliest_copy(friends) is None
    run("acey --seed 42", "n\n5\n1\n")
    assert store.earliest_copy(friends) == store.Copy(latest(), was_played_on=True)


@pytest.mark.parametrize(
    "mode",
    [
        {"series": Series(1)},
        {"is_daily": True},
        {"duel": "1ABC"},
        {"hosted": Hosted(guests=(), hints=True, undo=True, salt="0" * 32, chosen_seed=True)},
    ],
    ids=lambda mode: next(iter(mode)),
)
def test_each_mode_of_play_needs_format_2_and_is_read_back(mode):
    plain = match_of("yahtzee", "official", people=2 if "series" in mode else 1).setup
    setup = replace(plain, **mode)
    assert (formats.format_for(plain), formats.format_for(setup)) == (1, 2)
    assert parsed("".join(record.lines_of(Match(setup))).encode()).setup == setup


@pytest.mark.parametrize("choice", [{}, {"game": "war"}, {"rules": "ahl"}, {"player": "Ann"}])
def test_any_one_choice_narrows_a_filter(choice):
    assert store.Filter(**choice).is_narrowed == bool(choice)


def test_a_summary_counts_the_seats_that_finished_ahead_of_each():
    match = match_of("yahtzee", people=3, turns=1)
    for move in ("skip", "score chance", "skip"):
        match.play(move)
    assert summary.status_of(match).places == "101"
