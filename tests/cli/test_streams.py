"""Pipes, signals and encodings, with a real process."""

import signal
import subprocess
from importlib.metadata import version

import pytest

from cardcli.cli import cli
from tests.support import COMMAND, cold_process, in_order, process, run, saved

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.mark.parametrize("args", ["war --auto --seed 9053", "war --auto --json --seed 9053"])
def test_a_closed_pipe_leaves_quietly(args):
    with subprocess.Popen(COMMAND + args.split(), **PIPES) as game:
        game.stdout.readline()
        game.stdout.close()
        assert (game.stderr.read(), game.wait()) == (b"", 0)


@pytest.mark.parametrize("args", ["acey", "yahtzee --json", "war --auto --delay 5"])
def test_ctrl_c_exits_with_130(args):
    with subprocess.Popen(COMMAND + args.split(), **PIPES) as game:
        game.stdout.readline()
        game.send_signal(signal.SIGINT)
        assert game.wait() == 130
        assert b"Traceback" not in game.stderr.read()


def test_ctrl_c_ends_a_very_long_game():
    deal = " / ".join([" ".join(str(2 + (card * step) % 13) for card in range(500)) for step in (3, 5)])
    with subprocess.Popen([*COMMAND, "war", "--auto", "--deal", deal, "--seed", "1"], **PIPES) as game:
        assert all(game.stdout.readline() for _ in range(2000))
        game.send_signal(signal.SIGINT)
        game.communicate()
        assert game.returncode == 130


@pytest.mark.parametrize("encoding", ["ascii", "cp850"])
def test_narrow_encodings_get_what_they_can_show(encoding):
    process("yahtzee --turns 1 --player Zoë --player 李🎲", b"skip\nskip\n", PYTHONIOENCODING=encoding)
    assert [seat.name for seat in saved().setup.seats] == ["Zoë", "李🎲"]
    for args in ("history", "stats", "replay", "review", "simulate war --games 9"):
        done = process(args, PYTHONIOENCODING=encoding)
        assert (done.returncode, done.stderr) == (0, b"")
    assert ("█" if encoding == "cp850" else "#") in done.stdout.decode(encoding)


def test_a_name_survives_an_ascii_locale():
    assert cold_process("yahtzee --player Zoë", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0").returncode == 0
    assert saved().setup.name(1) == "Zoë"


def test_version_and_help():
    assert cold_process("--version").stdout.decode() == f"cardcli {version('cardcli')}\n"
    in_order(run("").stdout, "Play:", "acey", "Study:", "simulate", "Saved games:", "resume", "Set-up:", "completion")


@pytest.mark.parametrize("name", cli.commands)
def test_the_list_of_commands_says_what_each_says_of_itself(name):
    assert f"  {name:10}  {cli.commands[name].get_short_help_str(70)}\n" in run("--help").stdout


def test_a_drawn_seed_is_short_and_shown():
    shown = run("war").stdout
    assert saved().setup.seed < 10**6
    assert f"Seed: {saved().setup.seed}." in shown
