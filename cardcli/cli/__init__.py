"""The `cardcli` command: a group that loads a family of commands only when one of them is wanted."""

from __future__ import annotations

import gc
import importlib
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

import click

from cardcli import games
from cardcli.cli.commands.options import display_options, examples, repeated
from cardcli.cli.deferring import deferred
from cardcli.cli.stopping import exit_status
from cardcli.drawing.words import listing
from cardcli.system import signals

with deferred():
    from click import shell_completion

    from cardcli.cli import shells
    from cardcli.cli.commands import play
    from cardcli.cli.menu import main_menu
    from cardcli.cli.screens import display_settings as display_settings
    from cardcli.cli.screens import output

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# By section of the help: each command, its file in commands/, and the first line of its own help.
_SECTIONS = {
    "With friends": {
        "host": ("host", "Open a table that friends join with ssh."),
        "daily": ("together", "Play the day's game: everybody gets the same dice."),
        "share": ("together", "Print a challenge to paste into a chat."),
        "duel": ("together", "Play the same dice or cards as a friend did."),
    },
    "Study": {
        "rules": ("rules", "List the rule sets, or explain one."),
        "score": ("coach", "Show what the dice pay in each box."),
        "advise": ("coach", "Find the best move at a real table."),
        "solve": ("coach", "Build a Yahtzee table now, and print perfect play's score."),
        "simulate": ("simulate", f"Play many games of {listing(games.GAMES, 'or')}, and report."),
    },
    "Saved games": {
        "resume": ("saved", "Go on with an unfinished game."),
        "replay": ("saved", "Check a game's record, and show the game again."),
        "review": ("saved", "Find a finished game's costliest moves, and its luck."),
        "drill": ("saved", "Play your costliest positions again."),
        "history": ("listings", "List past games, latest first."),
        "stats": ("listings", "Show totals and high scores."),
    },
    "Set-up": {
        "completion": ("completion", "Print the Tab completion script for a shell."),
        "help": ("help", "Show the help for a command, or list them all."),
    },
}
_COMMANDS = {name: entry for section in _SECTIONS.values() for name, entry in section.items()}


def _summary(name: str, width: int) -> str:
    text = games.declared(name).summary if name in games.GAMES else _COMMANDS[name][1]
    return click.Command(name, help=text).get_short_help_str(width)


class _Commands(Mapping[str, click.Command]):
    def __getitem__(self, name: str) -> click.Command:
        if name in games.GAMES:
            return play.command_for(name)
        command: click.Command = getattr(importlib.import_module(f"cardcli.cli.commands.{_COMMANDS[name][0]}"), name)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter([*games.GAMES, *_COMMANDS])

    def __len__(self) -> int:
        return len(games.GAMES) + len(_COMMANDS)


class _Group(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, Iterable[str]] = {"Play": games.GAMES, **_SECTIONS}
        for title, names in sections.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:10}", _summary(name, 70)) for name in names])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        names = [name for name in self.list_commands(ctx) if name.startswith(incomplete)]
        offered = [shell_completion.CompletionItem(name, help=_summary(name, 45)) for name in names]
        return offered + click.Command.shell_complete(self, ctx, incomplete)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        for flag in repeated(ctx, command, rest) if command and not ctx.resilient_parsing else ():
            output.note(f"Warning: {flag} is given more than once, and only the last counts.")
        return name, command, rest

    # Left to itself, click would answer Ctrl-C and a closed pipe with 1.
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with exit_status():
            display_settings.asked.clear()
            display_settings.use_defaults(None)
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with exit_status():
            output.prepare()
            return super().invoke(ctx)


@click.group(
    cls=_Group,
    commands=_Commands(),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples("cardcli", "cardcli acey --seed 42", "cardcli war --auto", "cardcli yahtzee --vs perfect"),
)
@display_options
@click.version_option(package_name="cardcli", message="cardcli %(version)s")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Acey Ducey, War and Yahtzee. With no command, a menu."""
    if ctx.invoked_subcommand is not None:
        return
    if "plain" in display_settings.asked or (output.is_tty(sys.stdin) and output.is_tty(sys.stdout)):
        main_menu.Menu(lambda command, /, **given: ctx.invoke(_named(command), **given)).serve()
    else:
        output.say(*ctx.get_help().split("\n"), wrap=False)


def _named(words: str) -> click.Command:
    command: click.Command = cli
    for word in words.split():
        assert isinstance(command, click.Group)
        command = command.commands[word]
    return command


def main() -> None:
    # The solver's matrix products are too small to gain from threads, and large jobs are shared among processes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # starting makes some 60,000 objects, and none of them is garbage
    if "_CARDCLI_COMPLETE" in os.environ:
        shells.register()
    with exit_status():
        signals.heed()
        cli(prog_name="cardcli", windows_expand_args=False)  # or a player called ~Ann would be a folder
