"""What Tab offers. Saved games get a glance at their first and last lines, and no engine is loaded."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

import click

from cardcli import games
from cardcli.cli.deferring import deferred
from cardcli.drawing.words import listing, printable
from cardcli.errors import BadInput

with deferred():
    from click import shell_completion

    from cardcli import config
    from cardcli.core import presets
    from cardcli.saves import ids, lines

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from cardcli.core.declaration import Declaration

    Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]

_OFFERED_IDS = 20
_SEARCHED = 200  # the latest games, for players' names


def matching(words: Iterable[str] | dict[str, str], start: str, files: bool = True) -> list[CompletionItem]:
    """The words that fit, with any descriptions. Or else file names: bash can't offer both at once."""
    about = words if isinstance(words, dict) else dict.fromkeys(words, "")
    items = [shell_completion.CompletionItem(word, help=about[word]) for word in about if word.startswith(start)]
    return items or ([shell_completion.CompletionItem(start, type="file")] if files else [])


def _games_meant(ctx: click.Context, game: str | None) -> list[Declaration]:
    # While an option lacks its value, click leaves the arguments unsorted.
    named = (game or ctx.params.get("game") or "".join(ctx.args[:1])).lower()
    return [games.declared(named)] if named in games.GAMES else games.all_declared()


def game_names(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    return matching({each.name: each.about for each in games.all_declared()}, start, files=False)


def rules(game: str | None) -> Completer:
    def complete(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
        meant = _games_meant(ctx, game)
        about = {
            name: presets.preset_summary(each, name) if len(meant) == 1 else ""
            for each in meant
            for name in presets.preset_names(each)
        }
        return matching(about, start)

    return complete


def strategies(game: str | None) -> Completer:
    def complete(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
        about = {name: each.strategies[name] for each in _games_meant(ctx, game) for name in each.strategy_names}
        return matching(about, start)

    return complete


def _glances(among: Iterable[str]) -> Iterator[tuple[str, Declaration, list[str]]]:
    """Each id with its game and its people. One that can't be read is passed over."""
    for game_id in among:
        with contextlib.suppress(BadInput):
            header = lines.first_fields(ids.path_of(game_id))
            seats = header.get("seats")
            people = (
                seat.get("name")
                for seat in (seats if isinstance(seats, list) else ())
                if isinstance(seat, dict) and not seat.get("strategy")
            )
            names = [name for name in people if isinstance(name, str) and name == printable(name)]
            yield game_id, games.declared(str(header.get("game"))), names


def saved_games(finished: bool | None = None, by_name: bool = True) -> Completer:
    """The latest that fit. With `by_name`, the names of their games too, or else files."""

    def complete(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
        if by_name and (named := [game for game in games.GAMES if start and game.startswith(start)]):
            return matching(named, start)
        begun = (each for each in ids.saved_ids() if each.startswith(start) and each.isalnum())
        fitting = (each for each in begun if finished is None or finished == lines.ends_in_result(ids.path_of(each)))
        latest, about = {}, {}
        for game_id, game, people in islice(_glances(fitting), _OFFERED_IDS):
            started = ids.started(game_id)
            facts = [game.title, people and listing(people), started and f"{started:%Y-%m-%d %H:%M}"]
            about[game_id], latest[game.name] = ", ".join(map(str, filter(None, facts))), "the latest"
        return matching((latest if by_name else {}) | about, start, files=by_name)

    return complete


def players(game: str | None) -> Completer:
    def complete(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
        meant = _games_meant(ctx, None)
        known = [name for _, each, people in _glances(ids.saved_ids()[:_SEARCHED]) if each in meant for name in people]
        with contextlib.suppress(BadInput):
            known += config.defaults_for(games.declared(game)).names if game else ()
        return matching((name for name in known if name.casefold().startswith(start.casefold())), "", files=False)

    return complete


def commands(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    root = ctx.find_root()
    return root.command.shell_complete(root, start)
