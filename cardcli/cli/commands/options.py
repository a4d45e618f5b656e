"""Options that several commands share, and their completion."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import click

from cardcli import games
from cardcli.cli.deferring import deferred
from cardcli.drawing.words import whole_number
from cardcli.limits import MAX_DELAY, MAX_SEED

with deferred():
    from click import shell_completion

    from cardcli import config
    from cardcli.core import presets, rule_files
    from cardcli.saves import ids

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem
    from click.types import OptionHelpExtra

    from cardcli.core.declaration import Declaration
    from cardcli.core.rules import Rules

    Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]
    R = TypeVar("R", bound=Rules)
    Command = TypeVar("Command", bound=Callable[..., object])

    class Decorator(Protocol):
        def __call__(self, command: Command, /) -> Command: ...


_OFFERED_IDS = 20


def examples(*commands: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  {command}" for command in commands)


def matching(words: Iterable[str], start: str, files: bool = True) -> list[CompletionItem]:
    """The words that fit, or else file names: bash can't offer both at once."""
    items = [shell_completion.CompletionItem(word) for word in words if word.startswith(start)]
    return items or ([shell_completion.CompletionItem(start, type="file")] if files else [])


def _games_meant(ctx: click.Context, game: str | None) -> list[Declaration]:
    named = game or ctx.params.get("game")
    return [games.declared(named)] if named in games.GAMES else games.all_declared()


def complete_games(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    return matching(games.GAMES, start, files=False)


def complete_rules(game: str | None) -> Completer:
    def complete(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
        names = (name for each in _games_meant(ctx, game) for name in presets.preset_names(each))
        return matching(dict.fromkeys(names), start)

    return complete


def complete_strategies(game: str | None, files: bool = True) -> Completer:
    def complete(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
        return matching((name for each in _games_meant(ctx, game) for name in each.strategy_names), start, files)

    return complete


def complete_ids(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    offered = [each for each in ids.saved_ids() if each.startswith(start) and each.isalnum()][:_OFFERED_IDS]
    return matching([*(games.GAMES if param.name == "which" else ()), *offered], start, param.name == "which")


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


def number(name: str, low: int, high: int, help: str, default: int | None = None) -> Decorator:
    return click.option(name, type=Whole(low, high), metavar="N", help=help, cls=_Terse, default=default)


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
    return click.option("--rules", cls=click.Option, shell_complete=complete_rules(game), **settings)


def seed(help: str) -> Decorator:
    return number("--seed", 0, MAX_SEED, help)


def as_json(help: str = "Print JSON.") -> Decorator:
    return click.option("--json", "as_json", is_flag=True, help=help)


plain: Decorator = click.option("--plain", is_flag=True, help="Whole lines only, as for a screen reader.")
delay: Decorator = click.option("--delay", type=_seconds, metavar="SECONDS", help="The pause after a move; 0 for none.")


def chosen_rules(kind: type[R], source: str | None) -> R:
    """The `--rules` given, or else the player's default."""
    return rule_files.load(kind, config.defaults_for(kind.declared).rules if source is None else source)
