"""This module declares the options that several commands share."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import click

from cardcli.cli.commands import tab_completion
from cardcli.cli.screens import display_settings
from cardcli.drawing.words import quoted, read_whole_number
from cardcli.limits import MAX_DELAY, MAX_SEED

if TYPE_CHECKING:
    from click.types import OptionHelpExtra

    Command = TypeVar("Command", bound=Callable[..., object])

    class Decorator(Protocol):
        """A Decorator adds options to a command or to its callback, as the result of `click.option` does."""

        def __call__(self, command: Command, /) -> Command: ...


_LONGEST_QUOTE = 40  # An error repeats at most this many characters of a bad value.
_DAYS_AGO = {"today": 0, "yesterday": 1}


def examples(*commands: str) -> str:
    """Return the end of a command's help, which lists examples of its use."""
    lines = [f"  {command}" for command in commands]
    # The \b tells click not to wrap the paragraph.
    return "\b\nExamples:\n" + "\n".join(lines)


class _WholeNumber(click.IntRange):
    """This type reads a whole number in a range. The number may be written as `1,000` or `$25`."""

    name = "whole number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        if not isinstance(value, str):
            return super().convert(value, param, ctx)
        parsed = _read_signed_number(value)
        if parsed is None:
            self.fail(f"{value[:_LONGEST_QUOTE]!r} is not a whole number from {self.min} to {self.max}.", param, ctx)
        return super().convert(parsed, param, ctx)


def _read_signed_number(text: str) -> int | None:
    """Return the number in text such as `7`, `+1,000` or `-$25`, or None if it holds no number."""
    text = text.lstrip()
    is_negative = text.startswith("-")
    if text.startswith(("-", "+")):
        text = text[1:]
    magnitude = read_whole_number(text.removeprefix("$"))
    if magnitude is not None and is_negative:
        return -magnitude
    return magnitude


class _OptionWithHiddenRange(click.Option):
    """This option leaves its range out of the help, where a 19-digit limit is only noise."""

    def get_help_extra(self, ctx: click.Context) -> OptionHelpExtra:
        extra = super().get_help_extra(ctx)
        extra.pop("range", None)
        return extra


def number(flag: str, help: str, *, least: int = 1, most: int, **settings: Any) -> Decorator:
    """Return an option that takes a whole number. Any other settings are those of `click.option`."""
    return click.option(
        flag, cls=_OptionWithHiddenRange, type=_WholeNumber(least, most), metavar="N", help=help, **settings
    )


def seed(help: str) -> Decorator:
    """Return the `--seed` option."""
    return number("--seed", help, least=0, most=MAX_SEED)


def rules(
    game: str | None, help: str = "The rule set: a preset or a TOML file.", metavar: str = "NAME|FILE", **settings: Any
) -> Decorator:
    """Return the `--rules` option. With no game, Tab offers the presets of the game that the arguments name."""
    return click.option("--rules", metavar=metavar, shell_complete=tab_completion.presets(game), help=help, **settings)


def player(help: str) -> Decorator:
    """Return the `--player` option of a command that takes just one name."""
    return click.option("--player", metavar="NAME", shell_complete=tab_completion.player_names(game=None), help=help)


def day(*names: str, help: str) -> Decorator:
    """Return an option that takes a date, or `today` or `yesterday`. `names` are as for `click.option`."""
    return click.option(*names, type=_read_date, metavar="DATE", shell_complete=_complete_date, help=help)


def _read_date(text: str) -> date:
    word = text.strip().lower()
    if word in _DAYS_AGO:
        return date.today() - timedelta(days=_DAYS_AGO[word])
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise click.BadParameter(f"{quoted(text)} is no date such as 2026-12-25, today or yesterday.") from None


def _complete_date(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    return [word for word in _DAYS_AGO if word.startswith(start)]


def as_json(help: str = "Print JSON.") -> Decorator:
    """Return the `--json` flag."""
    return click.option("--json", "as_json", is_flag=True, help=help)


def exports(rows: str) -> Decorator:
    """Return the options `--xlsx` and `--csv`. `rows` is the help for the first, and says what the rows are."""
    xlsx = click.option("--xlsx", "xlsx_path", type=click.Path(dir_okay=False), help=rows)
    csv = click.option(
        "--csv",
        "csv_path",
        type=click.Path(dir_okay=False, allow_dash=True),
        help="Write those rows for a program. - is standard output.",
    )
    return lambda command: xlsx(csv(command))


def _read_seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        seconds = float(text)
        if 0 <= seconds <= MAX_DELAY:
            return seconds
    raise click.BadParameter(f"{text[:_LONGEST_QUOTE]!r} is not a number of seconds from 0 to {MAX_DELAY}.")


delay: Decorator = click.option(
    "--delay", type=_read_seconds, metavar="SECONDS", help="The pause after a move; 0 for none."
)


def display_options(command: Command) -> Command:
    """Add `--plain` and `--ascii`. They go straight to the display settings, so no callback is passed them."""
    ascii_flag = _display_flag("--ascii", "No box drawing or suit glyphs.")
    plain_flag = _display_flag("--plain", "Whole lines and no charts, as for a screen reader.")
    return plain_flag(ascii_flag(command))


def _display_flag(flag: str, help: str) -> Decorator:
    return click.option(flag, is_flag=True, expose_value=False, callback=_record_display_flag, help=help)


def _record_display_flag(ctx: click.Context, param: click.Parameter, is_given: bool) -> None:
    if is_given:
        display_settings.flags_given.add(str(param.name))
