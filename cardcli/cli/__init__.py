"""The `cardcli` command. Modules that define commands import the rest only when a command runs."""

import errno
import os
import sys
from typing import Any

import click

from cardcli.cli.commands import coach as study
from cardcli.cli.commands import completion, play, saved, simulate
from cardcli.cli.commands.options import examples
from cardcli.errors import BadInput, IllegalMove, StrategyError

_SECTIONS = {
    "Play": play.COMMANDS,
    "Study": (*study.COMMANDS, simulate.simulate),
    "Saved games": saved.COMMANDS,
    "Set-up": (completion.completion,),
}


class _Group(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{each.name:10}", each.get_short_help_str(70)) for each in commands])

    def invoke(self, ctx: click.Context) -> Any:
        """Turn every way of stopping into an exit status."""
        from cardcli.cli.screens import output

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
    commands=[command for commands in _SECTIONS.values() for command in commands],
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
    from cardcli.cli.screens import output

    if not output.is_terminal():
        output.say(*ctx.get_help().split("\n"), wrap=False)
        return
    from cardcli.cli.sitting.menu import main_menu

    name = main_menu()
    if command := name and cli.get_command(ctx, name):
        with command.make_context(name, [], ctx) as inner:
            command.invoke(inner)


def main() -> None:
    # The solver's matrix products are tiny, and it runs threads of its own.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        cli(prog_name="cardcli")
    except KeyboardInterrupt:
        sys.exit(130)
