"""A sitting: games in a row at one screen, played, watched or replayed."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardcli.cli.screens.screen import Screen
from cardcli.cli.screens.waiting import Stopped, table_cache
from cardcli.cli.sitting.person import Person
from cardcli.core.game import Player, Position
from cardcli.core.setup import Kind, Seat
from cardcli.core.view import Prompt
from cardcli.match.computers import blaming, computer
from cardcli.match.match import Decider, Match, Request, Undo
from cardcli.match.new import carried, next_setup
from cardcli.saves.autosave import Autosave
from cardcli.saves.record import Record

_GAME_OVER = "*** GAME OVER ***"
_YES_OR_NO = ("yes or no",)
_AGAIN = Prompt("DO YOU WANT TO PLAY AGAIN?", tips=_YES_OR_NO)
_FAREWELL = ("OK, HOPE YOU HAD FUN.", "THANKS FOR PLAYING!")


class Sitting:
    _match: Match
    _person: Person
    _players: Sequence[Decider]

    def __init__(self, screen: Screen, writable: bool = True) -> None:
        self._screen = screen
        self._cache = replace(table_cache(), writable=writable, progress=screen.progress, warn=self._warn)
        self._autosave = Autosave(self._warn) if writable else None
        self._recorded: Iterator[str] = iter(())  # the moves to come, for the seats that are recorded

    def begin(self, match: Match) -> None:
        """Play a new game, and as many more as the player likes."""
        self._sit_down(match)
        intro = match.game.intro() if match.game.intro else None
        with self._screen.opened(match.game.view.BANNER, intro), self._saving():
            answer = intro and self._person.agrees(Prompt(intro.question, tips=_YES_OR_NO), before_game=True)
            if answer is Request.QUIT:
                return
            if answer:
                self._screen.say(match.setup.rules.explain())
            self._start_saving()
            self._play_on()

    def resume(self, found: Record) -> None:
        assert self._autosave
        with contextlib.closing(self._autosave):
            self._sit_down(self._autosave.resume(found))
            with self._screen.opened(self._match.game.view.BANNER, None), self._saving():
                self._play_on()

    def watch(self, match: Match) -> None:
        """Show one game in which no person moves."""
        self._sit_down(match)
        with self._screen.opened(match.game.view.BANNER, None), blaming(match):
            self._show_opening()
            self._play_out()
            if match.result is None:
                self._screen.say(["The record stops here: this game is unfinished."])

    def replay(self, recorded: Match) -> None:
        self._recorded = iter(recorded.moves)
        seats = tuple(replace(seat, kind=Kind.RECORDED) for seat in recorded.setup.seats)
        self.watch(Match(replace(recorded.setup, seats=seats)))

    def _sit_down(self, match: Match) -> None:
        self._match, self._person = match, Person(match, self._screen, self._cache)
        self._players = [self._player(seat) for seat in match.setup.seats]

    def _player(self, seat: Seat) -> Decider:
        match seat.kind:
            case Kind.PERSON:
                return self._person.decide
            case Kind.RECORDED:
                return lambda position: next(self._recorded, Request.QUIT)
            case Kind.COMPUTER:
                return self._computer(seat.strategy)

    def _start_saving(self) -> None:
        if self._autosave:
            self._autosave.begin(self._match)

    @contextlib.contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        finally:
            if self._autosave:
                if self._autosave.game_id and self._match.result is None:
                    self._screen.note(f"Saved as {self._autosave.game_id}. To go on: cardcli resume")
                self._autosave.close()

    def _warn(self, text: str) -> None:
        self._screen.note(text, urgent=True)

    def _show_opening(self) -> None:
        self._screen.begin(self._match)
        if not self._match.moves:
            self._screen.show(self._match, self._match.persons_turn)

    def _show_undo(self, undo: Undo) -> None:
        self._screen.say([f"Took back {undo.decision}."])
        self._screen.went_back(self._match)

    def _play_on(self) -> None:
        self._show_opening()
        while True:
            self._play_out()
            if (result := self._match.result) is None:
                return
            if self._autosave and (game_id := self._autosave.game_id):
                look_back = "review" if self._match.game.review else "replay"
                self._screen.note(f"Saved as {game_id}. To look back on it: cardcli {look_back} {game_id}")
            again = self._person.agrees(_AGAIN)
            if again is Request.UNDO:
                self._show_undo(self._match.undo())
            elif again is True:
                last = self._match
                self._sit_down(Match(next_setup(last.setup, result)))
                self._start_saving()
                if last.assisted and carried(last.setup, result):
                    self._match.mark_assisted()
                self._show_opening()
            else:
                self._screen.say(() if again is Request.QUIT else _FAREWELL)
                return

    def _play_out(self) -> None:
        """Until the game is over, or a player quits."""
        match = self._match
        for entry in match.run(self._players):
            if isinstance(entry, Undo):
                self._show_undo(entry)
            else:
                self._screen.show(match, match.persons_turn and not self._person.has_more_to_play)
        if match.result is not None:
            self._screen.end(match, [*match.game.view.verdict(match.public, match.position, match.result), _GAME_OVER])

    def _computer(self, strategy: str) -> Player[Position]:
        """Against a person, it steps down to the default level if its table is not waited for."""
        match = self._match
        levels = [computer(match.game, strategy, self._cache)]

        def move(position: Position) -> str:
            try:
                return levels[-1](position)
            except Stopped:
                if not any(seat.kind is Kind.PERSON for seat in match.setup.seats):
                    raise
                default = match.setup.declared.default_strategy
                levels.append(computer(match.game, default, self._cache))
                match.mark_assisted()
                self._screen.say([f"Stopped. The computer plays this game as {default}, so it counts as assisted."])
                return levels[-1](position)

        return move
