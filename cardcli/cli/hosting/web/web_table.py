"""This module holds what all the phones at one table share, and does their slow work once and out of the way.

Hints and reviews need the solver's tables, which can take seconds to build. The server's thread must never wait for
that, because it serves every phone.
"""

import asyncio
import functools
from collections.abc import AsyncIterator, Callable, Sequence

from cardcli.analysis.review import replay_for_review, review
from cardcli.cli.hosting.hosted_table import HostedTable
from cardcli.cli.hosting.web.guests import Guests
from cardcli.cli.hosting.web.narration import describe_update
from cardcli.cli.hosting.web.pages import Pages
from cardcli.cli.screens.live_text import REFRESH_SECONDS, LiveText
from cardcli.host.updates import Update
from cardcli.match.match import Match
from cardcli.system.background import Background, Job
from cardcli.system.cache import Cache


class WebTable:
    """A WebTable adds to a hosted table what its phones need. Only the server's thread may use it, but for `close`."""

    def __init__(self, table: HostedTable) -> None:
        self.table = table
        self.room = table.room
        self.guests = Guests(table.room)
        self.pages = Pages(table)
        self._background = Background(table.cache)
        self._latest_lines: tuple[Update, Sequence[str]] | None = None
        self._latest_luck: tuple[Match, asyncio.Task[Sequence[str]]] | None = None

    def close(self) -> None:
        """Stop building tables."""
        self._background.stop()

    def lines_about(self, update: Update) -> Sequence[str]:
        """Tell of an update in sentences. Every phone asks about the same one in turn, so the last answer is kept."""
        if self._latest_lines is None or self._latest_lines[0] is not update:
            self._latest_lines = (update, describe_update(update))
        return self._latest_lines[1]

    async def improving(self, work_out: Callable[[Cache], Sequence[str]], job: Job) -> AsyncIterator[LiveText]:
        """Yield what `work_out` can say at once. If it needs a table, have the job build that, and keep yielding."""
        without_waiting = functools.partial(work_out, self.table.cache.without_waiting)
        text = await asyncio.to_thread(LiveText, without_waiting, lambda: self._background.status)
        if text.pending:
            self._background.submit(job)
        yield text
        while text.pending:
            await asyncio.sleep(REFRESH_SECONDS)
            await asyncio.to_thread(text.refresh)
            yield text

    def luck_of(self, finished: Match) -> asyncio.Task[Sequence[str]]:
        """Return the task that works out each player's luck in a game, and the points that they gave away."""
        if self._latest_luck is None or self._latest_luck[0] is not finished:
            self._latest_luck = (finished, asyncio.create_task(self._work_out_luck(finished)))
        return self._latest_luck[1]

    async def _work_out_luck(self, finished: Match) -> Sequence[str]:
        if finished.game.review is None or not finished.setup.declaration.has_decisions:
            return ()
        lines: Sequence[str] = ()
        async for text in self.improving(functools.partial(_luck, finished), functools.partial(_weigh, finished)):
            lines = text.lines
        return lines


def _luck(finished: Match, cache: Cache) -> Sequence[str]:
    found = review(finished, cache, width=0)
    return found.summaries or found.brief


def _weigh(finished: Match, cache: Cache) -> None:
    """Weigh a game's moves, for the sake of the table that this builds. A whole review would build two more."""
    if finished.game.coach:
        finished.game.coach.lessons(replay_for_review(finished), cache)
