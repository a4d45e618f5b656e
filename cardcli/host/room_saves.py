"""This module saves a room's games, one after another."""

from collections.abc import Callable, Sequence

from cardcli.match.match import Match
from cardcli.match.next_game import next_game, next_of_series
from cardcli.saves.autosave import Autosave
from cardcli.saves.record import Record


class RoomSaves:
    """A RoomSaves writes each game of a room to its record. If the disk fails, it warns and lets play go on."""

    def __init__(self, tell_host: Callable[[str], None]) -> None:
        self.finished_ids: list[str] = []
        self.warnings: list[str] = []  # These are kept to be repeated at the end, as the next move clears the screen.
        self._tell_host = tell_host
        self._autosave = Autosave(self._warn)
        self._upcoming: Match | None = None

    def _warn(self, text: str) -> None:
        self.warnings.append(text)
        self._tell_host(text)

    def begin(self, match: Match) -> None:
        """Start a record for a new game."""
        self._autosave.begin(match)

    def resume(self, found: Record) -> Match:
        """Go on writing to a saved game's record, and return that game."""
        return self._autosave.resume(found)

    def finish(self, match: Match) -> None:
        """Close the record of a game that is over. In a series, save the next game at once, as it holds the score."""
        self._close_finished_record()
        self._upcoming = next_of_series(match)
        if self._upcoming:
            self._autosave.begin(self._upcoming)

    def _close_finished_record(self) -> None:
        if self._autosave.game_id:
            self.finished_ids.append(self._autosave.game_id)
        self._autosave.close()

    def game_after(self, finished: Match, changes: Sequence[str]) -> Match:
        """Return the next game, which is being saved by then. `changes` are moves such as `join Cy`, for that game."""
        if self._upcoming:
            return self._upcoming
        match = next_game(finished, changes=changes)
        self._close_finished_record()  # A shared pad's record stays open until now, so that it can take corrections.
        self._autosave.begin(match)
        return match

    def close(self) -> str | None:
        """Stop saving, and return the id of the game that is left unfinished, if one was saved."""
        unfinished_id = self._autosave.game_id
        self._autosave.close()
        return unfinished_id
