"""This module previews saved games for Tab. It reads only their first and last lines, and loads no engine."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from cardcli import games
from cardcli.drawing.words import join_list, printable
from cardcli.errors import BadInput
from cardcli.saves import ids

if TYPE_CHECKING:
    from cardcli.core.declaration import Declaration

_MOST_PREVIEWS = 20
_GAMES_SEARCHED_FOR_NAMES = 200


class Preview(NamedTuple):
    """A Preview holds what the first line of a saved game says about it."""

    game_id: str
    game: Declaration
    people: list[str]

    def description(self) -> str:
        """Return the game's title, who plays and when it began."""
        facts = [self.game.title]
        people = join_list(self.people) if self.people else ""
        if people:
            facts.append(people)
        if started := ids.start_time(self.game_id):
            facts.append(f"{started:%Y-%m-%d %H:%M}")
        return ", ".join(facts)


def latest_previews(id_start: str, *, finished: bool | None) -> list[Preview]:
    """Return the latest games whose ids begin with `id_start`. With `finished` None, they may be over or not."""
    previews = []
    for game_id in ids.saved_ids():
        if not game_id.startswith(id_start) or not game_id.isalnum():
            continue
        if preview := _read_preview(game_id, finished=finished):
            previews.append(preview)
        if len(previews) == _MOST_PREVIEWS:
            break
    return previews


def recent_people(games_meant: Sequence[Declaration]) -> list[str]:
    """Return the names of the people who have lately played these games, latest first and with repeats."""
    names = []
    for game_id in ids.saved_ids()[:_GAMES_SEARCHED_FOR_NAMES]:
        preview = _read_preview(game_id, finished=None)
        if preview and preview.game in games_meant:
            names += preview.people
    return names


def _read_preview(game_id: str, *, finished: bool | None) -> Preview | None:
    """Return the preview of a saved game, or None if it can't be read or is not as `finished` asks."""
    from cardcli.saves import lines  # This loads json, which Tab does without when no id fits.

    path = ids.path_of(game_id)
    if finished is not None and finished != lines.ends_in_result(path):
        return None
    try:
        header = lines.read_header_fields(path)
        game = games.declaration_of(str(header.get("game")))
    except BadInput:
        return None
    return Preview(game_id, game, _people_in(header.get("seats")))


def _people_in(seats: object) -> list[str]:
    """Return the names of the people among a header's seats. Nothing has checked the header, so it may be anything."""
    if not isinstance(seats, list):
        return []
    names = []
    for seat in seats:
        if not isinstance(seat, dict) or seat.get("strategy"):
            continue
        name = seat.get("name")
        if isinstance(name, str) and name == printable(name):
            names.append(name)
    return names
