"""A visit: one screen following a hosted game, and moving for its own seats. The host's is like any guest's."""

import contextlib
import time
from collections.abc import Sequence

from cardcli import games
from cardcli.cli.hosting.host_commands import HostCommands
from cardcli.cli.hosting.seat_perspective import SeatPerspective
from cardcli.cli.playing.coaching import Coaching
from cardcli.cli.playing.person import QUITTING, Person, help_lines
from cardcli.cli.playing.play_loop import again, house_note
from cardcli.cli.screens import output
from cardcli.cli.screens.live_text import NEWS, LiveText
from cardcli.cli.screens.shared import SharedScreen
from cardcli.core.game import Step
from cardcli.core.setup import SeatKind
from cardcli.core.view import Prompt
from cardcli.drawing.words import count
from cardcli.errors import BadInput, IllegalMove
from cardcli.host import fairness
from cardcli.host.clients import Client, Moved
from cardcli.match.match import Match, Request, Undo
from cardcli.match.new import series_after
from cardcli.system.bell import Woken, wait_for

_THINKING = 0.3  # seconds that a computer may take before anybody is told to wait for it
_BREATH = 0.05  # seconds for each line out of turn, so that a flood of them slows nobody else
_AT_THE_END = 5.0  # seconds for which an ending stays in view, even if the next game is ready


