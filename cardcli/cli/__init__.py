"""The `cardcli` command: a group that loads a family of commands only when one of them is wanted."""

import errno
import importlib
import os
import sys
from collections.abc import Iterator, Mapping

import click

from cardcli.cli.commands.options import examples
from cardcli.cli.deferring import deferred
from cardcli.errors import BadInput, IllegalMove, StrategyError
from cardcli.games import GAMES

with deferred():
    from cardcli.cli.commands import play
    from cardcli.cli.screens import output
    from cardcli.cli.sitting import menu

# By section of the help, each command and its file in commands/. The games come before them.
_SECTIONS = {
    "Study": {"rules": "rules", "score": "coach", "advise": "coach", "solve": "coach", "simulate": "simulate"},
    "Saved games": {
        "resume": "saved",
        "replay": "saved",
        "review": "saved",
        "history": "listings",
        "stats": "listings",
    },
    "Set-up": {"completion": "completion"},
}
_FILES = {name: file for section in _SECTIONS.values() for name, file in section.items()}


class _Commands(Mapping[str, click.Command]):
    def __getitem__(self, name: str) -> click.Command:
        if name in GAMES:
            return play.command_for(name)
        command: click.Command = getattr(importlib.import_module(f"cardcli.cli.commands.{_FILES[name]}"), name)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter([*GAMES, *_FILES])

    def __len__(self) -> int:
        return len(GAMES) + len(_FILES)


class _Group(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in {"Play": GAMES, **_SECTIONS}.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:10}", self.commands[name].get_short_help_str(70)) for name in names])

    def invoke(self, ctx: click.Context) -> object:
        """Turn every way of stopping into an exit status."""
        output.prepare()
        try:
            return super().invoke(ctx)
        except (BadInput, IllegalMove, StrategyError) as error:
            output.note(*f"Error: {error}".split("\n"))
            ctx.exit(2)
        except KeyboardInterrupt:
            ctx.exit(130)
        except EOFError:
            ctx.exit(0)
        except OSError as error:
            output.abandon()
            if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is how Windows reports a closed pipe
                ctx.exit(0)
            output.note(f"Error: {error}")
            ctx.exit(1)


@click.group(
    cls=_Group,
    commands=_Commands(),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples("cardcli", "cardcli acey --seed 42", "cardcli war --auto", "cardcli yahtzee --vs perfect"),
)
@click.version_option(package_name="cardcli", message="cardcli %(version)s")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Acey Ducey, War and Yahtzee. With no command, a menu."""
    if ctx.invoked_subcommand is not None:
        return
    if not output.is_terminal():
        output.say(*ctx.get_help().split("\n"), wrap=False)
    elif name := menu.main_menu():
        command = cli.commands[name]
        with command.make_context(name, [], ctx) as inner:
            command.invoke(inner)


def main() -> None:
    # The solver's matrix products are too small to gain from threads, and large jobs are shared among processes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        cli(prog_name="cardcli")
    except KeyboardInterrupt:
        sys.exit(130)
