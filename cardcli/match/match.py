"""A match is one game in progress. Its loop plays every game with every kind of player."""

import functools
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from cardcli import games
from cardcli.core.game import Event, Position, Result, State, Step
from cardcli.core.options import COACH
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup, Seat, SeatKind, Setup
from cardcli.errors import IllegalMove, StrategyError
from cardcli.limits import MAX_IDLE_MOVES
from cardcli.match.moves import Moves

_CHECKPOINT = 500  # moves between the states that are kept; an undo plays on from one of them
_CHECKPOINTS = 8  # kept besides the deal


class Request(Enum):
    """What a player may answer in place of a move."""

    UNDO = auto()
    QUIT = auto()


Decider = Callable[[Position], str | Request]


class Undo(NamedTuple):
    moves: int  # how many were taken back
    decision: str  # the first of them


class Assisted(NamedTuple):
    """The player had help, such as a hint."""


Entry = Step[Event, Result] | Undo | Assisted


class Match:
    def __init__(self, setup: Setup[Rules]) -> None:
        self.setup, self.game = setup, games.parts(setup.declared)
        state, self.opening = self.game.engine.start(setup)
        self._move_to(state, self.opening)
        self.moves = Moves()
        self.assisted = bool(setup.get(COACH))
        # Hears each entry before anybody sees its outcome.
        self.recorder: Callable[[Entry], None] | None = None
        self._checkpoints: dict[int, tuple[State, list[Event]]] = {}

    @functools.cached_property
    def public(self) -> PublicSetup[Rules]:
        return self.setup.public

    @property
    def mover(self) -> Seat:
        return self.setup.seats[self.position.seat - 1]

    @property
    def persons_turn(self) -> bool:
        return self.result is None and self.mover.kind is SeatKind.PERSON

    def check(self, decision: str | Request) -> None:
        """Raise IllegalMove if it would be refused."""
        if isinstance(decision, str):
            self.game.engine.play(self.state, decision)
        elif decision is Request.UNDO and not self.moves.last_person:
            raise IllegalMove("There is nothing to undo.")

    def play(self, move: str) -> Step[Event, Result]:
        if self.result is not None:
            raise IllegalMove("The game is over.")
        seat = self.position.seat
        state, events = self.game.engine.play(self.state, move)
        if len(self.moves) % _CHECKPOINT == 0:
            self._keep(len(self.moves), self.state, self.events)
        self.moves.add(move, seat * self.persons_turn)
        self._move_to(state, events)
        step = Step(seat, move, events, self.result)
        self._note(step)
        return step

    def undo(self) -> Undo:
        """Go back to the last decision that a person made, across the computer's moves."""
        self.check(Request.UNDO)
        made, decision = len(self.moves), self.moves.take_back()
        undo = Undo(made - len(self.moves), decision)
        self._checkpoints = {at: kept for at, kept in self._checkpoints.items() if at <= len(self.moves)}
        start = max(self._checkpoints)
        state, events = self._checkpoints[start]
        for made, move in enumerate(self.moves.since(start), start + 1):
            state, events = self.game.engine.play(state, move)
            if made % _CHECKPOINT == 0:
                self._keep(made, state, events)
        self._move_to(state, events)
        self.assisted = self.assisted or not self.setup.scorepad
        self._note(undo)
        return undo

    def mark_assisted(self) -> None:
        if not self.assisted:
            self.assisted = True
            self._note(Assisted())

    def run(self, players: Sequence[Decider]) -> Iterator[Step[Event, Result] | Undo]:
        """Ask each seat's player in turn, until the game is over or one of them quits."""
        stage_of, stage, idle = self.game.turn_marker, None, 0
        while self.result is None:
            if stage_of and self.mover.kind is SeatKind.COMPUTER:
                stage, idle = (now := stage_of(self.position)), idle + 1 if now == stage else 0
                if idle == MAX_IDLE_MOVES:
                    raise StrategyError(f"reached the limit of {MAX_IDLE_MOVES:,} moves in one turn")
            decision = players[self.position.seat - 1](self.position)
            if decision is Request.QUIT:
                return
            yield self.undo() if decision is Request.UNDO else self.play(decision)

    def _keep(self, moves: int, state: State, events: list[Event]) -> None:
        self._checkpoints[moves] = state, events
        if len(self._checkpoints) > _CHECKPOINTS + 1:
            del self._checkpoints[min(filter(None, self._checkpoints))]

    def _move_to(self, state: State, events: list[Event]) -> None:
        self.state, self.events = state, events  # the events that led to it
        self.position = self.game.engine.observe(state)
        self.result = self.game.engine.result(state)

    def _note(self, entry: Entry) -> None:
        if self.recorder:
            self.recorder(entry)
