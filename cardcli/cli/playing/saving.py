"""Saving a sitting's games, and telling the players where they are."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from cardcli.cli.deferring import deferred
from cardcli.cli.screens.screen import Screen
from cardcli.core.game import Step
from cardcli.errors import BadInput
from cardcli.match.computers import bots_of
from cardcli.match.match import Entry, Match
from cardcli.system.windows import command_line

with deferred():  # the first prompt need not wait for it
    from cardcli.saves import autosave, ids

if TYPE_CHECKING:
    from cardcli.saves.autosave import Autosave
    from cardcli.saves.record import Record


def to_look_back(match: Match, game_id: str) -> str:
    return f"Saved as {game_id}. To look back on it: cardcli {'review' if match.game.review else 'replay'} {game_id}"


def to_go_on(game_id: str, words: Sequence[str], bots: Iterable[str]) -> str:
    again = [word for bot in bots for word in ("--vs", bot)]
    return f"Saved as {game_id}. To go on: {command_line(['cardcli', *words, *again])}"


class Saving:
    def __init__(self, screen: Screen, writable: bool) -> None:
        self._screen, self._writable = screen, writable
        self._match: Match | None = None  # that has a record

    @functools.cached_property
    def _autosave(self) -> Autosave:
        return autosave.Autosave(functools.partial(self._screen.note, urgent=True))

    @property
    def game_id(self) -> str | None:
        return self._autosave.game_id if self._match else None

    def start(self, match: Match) -> None:
        """From the first move, or at once if there is a wallet, a series or the day's try to lose."""

        def begin() -> None:
            self._match, match.recorder = match, None
            self._autosave.begin(match)

        def hear(entry: Entry) -> None:
            if isinstance(entry, Step):
                begin()

        setup = match.setup
        if self._writable and (setup.began_with or setup.is_daily or (setup.series and setup.series.winners)):
            begin()
        elif self._writable:
            match.recorder = hear

    def resume(self, found: Record) -> Match:
        try:
            self._match = self._autosave.resume(found)
        except BaseException:
            self._autosave.close()
            raise
        return self._match

    def discard(self) -> None:
        """For a game that was never begun."""
        if game_id := self.game_id:
            self._autosave.close()
            with contextlib.suppress(BadInput):
                autosave.delete(ids.path_of(game_id))
        self._match = None

    def tell_finished(self) -> None:
        if self._match and self.game_id:
            self._screen.note(to_look_back(self._match, self.game_id))
            if self._match.setup.duel:
                self._screen.note(f"To send your answer: cardcli share {self.game_id}")

    def stop(self, bots: Mapping[str, str], is_latest: bool = True) -> None:
        if self._match and self.game_id and self._match.result is None:
            which = [] if is_latest else [self.game_id]
            sources = [bots[bot] for bot in bots_of(self._match.setup)]
            self._screen.note(to_go_on(self.game_id, ["resume", *which], sources))
        if self._match:
            self._autosave.close()
        self._match = None
