"""The man page, made from the commands' own help. `scripts/generate` runs this to renew it."""

import re
from importlib.metadata import version

import click
from click_man.core import generate_man_page

from cardcli.cli import cli
from tests.support import ROOT

PATH = ROOT / "docs" / "cardcli.1"

_FILES = r""".SH ENVIRONMENT
.TP
.B CARDCLI_HOME
One folder for saved games, tables and config.toml, in place of the system's own.
.TP
.B NO_COLOR
Turns colour off.
"""


def _page(ctx):
    """click-man leaves the examples out, and would date the page today."""
    page = generate_man_page(ctx, version("cardcli"), date=" ").partition(".SH COMMANDS")[0].rstrip("\n")
    examples = [line.strip().replace("-", r"\-") for line in ctx.command.epilog.splitlines()[2:]]
    return "\n".join([page, ".SH EXAMPLES", ".nf", *examples, ".fi", ""])


def _sections(parent):
    """Each command's page, as a part of the one."""
    for name, command in getattr(parent.command, "commands", {}).items():
        ctx = click.Context(command, parent, name)
        body = _page(ctx).partition(".SH SYNOPSIS\n")[2].replace(".SH EXAMPLES", ".PP\nExamples:")
        yield f".SS {ctx.command_path}\n" + re.sub(r"(?m)^\.SH .*", ".PP", body)
        yield from _sections(ctx)


def write():
    root = click.Context(cli, info_name="cardcli")
    return "".join([_page(root), ".SH COMMANDS\n", *_sections(root), _FILES])


if __name__ == "__main__":
    PATH.write_text(write(), "utf-8", newline="\n")
