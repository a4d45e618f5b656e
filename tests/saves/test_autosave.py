"""A game is saved as it is played, and can be found and resumed whatever interrupted it."""

import contextlib
import json
import os
import random
import signal
import time
from pathlib import Path

import pytest

from cardcli.saves import ids, record
from cardcli.saves.autosave import Autosave
from tests.running import WINDOWS, Running
from tests.support import in_order, latest, refusal, run, saved

GAMES = {
    "acey": ("acey --seed 5 --rules in-between --wallet 900 --hands 60", "n\n", ["3"] * 60),
    "war": ("war --seed 5 --wallet 20", "", ["7"] + [""] * 76),
    "yahtzee": ("yahtzee --seed 5 --vs easy --turns 20", "", ["12", "1", "skip"] * 20),
}


def as_typed(answers):
    return "".join(answer + "\n" for answer in answers)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("leaving", ["quit\n", ""])
def test_a_resumed_game_equals_an_uninterrupted_one(game, leaving):
    args, opening, answers = GAMES[game]
    run(args, opening + as_typed(answers))
    whole = latest().read_text()
    assert "cardcli resume" in run(args, opening + as_typed(answers[:11]) + leaving).stderr
    assert "cardcli review" in run("resume", as_typed(answers[11:])).stderr
    assert latest().read_text() == whole
    assert len(ids.saved_ids()) == 2


@pytest.mark.parametrize("game", GAMES)
def test_a_killed_process_loses_no_move_that_it_showed(game):
    args, opening, answers = GAMES[game]
    run(args, opening + as_typed(answers))
    whole, chance = latest().read_text(), random.Random(game)
    for ending in (None, None, signal.SIGTERM if WINDOWS else signal.SIGHUP):
        with Running(args) as playing:
            playing.stdin.write((opening + as_typed(answers[:-1])).encode())
            asked = chance.randrange(3, 30)
            for _ in range(asked):
                playing.read_until(b"?")
            time.sleep(chance.random() / 500)
            playing.tell(ending) if ending else playing.kill()
        made = sum(json.loads(line).get("seat") == 1 for line in latest().read_text().split("\n")[:-1])
        assert made >= asked - 1 - bool(opening)
        run("resume", as_typed(answers[made:]))
        assert latest().read_text() == whole


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("lost", [1, 30])
def test_a_record_whose_last_line_was_cut_short_can_be_resumed(encoding, lost):
    run("war --seed 5", "3\n")
    latest().write_bytes(latest().read_text()[:-lost].encode(encoding))
    run("resume", "2\n")
    assert len(saved().moves) == (5 if lost == 1 else 4)


def test_a_running_game_cannot_be_resumed_or_deleted():
    with Running("war --seed 1") as first, Running("war --seed 1") as second:
        for game in (first, second):
            game.stdin.write(b"\n")
            game.read_until(b"Round 1")
        assert len(ids.saved_ids()) == 2
        assert "running in another window" in refusal("resume")
        assert "running in another window" in refusal(f"history --delete {latest().stem}")
    assert "Round 2" in run("resume", "\n").stdout


def test_games_in_the_same_millisecond_do_not_collide(monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: 1_800_000_000 * 10**9)
    for seed in range(3):
        run(f"war --seed {seed}", "\n")
    assert [record.read_setup(ids.path_of(each)).seed for each in ids.saved_ids()] == [2, 1, 0]


def test_a_folder_that_cannot_be_made_warns_once(home):
    (home / "games").write_text("in the way")
    done = run("acey --seed 1", "n\n1\n0\ny\n1\n0\nn\n")
    assert done.stderr.count("can't be saved") == 1
    assert "Saved as" not in done.stderr
    assert "THANKS FOR PLAYING!" in done.stdout


@pytest.mark.parametrize("room", [0, 1000])
def test_a_full_disk_warns_once_and_keeps_what_was_written(full_disk, room):
    full_disk(room)
    done = run("war --seed 5", "auto\ny\nauto\nn\n")
    assert (done.stderr.count("can't be saved"), done.stdout.count("GAME OVER")) == (1, 2)
    assert [len(record.read(ids.path_of(each)).match.moves) > 0 for each in ids.saved_ids()] == [True, True][
        : room and 2
    ]


