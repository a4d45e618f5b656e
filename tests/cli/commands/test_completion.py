import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, latest, run
from tests.terminal import Terminal

SCRIPTS = {"bash": "cardcli.bash", "zsh": "_cardcli", "fish": "cardcli.fish", "powershell": "cardcli.ps1"}
CASES = {
    "cardcli yah": "yahtzee",
    "cardcli war --dea": "--deal",
    "cardcli war --rules bat": "bataille",
    "cardcli war --rules min": "mine.toml",
    "cardcli yahtzee --vs per": "perfect",
    "cardcli simulate acey --strategy ke": "kelly",
    "cardcli rules yahtzee off": "official",
}


@pytest.fixture
def cases(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", os.getcwd())
    Path("mine.toml").touch()
    run("war")
    return {**CASES, f"cardcli resume {latest().stem[:3]}": latest().stem}


def script(shell):
    return ROOT / "completions" / SCRIPTS[shell]


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.mark.parametrize("shell", SCRIPTS)
def test_the_scripts_are_current(shell):
    assert script(shell).read_text() == run(f"completion {shell}").stdout, "run scripts/generate"


@pytest.mark.parametrize(
    ("shell", "program", "setup"),
    [
        pytest.param("bash", ["bash", "--norc"], "", marks=needs("bash")),
        pytest.param("zsh", ["zsh", "-f"], "autoload -U compinit; compinit -u -D;", marks=needs("zsh")),
    ],
)
def test_tab_in_a_real_shell(cases, shell, program, setup):
    with Terminal("", (200, 24), program) as terminal:
        terminal.answer(f"{setup} source '{script(shell)}'; PS1='% '; echo $((6 * 7))ready", "42ready")
        for typed, word in cases.items():
            terminal.type("\x15", typed, "\t").shows(f"{typed.rpartition(' ')[0]} {word}")


@needs("fish")
def test_tab_in_fish(cases):
    for typed, word in cases.items():
        code = f"source '{script('fish')}'; complete --do-complete '{typed}'"
        assert word in subprocess.check_output(["fish", "--no-config", "-c", code], text=True)


@needs("pwsh")
def test_tab_in_powershell(cases):
    for typed, word in cases.items():
        code = f". '{script('powershell')}'; (TabExpansion2 '{typed}' {len(typed)}).CompletionMatches.CompletionText"
        assert word in subprocess.check_output(["pwsh", "-NoProfile", "-Command", code], text=True)
