"""Help, suggestions and the commands themselves all follow from the one table of prompt commands."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardcli.cli import prompt_commands
from cardcli.cli.playing.command_action import CommandAction
from cardcli.core.prompt_commands import PROMPT_COMMANDS, Place, PromptCommand
from tests.support import run, saved


def test_the_table_and_the_folder_have_the_same_commands():
    files = {path.stem for path in Path(prompt_commands.__file__).parent.glob("[a-z]*.py")}
    assert files == {command.word for command in PROMPT_COMMANDS}


def test_no_word_calls_two_commands():
    words = [word for command in PROMPT_COMMANDS for word in (command.word, *command.aliases)]
    assert len(words) == len(set(words))


def test_help_lists_each_command_of_a_game_at_home_once():
    shown = run("yahtzee --seed 1", "help\n").stdout
    for command in PROMPT_COMMANDS:
        is_listed = Place.HOME in command.places and command.word != "help"
        assert shown.count(f"\n{command.word}: ") == is_listed, command.word


@pytest.mark.parametrize("word", ["who", "computer", "sort"])
def test_a_command_that_does_not_apply_is_neither_run_nor_suggested(word):
    shown = run("acey --seed 1", f"n\n{word}\n{word[:-1]}\n").stdout
    assert shown.count("YOU DID NOT ENTER AN INTEGER.") == 2
    assert "Did you mean" not in shown


def test_a_new_command_takes_one_row_and_one_file(monkeypatch):
    class Action(CommandAction):
        def run(self, arguments):
            self.context.screen.say([f"Cheers to {' and '.join(arguments)}!"])

    table = (*PROMPT_COMMANDS, PromptCommand("cheer", "cheer somebody on", aliases=("yay",), takes_arguments=True))
    for module in ("questions", "prompt_context"):
        monkeypatch.setattr(f"cardcli.cli.playing.{module}.PROMPT_COMMANDS", table)
    monkeypatch.setitem(sys.modules, "cardcli.cli.prompt_commands.cheer", SimpleNamespace(Action=Action))

    shown = run("war --seed 1", "help\nchee\nyay ann bo\n\n").stdout
    assert "cheer:      cheer somebody on" in shown
    assert 'Did you mean "cheer"?' in shown
    assert "Cheers to ann and bo!" in shown
    assert list(saved().moves) == ["flip"]
