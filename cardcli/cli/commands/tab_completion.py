"""This module says what Tab offers for the value of an option or an argument.

A completer is a function that click calls with the start of the word being typed. Some functions here are
completers, and the others return one. Every command loads this module, so a completer imports what it needs only
when Tab calls it. None of them loads a game's engine.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

import click

from cardcli import games
from cardcli.errors import BadInput

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from cardcli.core.declaration import Declaration

    Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]


def _offer(descriptions: Mapping[str, str], start: str) -> list[CompletionItem]:
    """Offer the words that begin with `start`, each with its description."""
    from click.shell_completion import CompletionItem

    return [CompletionItem(word, help=text) for word, text in descriptions.items() if word.startswith(start)]


def offer_words(words: Iterable[str], start: str = "") -> list[CompletionItem]:
    """Offer the words that begin with `start`, once each and with no descriptions."""
    return _offer(dict.fromkeys(words, ""), start)


def _offer_or_files(descriptions: Mapping[str, str], start: str) -> list[CompletionItem]:
    """Offer the words that begin with `start`, or file names if none does. bash can't offer both at once."""
    from click.shell_completion import CompletionItem

    return _offer(descriptions, start) or [CompletionItem(start, type="file")]


def _games_meant(ctx: click.Context, game: str | None) -> list[Declaration]:
    """Return the given game, or else the one that the arguments name, or else every game."""
    name = game or ctx.params.get("game") or ""
    if not name and ctx.args:
        # While an option lacks its value, click has not yet sorted the arguments into `params`.
        name = ctx.args[0]
    if name.lower() in games.GAMES:
        return [games.declaration_of(name.lower())]
    return games.all_declarations()


def file_names(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """Offer the names of files."""
    return _offer_or_files({}, start)


def command_names(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """Offer what Tab would offer straight after `cardcli`."""
    root = ctx.find_root()
    return root.command.shell_complete(root, start)


def game_names(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """Offer the names of the games."""
    return _offer({declaration.name: declaration.about for declaration in games.all_declarations()}, start)


def presets(game: str | None) -> Completer:
    """Return a completer that offers a game's built-in rule sets, or else files."""

    def complete(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
        from cardcli.core.presets import preset_names, preset_summary

        games_meant = _games_meant(ctx, game)
        descriptions = {}
        for declaration in games_meant:
            for name in preset_names(declaration):
                # Several games may have a preset of one name, and then no one description fits it.
                descriptions[name] = preset_summary(declaration, name) if len(games_meant) == 1 else ""
        return _offer_or_files(descriptions, start)

    return complete


def strategies(game: str | None) -> Completer:
    """Return a completer that offers a game's built-in strategies, or else files."""

    def complete(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
        descriptions = {}
        for declaration in _games_meant(ctx, game):
            for name in declaration.strategy_names:
                descriptions[name] = declaration.strategies[name]
        return _offer_or_files(descriptions, start)

    return complete


def saved_game_ids(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """Offer the ids of the latest saved games."""
    from cardcli.cli.actions.saved_game_previews import latest_previews

    previews = latest_previews(start, finished=None)
    return _offer({preview.game_id: preview.description() for preview in previews}, start)


def saved_games(*, finished: bool | None) -> Completer:
    """Return a completer that offers each way to name a saved game: by its game, by its id or by its file.

    `finished` says whether to offer the games that are over or those that are not. None offers both.
    """

    def complete(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
        if start and any(name.startswith(start) for name in games.GAMES):
            return offer_words(games.GAMES, start)

        from cardcli.cli.actions.saved_game_previews import latest_previews

        previews = latest_previews(start, finished=finished)
        by_game = {preview.game.name: "the latest" for preview in previews}
        by_id = {preview.game_id: preview.description() for preview in previews}
        return _offer_or_files(by_game | by_id, start)

    return complete


def player_names(game: str | None) -> Completer:
    """Return a completer that offers the people in recent games, and those whom `config.toml` names for the game."""

    def complete(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
        from cardcli.cli.actions.saved_game_previews import recent_people

        names = recent_people(_games_meant(ctx, game=None))
        if game:
            from cardcli import config

            with contextlib.suppress(BadInput):
                names += config.defaults_for(games.declaration_of(game)).names
        return offer_words(name for name in names if name.casefold().startswith(start.casefold()))

    return complete
