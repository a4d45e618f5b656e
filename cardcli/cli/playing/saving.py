"""This module saves the game that is being played at a screen, and tells the players how to find it again."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from cardcli.cli.modes.mode import Mode
from cardcli.cli.screens.screen import Screen
from cardcli.core.game import Step
from cardcli.errors import BadInput
from cardcli.match.computers import bots_of
from cardcli.match.match import Entry, Match
from cardcli.system.windows import command_line

# The functions below import cardcli.saves themselves, so that the first prompt doesn't wait for it.
if TYPE_CHECKING:
    from cardcli.saves.autosave import Autosave
    from cardcli.saves.record import Record


def how_to_look_back(match: Match, game_id: str) -> str:
    """Return the note on a finished game that was saved."""
    command = "review" if match.game.review else "replay"
    return f"Saved as {game_id}. To look back on it: cardcli {command} {game_id}"


def how_to_go_on(game_id: str, arguments: Sequence[str], bots: Iterable[str]) -> str:
    """Return the note on an unfinished game. Its bots must be named again, as a saved game runs no file by itself."""
    words = ["cardcli", *arguments]
    for bot in bots:
        words += ["--vs", bot]
    return f"Saved as {game_id}. To go on: {command_line(words)}"


class Saving:
    """A Saving writes one game at a time to its record, move by move. Unless it is `writable`, it writes nothing."""

    def __init__(self, screen: Screen, writable: bool) -> None:
        self._screen = screen
        self._writable = writable
        self._match: Match | None = None  # This is set once the game has a record.
        self._announced_id: str | None = None  # A game can end more than once, if it is corrected or taken back.

    @functools.cached_property
    def _autosave(self) -> Autosave:
        from cardcli.saves.autosave import Autosave

        return Autosave(functools.partial(self._screen.note, urgent=True))

    @property
    def game_id(self) -> str | None:
        """Return the id of the game's record, or None if it has none."""
        if self._match is None:
            return None
        return self._autosave.game_id

    def start(self, mode: Mode) -> None:
        """Save a new game. Unless its mode says otherwise, one in which nobody moves leaves no record."""
        if not self._writable:
            return
        if mode.saves_before_first_move():
            self._begin_record(mode.match)
        else:
            mode.match.recorder = functools.partial(self._begin_at_first_move, mode.match)

    def _begin_at_first_move(self, match: Match, entry: Entry) -> None:
        if isinstance(entry, Step):
            self._begin_record(match)

    def _begin_record(self, match: Match) -> None:
        self._match = match
        match.recorder = None  # The autosave puts its own there, unless the disk fails.
        self._autosave.begin(match)

    def resume(self, found: Record) -> Match:
        """Go on writing to a saved game's record, and return that game."""
        try:
            self._match = self._autosave.resume(found)
        except BaseException:
            self._autosave.close()
            raise
        return self._match

    def discard(self) -> None:
        """Delete the record of a game that was dealt but will not be played."""
        from cardcli.saves import autosave, ids

        if game_id := self.game_id:
            self._autosave.close()
            with contextlib.suppress(BadInput):
                autosave.delete(ids.path_of(game_id))
        self._match = None

    def tell_finished(self, mode: Mode) -> None:
        """Say where the finished game is saved, if it is."""
        game_id = self.game_id
        if game_id and game_id != self._announced_id:
            self._announced_id = game_id
            self._screen.note(how_to_look_back(mode.match, game_id))
            for line in mode.lines_after_saving(game_id):
                self._screen.note(line)

    def stop_and_tell_how_to_resume(self, bot_sources: Mapping[str, str], needs_id: bool = False) -> None:
        """Close the record. If the game is unfinished, print the command that resumes it.

        Plain `cardcli resume` opens the newest game, so one that another will follow `needs_id`.
        """
        if self._match is None:
            return
        game_id = self.game_id
        if game_id and self._match.result is None:
            arguments = ["resume", game_id] if needs_id else ["resume"]
            bots = [bot_sources[bot] for bot in bots_of(self._match.setup)]
            self._screen.note(how_to_go_on(game_id, arguments, bots))
        self._autosave.close()
        self._match = None
