"""Options that several commands share, and their completion."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import click

from cardcli.cli.commands import tab_completion
from cardcli.cli.deferring import deferred
from cardcli.drawing.words import whole_number
from cardcli.limits import MAX_DELAY, MAX_SEED

with deferred():
    from cardcli import config
    from cardcli.cli.screens import display_settings as display_settings
    from cardcli.core import rule_files

if TYPE_CHECKING:
    from click.types import OptionHelpExtra

    from cardcli.core.rules import Rules

    R = TypeVar("R", bound=Rules)
    Command = TypeVar("Command", bound=Callable[..., object])

    class Decorator(Protocol):
        def __call__(self, command: Command, /) -> Command: ...


def examples(*commands: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  {command}" for command in commands)


def repeated(parent: click.Context, command: click.Command, args: list[str]) -> list[str]:
    """The options that take one value, and are given several."""
    ctx = click.Context(command, parent, resilient_parsing=True)
    _, rest, given = command.make_parser(ctx).parse_args(list(args))
    if isinstance(command, click.Group) and rest and rest[0] in command.commands:
        return repeated(ctx, command.commands[rest[0]], rest[1:])
    single = (each for each in command.params if isinstance(each, click.Option) and not (each.multiple or each.is_flag))
    return [option.opts[0] for option in single if given.count(option) > 1]


class Whole(click.IntRange):
    """A whole number, perhaps written as `1,000` or `$25`."""

    name = "whole number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if isinstance(value, str):
            sign = "-" if value.lstrip().startswith("-") else "+"
            if (size := whole_number(value.lstrip().removeprefix(sign).removeprefix("$"))) is None:
                self.fail(f"{value[:40]!r} is not a whole number from {self.min} to {self.max}.", param, ctx)
            value = -size if sign == "-" else size
        return super().convert(value, param, ctx)


def number(name: str, low: int, high: int, help: str, default: int | None = None, required: bool = False) -> Decorator:
    given: dict[str, Any] = {"required": True} if required else {"default": default}
    return click.option(name, type=Whole(low, high), metavar="N", help=help, cls=_Terse, **given)


class _Terse(click.Option):
    """Leaves the range out of the help, where a 19-digit limit is only noise."""

    def get_help_extra(self, ctx: click.Context) -> OptionHelpExtra:
        extra = super().get_help_extra(ctx)
        extra.pop("range", None)
        return extra


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= float(text) <= MAX_DELAY:
            return float(text)
    raise click.BadParameter(f"{text[:40]!r} is not a number of seconds from 0 to {MAX_DELAY}.")


def rules(game: str | None, **settings: str | bool) -> Decorator:
    settings = {"metavar": "NAME|FILE", "help": "The rule set: a preset or a TOML file."} | settings
    return click.option("--rules", cls=click.Option, shell_complete=tab_completion.rules(game), **settings)


def seed(help: str) -> Decorator:
    return number("--seed", 0, MAX_SEED, help)


def as_json(help: str = "Print JSON.") -> Decorator:
    return click.option("--json", "as_json", is_flag=True, help=help)


def csv(help: str) -> Decorator:
    return click.option("--csv", "target", type=click.Path(dir_okay=False, allow_dash=True), help=help)


def _heed(ctx: click.Context, param: click.Parameter, given: bool) -> None:
    if given:
        display_settings.asked.add(str(param.name))


def display_options(command: Command) -> Command:
    """`--plain` and `--ascii`, which no command's body need know of."""
    helps = {
        "--ascii": "No box drawing or suit glyphs.",
        "--plain": "Whole lines and no charts, as for a screen reader.",
    }
    for flag, help in helps.items():
        command = click.option(flag, is_flag=True, expose_value=False, callback=_heed, help=help)(command)
    return command


delay: Decorator = click.option("--delay", type=_seconds, metavar="SECONDS", help="The pause after a move; 0 for none.")


def chosen_rules(kind: type[R], source: str | None) -> R:
    """The `--rules` given, or else the player's default."""
    return rule_files.load(kind, config.defaults_for(kind.declared).rules if source is None else source)
