"""This module makes the man page from the commands' own help. `scripts/generate` runs it to renew the page."""

import re
from importlib.metadata import version

import click
from click_man.core import generate_man_page

from cardcli.cli import cli
from tests.support import ROOT

PATH = ROOT / "docs" / "cardcli.1"

_ENVIRONMENT_SECTION = r""".SH ENVIRONMENT
.TP
.B CARDCLI_HOME
One folder for saved games, tables and config.toml, in place of the system's own.
.TP
.B NO_COLOR
Turns colour off.
"""


def _command_page(ctx):
    """Return one command's page, with the examples that click-man leaves out."""
    # The date is blank, because click-man would otherwise put today's.
    page = generate_man_page(ctx, version("cardcli"), date=" ").partition(".SH COMMANDS")[0].rstrip("\n")
    examples = [line.strip().replace("-", r"\-") for line in ctx.command.epilog.splitlines()[2:]]
    return "\n".join([page, ".SH EXAMPLES", ".nf", *examples, ".fi", ""])


def _subcommand_sections(parent):
    """Yield the page of each command under this one, reworked as a subsection of the whole page."""
    for name, command in getattr(parent.command, "commands", {}).items():
        ctx = click.Context(command, parent, name)
        body = _command_page(ctx).partition(".SH SYNOPSIS\n")[2].replace(".SH EXAMPLES", ".PP\nExamples:")
        yield f".SS {ctx.command_path}\n" + re.sub(r"(?m)^\.SH .*", ".PP", body)
        yield from _subcommand_sections(ctx)


def write():
    """Return the text of the whole man page."""
    root = click.Context(cli, info_name="cardcli")
    return "".join([_command_page(root), ".SH COMMANDS\n", *_subcommand_sections(root), _ENVIRONMENT_SECTION])


if __name__ == "__main__":
    PATH.write_text(write(), "utf-8", newline="\n")
