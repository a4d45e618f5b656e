"""The room: one match, played in a thread of its own, that any number of screens follow at their own pace.

Only that thread changes the match. A screen gets a copy after each move, and sends back its seat's decisions.
"""

import contextlib
import copy
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardcli.core.game import Event, Player, Position, Result, Step
from cardcli.core.setup import SeatKind
from cardcli.drawing.words import listing, quoted
from cardcli.errors import BadInput, IllegalMove
from cardcli.host.clients import Client, Moved, News, Roster
from cardcli.match.computers import computer, reporting_strategy_faults
from cardcli.match.match import Match, Request, Undo
from cardcli.match.new import next_game, next_of_series
from cardcli.saves.autosave import Autosave
from cardcli.saves.record import Record
from cardcli.system.background import Background
from cardcli.system.cache import Cache

Deal = Callable[[Sequence[str], Sequence[str]], Match]  # for these guests, with computers of these levels besides


class _Decision(NamedTuple):
    client: Client
    seen: Match
    answer: str | Request
    keeps_on: bool


class Room:
    def __init__(self, roster: Roster, cache: Cache, bots: Mapping[str, str]) -> None:
        """`bots` has, for each strategy of the host's own, the function that they have named."""
        self.roster, self._bots = roster, bots
        self.failure: Exception | None = None
        self.finished: list[str] = []  # the ids of the games that were saved to their end
        self.warnings: list[str] = []  # of saving, which must outlast the next move
        self._changed = threading.Condition()
        self._dealer, self._autosave = Background(cache), Autosave(self._warn)
        self._deal: Deal | None = None
        self._levels: list[str] = []  # of the computers that were given free seats
        self._match: Match | None = None
        self._upcoming: Match | None = None  # in a series, saved as the last game ends
        self._latest: Moved | None = None
        self._decisions: deque[_Decision] = deque()
        self._players: dict[str, Player[Position]] = {}
        self._by, self.is_closed = "", False  # who made the move under way, if a person
        # Where there is nothing to decide, one seat moves for all. So that everybody has a part, that goes round.
        self._holder, self._keeps_on = 1, False

    def await_guests(self, deal: Deal) -> None:
        self._deal = deal

    def resume(self, found: Record) -> None:
        with self._changed:
            self._begin(self._autosave.resume(found))

    def close(self) -> None:
        with self._changed:
            self.is_closed = True
            for client in self.roster.everybody:
                client.dismiss()
            self._changed.notify_all()

    def clear_up(self) -> str | None:
        """The id of the game that is left unfinished, if it was saved."""
        self.close()
        self._dealer.stop()
        with contextlib.closing(self._autosave):
            return self._autosave.game_id

    def enter(self, name: str) -> Client:
        """Raises BadInput."""
        with self._changed:
            if self.is_closed:
                raise BadInput("The host has closed the table.")
            client = self.roster.admit(name)
            if self._latest:
                client.post(self._latest._replace(entry=None), self._latest)
            if client.has_seat:
                self._tell(f"{client.name} has arrived.", but=client)
            else:
                self.tell_host(f"{client.name} is watching.")
            self._start_if_full()
            return client

    def leave(self, client: Client) -> None:
        with self._changed:
            client.dismiss(at_once=True)
            if self.roster.let_go(client) and client.has_seat and not self.is_closed:
                self._tell(f"{client.name} has gone." + " The seat is kept." * self.roster.is_seated)

    def roll(self) -> list[str]:
        with self._changed:
            return self.roster.roll()

    def away(self) -> list[str]:
        with self._changed:
            return self.roster.away

    def tell_host(self, text: str) -> None:
        with self._changed:
            self.roster.host.post(text, self._latest)

    def decide(self, client: Client, seen: Match, move: str, keeps_on: bool) -> None:
        """It is dropped unless the game still stands as it was seen. With `keeps_on`, more of the answer follows."""
        with self._changed:
            self._decisions.append(_Decision(client, seen, move, keeps_on))
            self._changed.notify_all()

    def undo(self, client: Client) -> None:
        """Raises IllegalMove."""
        with self._changed:
            assert self._match
            self._check_undo(self._match, client)
            self._decisions.append(_Decision(client, self._match, Request.UNDO, keeps_on=True))
            self._changed.notify_all()

    def hand_over(self, name: str, level: str | None) -> None:
        """To a computer: one guest's empty seat, or with no name every empty seat. Raises BadInput."""
        with self._changed:
            roster, match = self.roster, self._match
            if match is None and not name:
                self._levels, roster.free = [level] * roster.free if level else [], 0
                self._start_if_full()
                return
            names = [each for each in roster.away if not name or each == roster.guest_called(name)]
            if not (match and names):
                raise BadInput(f"{quoted(name)} is no level, and has no empty seat." if name else "No seat is empty.")
            if match.setup.scorepad:
                raise BadInput(f"A computer can't stand in for somebody with {match.setup.scorepad.title}.")
            roster.stand_ins |= dict.fromkeys(names, level or match.setup.declared.default_strategy)
            self._tell(f"A computer stands in for {listing(names)}, until they are back.")
            self._changed.notify_all()

    def go_on(self) -> None:
        """With the next game."""
        with self._changed:
            assert self._match
            if not (match := self._upcoming):
                self._autosave.begin(match := next_game(self._match))
            self._begin(match)

    def _warn(self, text: str) -> None:
        self.warnings.append(text)
        self.tell_host(text)

    def _start_if_full(self) -> None:
        if self._deal and not self._match and not self.roster.free:
            self._autosave.begin(match := self._deal(list(self.roster.guests), self._levels))
            self._begin(match)

    def _begin(self, match: Match) -> None:
        self._match, self._upcoming, self._holder, self._by = match, None, 1, ""
        self.roster.settle(match.setup)
        self._publish(match, None)
        self._dealer.submit(lambda cache: self._play(match, cache))

    def _play(self, match: Match, cache: Cache) -> None:
        try:
            with self._changed, reporting_strategy_faults(match):
                for entry in match.run([lambda position: self._ask(match, cache)] * len(match.setup.seats)):
                    if not self._keeps_on:
                        self._pass_on(match)
                    self._publish(match, entry)
        except Exception as error:
            self.failure = None if self.is_closed else error
            self.close()

    def _publish(self, match: Match, entry: Step[Event, Result] | Undo | None) -> None:
        if match.result is not None:
            self.finished += filter(None, [self._autosave.game_id])
            self._autosave.close()
            if upcoming := next_of_series(match):
                self._upcoming = upcoming
                self._autosave.begin(upcoming)
        seen = copy.copy(match)
        seen.recorder = lambda assisted: self._mark_assisted(match)  # as a hint does to the copy
        before = self._latest.match.position if self._latest and entry else None
        self._latest = Moved(seen, self._mover(match), entry, before, self._by)
        self._tell(self._latest)

    def _mark_assisted(self, match: Match) -> None:
        with self._changed:
            if match.result is None:
                match.mark_assisted()

    def _tell(self, news: News, but: Client | None = None) -> None:
        for client in self.roster.everybody:
            if client is not but:
                client.post(news, self._latest)

    def _mover(self, match: Match) -> int:
        goes_round = match.moves and not match.setup.declared.has_decisions  # the first move may be seat 1's bet
        return self._holder if goes_round else match.position.seat

    def _pass_on(self, match: Match) -> None:
        people = match.setup.reviewed
        playing = [seat for seat in people if not match.game.is_out or not match.game.is_out(match.position, seat)]
        self._holder = min(playing or people, key=lambda seat: seat <= self._holder)

    def _ask(self, match: Match, cache: Cache) -> str | Request:
        while not self.is_closed:
            who, self._by, self._keeps_on = match.setup.seats[self._mover(match) - 1], "", False
            while self._decisions:
                if self._holds(match, decision := self._decisions.popleft()):
                    self._by, self._keeps_on = decision.client.name or "The host", decision.keeps_on
                    if decision.answer is Request.UNDO:
                        self._holder = decision.client.seats_in(match.setup)[0]
                    return decision.answer
            if who.kind is SeatKind.COMPUTER:
                return self._compute(match, self._bots.get(who.strategy, who.strategy), cache)
            if level := self.roster.stand_ins.get(who.name):
                return self._stand_in(match, level, cache)
            self._changed.wait()
        return Request.QUIT

    def _holds(self, match: Match, decision: _Decision) -> bool:
        if decision.answer is not Request.UNDO:
            return decision.seen.state is match.state and self._mover(match) in decision.client.seats_in(match.setup)
        with contextlib.suppress(IllegalMove):
            self._check_undo(match, decision.client)
            return True
        return False

    def _check_undo(self, match: Match, client: Client) -> None:
        if match.result is not None:
            raise IllegalMove("The game is over, and everybody has its seed.")
        match.check(Request.UNDO)
        seats, last = client.seats_in(match.setup), match.moves.last_person
        if not seats or (last not in seats and match.setup.declared.has_decisions):
            raise IllegalMove(f"The last decision was {match.setup.name(last)}'s, and only they can take it back.")

    def _stand_in(self, match: Match, level: str, cache: Cache) -> str:
        if match.setup.declared.has_decisions:
            match.mark_assisted()
        people = [seat for seat in match.setup.people if match.setup.name(seat) not in self.roster.stand_ins]
        leaving = match.game.leaving_move and match.game.leaving_move(match.public, match.position, people)
        return leaving or self._compute(match, level, cache)

    def _compute(self, match: Match, strategy: str, cache: Cache) -> str:
        with self._unlocked():  # it may have a table to wait for, while people come and go
            if strategy not in self._players:
                self._players[strategy] = computer(match.game, strategy, cache)
            return self._players[strategy](match.position)

    @contextlib.contextmanager
    def _unlocked(self) -> Iterator[None]:
        self._changed.release()
        try:
            yield
        finally:
            self._changed.acquire()
