"""This module hosts a game: it opens a room to guests, runs the host's own screen, and clears up afterwards."""

import contextlib
import gc
from collections.abc import Callable, Mapping
from dataclasses import replace

from cardcli.cli.hosting import ssh_guests
from cardcli.cli.hosting.client_loop import ClientLoop
from cardcli.cli.hosting.hosted_table import HostedTable, Terms
from cardcli.cli.hosting.web import invitation as web_guests
from cardcli.cli.playing.saving import how_to_go_on, how_to_look_back
from cardcli.cli.screens import display_settings, output, screen
from cardcli.cli.screens.progress_bars import table_cache
from cardcli.cli.screens.shared import SharedPlain, SharedScreen
from cardcli.cli.screens.terminal.keyboard import Keyboard
from cardcli.cli.screens.terminal.shared import SharedTerminal
from cardcli.cli.screens.typed_lines import OwnLines
from cardcli.config import Defaults
from cardcli.host import addresses
from cardcli.host.room import Deal, Permissions, Room
from cardcli.host.roster import Roster
from cardcli.match.computers import bots_of, computer_player
from cardcli.match.match import Match
from cardcli.saves.record import Record
from cardcli.system.cache import no_progress

# A kind of client is a context manager that lets guests into the table's room for as long as its block lasts.
# It yields the lines that tell them how to join. A new kind takes a file like ssh_guests.py, and an entry here.
ClientKind = Callable[[HostedTable], contextlib.AbstractContextManager[list[str]]]
CLIENT_KINDS: list[ClientKind] = [web_guests.listen, ssh_guests.listen]

# cardcli starts with its garbage collector held back, for speed. A table may stay open for hours, and every guest who
# goes leaves garbage, so a host goes back to Python's usual setting.
_OBJECTS_BEFORE_COLLECTING = 700


class Hosting:
    """A Hosting is used once, through `begin` or `resume`. Each returns when the host closes the table."""

    def __init__(
        self, example: Match, terms: Terms, defaults: Defaults, bot_sources: Mapping[str, str] | None = None
    ) -> None:
        """Make the room. `example` is the saved game, or a game like the one to come with made-up guests.

        `bot_sources` gives the `file.py:function` to load for each bot of a saved game.
        """
        setup = example.setup
        assert setup.hosted
        display_settings.use_defaults(defaults)
        self._example = example
        self._defaults = defaults
        self._bot_sources = bot_sources or {bot: bot for bot in bots_of(setup)}

        cache = replace(table_cache(), progress=no_progress, warn=self._warn)
        for source in self._bot_sources.values():
            computer_player(
                example.game, source, cache
            )  # A bot that can't be loaded fails here, before anybody is invited.

        people = [setup.name(seat) for seat in setup.people_seats]
        hosts_people = [name for name in people if name not in setup.hosted.guests]
        has_phones = terms.web_address is not None
        is_shared_pad = has_phones and setup.scorepad is not None
        roster = Roster(hosts_people, free_seats=len(setup.hosted.guests), is_shared_pad=is_shared_pad)
        permissions = Permissions(
            hints=terms.hints or setup.hosted.hints,
            undo=terms.undo or setup.hosted.undo,
            next_game=has_phones,
            early_start=terms.takes_any_guests,
        )
        self._room = Room(roster, permissions, cache, self._bot_sources)
        pace = screen.pause_seconds(setup.declaration, defaults, terms.delay)
        self._table = HostedTable(self._room, setup.rules, cache, terms, pace)

    def begin(self, deal: Deal) -> None:
        """Host a new game, which `deal` makes once the guests are there."""
        self._room.deal_when_full(deal)
        self._host(saved=None)

    def resume(self, saved: Record) -> None:
        """Open a saved game to its guests again."""
        self._host(saved)

    def _warn(self, text: str) -> None:
        self._room.tell_host(text)

    def _host(self, saved: Record | None) -> None:
        try:
            if saved:
                self._room.resume(saved)
            self._run_table()
        finally:
            unfinished_id = self._room.clear_up()
            self._tell_what_is_saved(unfinished_id)
        if self._room.failure:
            raise self._room.failure

    def _run_table(self) -> None:
        gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)
        with contextlib.ExitStack() as servers:
            invitation = []
            for listen in CLIENT_KINDS:
                invitation += servers.enter_context(listen(self._table))
            self._table.invitation = invitation
            # The room closes before the servers do, so that the guests are told why they are leaving.
            with contextlib.closing(self._room):
                output.say(*invitation, wrap=False)
                loop = ClientLoop(self._table, self._room.host, self._hosts_screen(), self._defaults.sort)
                loop.run(expected=self._example.snapshot())

    def _hosts_screen(self) -> SharedScreen:
        host = self._room.host
        if not screen.uses_terminal():
            return SharedPlain(OwnLines(), host.bell)
        keys = Keyboard(bell=host.bell)
        return SharedTerminal(self._table.pace, self._defaults.mouse, keys, host.bell, lambda: host.is_behind)

    def _tell_what_is_saved(self, unfinished_id: str | None) -> None:
        saves = self._room.saves
        if screen.uses_terminal():  # In plain mode, the warnings are still on the screen.
            for warning in saves.warnings:
                output.note(warning)
        for game_id in saves.finished_ids:
            output.note(how_to_look_back(self._example, game_id))
        if unfinished_id:
            arguments = ["host", "--resume", unfinished_id, *_listening_options(self._table.terms)]
            output.note(how_to_go_on(unfinished_id, arguments, self._bot_sources.values()))


def _listening_options(terms: Terms) -> list[str]:
    """Return the options that let guests in by the same ways again."""
    usual_address = addresses.ListenAddress()
    options = []
    if terms.web_address is not None:
        options.append("--web")
        if terms.web_address != usual_address:
            options.append(addresses.format_address(*terms.web_address))
    # Without --web, ssh listens at the usual address unasked.
    if terms.ssh_address is not None and (terms.ssh_address != usual_address or terms.web_address is not None):
        options += ["--listen", addresses.format_address(*terms.ssh_address)]
    return options
