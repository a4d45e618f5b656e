"""The manual is true: its examples run, and it covers the whole command line."""

import doctest
import os
import re
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import click
import pytest

import cardcli
from cardcli import games
from cardcli.cli import cli
from cardcli.match.new import load_rules
from tests import manpage, screenshot
from tests.support import COMMAND, PRESETS, ROOT, run, within_last_digit

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)
ASKS_THE_SOLVER = re.compile("cardcli (solve|review|advise yahtzee)|perfect|hint")


def commands(group=cli, path=()):
    for name, command in group.commands.items():
        yield " ".join((*path, name)), command
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))


def run_line(command):
    """Run one example's command. This imitates the pipes and redirections that they use, so it needs no shell."""
    source, _, command = command.rpartition(" | ")
    program, *words = shlex.split(source or "printf ''")
    typed = words[0].replace("\\n", "\n") + "\n" * (program == "echo")
    program, *words = shlex.split(re.sub(" [<>] /dev/null", "", command))
    start = {"cardcli": COMMAND, "python": [sys.executable]}[program]
    done = subprocess.run([*start, *words], input=typed, capture_output=True, encoding="utf-8")
    done.stdout *= "> /dev/null" not in command
    return done


def check_console_block(text):
    for example in text.split("$ ", 1)[1].split("\n$ "):
        command, *wanted = example.rstrip("\n").split("\n")
        done = run_line(command)
        pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in wanted)
        assert done.returncode == 0, done.stderr
        shown = within_last_digit(done.stdout, example) if ASKS_THE_SOLVER.search(command) else done.stdout
        assert re.fullmatch(pattern, shown), f"{command} printed:\n{done.stdout}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_the_examples_run(page, monkeypatch, shared_tables):
    monkeypatch.setenv("PATH", f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.setenv("MPLCONFIGDIR", str(Path("matplotlib").absolute()))
    monkeypatch.setenv("MPLBACKEND", "agg")
    for file, kind, text in BLOCK.findall(page.read_text("utf-8")):
        if file:
            Path(file).write_text(text, "utf-8")
        elif kind == "console":
            check_console_block(text)
        elif kind == "pycon":
            example = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
            assert doctest.DocTestRunner().run(example).failed == 0
        else:
            assert kind in ("sh", "text", "bat", "powershell"), "a block that nothing runs"
    for picture in re.findall(r'savefig\("(.*)"\)', page.read_text("utf-8")):
        assert Path(picture).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("name", "command"), list(commands()), ids=lambda value: value if isinstance(value, str) else ""
)
def test_every_command_and_option_is_documented(name, command):
    assert f"cardcli {name}" in MANUAL
    options = [option for param in command.params for option in (*param.opts, *param.secondary_opts)]
    assert [option for option in options if option.startswith("--") and not re.search(f"{option}\\b", MANUAL)] == []
    examples = run(f"{name} --help").stdout.partition("Examples:\n")[2].splitlines()
    assert examples
    assert all(line.strip().startswith(f"cardcli {name}") for line in examples)


def test_the_whole_api_is_documented():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in cardcli.__all__ if f"| `{name}" not in page] == []


def documented_preset(game, name):
    """Return what rules.md says of a preset. It has a column of its own, or else a row that changes another preset."""
    page = (ROOT / "docs" / "rules.md").read_text("utf-8").partition(f"## {games.declaration_of(game).title}\n")[2]
    table = re.search(r"^\| Key \|.*?\n\n", page, re.DOTALL | re.MULTILINE)[0]
    heading, _, *rows = ([cell.strip(" `") for cell in line.split("|")] for line in table.strip().splitlines())
    if name in heading:
        return {row[1]: row[heading.index(name)] for row in rows}
    base, changes = re.search(rf"^\| `{name}` \| `(.*?)` \| (.*)", page, re.MULTILINE).groups()
    values = documented_preset(game, base) | dict(re.findall(r'`(\w+) = "?(\w+)"?`', changes))
    if "labels" in changes:
        values["labels"] = "its own"
    return values


@pytest.mark.parametrize(("game", "name"), PRESETS)
def test_the_preset_tables_match_the_presets(game, name):
    values = {key: str(value).lower() for key, value in load_rules(game, name).values().items()}
    if "labels" in values:
        values["labels"] = "its own"
    assert documented_preset(game, name) == values


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve_and_every_page_is_listed(page):
    for file, anchor in re.findall(r"\]\(([\w/]+\.md)#?([\w-]*)\)", page.read_text("utf-8")):
        headings = re.findall(r"^#+ (.*)", (page.parent / file).read_text("utf-8"), re.MULTILINE)
        assert anchor in ["", *(re.sub("[`']", "", heading.lower().replace(" ", "-")) for heading in headings)]
    assert page.name == "README.md" or f"(docs/{page.name})" in MANUAL


def test_the_man_page_is_current_and_has_every_command():
    page = manpage.PATH.read_text("utf-8")
    assert page == manpage.write(), "run scripts/generate"
    assert [name for name, _ in commands() if f".SS cardcli {name}\n" not in page] == []


def test_the_readme_screenshot_is_current(home, shared_tables):
    shown = screenshot.PATH.read_text("utf-8")
    assert shown == within_last_digit(screenshot.take(home), shown), "run scripts/generate"


@pytest.mark.parametrize("script", ["scripts/play", "scripts/test"])
def test_the_readme_begins_with_the_play_and_test_commands(script):
    above_the_screen = (ROOT / "README.md").read_text("utf-8").partition("(docs/screen.svg)")[0]
    assert any(line.startswith(script) for line in above_the_screen.splitlines()[:20])
    assert os.access(ROOT / script, os.X_OK)
