"""Hosting: opening the room to guests, a screen for each of them and for the host, and closing it."""

import contextlib
import functools
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from cardcli.cli.deferring import deferred
from cardcli.cli.hosting.client_loop import ClientLoop
from cardcli.cli.hosting.host_commands import HostCommands
from cardcli.cli.playing.saving import to_go_on, to_look_back
from cardcli.cli.screens import display_settings, output, screen
from cardcli.cli.screens.progress_bars import table_cache
from cardcli.cli.screens.shared import SharedPlain, SharedScreen
from cardcli.cli.screens.terminal.keyboard import Keyboard
from cardcli.cli.screens.terminal.remote import guest_terminal
from cardcli.cli.screens.terminal.shared import SharedTerminal
from cardcli.cli.screens.typed_lines import GuestLines, OwnLines
from cardcli.config import Defaults
from cardcli.core import rule_files
from cardcli.core.hosted import Hosted
from cardcli.errors import BadInput
from cardcli.host import addresses
from cardcli.host.clients import Client, Roster
from cardcli.host.code_check import CodeCheck
from cardcli.host.connection import Connection
from cardcli.host.room import Deal, Room
from cardcli.match.computers import bots_of, computer
from cardcli.match.match import Match
from cardcli.saves.record import Record
from cardcli.system.cache import silent

with deferred():
    from cardcli.host import server

_ADDRESSES = 3  # at most, in the invitation
_SSH_PORT = 22


class Terms(NamedTuple):
    """What the host chose, besides the game."""

    place: addresses.ListenAddress
    hints: bool
    undo: bool
    delay: float | None


class Hosting:
    def __init__(self, like: Match, terms: Terms, defaults: Defaults, bots: Mapping[str, str] | None = None) -> None:
        """`like` is the game itself, or one with its rules and with anybody in the guests' seats."""
        setup = like.setup
        assert setup.hosted
        display_settings.use_defaults(defaults)
        self._like, self._terms, self._defaults = like, terms, defaults
        self._bots = bots or {bot: bot for bot in bots_of(setup)}
        self._pace = screen.pace(setup.declared, defaults, terms.delay)
        cache = replace(table_cache(), progress=silent, warn=lambda text: self._room.tell_host(text))
        for source in self._bots.values():
            computer(like.game, source, cache)  # so that a fault in it shows before anybody is invited
        people = [name for name in map(setup.name, setup.people) if name not in setup.hosted.guests]
        self._room: Room = Room(Roster(people, len(setup.hosted.guests)), cache, self._bots)
        allows = Hosted((), terms.hints or setup.hosted.hints, terms.undo or setup.hosted.undo)
        self._house = HostCommands(self._room, setup.rules, allows, cache)

    def begin(self, deal: Deal) -> None:
        self._room.await_guests(deal)
        self._host()

    def resume(self, found: Record) -> None:
        self._host(found)

    def _host(self, found: Record | None = None) -> None:
        room, door = self._room, CodeCheck(self._room.tell_host)
        try:
            if found:
                room.resume(found)
            with server.Server(self._terms.place, door, self._serve) as listening, contextlib.closing(room):
                self._house.invitation = self._invitation(listening.port, door.code, listening.fingerprint)
                output.say(*self._house.invitation, wrap=False)
                ClientLoop(self._house, room.roster.host, self._own_screen(), self._defaults.sort).run(self._like)
        finally:
            unfinished = room.clear_up()
            self._tell_saved(unfinished)
        if room.failure:
            raise room.failure

    def _invitation(self, port: int, code: str, fingerprint: str) -> list[str]:
        place, rules = self._terms.place, self._house.rules
        ssh = "ssh" if port == _SSH_PORT else f"ssh -p {port}"
        return [
            f"{rule_files.heading(rules)}. Friends join with this, and their own name for NAME:",
            *(f"  {ssh} NAME@{address}" for address in addresses.addresses(place)[:_ADDRESSES]),
            f"Table code: {code}",
            "That is their password. The first time, ssh asks them to trust this key:",
            f"  {fingerprint}",
            addresses.reach(place),
        ]

    def _tell_saved(self, unfinished: str | None) -> None:
        for warning in self._room.warnings if screen.redraws() else ():
            output.note(warning)
        for game_id in self._room.finished:
            output.note(to_look_back(self._like, game_id))
        if unfinished:
            address, port = self._terms.place
            listen = ["--listen", addresses.spelled(address, port)] * (self._terms.place != addresses.ListenAddress())
            output.note(to_go_on(unfinished, ["host", "--resume", unfinished, *listen], self._bots.values()))

    def _own_screen(self) -> SharedScreen:
        host = self._room.roster.host
        return (
            self._terminal(Keyboard(bell=host.bell), host) if screen.redraws() else SharedPlain(OwnLines(), host.bell)
        )

    def _terminal(self, keys: Keyboard, client: Client) -> SharedTerminal:
        mouse = self._defaults.mouse or not client.is_host
        return SharedTerminal(self._pace, mouse, keys, client.bell, lambda: client.is_behind)

    @contextlib.contextmanager
    def _guests_screen(self, line: Connection, client: Client) -> Iterator[SharedScreen]:
        if line.terminal is None or output.is_dumb(line.terminal):
            yield SharedPlain(GuestLines(line), client.bell)
        else:
            with guest_terminal(line, client.bell) as keys:
                yield self._terminal(keys, client)

    def _serve(self, line: Connection) -> int:
        with output.leading_to(line):
            try:
                client = self._room.enter(line.name)
            except BadInput as refusal:
                output.say(str(refusal))
                return 1
            leave = functools.partial(self._room.leave, client)
            try:
                with line.parting.heard(leave), self._guests_screen(line, client) as own:
                    (visit := ClientLoop(self._house, client, own)).run()
            finally:
                leave()
            if self._room.is_closed:
                output.say("The host has closed the table." + " The game is saved there." * visit.is_unfinished)
            elif client.has_seat and visit.is_unfinished:
                output.say("Your seat is kept. To go on, join again under the same name.")
            return 0
