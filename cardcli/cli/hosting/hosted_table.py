"""This module gathers what all the screens at one hosted table share."""

import threading
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from cardcli.cli.modes.choose import mode_of
from cardcli.cli.playing.ending import played_ending
from cardcli.cli.screens.perspective import Ending, Perspective
from cardcli.core.rules import Rules
from cardcli.drawing.picture import Picture
from cardcli.drawing.words import join_list
from cardcli.host import fairness
from cardcli.host.addresses import ListenAddress
from cardcli.host.client import Client
from cardcli.host.code_check import CodeCheck
from cardcli.host.room import Room
from cardcli.host.updates import Update
from cardcli.saves import own_rules
from cardcli.system.cache import Cache

# Given some lines to go beside it and a width, such a function yields the QR code at each of its sizes.
DrawPosters = Callable[[Sequence[str], int], Iterator[Picture]]


class Terms(NamedTuple):
    """A Terms holds what the host chose on the command line, besides the game itself."""

    ssh_address: ListenAddress | None  # With None, nobody can join with ssh.
    web_address: ListenAddress | None  # With None, nobody can join in a browser.
    hints: bool
    undo: bool
    delay: float | None
    takes_any_guests: bool = False  # The host gave no number of guests, so somebody must say when to start.


class HostedTable:
    """A HostedTable is a room, with what the host chose for it and the texts that every screen shows alike."""

    def __init__(self, room: Room, rules: Rules, cache: Cache, terms: Terms, pace: float) -> None:
        self.room = room
        self.rules = rules
        self.cache = cache
        self.terms = terms
        self.pace = pace  # This is the pause after a move, in seconds.
        self.code_check = CodeCheck(room.tell_host)
        self.invitation: Sequence[str] = ()  # These lines tell how to join. They hold the table code.
        self.draw_posters: DrawPosters | None = None  # There is a QR code only while phones can join.
        self._endings: dict[tuple[int, int], Ending] = {}  # The key is the numbers of the game and of its update.
        self._endings_lock = threading.Lock()

    def describe_for(self, client: Client) -> list[str]:
        """Return the game's name and who is here. Only the host is told how to join."""
        if client.is_host:
            return [*self.invitation, *self.attendance_lines()]
        return [f"{own_rules.heading(self.rules)}.", *self.attendance_lines()]

    def attendance_lines(self) -> list[str]:
        """Return a line on who is playing and a line on who is watching, if anybody is."""
        attendance = self.room.attendance()
        players = []
        for name in attendance.players:
            if name in attendance.replaced:
                players.append(f"{name} (away, and a computer stands in)")
            elif name in attendance.away:
                players.append(f"{name} (away)")
            else:
                players.append(name)
        lines = []
        if players:
            lines.append(f"Playing: {join_list(players)}.")
        if attendance.watchers:
            lines.append(f"Watching: {join_list(attendance.watchers)}.")
        return lines

    def ending_of(self, update: Update, perspective: Perspective) -> Ending:
        """Return the ending of a finished game, with its seed. The first screen to ask works it out for all."""
        game_number = update.game_number
        key = (game_number, update.version)
        with self._endings_lock:
            if key not in self._endings:
                finished = self.room.finished_games()
                match = finished[game_number]
                ending = played_ending(mode_of(match), perspective, finished[:game_number], self.cache)
                tally = [*ending.tally, fairness.reveal_seed(match.setup)]
                self._endings[key] = ending._replace(tally=tally, mentions_review=False)
            return self._endings[key]
