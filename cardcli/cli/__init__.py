"""This package is the command line. This module defines `cardcli` itself, the group that holds every command.

`--help` and Tab have to be quick, so a command is loaded only when it is wanted. For the same reason, the `output`
module, which loads json and shutil, is imported only by the functions that print.
"""

from __future__ import annotations

import gc
import importlib
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

import click

from cardcli import games
from cardcli.cli.commands.options import display_options, examples
from cardcli.cli.screens import display_settings
from cardcli.cli.stopping import exit_cleanly
from cardcli.drawing.words import join_list
from cardcli.system import signals

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_SUMMARY_WIDTH_IN_HELP = 70
_SUMMARY_WIDTH_FOR_TAB = 45

# Starting up makes some 60,000 objects and none of them is garbage, so the collector waits for more than that.
_OBJECTS_BEFORE_COLLECTING = 100_000


class _Entry(NamedTuple):
    """An entry holds what the list of commands knows about one of them without loading it."""

    module: str  # This module of `cardcli.cli.commands` defines the command, under the command's own name.
    summary: str  # This repeats the first line of the command's own help.


# These are the sections of the help. The games come before them, in a section of their own.
_SECTIONS = {
    "With friends": {
        "host": _Entry("host", "Open a table that friends join on their phones, or with ssh."),
        "daily": _Entry("together", "Play the day's game: everybody gets the same dice."),
        "share": _Entry("together", "Print a challenge to paste into a chat."),
        "duel": _Entry("together", "Play the same dice or cards as a friend did."),
        "league": _Entry("together", "Rank the players whose challenges are in a group chat."),
    },
    "Study": {
        "rules": _Entry("rules", "List the rule sets, or explain one."),
        "score": _Entry("coach", "Show what the dice pay in each box."),
        "odds": _Entry("odds", "Show the chance of each box, or of each bet."),
        "advise": _Entry("coach", "Find the best move at a real table."),
        "solve": _Entry("coach", "Build a Yahtzee table now, and print perfect play's score."),
        "simulate": _Entry("simulate", f"Play many games of {join_list(games.GAMES, 'or')}, and report."),
    },
    "Saved games": {
        "resume": _Entry("saved", "Go on with an unfinished game."),
        "replay": _Entry("saved", "Check a game's record, and show the game again."),
        "review": _Entry("saved", "Find a finished game's costliest moves, and its luck."),
        "drill": _Entry("saved", "Play your costliest positions again."),
        "history": _Entry("listings", "List past games, latest first."),
        "stats": _Entry("listings", "Show totals and high scores."),
    },
    "Set-up": {
        "completion": _Entry("completion", "Print the Tab completion script for a shell."),
        "help": _Entry("help", "Show the help for a command, or list them all."),
    },
}
_ENTRIES = {name: entry for section in _SECTIONS.values() for name, entry in section.items()}


def _summary(name: str, width: int) -> str:
    """Return the line that describes a command, cut to the width as click would cut it."""
    if name in games.GAMES:
        text = games.declaration_of(name).summary
    else:
        text = _ENTRIES[name].summary
    return click.Command(name, help=text).get_short_help_str(width)


class _LazyCommands(Mapping[str, click.Command]):
    """This mapping lists every command by name, and imports a command's module when the command is looked up."""

    def __getitem__(self, name: str) -> click.Command:
        if name in games.GAMES:
            from cardcli.cli.commands import play

            return play.command_for(games.declaration_of(name))
        module = importlib.import_module(f"cardcli.cli.commands.{_ENTRIES[name].module}")
        command: click.Command = getattr(module, name)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter([*games.GAMES, *_ENTRIES])

    def __len__(self) -> int:
        return len(games.GAMES) + len(_ENTRIES)


def _repeated_flags(parent: click.Context, command: click.Command, args: list[str]) -> list[str]:
    """Return the flags of the options that take one value, but that the arguments give several times."""
    ctx = click.Context(command, parent, resilient_parsing=True)
    _, other_args, params_given = command.make_parser(ctx).parse_args(list(args))
    if isinstance(command, click.Group) and other_args and other_args[0] in command.commands:
        subcommand = command.commands[other_args[0]]
        return _repeated_flags(ctx, subcommand, other_args[1:])

    flags = []
    for param in command.params:
        takes_one_value = isinstance(param, click.Option) and not param.multiple and not param.is_flag
        if takes_one_value and params_given.count(param) > 1:
            flags.append(param.opts[0])
    return flags


class _RootGroup(click.Group):
    """This group lists its commands without loading them, and gives every way of stopping its exit status."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Write the list of commands for the help, in sections."""
        sections: dict[str, Iterable[str]] = {"Play": games.GAMES, **_SECTIONS}
        for title, names in sections.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:10}", _summary(name, _SUMMARY_WIDTH_IN_HELP)) for name in names])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """Return the commands and options that Tab offers."""
        from click.shell_completion import CompletionItem  # Only Tab needs this part of click.

        names = [name for name in self.list_commands(ctx) if name.startswith(incomplete)]
        commands = [CompletionItem(name, help=_summary(name, _SUMMARY_WIDTH_FOR_TAB)) for name in names]
        # click.Group's own method is skipped, because it would load every command that it offers.
        options = click.Command.shell_complete(self, ctx, incomplete)
        return commands + options

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Find the command that the arguments name, and warn of any option that they give twice."""
        name, command, command_args = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            from cardcli.cli.screens import output

            for flag in _repeated_flags(ctx, command, command_args):
                output.note(f"Warning: {flag} is given more than once, and only the last counts.")
        return name, command, command_args

    # The next two methods catch errors before click can, because click answers Ctrl-C and a closed pipe with status 1.

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Forget the display settings of any earlier run in this process, and parse the arguments."""
        with exit_cleanly():
            display_settings.flags_given.clear()
            display_settings.use_defaults(None)
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        """Prepare the standard streams, and run the command."""
        with exit_cleanly():
            from cardcli.cli.screens import output

            output.configure_streams()
            return super().invoke(ctx)


@click.group(
    cls=_RootGroup,
    commands=_LazyCommands(),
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

    from cardcli.cli.screens import output

    if output.is_person_at_keyboard() or "plain" in display_settings.flags_given:
        _open_menu(ctx)
    else:
        output.say(*ctx.get_help().split("\n"), wrap=False)


def _open_menu(ctx: click.Context) -> None:
    # The menu loads the saved games and the screens, which most commands do without.
    from cardcli.cli.menu.main_menu import MainMenu

    def run_command(name: str, /, **options: object) -> None:
        ctx.invoke(_find_command(name), **options)

    MainMenu(run_command).run()


def _find_command(name: str) -> click.Command:
    """Return the command with a name such as "history" or "host war"."""
    command: click.Command = cli
    for word in name.split():
        assert isinstance(command, click.Group)
        command = command.commands[word]
    return command


def main() -> None:
    """Run cardcli with the arguments of this process."""
    # The solver's matrix products are too small to gain from threads, and large jobs are shared among processes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)

    if "_CARDCLI_COMPLETE" in os.environ:
        from cardcli.cli import shells  # Only Tab needs these.

        shells.register()

    with exit_cleanly():
        signals.install_handlers()
        # On Windows, click would otherwise expand a player called ~Ann into a folder.
        cli(prog_name="cardcli", windows_expand_args=False)
