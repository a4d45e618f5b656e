"""Options that several commands share, and their completion."""

import contextlib
import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from cardcli.limits import MAX_DELAY, MAX_SEED, MAX_WALLET

Command = TypeVar("Command", bound=Callable[..., Any])
Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]

# What `--rules` holds when it is given with no value. No file can have this name.
SHOW_RULES = "\0"


def examples(*commands: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  {command}" for command in commands)


def matching(words: Iterable[str], start: str, files: bool = True) -> list[CompletionItem]:
    """The words that fit, or else file names: bash can't offer both at once."""
    items = [CompletionItem(word) for word in words if word.startswith(start)]
    return items or ([CompletionItem(start, type="file")] if files else [])


def _game_of(ctx: click.Context, game: str | None) -> list[str]:
    from cardcli.games import GAMES

    named = game or ctx.params.get("game")
    return [named] if named in GAMES else list(GAMES)


def complete_games(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    from cardcli.games import GAMES

    return matching(GAMES, start, files=False)


def complete_rules(game: str | None) -> Completer:
    def complete(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
        from cardcli.core.presets import preset_names

        return matching(dict.fromkeys(name for each in _game_of(ctx, game) for name in preset_names(each)), start)

    return complete


def complete_strategies(game: str | None, files: bool = True) -> Completer:
    def complete(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
        from cardcli.games import GAMES

        return matching((name for each in _game_of(ctx, game) for name in GAMES[each].strategies), start, files)

    return complete


class Whole(click.IntRange):
    """A whole number, perhaps written as `1,000` or `$25`."""

    name = "whole number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, str):
            if not re.fullmatch(r"\s*[+-]?\$?([0-9][0-9_]{0,30}|[0-9]{1,3}(,[0-9]{3}){1,10})\s*", value):
                self.fail(f"{value[:40]!r} is not a whole number from {self.min} to {self.max}.", param, ctx)
            value = value.replace(",", "").replace("$", "")
        return super().convert(value, param, ctx)


def number(name: str, low: int, high: int, help: str, **settings: Any) -> Callable[[Command], Command]:
    return click.option(name, type=Whole(low, high), metavar="N", help=help, cls=_Terse, **settings)


class _Terse(click.Option):
    """Leaves the range out of the help, where a 19-digit limit is only noise."""

    def get_help_extra(self, ctx: click.Context) -> Any:
        extra = super().get_help_extra(ctx)
        extra.pop("range", None)
        return extra


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 <= float(text) <= MAX_DELAY:
            return float(text)
    raise click.BadParameter(f"{text[:40]!r} is not a number of seconds from 0 to {MAX_DELAY}.")


def rules(game: str | None, **settings: Any) -> Callable[[Command], Command]:
    settings = {"metavar": "NAME|FILE", "help": "The rule set: a preset or a TOML file."} | settings
    return click.option("--rules", shell_complete=complete_rules(game), **settings)


def seed(help: str) -> Callable[[Command], Command]:
    return number("--seed", 0, MAX_SEED, help)


def wallet(help: str) -> Callable[[Command], Command]:
    return number("--wallet", 1, MAX_WALLET, help)


def as_json(help: str = "Print JSON.") -> Callable[[Command], Command]:
    return click.option("--json", "as_json", is_flag=True, help=help)


def screen(command: Command) -> Command:
    plain = click.option("--plain", is_flag=True, help="Whole lines only, as for a screen reader.")
    delay = click.option(
        "--delay",
        type=_seconds,
        metavar="SECONDS",
        help="The pause after a move; 0 for none.",
    )
    return delay(plain(command))


def chosen_rules(game: str, source: str | None) -> str:
    """The `--rules` given, or else the player's default."""
    from cardcli.config import defaults_for

    return defaults_for(game).rules if source in (None, SHOW_RULES) else str(source)
