"""This module turns the state of a table into the pieces of HTML that its phones show.

A page has a few regions, such as the board and the ending, and each is sent again only when it changes. Most phones
show the very same board, so each version of it is made only once.

A shared pad is a game with real dice in which anybody who has a seat may write on any card.
"""

import importlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, cast

import jinja2

from cardcli.cli.hosting.hosted_table import HostedTable
from cardcli.cli.hosting.seat_perspective import seen_from
from cardcli.cli.modes.choose import mode_of
from cardcli.cli.playing.ending import tally_after
from cardcli.cli.playing.evening import evening_of
from cardcli.cli.playing.house_note import house_note
from cardcli.core.page import Button, Field, Page, PageScene, opening
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup
from cardcli.host import fairness
from cardcli.host.client import Client
from cardcli.host.updates import Update
from cardcli.match.match import Match
from cardcli.saves import own_rules

ABOUT = ("about",)  # These words open the sheet about the table itself. Any others are the game's own.

_TEMPLATES = Path(__file__).with_name("templates")
_PIECES_KEPT = 16  # No more than this many boards are kept, nor rows of tools.
_CLOSE = Button("Close", opening())


class Moment(NamedTuple):
    """A Moment is an update, shown as far as one of its events."""

    update: Update
    events_shown: int

    @property
    def is_last(self) -> bool:
        """Tell whether all of the update is shown, so that the game may go on from here."""
        return self.events_shown == len(self.update.snapshot.events)


class _BoardKey(NamedTuple):
    """A _BoardKey is all that decides what a board looks like."""

    game_number: int
    version: int
    events_shown: int
    may_move: bool
    may_correct: bool


def seen_by_all(setup: PublicSetup[Rules]) -> PublicSetup[Rules]:
    """Return the setup as a watcher sees it. Sentences then name every player, so one wording serves all phones."""
    return seen_from((), setup)


class Pages:
    """Pages makes the HTML for one table. Every value is escaped, so a player's name stays text."""

    def __init__(self, table: HostedTable) -> None:
        self._table = table
        self.heading = own_rules.heading(table.rules)
        module = importlib.import_module(f"{table.rules.declaration.package}.page")
        self.game_page = cast("Page", module)
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader([_TEMPLATES, Path(str(module.__file__)).parent]),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._boards: dict[_BoardKey, str] = {}
        self._tool_rows: dict[str, str] = {}

    def _render(self, template: str, **variables: object) -> str:
        return self._templates.get_template(template).render(variables)

    def join_form(self, name: str) -> str:
        """Return the question that seats a guest, with this name filled in."""
        name_field = Field("Your name", [Button("Join", {"do": "join"}, is_main=True)])
        lines = self._table.attendance_lines()
        return self._render("join.html", heading=self.heading, lines=lines, name_field=name_field, name=name)

    def lobby(self) -> str:
        """Return what a guest sees before the first game."""
        room = self._table.room
        start = Button("Start the game", {"do": "start"}, is_main=True) if room.permissions.early_start else None
        lines = house_note(self._table.rules)
        return self._render("lobby.html", players=room.attendance().players, start=start, lines=lines)

    def board(self, moment: Moment, client: Client) -> str:
        """Return the game itself, with the buttons for whatever this client may do in it."""
        update = moment.update
        may_move = moment.is_last and client.may_move(update)
        may_correct = client.shares_the_pad(update)
        key = _BoardKey(update.game_number, update.version, moment.events_shown, may_move, may_correct)
        if key not in self._boards:
            if len(self._boards) >= _PIECES_KEPT:
                self._boards.clear()
            self._boards[key] = self._render("page.html", **self.game_page.board(_scene(moment, client)))
        return self._boards[key]

    def tools(self, buttons: Sequence[Button]) -> str:
        """Return the row of buttons at the top, such as Hint and Undo."""
        key = repr(buttons)  # Every phone asks at every move, and there are only a few different rows.
        if key not in self._tool_rows:
            if len(self._tool_rows) >= _PIECES_KEPT:
                self._tool_rows.clear()
            self._tool_rows[key] = self._render("tools.html", tools=buttons)
        return self._tool_rows[key]

    def ending(self, update: Update, finished: Match, luck: Sequence[str], client: Client) -> str:
        """Return the result of a game, what it adds up to with the games before it, and the offer of another."""
        snapshot = update.snapshot
        assert snapshot.result is not None
        verdict = snapshot.game.view.verdict(seen_by_all(snapshot.setup), snapshot.position, snapshot.result)
        mode = mode_of(finished)
        earlier = self._table.room.finished_games()[: update.game_number]
        tally = mode.lines_after_verdict(self._table.cache)
        evening = []
        if mode.counts_wins and earlier and snapshot.setup.scorepad:
            evening = evening_of([*earlier, finished])
        elif mode.counts_wins and earlier:
            tally = tally_after([*earlier, finished])

        again = None
        if client.has_seat:
            again = Button("Next game" if mode.has_more_games() else "Play again", {"do": "again"}, is_main=True)
        return self._render("ending.html", verdict=verdict, luck=luck, tally=tally, evening=evening, again=again)

    def sheet(self, words: Sequence[str], moment: Moment | None, client: Client) -> str:
        """Return the sheet that some words ask for, or nothing if there is no such sheet now."""
        if tuple(words) == ABOUT:
            return self._about(moment.update if moment else None)
        if moment is None or not words:
            return ""
        sheet = self.game_page.sheet(_scene(moment, client), words)
        return "" if sheet is None else self._render("sheet.html", sheet=sheet, close=_CLOSE)

    def _about(self, update: Update | None) -> str:
        about_the_seed = []
        if update is not None:
            about_the_seed = update.seed_promise.lines()
        if update is not None and update.is_over:
            setup = self._table.room.finished_games()[update.game_number].setup
            about_the_seed += [fairness.reveal_seed(setup), *fairness.how_to_check(setup)]
        return self._render(
            "about.html",
            heading=self.heading,
            attendance=self._table.attendance_lines(),
            rules=self._table.rules.explain(),
            fairness=about_the_seed,
            leave=Button("Leave the table", {"do": "leave"}),
            close=_CLOSE,
        )


def _scene(moment: Moment, client: Client) -> PageScene[Rules, object, object, object]:
    update = moment.update
    snapshot = update.snapshot
    return PageScene(
        setup=seen_by_all(snapshot.setup),
        position=snapshot.position,
        events=snapshot.events[: moment.events_shown],
        result=snapshot.result if moment.is_last else None,
        may_move=moment.is_last and client.may_move(update),
        may_correct=client.shares_the_pad(update),
    )