def test_a_damaged_file_is_named_skipped_and_left_alone():
    run("war --seed 1", "2\n")
    run("war --seed 2", "3\n")
    damaged = latest().read_bytes().replace(b'"round": 2', b'"rou\0\0')
    latest().write_bytes(damaged)
    for args in ("history", "stats", "resume"):
        assert f"Skipped {latest()}, line 3" in run(args).stderr
    assert "Seed: 1." in run("resume").stdout
    assert "line 3" in refusal(f"resume {latest().stem}")
    assert latest().read_bytes() == damaged


def test_a_record_from_outside_the_store_is_resumed_as_a_copy():
    text = run("war --seed 5 --json", "flip\n").stdout + '{"seat": 1, "mo'
    Path("friend.jsonl").write_text(text)
    run("resume friend.jsonl", "\n")
    assert (len(saved().moves), Path("friend.jsonl").read_text()) == (2, text)


@pytest.mark.parametrize("args", ["war --auto", "war --json", "war --no-save", "yahtzee --no-save --turns 1"])
def test_auto_json_and_no_save_write_no_file(home, args):
    run(args, "flip\n" if "war" in args else "hint\nskip\n")
    assert os.listdir(home) == []


def test_without_cardcli_home_the_platform_folders_are_used(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDCLI_HOME", "")
    for kind in ("data", "cache", "config"):
        monkeypatch.setattr(f"platformdirs.user_{kind}_path", lambda name, kind=kind, **_: tmp_path / kind / name)
    run("yahtzee --turns 1", "hint\n1\n")
    run("history")
    made = sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("*/*/*"))
    assert made == ["cache/cardcli/index.sqlite3", "cache/cardcli/tables", "data/cardcli/games"]


def test_undo_goes_back_across_the_computers_turns_to_the_start():
    shown = run("yahtzee --seed 1 --vs easy --vs easy", "12\nchance\nundo\nundo\nundo\n").stdout
    in_order(shown, "Easy 2", "Took back score chance.", "Took back reroll 12.", "1 1 2 4 6", "nothing to undo")
    assert (list(saved().moves), saved().assisted) == ([], True)


def test_undo_reopens_a_finished_game_and_still_works_after_a_resume():
    run("acey --seed 42", "n\n100\n200\nundo\n")
    assert saved().result is None
    in_order(run("resume", "undo\nleave\n").stdout, "HAVE 200", "Took back bet 100.", "HAVE 100", "GAME OVER")


def test_a_game_is_found_by_its_name_its_id_or_being_the_latest():
    assert "no unfinished game" in refusal("resume")
    run("war --seed 1", "\n")
    war = latest().stem
    run("acey --seed 2", "n\n1\n")
    run("acey --seed 3", "n\n0\n")
    for args, seed in [("resume", 2), ("resume war", 1), (f"resume {war}", 1), ("replay", 3), ("replay WAR", 1)]:
        assert f"Seed: {seed}." in run(args).stdout
    assert "could be" in refusal(f"resume {war[:3]}")
    assert "is over" in refusal(f"resume {latest().stem}")
    assert "not over" in refusal(f"review {war}")
    assert "No saved game" in refusal("replay zzz")
    run(f"history --delete {ids.saved_ids()[0]} --delete {ids.saved_ids()[1]}")
    assert "Seed: 1." in run(f"replay {war[:3]}").stdout


@pytest.mark.parametrize(
    "saved_as",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode() + b"\x1a",
    ],
    ids=["utf-16", "utf-16 with no mark", "crlf and a mark", "ctrl-z"],
)
def test_a_save_from_an_editor_is_rewritten_once_as_utf8(home, saved_as):
    run("war --seed 5", "5\n")
    whole = latest().read_bytes()
    run("war --seed 5", "3\n")
    latest().write_bytes(saved_as(latest().read_text()))
    run("resume", "\n")
    rewritten = latest().stat().st_ino
    run("resume", "\n")
    assert (latest().read_bytes(), latest().stat().st_ino, len(os.listdir(home / "games"))) == (whole, rewritten, 2)


def test_a_rewritten_save_is_still_locked():
    run("war --seed 5", "3\n")
    latest().write_bytes(latest().read_text().encode("utf-16"))
    with Running("resume") as resumed:
        resumed.read_until(b"Flip?")
        assert "running in another window" in refusal("resume")


def test_moves_made_since_a_record_was_read_are_kept_when_it_is_resumed():
    run("war --seed 5", "2\n")
    stale = record.read(latest())
    run("resume", "3\n")
    with contextlib.closing(Autosave(pytest.fail)) as autosave:
        autosave.resume(stale).play("flip")
    assert len(saved().moves) == 2 + 3 + 1
