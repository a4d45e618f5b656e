"""These tests check what Windows needs, in ways that run on any system."""

import errno
import io
import os
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import click
import pytest

from cardcli import cli
from cardcli.cli.screens import output, plain
from cardcli.saves import ids
from cardcli.system import signals, windows
from tests.support import COMMAND, cold_process, latest, process, refusal, report, run, saved


@pytest.fixture
def on_windows(monkeypatch):
    monkeypatch.setattr(windows, "WINDOWS", True)


class FailingTerminal(io.StringIO):
    def __init__(self, number):
        super().__init__()
        self.number = number

    def isatty(self):
        return True

    def write(self, text):
        raise OSError(self.number, os.strerror(self.number))


def test_a_tty_that_is_not_the_console_is_not_redrawn(monkeypatch):
    monkeypatch.setattr(windows, "_is_console", lambda stream: False)
    assert not output.can_redraw(FailingTerminal(0))


@pytest.mark.parametrize("args", ["war --auto", "acey"])
def test_a_game_runs_with_the_null_device_as_input_and_output(args):
    with open(os.devnull, "r+b") as null:
        done = subprocess.run(COMMAND + args.split(), stdin=null, stdout=null, stderr=subprocess.PIPE, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")


def test_einval_is_a_closed_pipe_only_on_a_write(on_windows, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(BrokenPipeError):  # noqa: PT012
        patch.setattr(sys, "stdout", FailingTerminal(errno.EINVAL))
        output.write("x")
    run("war", "\n")
    monkeypatch.setattr(ids, "start_time", FailingTerminal(errno.EINVAL).write)
    assert "Error: Invalid argument." in run("history", status=1).stderr


def test_a_game_id_from_1970_is_listed_with_its_start_time(monkeypatch):
    class Strict(datetime):
        def astimezone(self):
            assert self.tzinfo, "Windows can't place a local time so early"
            return super().astimezone()

    monkeypatch.setattr(ids, "datetime", Strict)
    run("war", "\n")
    latest().rename(ids.path_of("000000001"))
    assert datetime.fromisoformat(report("history")["games"][0]["started"]).timestamp() == 0


def test_arguments_are_not_expanded(monkeypatch):
    assert cold_process("yahtzee --player ~Ann --player $PATH --player %PATH% --player h*", b"1\n").returncode == 0
    assert [seat.name for seat in saved().setup.seats] == ["~Ann", "$PATH", "%PATH%", "h*"]
    settings = {}
    monkeypatch.setattr(click.Group, "main", lambda self, **given: settings.update(given))
    monkeypatch.setattr(signals, "install_handlers", lambda: None)
    cli.main()
    assert settings["windows_expand_args"] is False


def test_pipes_are_read_and_written_as_utf8(on_windows, monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        data = io.BytesIO("keep ⚅\n".encode() if name == "stdin" else b"")
        monkeypatch.setattr(sys, name, io.TextIOWrapper(data, "cp1252", newline="\n"))
    output.configure_streams()
    output.say("Łukasz")
    output.note("Łukasz")
    assert sys.stdout.buffer.getvalue() == sys.stderr.buffer.getvalue() == "Łukasz\n".encode()
    assert plain.read_line() == "keep ⚅"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("locale", ["utf-8", "cp1252"])
def test_piped_moves_with_a_byte_order_mark_are_played(encoding, locale):
    typed = "\ufeffkeep ⚅\r\nchance\r\n\x1a".encode(encoding)
    done = process("yahtzee --seed 1 --json", typed, PYTHONIOENCODING=locale)
    assert (done.returncode, done.stdout.count(b'"move"')) == (0, 2)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((path, path) for path in (r"C:\Users\Ann\ours.toml", r"D:\rules\new.toml", r"D:\new", r"my\table.toml")),
        (r"D:\\rules\\new.toml", r"D:\rules\new.toml"),
        (r"caf\u00e9.toml", "café.toml"),
    ],
)
def test_a_path_in_the_config_keeps_its_backslashes(home, written, meant):
    (home / "config.toml").write_text(f'[war]\nrules = "{written}"  # ours')
    assert f"{meant}: No such file" in refusal("war")


def test_a_backslash_outside_a_path_is_refused_with_advice_to_use_single_quotes(home):
    (home / "config.toml").write_text(r'names = ["A\Z"]')
    assert "'single quotes'" in refusal("war")


def test_printed_commands_are_quoted_for_cmd(on_windows):
    Path("Ann's & Bo's.toml").write_text("down = 1")
    commands = report("""simulate war --games 1 --seed 1 --rules "Ann's & Bo's.toml" """)["commands"]
    assert commands["min"] == "cardcli war --auto --seed 1 --rules \"Ann's & Bo's.toml\""
