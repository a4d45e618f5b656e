"""This module applies moves to one game in progress, whichever game it is and whoever plays it."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from cardcli import games
from cardcli.core.game import Event, Position, Result, State, Step
from cardcli.core.options import COACH
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup, Seat, SeatKind, Setup
from cardcli.errors import IllegalMove, StrategyError
from cardcli.limits import MAX_ANSWER, MAX_IDLE_MOVES
from cardcli.match.moves import NO_PERSON, Moves
from cardcli.match.snapshot import Snapshot

# An undo plays the game again from a checkpoint, so that it stays quick in a very long game.
_MOVES_BETWEEN_CHECKPOINTS = 500
_RECENT_CHECKPOINTS = 8  # The deal is always kept besides these.


class Request(Enum):
    """A Request is what a player may answer in place of a move."""

    UNDO = auto()
    REDO = auto()
    QUIT = auto()


# A Decider chooses for one seat: it asks a person, or runs a computer's strategy.
Decider = Callable[[Position], str | Request]


class Undo(NamedTuple):
    """An Undo says that a person's decision was taken back, with the computers' moves that followed it."""

    moves: int  # This many moves were taken back in all.
    decision: str


class Assisted(NamedTuple):
    """An Assisted says that a player has had help, such as a hint, so that the game sets no high score."""


# An Entry is anything that goes into a game's record.
Entry = Step[Event, Result] | Undo | Assisted


class Match:
    """A Match is one game in progress, from its deal to its result."""

    def __init__(self, setup: Setup[Rules]) -> None:
        self.setup = setup  # The game began with this. `public` has the seats as they are now.
        self._public = setup.public
        self.game = games.load_game(setup.declaration)
        state, events = self.game.engine.start(setup)
        self.opening = events
        self._set_state(state, events)
        self.moves = Moves()
        self.assisted = bool(setup.get(COACH))
        # The recorder is given each entry before any screen shows it, so that nothing is seen and then lost.
        self.recorder: Callable[[Entry], None] | None = None
        self._checkpoints: dict[int, tuple[State, list[Event]]] = {}  # The key is the number of moves made.

    @property
    def public(self) -> PublicSetup[Rules]:
        """Return the setup as it stands, without its seed or anything else that tells what is to come."""
        if self._public.seats is not self.state.setup.seats:  # Somebody has joined, or has been renamed.
            self._public = self.state.setup.public
        return self._public

    @property
    def mover(self) -> Seat:
        """Return the seat that is to move."""
        return self.state.setup.seats[self.position.seat - 1]

    def snapshot(self) -> Snapshot:
        """Return what everybody may see of the game as it stands."""
        return Snapshot(self.public, self.position, tuple(self.events), self.result, len(self.moves))

    def check_move(self, move: str) -> None:
        """Raise IllegalMove if the move would be refused. The game is not changed."""
        self.game.engine.play(self.state, move)

    def legal_move(self, text: str) -> str:
        """Return the move that a program sent, as a record spells it, or raise IllegalMove. Nothing is played."""
        if len(text) > MAX_ANSWER:
            raise IllegalMove(f"A move is at most {MAX_ANSWER:,} characters.")
        move = self.game.canonical_move(self.position, text)
        self.check_move(move)
        return move

    def is_correction(self, move: str) -> bool:
        """Tell whether a move corrects a game with real dice, and so belongs to no turn."""
        scorekeeping = self.game.scorekeeping
        return scorekeeping is not None and self.setup.scorepad is not None and scorekeeping.is_correction(move)

    def move_to_redo(self) -> str:
        """Return the decision that the latest undo took back, or raise IllegalMove."""
        if not self.moves.taken_back:
            raise IllegalMove("There is nothing to redo.")
        return self.moves.taken_back[0].move

    def check_undo(self) -> None:
        """Raise IllegalMove if no person has made a move that could be taken back."""
        if self.moves.last_person_seat == NO_PERSON:
            raise IllegalMove("There is nothing to undo.")

    def play(self, move: str) -> Step[Event, Result]:
        """Make a correction, or a move for the seat that is to move, or raise IllegalMove."""
        if self.result is not None and not self.is_correction(move):
            raise IllegalMove("The game is over.")
        seat = self.position.seat
        state, events = self.game.engine.play(self.state, move)
        self._keep_checkpoint_if_due(len(self.moves), self.state, self.events)
        self.moves.add(move, person=self._seat_of_person_making(move))
        self._set_state(state, events)
        step = Step(seat, move, events, self.result)
        self._record(step)
        return step

    def _seat_of_person_making(self, move: str) -> int:
        """Return the seat of the person who is making this move, or NO_PERSON if it comes from elsewhere."""
        if self.mover.kind is SeatKind.PERSON:
            return self.position.seat
        if self.is_correction(move) and self.setup.people_seats:  # The game may have ended on a computer's turn.
            return self.setup.people_seats[0]
        return NO_PERSON

    def undo(self) -> Undo:
        """Go back to just before the last move that a person made, or raise IllegalMove."""
        self.check_undo()
        moves_before = len(self.moves)
        decision = self.moves.take_back()
        undo = Undo(moves_before - len(self.moves), decision)
        self._replay_from_checkpoint()
        if not self.setup.scorepad:  # With real dice, an undo only corrects what was typed.
            self.assisted = True
        self._record(undo)
        return undo

    def redo(self) -> Iterator[Step[Event, Result]]:
        """Make again the decision that was taken back last, and the computers' moves after it. Yield each step."""
        yield self.play(self.move_to_redo())
        while self.moves.taken_back and self.moves.taken_back[0].person == NO_PERSON:
            yield self.play(self.move_to_redo())

    def mark_assisted(self) -> None:
        """Note that a player has had help in this game."""
        if not self.assisted:
            self.assisted = True
            self._record(Assisted())

    def run(self, players: Sequence[Decider], newcomer: Decider | None = None) -> Iterator[Step[Event, Result] | Undo]:
        """Ask each seat's player in turn, and yield what they do, until the game is over or one of them quits.

        `newcomer` decides for anybody who joins the game later.
        """
        turn_limit = TurnLimit()
        players_by_seat = dict(enumerate(players, 1))
        while self.result is None:
            turn_limit.count_move(self)
            decide = players_by_seat.get(self.position.seat, newcomer)
            assert decide is not None
            decision = decide(self.position)
            if decision is Request.QUIT:
                return
            if decision is Request.UNDO:
                yield self.undo()
            elif decision is Request.REDO:
                yield from self.redo()
            else:
                yield self.play(decision)

    def _replay_from_checkpoint(self) -> None:
        """Work the state out again after moves were taken back."""
        for moves_made in list(self._checkpoints):
            if moves_made > len(self.moves):
                del self._checkpoints[moves_made]
        start = max(self._checkpoints)
        state, events = self._checkpoints[start]
        for moves_made, move in enumerate(self.moves.since(start), start + 1):
            state, events = self.game.engine.play(state, move)
            self._keep_checkpoint_if_due(moves_made, state, events)
        self._set_state(state, events)

    def _keep_checkpoint_if_due(self, moves_made: int, state: State, events: list[Event]) -> None:
        if moves_made % _MOVES_BETWEEN_CHECKPOINTS != 0:
            return
        self._checkpoints[moves_made] = (state, events)
        after_the_deal = [moves for moves in self._checkpoints if moves > 0]
        if len(after_the_deal) > _RECENT_CHECKPOINTS:
            del self._checkpoints[min(after_the_deal)]

    def _set_state(self, state: State, events: list[Event]) -> None:
        """Take on a new state, and the events that led to it."""
        self.state = state
        self.events = events
        self.position = self.game.engine.observe(state)
        self.result = self.game.engine.result(state)

    def _record(self, entry: Entry) -> None:
        if self.recorder:
            self.recorder(entry)


class TurnLimit:
    """A TurnLimit stops a computer that never ends its turn, as one that always takes a free skip would not."""

    def __init__(self) -> None:
        self._turn: int | None = None
        self._moves_in_turn = 0

    def count_move(self, match: Match) -> None:
        """Count the move that is about to be made, and raise StrategyError if it is one too many."""
        if match.game.turn_marker is None or match.mover.kind is not SeatKind.COMPUTER:
            return
        turn = match.game.turn_marker(match.position)
        if turn != self._turn:
            self._turn = turn
            self._moves_in_turn = 0
            return
        self._moves_in_turn += 1
        if self._moves_in_turn == MAX_IDLE_MOVES:
            raise StrategyError(f"reached the limit of {MAX_IDLE_MOVES:,} moves in one turn")
