"""This module keeps one phone's page in step with the room: it takes the room's messages, and sends what to show.

A sheet is a dialog that covers the game. Each message to the page is a JSON object that has only what changed.
Its keys are described in `host/static/page.js`.
"""

import asyncio
import contextlib
import time
from collections.abc import Sequence

from cardcli.cli.hosting.web import narration
from cardcli.cli.hosting.web.guests import Guest
from cardcli.cli.hosting.web.pages import ABOUT, Moment
from cardcli.cli.hosting.web.web_table import WebTable
from cardcli.core.figures import Json
from cardcli.core.game import Event
from cardcli.core.page import Button, changing_next_game, making, opening
from cardcli.host.updates import BY_A_COMPUTER, Message, Moved, Update
from cardcli.host.web_server import PhoneSocket

# If somebody else deals the next game at once, a phone still shows the ending for this long, unless pauses are off.
_SECONDS_AN_ENDING_STAYS = 5.0
_WORKING_OUT_LUCK = ("Working out the luck...",)


class Display:
    """A Display belongs to one connection of one phone. It never makes a move."""

    def __init__(self, web_table: WebTable, guest: Guest, socket: PhoneSocket) -> None:
        self.sheet_words: Sequence[str] = ()  # These name the open sheet, as `fix 2 fours` does, or are empty.
        self.reply: Sequence[str] = ()  # These lines answer the last tap, as a hint or a refusal does.
        self._web_table = web_table
        self._guest = guest
        self._client = guest.client
        self._socket = socket
        self._moment: Moment | None = None
        self._shown_at = 0.0
        self._sent: Json = {}
        self._has_news = asyncio.Event()
        self._is_hurried = asyncio.Event()

    async def follow(self) -> None:
        """Show the table as it stands, and then each change, until the room dismisses the client."""
        await self._catch_up()
        loop = asyncio.get_running_loop()
        with self._client.bell.listening(lambda: loop.call_soon_threadsafe(self._has_news.set)):
            while True:
                was_dismissed = self._client.is_dismissed  # This is read first, so that no last message is missed.
                self._has_news.clear()
                message = self._client.take()
                if message is None:
                    await self.refresh()
                while message is not None:
                    await self._show(message)
                    message = self._client.take()
                if was_dismissed:
                    return
                await self._has_news.wait()

    def hurry(self) -> None:
        """Skip the pauses of the update that is being shown, or of the next one if none is."""
        self._is_hurried.set()

    async def _catch_up(self) -> None:
        """Take in all that happened while the phone slept, and send the whole state at once."""
        while (message := self._client.take()) is not None:
            self._take_in(message)
        if update := self._guest.update:
            self._moment = Moment(update, len(update.snapshot.events))
        await self.refresh(token=self._guest.token, whole_log=list(self._guest.log), answered=True)

    def _take_in(self, message: Message) -> Sequence[str]:
        """Note a message in the guest's own record, and return the lines that it adds to their log."""
        if isinstance(message, str):
            lines: Sequence[str] = [message]
        else:
            lines = self._web_table.lines_about(message)
            self._guest.update = message
        self._guest.log.extend(lines)
        return lines

    async def _show(self, message: Message) -> None:
        if isinstance(message, str):
            await self.refresh(log=self._take_in(message))
            return

        previous = self._guest.update
        # The message is noted before any pause, so that it isn't lost if the connection ends during one.
        lines = self._take_in(message)
        self.reply = ()
        await self._pause_before(message, previous)
        events = message.snapshot.events
        if isinstance(message.change, Moved):
            for count, event in enumerate(events[:-1], 1):
                if self._web_table.pages.game_page.lingers_on(event) and self._is_pacing:
                    self._moment = Moment(message, events_shown=count)
                    await self.refresh()
                    await self._pause(self._seconds_for(message, event))
        self._moment = Moment(message, len(events))
        self._shown_at = time.monotonic()
        self._is_hurried.clear()
        await self.refresh(log=lines)

    @property
    def _is_pacing(self) -> bool:
        """Tell whether to pause so that moves can be followed. Don't if a person's later move is already queued."""
        return self._web_table.table.pace > 0 and not self._client.is_behind

    async def _pause_before(self, update: Update, previous: Update | None) -> None:
        """Leave the last picture up for a moment, if what follows it came at a computer's speed or is a new game."""
        if previous is None or not self._is_pacing:
            return
        seconds = 0.0
        if previous.game_number != update.game_number:
            seconds = _SECONDS_AN_ENDING_STAYS
        elif update.change and update.change.by == BY_A_COMPUTER and previous.snapshot.events:
            seconds = self._seconds_for(previous, previous.snapshot.events[-1])
        await self._pause(self._shown_at + seconds - time.monotonic())

    def _seconds_for(self, update: Update, event: Event) -> float:
        return sum(update.snapshot.game.view.frame_lengths(event)) * self._web_table.table.pace

    async def _pause(self, seconds: float) -> None:
        if seconds > 0:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._is_hurried.wait(), seconds)

    async def refresh(self, **further_fields: object) -> None:
        """Send whichever regions of the page have changed, along with any further fields."""
        regions = self._regions()
        changed = {name: value for name, value in regions.items() if (name, value) not in self._sent.items()}
        self._sent = regions
        if changed or further_fields:
            await self._socket.send(changed | further_fields)

    def _regions(self) -> Json:
        pages = self._web_table.pages
        client = self._client
        moment = self._moment
        update = moment.update if moment else None
        sheet = pages.sheet(self.sheet_words, moment, client)
        if not sheet:
            self.sheet_words = ()
        return {
            "name": client.name,
            "title": narration.title_line(pages.heading, client, update),
            "status": narration.status_line(self._web_table.room, client, update),
            "is_own_turn": update is not None and client.is_to_move(update),
            "seats": client.seats_in(update) if update else [],
            "at": [update.game_number, update.version] if update else None,
            "tools": pages.tools(self._tools(update)),
            "ending": self._ending(moment),
            "board": pages.board(moment, client) if moment else pages.lobby(),
            "reply": self.reply,
            "sheet": sheet,
        }

    def _tools(self, update: Update | None) -> list[Button]:
        """Return the buttons for what this guest may ask of the table now."""
        client = self._client
        permissions = self._web_table.room.permissions
        buttons = []
        if update is not None:
            has_decisions = update.snapshot.setup.declaration.has_decisions
            if permissions.hints and has_decisions and client.may_move(update):
                buttons.append(Button("Hint", {"do": "hint"}))
            if permissions.undo and client.has_seat and update.snapshot.moves_made and not update.is_over:
                buttons.append(Button("Undo", {"do": "undo"}))
            if update.is_shared_pad and not client.has_seat:
                join = changing_next_game if update.is_over else making
                buttons.append(Button("Join the game", join(f"join {client.name}"), is_main=True))
        return [*buttons, Button("Table", opening(*ABOUT), name="Table: who is here, and the rules")]

    def _ending(self, moment: Moment | None) -> str:
        if moment is None or not moment.is_last or not moment.update.is_over:
            return ""
        finished = self._web_table.room.finished_games()[moment.update.game_number]
        task = self._web_table.luck_of(finished)
        if task.done():
            luck = task.result()
        else:
            luck = _WORKING_OUT_LUCK
            task.add_done_callback(lambda task: self._has_news.set())
        return self._web_table.pages.ending(moment.update, finished, luck, self._client)