class ClientLoop:
    _perspective: SeatPerspective
    _person: Person

    def __init__(self, house: HostCommands, client: Client, screen: SharedScreen, in_order: bool = False) -> None:
        self._house, self._room, self._client, self._screen = house, house.room, client, screen
        self._coaching, self._page, self._in_order = Coaching(screen, house.cache), contextlib.ExitStack(), in_order
        self._now: Moved | None = None
        self._news: list[str] = []  # since the last move
        self._has_decided = self._has_waited = False
        self._ended_at = 0.0

    @property
    def is_unfinished(self) -> bool:
        return bool(self._now and self._now.match.result is None)

    def run(self, expected: Match | None = None) -> None:
        """Until they quit or are dismissed. Tables for a game like `expected` are built while the guests arrive."""
        with self._page, contextlib.closing(self._coaching):
            self._open_page()
            self._coaching.open(always=True)
            if expected:
                self._coaching.prepare(expected)
            if not self._screen.draws:
                self._screen.say(self._room.roll())
            while self._catches_up() and self._acts():
                pass

    def _open_page(self) -> None:
        self._page.enter_context(self._screen.opened(games.parts(self._house.rules.declared).view.BANNER, None))

    def _catches_up(self) -> bool:
        """False once all is shown that ever will be."""
        is_last = self._client.is_dismissed
        while (news := self._client.take()) is not None:
            self._tell([news]) if isinstance(news, str) else self._see(news)
        return not is_last

    def _tell(self, lines: Sequence[str]) -> None:
        """On a terminal, until the next move."""
        self._news = [*self._news[-2:], *lines] if self._screen.draws and lines else [*lines]
        self._pin(self._news)

    def _pin(self, lines: Sequence[str]) -> None:
        self._screen.show_live_text(LiveText(lambda: lines, str), NEWS)

    def _see(self, moved: Moved) -> None:
        last, self._now, self._has_decided = self._now, moved, False
        match, entry = moved.match, moved.entry
        self._tell(())
        if not last or last.match.setup is not match.setup:
            self._sit_down(match, is_next=bool(last))
        elif isinstance(entry, Step) and moved.before:
            self._perspective.match = match
            if self._perspective.own:
                self._coaching.on_move(match, moved.before, entry.move)
            self._screen.show(self._perspective, match.persons_turn and not self._person.has_more_to_play)
        else:
            self._perspective.match = match
            self._person.starts_over()
            if moved.mover not in self._perspective.own:  # any dice that they had marked are gone
                self._screen.forget_typed()
            self._screen.redraw(self._perspective)
            if isinstance(entry, Undo):
                self._tell([f"{moved.by} took back {self._perspective.shown_move(entry.decision)}."])
        self._has_waited |= match.persons_turn and moved.mover not in self._perspective.own
        if self._perspective.own:
            self._coaching.on_position(match)
        if match.result is not None:
            self._screen.end(self._perspective, self._house.ending_of(self._perspective))
            for line in fairness.check(match.setup):
                self._screen.note(line)
            self._ended_at = time.monotonic()

    def _sit_down(self, match: Match, is_next: bool) -> None:
        promise = fairness.promise(match.setup)
        if is_next:
            self._in_order = self._perspective.in_order
        if is_next and not self._client.is_host:
            self._screen.rest(max(0, self._ended_at + _AT_THE_END - time.monotonic()))
        if self._screen.draws:  # the hash goes on the shell's page too, where it stays
            self._page.close()
            output.say(promise[0], wrap=False)
            self._open_page()
        self._perspective = SeatPerspective(match, self._client.seats_in(match.setup), self._in_order)
        listed = self._house.listed(self._client)
        self._person = Person(self._perspective, self._screen, self._coaching, {}, listed, self._heeds)
        self._screen.begin(self._perspective)
        self._tell([*promise, *(() if is_next else house_note(match.setup.rules))])
        if not match.moves:
            self._screen.show(self._perspective, match.persons_turn)

    def _acts(self) -> bool:
        """Answer what there is to answer, until there is news. False if they quit."""
        with contextlib.suppress(Woken):
            if self._has_decided or self._client.is_dismissed:
                wait_for(self._client.bell, seconds=_THINKING * self._has_decided)
            elif not self._now:
                return self._waits_for_guests()
            elif self._now.match.result is not None and self._client.is_host:
                return self._plays_again(self._now.match)
            elif self._is_to_move:
                return self._moves(self._now.match)
            else:
                return self._looks_on(self._now)
        return True

    @property
    def _is_to_move(self) -> bool:
        return bool(self._now and self._now.match.result is None and self._now.mover in self._perspective.own)

    def _moves(self, match: Match) -> bool:
        if self._has_waited and self._screen.forget_typed():
            self._refuse("What was typed before your turn is not played.")
        self._has_waited = False
        if isinstance(move := self._person.decide(match.position), Request):
            return False
        self._room.decide(self._client, match, move, self._person.has_more_to_play)
        self._has_decided = True
        return True

    def _plays_again(self, match: Match) -> bool:
        goes_on = bool((series := series_after(match)) and not series.is_over)
        if self._screen.is_typed:
            goes_on = self._person.agrees(again(goes_on)._replace(tips=("yes, or no to close the table",))) is True
        if goes_on:
            self._room.go_on()
        self._has_decided = goes_on
        return goes_on

    def _idle(self, question: str, has_empty_seat: bool) -> Prompt:
        self._has_waited = True
        offer = "computer fills the empty seats · " * (self._client.is_host and has_empty_seat)
        leaving = "quit closes the table" if self._client.is_host else "quit leaves"
        return Prompt(f"{question}...", tips=(offer + leaving, leaving), is_idle=True)

    def _looks_on(self, now: Moved) -> bool:
        who = now.match.setup.seats[now.mover - 1]
        is_over, is_away = now.match.result is not None, who.name in self._room.away()
        if who.kind is SeatKind.COMPUTER or who.name in self._room.roster.stand_ins:
            wait_for(self._client.bell, seconds=_THINKING)
        question = "Waiting for the host" if is_over else f"Waiting for {who.name}{', who is away' * is_away}"
        if isinstance(self._person.ask(lambda: self._idle(question, is_away and not is_over)), Request):
            return False
        self._refuse("The game is over." if is_over else f"It is {who.name}'s turn.")
        return True

    def _waits_for_guests(self) -> bool:
        if self._screen.draws:
            self._pin(["", *self._house.about(self._client), *self._news[-1:], ""])
        line = self._screen.ask(
            self._idle(f"Waiting for {count(self._room.roster.free, 'more guest')}", has_empty_seat=True)
        )
        if line is None or (word := line.strip().lower()) in QUITTING:
            return False
        if self._heeds(line):
            return True
        if word in ("help", "?"):
            listed = self._house.listed(self._client).items()
            self._screen.say(help_lines(each for each in listed if each[0] not in ("hint", "undo", "board")))
        elif word == "rules":
            self._screen.say(self._house.rules.explain())
        else:
            self._refuse("The game has not begun yet.")
        return True

    def _heeds(self, line: str) -> bool:
        wait_for(self._client.bell, seconds=0 if self._is_to_move else _BREATH)
        try:
            reply = self._house.answer(self._client, line, self._now and self._now.match, self._is_to_move)
        except (BadInput, IllegalMove) as refusal:
            self._refuse(str(refusal))
            return True
        self._screen.say(reply or ())
        return reply is not None

    def _refuse(self, text: str) -> None:
        self._news = []
        self._tell([text]) if self._now else self._screen.say([text], refusal=True)
