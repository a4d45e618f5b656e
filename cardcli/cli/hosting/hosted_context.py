"""This module is the prompt's context at a hosted table, where the room judges all that a person asks for."""

import functools

from cardcli.cli.hosting.hosted_table import HostedTable
from cardcli.cli.hosting.news import News
from cardcli.cli.playing.coaching import Coaching
from cardcli.cli.playing.prompt_context import PromptContext
from cardcli.cli.screens.shared import SharedScreen
from cardcli.core.prompt_commands import Place
from cardcli.host.client import Client
from cardcli.host.flooding import Throttle
from cardcli.host.updates import Update
from cardcli.saves import own_rules


class HostedContext(PromptContext):
    """A HostedContext belongs to one client, and lasts from the wait for guests to the last game."""

    place = Place.HOSTED

    def __init__(self, table: HostedTable, client: Client, screen: SharedScreen) -> None:
        super().__init__(screen, Coaching(screen, table.cache), table.rules, perspective=None)
        self.table = table
        self.client = client
        self.news = News(screen)
        self._shared_screen = screen
        self.update: Update | None = None  # The screen shows this update. There is none before the first game.
        self._throttle = Throttle()

    @property
    def _is_playing(self) -> bool:
        return self.update is not None and (self.client.is_host or self.client.has_seat)

    @property
    def offers_hints(self) -> bool:
        return self._is_playing and self.table.room.permissions.hints

    @property
    def offers_undo(self) -> bool:
        return self._is_playing and self.table.room.permissions.undo

    def what_quitting_does(self) -> str:
        if self.client.is_host:
            return "close the table; the game is saved"
        if self._is_playing:
            return "leave; your seat is kept"
        return "leave"

    def why_not_here(self, word: str) -> str:
        """Refuse the commands that would read the host's saved games, or end the game for everybody."""
        return f"There is no {word} in a game with guests."

    def show_command_refusal(self, message: str) -> None:
        """Show the refusal as news during a game, so that the next move clears it."""
        if self.update is None:
            self.news.forget()
            self.show_refusal(message)
        else:
            self.news.replace([message])

    def show_qr_code(self) -> None:
        """Show the host the code that phones scan, in place of the game, until something else needs the screen."""
        draw_posters = self.table.draw_posters
        if draw_posters is None or not self.client.is_host:
            return
        lines = [f"{own_rules.heading(self.rules)}.", "", "To join, point a phone's camera at this.", ""]
        lines += [*self.table.attendance_lines(), "", *self.news.latest_lines, "", "Type who for other ways in."]
        self._shared_screen.show_poster(functools.partial(draw_posters, lines))

    def check_move(self, move: str) -> None:
        assert self.update is not None
        self.table.room.check_move(self.client, self.update, move)

    def check_hint(self) -> None:
        self.table.room.check_hint(self.client)

    def note_hint(self) -> None:
        self.table.room.note_hint(self.client)

    def undo(self) -> None:
        self.table.room.undo(self.client)

    def redo(self) -> None:
        self.table.room.redo(self.client)

    def before_acting_on_line(self) -> None:
        """Rest if this screen has been working hard, so that a flood of lines slows nobody else."""
        self._throttle.rest(self.client.bell)
