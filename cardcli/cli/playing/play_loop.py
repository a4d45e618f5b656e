"""A sitting: games in a row at one screen, played, watched or replayed."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cardcli.cli.deferring import deferred
from cardcli.cli.playing.coaching import Coaching
from cardcli.cli.playing.person import Person
from cardcli.cli.playing.saving import Saving
from cardcli.cli.screens import output
from cardcli.cli.screens.perspective import Ending, Perspective
from cardcli.cli.screens.progress_bars import Stopped, table_cache
from cardcli.cli.screens.screen import Screen
from cardcli.core import presets, rule_files
from cardcli.core.game import Player, Position
from cardcli.core.rules import Rules
from cardcli.core.setup import Seat, SeatKind
from cardcli.core.view import Intro, Prompt
from cardcli.errors import BadInput
from cardcli.match.computers import bots_of, computer, reporting_strategy_faults, stand_ins
from cardcli.match.match import Decider, Match, Request, Undo
from cardcli.match.new import next_game, next_of_series

with deferred():  # the first prompt needs next to none of these
    from cardcli.cli.playing import daily, duel_perspective, ending
    from cardcli.cli.study import looking_back
    from cardcli.saves import ids, lines

if TYPE_CHECKING:
    from cardcli.saves.record import Record

_AGAIN = Prompt("DO YOU WANT TO PLAY AGAIN?", tips=("yes or no · or review, or stats",))
_DONE = Prompt("That was the game.", "Enter leaves; or type review, or stats", ("Enter leaves · or review, or stats",))
_FAREWELL = ("OK, HOPE YOU HAD FUN.", "THANKS FOR PLAYING!")
_LOOK_BACK = 20  # saved games


def again(in_series: bool) -> Prompt:
    return _AGAIN._replace(question="GO ON WITH THE MATCH?") if in_series else _AGAIN


def house_note(rules: Rules) -> list[str]:
    note = rules.declared.house_note
    return [note] if note and rule_files.label(rules) == presets.DEFAULT else []


def _is_new_to(rules: Rules) -> bool:
    """On a pipe, whose output may not depend on what is saved, every sitting is."""
    for game_id in ids.saved_ids()[:_LOOK_BACK] if output.is_tty(sys.stdout) else ():
        with contextlib.suppress(BadInput):
            if lines.first_fields(ids.path_of(game_id)).get("rules") == rules.recorded():
                return False
    return True


class PlayLoop:
    _match: Match
    _perspective: Perspective
    _person: Person
    _ending: Ending
    _players: Sequence[Decider]

    def __init__(self, screen: Screen, writable: bool = True, in_order: bool = False) -> None:
        self._screen, self._writable, self._in_order = screen, writable, in_order
        self._cache = replace(table_cache(), writable=writable, progress=screen.progress, warn=self._warn)
        self._saving, self._coaching = Saving(screen, writable), Coaching(screen, self._cache)
        self._bots: dict[str, str] = {}  # for each strategy of the player's own, the function that they have named
        self._recorded: Iterator[str] = iter(())  # the moves to come, for the seats that are recorded
        self._finished: list[ending.Standings] = []
        self._upcoming: tuple[Match, Saving] | None = None  # in a series, saved as the last game ends

    def begin(self, match: Match, greeting: Sequence[str] = ()) -> None:
        """Play a new game, and as many more as the player likes."""
        self._bots = {bot: bot for bot in bots_of(match.setup)}
        self._sit_down(match)
        intro, setup = match.game.intro() if match.game.intro else None, match.setup
        with self._playing(intro):
            answer = intro and self._person.agrees(Prompt(intro.question, tips=("yes or no",)), before_game=True)
            if answer is Request.QUIT:
                return
            if answer:
                self._screen.say(setup.rules.explain())
            self._saving.start(self._match)
            self._screen.begin(self._perspective)
            if not answer and (note := house_note(setup.rules)) and _is_new_to(setup.rules):
                self._screen.say(note)
            self._screen.say(greeting)
            self._screen.show(self._perspective, match.persons_turn)
            self._play_on()

    def resume(self, found: Record, bots: Sequence[str] = ()) -> None:
        self._bots = stand_ins(found.match, bots, found.path, self._cache)
        self._sit_down(self._saving.resume(found))
        with self._playing(None):
            self._show_opening()
            if self._match.setup.hosted:
                self._screen.say(
                    ["This game has guests, whose seats are yours here. cardcli host --resume invites them."]
                )
            self._play_on()

    def watch(self, match: Match) -> None:
        """Show a game in which no person moves, and any more of its series."""
        self._bots = {bot: bot for bot in bots_of(match.setup)}
        self._sit_down(match)
        with self._screen.opened(match.game.view.BANNER, None):
            while self._show_whole() and match.setup.seats[0].kind is SeatKind.COMPUTER:
                if not (upcoming := next_of_series(self._match)):
                    break
                self._sit_down(upcoming)

    def _show_whole(self) -> bool:
        self._show_opening()
        self._play_out()
        if self._match.result is None:
            self._screen.say(["The record stops here: this game is unfinished."])
            return False
        self._screen.end(self._perspective, ending.watched(self._perspective, self._cache))
        return True

    def replay(self, recorded: Match) -> None:
        self._recorded = iter(recorded.moves)
        seats = tuple(replace(seat, kind=SeatKind.RECORDED) for seat in recorded.setup.seats)
        self.watch(Match(replace(recorded.setup, seats=seats)))

    def _sit_down(self, match: Match) -> None:
        self._match, self._perspective = (
            match,
            (duel_perspective.DuelPerspective if match.setup.duel else Perspective)(match, self._in_order),
        )
        more = {"review": self._review, "stats": self._stats}
        more |= {"restart": self._refuse_restart} if match.setup.is_one_off else {}
        self._person = Person(self._perspective, self._screen, self._coaching, more)
        self._players = [self._player(seat) for seat in match.setup.seats]

    def _player(self, seat: Seat) -> Decider:
        match seat.kind:
            case SeatKind.PERSON:
                return self._person.decide
            case SeatKind.RECORDED | SeatKind.REMOTE:
                return lambda position: next(self._recorded, Request.QUIT)
            case SeatKind.COMPUTER:
                return self._computer(seat.strategy)

    @contextlib.contextmanager
    def _playing(self, intro: Intro | None) -> Iterator[None]:
        with self._screen.opened(self._match.game.view.BANNER, intro):
            try:
                self._coaching.open()
                self._coaching.prepare(self._match)
                yield
            finally:
                self._saving.stop(self._bots)
                if self._upcoming:
                    self._upcoming[1].stop(self._bots)
                self._coaching.close()
        if self._match.setup.is_daily and self._match.result is not None:
            daily.sign_off(self._match)

    def _warn(self, text: str) -> None:
        self._screen.note(text, urgent=True)

    def _show_opening(self) -> None:
        self._screen.begin(self._perspective)
        if not self._match.moves:
            self._screen.show(self._perspective, self._match.persons_turn)

    def _show_undo(self, undo: Undo) -> None:
        self._screen.say([f"Took back {self._perspective.shown_move(undo.decision)}."])
        self._screen.redraw(self._perspective)

    def _play_on(self) -> None:
        while True:
            self._play_out()
            answer = self._finish() if self._match.result is not None else Request.QUIT
            if answer is Request.UNDO:
                self._finished.pop()
                if self._upcoming:
                    self._upcoming[1].discard()
                self._upcoming = None
                self._show_undo(self._match.undo())
            elif answer is True or self._person.restarts:
                self._deal_next()
            else:
                self._screen.say(() if answer is Request.QUIT else _FAREWELL)
                return

    def _finish(self) -> bool | Request:
        """Show how the game ended, and ask about another."""
        self._finished.append(ending.standings(self._match))
        if upcoming := next_of_series(self._match):
            self._upcoming = upcoming, Saving(self._screen, self._writable)
            self._upcoming[1].start(upcoming)
        self._ending = ending.of(self._perspective, self._finished, self._saving.game_id, self._cache)
        self._screen.end(self._perspective, self._ending)
        self._saving.tell_finished()
        if self._match.setup.is_one_off:
            return self._person.lingers(_DONE)
        return self._person.agrees(again(bool(upcoming)))

    def _deal_next(self) -> None:
        self._in_order = self._perspective.in_order
        self._saving.stop(self._bots, is_latest=False)
        if self._upcoming:
            (match, self._saving), self._upcoming = self._upcoming, None
        else:
            self._saving.start(match := next_game(self._match))
        self._sit_down(match)
        self._show_opening()

    def _refuse_restart(self) -> None:
        self._screen.say([f"This is {self._perspective.mode_title}, and no other follows it."], refusal=True)

    def _play_out(self) -> None:
        """Until the game is over, or a player quits."""
        match = self._match
        position = match.position
        self._coaching.on_position(match)
        with reporting_strategy_faults(match):
            for entry in match.run(self._players):
                if isinstance(entry, Undo):
                    self._show_undo(entry)
                else:
                    self._coaching.on_move(match, position, entry.move)
                    self._screen.show(self._perspective, match.persons_turn and not self._person.has_more_to_play)
                self._coaching.on_position(match)
                position = match.position

    def _review(self) -> None:
        if self._match.result is None:
            self._screen.say(["A review is for a game that is over. For this move, try hint."], refusal=True)
        else:
            looking_back.review(self._perspective, self._screen, self._cache)
            if self._screen.draws:
                self._screen.end(self._perspective, self._ending._replace(cheers=False))

    def _stats(self) -> None:
        looking_back.stats(self._match.setup.rules, self._screen, self._cache)

    def _computer(self, strategy: str) -> Player[Position]:
        """Against a person, it steps down to the default level if its table is not waited for."""
        match = self._match
        source = self._bots[strategy] if strategy in bots_of(match.setup) else strategy
        levels = [computer(match.game, source, self._cache)]

        def move(position: Position) -> str:
            try:
                return levels[-1](position)
            except Stopped:
                if not match.setup.people:
                    raise
                default = match.setup.declared.default_strategy
                levels.append(computer(match.game, default, self._cache))
                match.mark_assisted()
                self._screen.say([f"Stopped. The computer plays this game as {default}, so it counts as assisted."])
                return levels[-1](position)

        return move
