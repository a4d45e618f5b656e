"""This module plays the moves of one game at one screen, and shows each as it is made."""

from collections.abc import Iterable, Mapping

from cardcli.cli.modes.mode import Mode
from cardcli.cli.playing.coaching import Coaching
from cardcli.cli.playing.home_context import HomeContext
from cardcli.cli.playing.person import Person
from cardcli.cli.screens.progress_bars import Stopped
from cardcli.cli.screens.screen import Screen
from cardcli.core.game import Position
from cardcli.core.setup import Seat, SeatKind
from cardcli.match.computers import computer_player, reporting_strategy_faults
from cardcli.match.match import Decider, Match, Request, Undo
from cardcli.system.cache import Cache


class ScreenGame:
    """A ScreenGame joins one match to a screen. Each seat's moves come from a person, a computer or a record."""

    def __init__(
        self,
        mode: Mode,
        screen: Screen,
        coaching: Coaching,
        cache: Cache,
        *,
        sorts_dice: bool,
        bot_sources: Mapping[str, str],
        recorded_moves: Iterable[str] = (),
    ) -> None:
        """Seat the players. `bot_sources` gives the `file.py:function` to load for each bot in the setup."""
        self.mode = mode
        self.match = mode.match
        self.perspective = mode.perspective(sorts_dice)
        self.context = HomeContext(screen, coaching, mode, self.perspective, cache)
        self._screen = screen
        self._coaching = coaching
        self._cache = cache
        self._bot_sources = bot_sources
        self._recorded_moves = iter(recorded_moves)
        self.person = Person(self.context)
        self._players = [self._player_for(seat) for seat in self.match.setup.seats]
        # Whoever joins later is a person at this screen, unless the game is a replay.
        self._newcomer: Decider = self.person.decide if self.match.setup.people_seats else self._next_recorded_move

    def _player_for(self, seat: Seat) -> Decider:
        if seat.kind is SeatKind.PERSON:
            return self.person.decide
        if seat.kind is SeatKind.COMPUTER:
            strategy = self._bot_sources.get(seat.strategy, seat.strategy)
            return _Computer(self.match, strategy, self._screen, self._cache).decide
        return self._next_recorded_move

    def _next_recorded_move(self, position: Position) -> str | Request:
        return next(self._recorded_moves, Request.QUIT)

    def show_opening(self, lines: Iterable[str] = ()) -> None:
        """Put the game on the screen, then these lines, and then the deal if no move has been made."""
        self._screen.begin(self.perspective)
        self._screen.say(list(lines))
        if not self.perspective.has_moves:
            self._screen.show(self.perspective, self.perspective.is_persons_turn)

    def play(self) -> None:
        """Make and show moves until the game is over or a player quits."""
        self._coaching.show_chances(self.perspective.snapshot)
        with reporting_strategy_faults(self.match):
            for entry in self.match.run(self._players, self._newcomer):
                if isinstance(entry, Undo):
                    self._show_undo(entry)
                else:
                    self._show_move(entry.move)
                self._coaching.show_chances(self.perspective.snapshot)
        self.person.forget_rest_of_answer()

    def play_with_later_corrections(self) -> None:
        """Play the game, and then any recorded moves that follow its end, as corrections with real dice may."""
        self.play()
        for move in self._recorded_moves:
            self.change_finished_game(move)
            self.play()

    def change_finished_game(self, change: str | Request) -> None:
        """Make an undo, a redo or a correction once the game is over. If that reopens it, `play` goes on with it."""
        if change is Request.UNDO:
            self._show_undo(self.match.undo())
            return
        self._screen.reopen()
        steps = self.match.redo() if isinstance(change, Request) else [self.match.play(change)]
        for step in steps:
            self._show_move(step.move)

    def _show_move(self, move: str) -> None:
        before = self.perspective.snapshot
        self.perspective.snapshot = self.match.snapshot()
        self._coaching.show_cost(before, move)
        asks_next = self.perspective.is_persons_turn and not self.person.has_more_to_play
        self._screen.show(self.perspective, asks_next)

    def _show_undo(self, undo: Undo) -> None:
        self.perspective.snapshot = self.match.snapshot()
        self._screen.say([f"Took back {self.perspective.shown_move(undo.decision)}."])
        self._screen.redraw(self.perspective)


class _Computer:
    """A _Computer plays one seat. If people won't wait for its table, it plays on at the game's default level."""

    def __init__(self, match: Match, strategy: str, screen: Screen, cache: Cache) -> None:
        self._match = match
        self._screen = screen
        self._cache = cache
        self._choose_move = computer_player(match.game, strategy, cache)

    def decide(self, position: Position) -> str:
        try:
            return self._choose_move(position)
        except Stopped:  # Somebody pressed Ctrl-C at the table's progress bar.
            if not self._match.setup.people_seats:
                raise
            self._step_down()
            return self._choose_move(position)

    def _step_down(self) -> None:
        level = self._match.setup.declaration.default_strategy
        self._choose_move = computer_player(self._match.game, level, self._cache)
        self._match.mark_assisted()
        self._screen.say([f"Stopped. The computer plays this game as {level}, so it counts as assisted."])
