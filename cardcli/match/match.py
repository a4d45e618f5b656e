"""A game in progress, and the one loop that plays every game with every kind of player."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from cardcli import games
from cardcli.core.game import Event, Player, Result, Setup, Step
from cardcli.errors import IllegalMove


class Undo(NamedTuple):
    moves: int


class Assisted(NamedTuple):
    """The player had help, such as a hint."""


Entry = Step | Undo | Assisted


class Table:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.game = games.find(setup.game)
        self.state, self.opening = self.game.engine.start(setup)
        self.position: Any = self.game.engine.observe(self.state)
        self.result: Result | None = None
        self.events: list[Event] = self.opening  # those that led to this position
        self.moves: list[str] = []
        self.assisted = False
        # Hears each entry before anybody sees its outcome.
        self.scribe: Callable[[Entry], None] | None = None
        self._decisions: list[tuple[int, Any, list[Event]]] = []

    @property
    def persons_turn(self) -> bool:
        return self.result is None and self.setup.seats[self.position.seat - 1].strategy is None

    def check(self, move: str) -> None:
        """Raise IllegalMove if the move would be refused."""
        self.game.engine.play(self.state, move)

    def play(self, move: str) -> Step:
        if self.result is not None:
            raise IllegalMove("The game is over.")
        seat = self.position.seat
        state, events = self.game.engine.play(self.state, move)
        if self.persons_turn:
            self._decisions.append((len(self.moves), self.state, self.events))
        self.moves.append(move)
        self._move_to(state, events)
        step = Step(seat, move, events, self.result)
        self._note(step)
        return step

    def undo(self) -> Undo:
        """Go back to the last decision that a person made, across the computer's moves."""
        if not self._decisions:
            raise IllegalMove("There is nothing to undo.")
        kept, state, events = self._decisions.pop()
        undo = Undo(len(self.moves) - kept)
        del self.moves[kept:]
        self._move_to(state, events)
        self.assisted = True
        self._note(undo)
        return undo

    def mark_assisted(self) -> None:
        if not self.assisted:
            self.assisted = True
            self._note(Assisted())

    def run(self, players: Sequence[Player]) -> Iterator[Step]:
        """Ask each seat's player for its moves until the game is over."""
        while self.result is None:
            yield self.play(players[self.position.seat - 1](self.position))

    def _move_to(self, state: Any, events: list[Event]) -> None:
        self.state, self.events = state, events
        self.position = self.game.engine.observe(state)
        self.result = self.game.engine.result(state)

    def _note(self, entry: Entry) -> None:
        if self.scribe:
            self.scribe(entry)
