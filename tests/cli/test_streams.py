"""These tests cover the command line as a whole: pipes, signals, encodings, exit statuses and help."""

import os
from importlib.metadata import version
from pathlib import Path

import pytest

from cardcli.cli import cli
from cardcli.cli.screens import output
from tests.running import Running
from tests.support import ROOT, cold_process, in_order, process, run, saved


@pytest.mark.parametrize("args", ["war --auto --seed 9053", "war --auto --json --seed 9053", "simulate war --csv -"])
def test_a_closed_pipe_exits_with_0_and_no_message(args):
    with Running(args) as game:
        game.stdout.readline()
        game.stdout.close()
        assert (game.stderr.read(), game.wait()) == (b"", 0)


@pytest.mark.parametrize("args", ["acey", "yahtzee --json", "war --auto --delay 2"])
def test_ctrl_c_exits_with_130(args):
    with Running(args) as game:
        game.stdout.readline()
        game.tell()
        status, _, noted = game.ending()
    assert (status, "Traceback" in noted) == (130, False)


def test_ctrl_c_ends_a_very_long_game():
    deal = " / ".join([" ".join(str(2 + (card * step) % 13) for card in range(500)) for step in (3, 5)])
    with Running(["war", "--auto", "--deal", deal, "--seed", "1"]) as game:
        assert all(game.stdout.readline() for _ in range(2000))
        game.tell()
        assert game.ending()[0] == 130


@pytest.mark.parametrize("args", ["--help", "--version", "war --help", "completion fish", "war --auto"])
def test_output_that_cannot_be_written_gets_a_line_and_status_1(args):
    Path("read-only").touch()
    with open("read-only", "rb") as refusing, Running(args, stdout=refusing) as command:
        (line,) = command.stderr.read().splitlines()
    assert (command.returncode, line[:7]) == (1, b"Error: ")


def _kill_worker(*args):
    os._exit(1)


def test_a_worker_that_dies_in_a_solve_gets_a_line_and_status_1(monkeypatch):
    for name, value in {
        "exact.solve_states": _kill_worker,
        "exact._FEWEST_STATES_FOR_PROCESSES": 0,
        "table.cores": lambda: 2,
    }.items():
        monkeypatch.setattr(f"cardcli.games.yahtzee.solver.{name}", value)
    monkeypatch.syspath_prepend(ROOT)
    assert run("solve --turns 1", status=1).stderr == "Error: A worker process died, perhaps for want of memory.\n"


@pytest.mark.parametrize(
    ("args", "warned"),
    [
        ("war --json --rules classic --rules=house", ["--rules"]),
        ("acey --json --auto --strategy flat --seed 1 --strategy kelly --seed 2", ["--seed", "--strategy"]),
        ("advise acey 4 K --rules ahl --rules house", ["--rules"]),
        ("yahtzee --json --json --player --rules --player --seed --seed 1", []),
    ],
)
def test_an_option_given_twice_is_warned_of(args, warned):
    assert run(args).stderr == "".join(
        f"Warning: {flag} is given more than once, and only the last counts.\n" for flag in warned
    )


@pytest.mark.parametrize("encoding", ["ascii", "cp850"])
def test_reports_use_only_the_characters_that_the_encoding_has(encoding):
    process("yahtzee --turns 1 --player Zoë --player 李🎲", b"skip\nskip\n", PYTHONIOENCODING=encoding)
    assert [seat.name for seat in saved().setup.seats] == ["Zoë", "李🎲"]
    for args in ("history", "stats", "replay", "review", "simulate war --games 9"):
        done = process(args, PYTHONIOENCODING=encoding)
        assert (done.returncode, done.stderr) == (0, b"")
    assert ("█" if encoding == "cp850" else "#") in done.stdout.decode(encoding)


def test_a_name_survives_an_ascii_locale():
    assert (
        cold_process("yahtzee --player Zoë", b"1\n", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0").returncode
        == 0
    )
    assert saved().setup.name(1) == "Zoë"


def test_the_version_is_printed_and_the_help_lists_commands_in_sections():
    assert cold_process("--version").stdout.decode().splitlines() == [f"cardcli {version('cardcli')}"]
    in_order(run("").stdout, "Play:", "acey", "Study:", "simulate", "Saved games:", "resume", "Set-up:", "completion")


@pytest.mark.parametrize("name", cli.commands)
def test_the_list_of_commands_repeats_the_first_line_of_each_help(name):
    assert f"  {name:10}  {cli.commands[name].get_short_help_str(70)}\n" in run("--help").stdout


def test_a_random_seed_is_short_and_is_shown():
    shown = run("war", "\n").stdout
    assert saved().setup.seed < 10**6
    assert f"Seed: {saved().setup.seed}." in shown


@pytest.mark.parametrize("command", ["", "yahtzee", "advise acey"])
def test_the_help_command_prints_the_same_as_the_help_option(command):
    assert run(f"help {command}").stdout == run(f"{command} --help").stdout == run(f"{command} -h").stdout
    assert 'Did you mean "yahtzee"' in run("help yatzee", status=2).stderr


@pytest.mark.parametrize("first", ["One", "  One"])
def test_paragraphs_are_parted_by_empty_lines_unless_they_are_indented(capsys, first):
    output.say_paragraphs([first, "Two", "  Three"])
    assert capsys.readouterr().out == f"{first}\n\nTwo\n  Three\n"
