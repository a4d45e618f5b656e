"""This module carries out what a guest asks for by tapping a button.

It passes each request on to the room, which holds the one true game and refuses whatever isn't allowed.

A request is a JSON object from a browser, so it may hold anything. Its "do" names what is wanted, and a "value" is what
was typed. One that changes the game also has "at": the numbers of the game and of the update that were on the screen.
That is how the second half of a double tap is refused. A sheet is a panel that opens over the page, such as a form.
"""

import asyncio
import functools
from collections.abc import Coroutine

from cardcli.cli.hosting.web.display import Display
from cardcli.cli.hosting.web.guests import Guest
from cardcli.cli.hosting.web.web_table import WebTable
from cardcli.core.figures import Json
from cardcli.core.page import VALUE
from cardcli.errors import BadInput, IllegalMove
from cardcli.host.updates import Update

_NOT_UNDERSTOOD = "That was not understood. Load the page again."
_MOST_TEXTS = 4  # A request has at most this many moves, or words that ask for a sheet.


class Requests:
    """Requests acts for one connection of one phone."""

    def __init__(self, web_table: WebTable, guest: Guest, display: Display) -> None:
        self._web_table = web_table
        self._room = web_table.room
        self._guest = guest
        self._client = guest.client
        self._display = display
        self._slow_task: asyncio.Task[None] | None = None  # This works out a hint, or plays several rounds of War.

    def stop(self) -> None:
        """Break off any request that is still being carried out."""
        if self._slow_task is not None:
            self._slow_task.cancel()

    async def carry_out(self, request: Json) -> None:
        """Do what the guest asks, or show them why not. Either way, tell the page that it has been answered."""
        self.stop()  # Any tap ends a run of War's rounds, even a tap that is then refused as out of date.
        self._display.reply = ()
        try:
            self._dispatch(request)
        except (BadInput, IllegalMove) as refusal:
            self._display.reply = str(refusal).split("\n")
        await asyncio.sleep(0)  # This lets a move be shown first, so that the old buttons never come back to life.
        await self._display.refresh(answered=True)

    def _dispatch(self, request: Json) -> None:
        value = str(request.get("value", ""))
        match request.get("do"):
            case "sheet":
                self._display.sheet_words = _texts(request.get("words"))
                return
            case "move":
                moves = _moves(request.get("moves"), value)
                self._room.play_entry(self._client, self._update_seen(request), moves)
            case "change":
                self._room.change_next_game(self._client, str(request.get("move")).replace(VALUE, value))
            case "repeat":
                self._start_repeating(request)
            case "hint":
                self._room.check_hint(self._client)
                self._start(self._give_hint())
            case "undo":
                self._room.undo(self._client, self._update_seen(request))
            case "start":
                self._room.start_early(self._client)
            case "again":
                self._display.hurry()
                self._start_next_game(request)
            case "leave":
                self._room.leave(self._client)
            case _:
                raise BadInput(_NOT_UNDERSTOOD)
        self._display.sheet_words = ()

    def _update_seen(self, request: Json) -> Update:
        """Return the guest's update, numbered as the browser says it saw it, so that the room can refuse a late tap."""
        update = self._guest.update
        if update is None:
            raise IllegalMove("The game has not begun yet.")
        match request.get("at"):
            case [int(game_number), int(version)]:
                return update._replace(game_number=game_number, version=version)
        raise BadInput(_NOT_UNDERSTOOD)

    def _start_next_game(self, request: Json) -> None:
        """Deal the next game, unless somebody else has done so since this guest's ending was drawn."""
        latest = self._room.latest
        if latest is not None and latest.game_number == self._update_seen(request).game_number:
            self._room.start_next_game(self._client)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._slow_task = asyncio.create_task(work)

    async def _give_hint(self) -> None:
        """Show a hint, and improve it once the solver is ready. The game becomes assisted when a hint is shown."""
        update = self._guest.update
        assert update is not None
        work_out = functools.partial(update.snapshot.game.strategy.hint, update.snapshot.position)
        try:
            # Asking for the hint is also the job that makes the solver build whatever the hint needs.
            async for text in self._web_table.improving(work_out, job=work_out):
                if self._guest.update is not update:
                    return
                self._room.note_hint(self._client)
                lines = [line.strip() for line in (*text.lines, text.pending) if line]
                self._display.reply = [self._web_table.pages.game_page.reword_hint(line) for line in lines]
                await self._display.refresh()
        except IllegalMove as refusal:
            self._display.reply = [str(refusal)]
            await self._display.refresh()

    def _start_repeating(self, request: Json) -> None:
        """Make a move once, so that it is refused as any other would be, and then go on making it."""
        update_seen = self._update_seen(request)
        times = request.get("times")
        if update_seen.snapshot.setup.declaration.has_decisions or not isinstance(times, int | None):
            raise BadInput(_NOT_UNDERSTOOD)
        move = str(request.get("move"))
        has_more = times is None or times > 1
        self._room.play(self._client, update_seen, move, keeps_turn=has_more)
        if has_more:
            self._start(self._repeat(move, times, update_seen.game_number))

    async def _repeat(self, move: str, times: int | None, game_number: int) -> None:
        """Make a move that has been made once, until it has been made so many times or the room refuses it."""
        made = 1
        while times is None or made < times:
            await asyncio.sleep(self._web_table.table.pace)
            made += 1
            latest = self._room.latest
            assert latest is not None
            if latest.is_over or latest.game_number != game_number:
                return
            try:
                self._room.play(self._client, latest, move, keeps_turn=made != times)
            except IllegalMove:
                return


def _moves(patterns: object, value: str) -> list[str]:
    """Return a request's moves, with what was typed filled in. Raise BadInput if there are none."""
    moves = [pattern.replace(VALUE, value) for pattern in _texts(patterns)]
    if not moves:
        raise BadInput(_NOT_UNDERSTOOD)
    return moves


def _texts(value: object) -> list[str]:
    """Return a request's short list of texts, or raise BadInput if it is anything else."""
    if not isinstance(value, list) or len(value) > _MOST_TEXTS or not all(isinstance(item, str) for item in value):
        raise BadInput(_NOT_UNDERSTOOD)
    return value
