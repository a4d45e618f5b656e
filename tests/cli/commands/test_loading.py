"""These tests check that a command loads only what it needs."""

import subprocess
import sys

import pytest


def run_in_new_interpreter(args, setup=""):
    """Run a command, and print the names of the loaded modules as the last line of its output."""
    code = f"""
import atexit, sys
atexit.register(lambda: print(*sys.modules))
{setup}
from cardcli.cli import main
main()
"""
    return subprocess.run([sys.executable, "-c", code, *args.split()], input="", capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("args", "unwanted"),
    [
        ("simulate --help", "cardcli.cli.actions cardcli.config"),
        ("advise yahtzee --help", "cardcli.cli.actions cardcli.config"),
        ("score 33345 --json", "numpy rich sqlite3"),
        ("history --json", "numpy rich"),
        ("war --no-save", "cardcli.cli.menu cardcli.saves.store rich"),
    ],
)
def test_a_command_does_not_load_what_only_others_need(args, unwanted):
    done = run_in_new_interpreter(args)
    loaded = set(done.stdout.splitlines()[-1].split())
    assert (done.returncode, "cardcli.cli" in loaded, loaded & set(unwanted.split())) == (0, True, set())


@pytest.mark.parametrize("args", ["host war --guests 1 --listen 127.0.0.1:2222", "host --resume"])
def test_host_names_its_missing_libraries_before_it_imports_them(args):
    done = run_in_new_interpreter(args, setup="sys.modules.update(asyncssh=None, ifaddr=None)")
    assert (done.returncode, "cardcli[host]" in done.stderr) == (2, True)
