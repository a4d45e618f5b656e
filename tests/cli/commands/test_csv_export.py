"""These tests check that `--csv` overwrites no input, and leaves no half-written file."""

import csv
import errno
import io
import json
import os
import re
import signal
from pathlib import Path

import pytest

from tests.running import Running
from tests.support import latest, needs_links, process, refusal, run

BOT = "import helper\ndef move(position): return 'bet 1'\ndef late(position): return 'bet 1' * (position.wallet < 103)"
ENDLESS = "simulate acey --hands 1 --games 100000000 --csv rows.csv"


def file_contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.suffix != ".pyc"}


def draft_has_rows():
    return any(path.stat().st_size for path in Path().glob("rows.csv.*"))


@pytest.fixture
def bot():
    Path("bot.py").write_text(BOT)
    Path("helper.py").touch()


@pytest.mark.parametrize("target", ["bot.py", "./home/../bot.py", "helper.py", "my.toml", "home/config.toml", "save"])
def test_a_file_that_the_command_reads_is_never_overwritten(bot, home, target):
    Path("my.toml").write_text("post = 3")
    (home / "config.toml").write_text("plain = true")
    run("war", "\n")
    before, target = file_contents(), latest().as_posix() if target == "save" else target
    done = process(f"simulate acey --games 1 --strategy bot.py:move --rules my.toml --csv '{target}'")
    assert re.search(f"{Path(target).name}: (This command reads|That is a saved)", done.stderr.decode()), done.stderr
    assert (done.returncode, file_contents()) == (2, before)


def test_a_failing_strategy_leaves_the_file_as_it_was(bot):
    Path("rows.csv").write_text("precious")
    before = file_contents()
    assert process("simulate acey --seed 1 --jobs 1 --strategy bot.py:late --csv rows.csv").returncode == 2
    assert file_contents() == before


@needs_links
def test_a_link_stays_a_link_and_a_file_keeps_its_mode():
    Path("real.csv").touch(0o600)
    Path("rows.csv").symlink_to("real.csv")
    mode = Path("real.csv").stat().st_mode
    run("simulate war --games 1 --csv rows.csv")
    assert (Path("rows.csv").is_symlink(), Path("real.csv").stat().st_mode) == (True, mode)
    assert Path("real.csv").read_text().startswith("seed,")


def test_a_dash_is_standard_output_and_holds_only_the_rows():
    done = run("simulate war --games 3 --seed 1 --csv -")
    assert (os.listdir(), "3 games" in done.stderr) == (["home"], True)
    run("simulate war --games 3 --seed 1 --csv rows.csv")
    assert done.stdout == Path("rows.csv").read_text()


def test_a_device_is_written_to_and_not_replaced():
    assert "3 games" in run(["simulate", "war", "--games", 3, "--csv", os.devnull]).stdout
    assert not os.path.isfile(os.devnull)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@a"])
def test_a_cell_that_looks_like_a_formula_is_escaped(name):
    Path(f"{name}.py").write_text("def m(position): return 'leave'")
    (row,) = csv.DictReader(io.StringIO(run(f"simulate acey --games 1 --strategy={name}.py:m --csv -").stdout))
    assert row["strategy"] == f"'{name}.py:m"


@pytest.mark.parametrize("games", [3, 3000], ids=["on closing", "on writing"])
def test_a_full_disk_names_the_file_and_keeps_the_report(full_disk, games):
    Path("rows.csv").write_text("precious")
    full_disk(room=0)
    done = run(f"simulate war --games {games} --jobs 1 --csv rows.csv", status=1)
    assert (done.stderr, "Seat 1 wins" in done.stdout) == (f"Error: rows.csv: {os.strerror(errno.ENOSPC)}.\n", True)
    assert file_contents() == {Path("rows.csv"): b"precious"}


def test_a_file_that_cannot_be_written_is_refused(monkeypatch):
    Path("rows.csv").touch()
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    assert "rows.csv: Permission denied" in refusal("simulate war --csv rows.csv")


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_games_finished(jobs):
    with Running(f"{ENDLESS} --jobs {jobs} --json") as running:
        running.wait_until(draft_has_rows)
        running.tell()
        status, shown, noted = running.ending()
    assert (status, len(noted.splitlines())) == (130, 1)
    assert json.loads(shown)["games"] == len(Path("rows.csv").read_text().splitlines()) - 1


@pytest.mark.parametrize(("number", "says"), [(signal.SIGINT, "rows.csv is left as it was."), (signal.SIGTERM, "")])
def test_a_run_that_is_stopped_replaces_no_file(number, says):
    Path("rows.csv").write_text("precious")
    with Running(f"{ENDLESS} --jobs 2") as running:
        running.wait_until(draft_has_rows)
        running.tell(number)
        status, _, noted = running.ending()
    assert (status, noted.partition(". ")[2].strip(), len(noted.splitlines())) == (128 + number, says, bool(says))
    assert file_contents() == {Path("rows.csv"): b"precious"}


def test_a_killed_run_leaves_no_worker_and_its_draft_is_swept_up():
    with Running(f"{ENDLESS} --jobs 2") as running:
        running.wait_until(draft_has_rows)
        run("simulate war --games 1 --csv rows.csv")
        assert draft_has_rows(), "a draft that is in use stays"
        running.kill()
        assert running.ending()[1:] == ("", "")
    run("simulate war --games 1 --csv rows.csv")
    assert list(file_contents()) == [Path("rows.csv")]
