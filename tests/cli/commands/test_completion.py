"""These tests cover Tab completion, and the scripts that install it."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from cardcli.cli import cli, shells
from tests.running import WINDOWS
from tests.support import COMMAND, ROOT, latest, run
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
    "cardcli war --rules=cl": "--rules=classic",
    "cardcli war --seed=1 --rules=min": "--rules=mine.toml",
    "cardcli advise yahtzee 12345 --used ful": "full-house",
    "cardcli stats --player a": "Ann",
}


@pytest.fixture
def completion_cases(monkeypatch):
    monkeypatch.setenv("PATH", f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}")
    for name in ("HOME", "ZDOTDIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, os.path.join(os.getcwd(), ".config" if "XDG" in name else ""))
    Path("mine.toml").touch()
    run("yahtzee --player Ann --player 'Bo $(x)'", "1\n")
    return {**CASES, f"cardcli resume {latest().stem[:3]}": latest().stem}


def script(shell):
    return ROOT / "completions" / SCRIPTS[shell]


def needs(program):
    if WINDOWS and program != "pwsh":
        return pytest.mark.skip(reason="it needs a POSIX shell")
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.mark.parametrize("shell", SCRIPTS)
def test_the_scripts_in_the_repository_match_what_completion_prints(shell):
    assert script(shell).read_text() == run(f"completion {shell}").stdout, "run scripts/generate"


@pytest.mark.parametrize(
    ("shell", "program", "setup"),
    [
        pytest.param("bash", ["bash", "--norc"], "", marks=needs("bash")),
        pytest.param("zsh", ["zsh", "-f"], "autoload -U compinit; compinit -u -D;", marks=needs("zsh")),
    ],
)
def test_tab_completes_each_word_in_bash_and_zsh(completion_cases, shell, program, setup):
    with Terminal("", (200, 24), program) as terminal:
        terminal.answer(f"{setup} source '{script(shell)}'; PS1='% '; echo $((6 * 7))ready", "42ready")
        for typed, word in completion_cases.items():
            terminal.type("\x15", typed, "\t").shows(f"{typed.rpartition(' ')[0]} {word}")
        terminal.type("\x15", "cardcli history --json --player B\t").shows("x").answer("", '"players": ["Ann"')


@needs("fish")
def test_tab_completes_each_word_in_fish(completion_cases):
    for typed, word in completion_cases.items():
        code = f"source '{script('fish')}'; complete --do-complete '{typed}'"
        offered = subprocess.check_output(["fish", "--no-config", "-c", code], text=True)
        assert word in offered
    assert "\tYahtzee, Ann and Bo $(x), 2" in offered


@needs("pwsh")
def test_tab_completes_each_word_in_powershell(completion_cases):
    for typed, word in completion_cases.items():
        code = f". '{script('powershell')}'; (TabExpansion2 '{typed}' {len(typed)}).CompletionMatches.CompletionText"
        assert word in subprocess.check_output(["pwsh", "-NoProfile", "-Command", code], text=True)


def offered(line):
    *args, start = line.split(" ")
    items = shells.BY_NAME["zsh"](cli, {}, "cardcli", "").get_completions(args, start)
    return {item.value: item.help for item in items if item.type == "plain"}


def test_tab_offers_the_saved_games_that_fit_the_command(home):
    run("war", "\n")
    unfinished = latest().stem
    run("yahtzee --turns 1 --player Ann --vs easy", "skip\n")
    latest().write_text(latest().read_text(), "utf-16")
    finished = latest().stem
    (home / "games" / "damaged.jsonl").write_text("[")
    assert list(offered("resume ")) == ["war", unfinished]
    assert list(offered("review ")) == ["yahtzee", finished]
    assert list(offered("replay ")) == ["yahtzee", "war", finished, unfinished]
    assert list(offered("history --delete ")) == [finished, unfinished]
    assert offered("review ")[finished].startswith("Yahtzee, Ann, 2")


def test_tab_offers_boxes_and_players(home):
    used = "advise yahtzee --rules yatzy --used"
    assert list(offered(f"{used} twos,tw")) == ["twos,two-pairs"]
    assert offered(f"{used} sevens,") == {}
    run("war", "\n")
    run("yahtzee --player Ann --vs easy", "1\n")
    (home / "config.toml").write_text('names = ["Bo"]')
    assert [list(offered(f"{args} --player ")) for args in ("stats", "history war", "yahtzee")] == [
        ["Ann", "Player"],
        ["Player"],
        ["Ann", "Player", "Bo"],
    ]


def install_line(shell):
    page = (ROOT / "docs" / "completion.md").read_text("utf-8")
    return re.search(rf"```\w+\n# {shell}.*\n([^`]*)```", page, re.IGNORECASE)[1]


@pytest.mark.parametrize(
    ("shell", "profile", "check"),
    [
        pytest.param("bash", ".bashrc", "source ~/.bashrc; complete -p cardcli", marks=needs("bash")),
        pytest.param("zsh", ".zshrc", "source ~/.zshrc; echo $_comps[cardcli]", marks=needs("zsh")),
        pytest.param("fish", None, "complete -C 'cardcli yah' >/dev/null; complete cardcli", marks=needs("fish")),
    ],
)
def test_the_manuals_install_line_adds_completion_and_keeps_the_profile_working(
    completion_cases, shell, profile, check
):
    if profile:
        Path(profile).write_text("KEPT=yes")
    subprocess.run([shell, "-c", install_line(shell)], check=True)
    done = subprocess.run([shell, "-c", f"{check}; echo $KEPT"], capture_output=True, text=True)
    assert ("_cardcli_completion" in done.stdout, done.stderr) == (True, "")
    assert not profile or done.stdout.endswith("\nyes\n")


@needs("pwsh")
@pytest.mark.skipif(WINDOWS, reason="there, $PROFILE can't be moved out of the user's own folder")
@pytest.mark.parametrize("before", ["", "Set-Content -NoNewline -Encoding unicode $PROFILE '$kept = 1'"])
def test_the_manuals_install_lines_work_in_powershell(completion_cases, before):
    Path(".config/powershell").mkdir(parents=True) if before else None
    subprocess.run(["pwsh", "-NoProfile", "-Command", f"{before}\n{install_line('powershell')}"], check=True)
    code = "$kept; (TabExpansion2 'cardcli yah' 11).CompletionMatches.CompletionText"
    assert subprocess.check_output(["pwsh", "-Command", code], text=True).split() == ["1"] * bool(before) + ["yahtzee"]


def test_what_is_added_to_a_profile_begins_on_a_new_line():
    for shell in SCRIPTS:
        Path("profile").write_text("last")
        with open("profile", "a") as profile:
            subprocess.run([*COMMAND, "completion", shell], stdout=profile, stderr=subprocess.DEVNULL, check=True)
        assert Path("profile").read_text().startswith("last\n")
    assert run("completion zsh").stdout.startswith("#compdef")


def test_completion_warns_of_a_bash_that_is_too_old(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(subprocess, "run", lambda args, **_: subprocess.CompletedProcess(args, 0, b"3.2.57(1)-release"))
    assert "4.4" in run("completion bash").stderr
