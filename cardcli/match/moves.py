"""This module keeps the list of moves that have been made in a game."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from itertools import pairwise, repeat
from typing import NamedTuple

NO_PERSON = 0  # Seats are numbered from 1, so this can stand in place of a seat for a move that a computer made.


class TakenBack(NamedTuple):
    """A TakenBack is a move that an undo has removed."""

    move: str
    person: int  # This is the seat of the person who made it, or NO_PERSON.


class Moves:
    """Moves is the sequence of a game's moves, which also knows which of them were made by people.

    It stores a run of equal moves once, with its length, so that a game of War takes no more room as it goes on.
    """

    def __init__(self) -> None:
        # Each run is a move, and the seat of the person who made it, or NO_PERSON.
        self._runs: list[tuple[str, int]] = []
        # Run number i holds the moves from _bounds[i] up to _bounds[i + 1].
        self._bounds = [0]
        # These moves were taken back, and can be made again in this order. Any other move empties the queue.
        self.taken_back: deque[TakenBack] = deque()

    def __len__(self) -> int:
        return self._bounds[-1]

    def __iter__(self) -> Iterator[str]:
        return self.since(0)

    def since(self, start: int) -> Iterator[str]:
        """Yield the moves that came after the first `start` of them."""
        first_run = bisect_right(self._bounds, start) - 1
        runs = self._runs[first_run:]
        spans = pairwise(self._bounds[first_run:])
        for (move, _), (run_start, run_end) in zip(runs, spans, strict=True):
            yield from repeat(move, run_end - max(run_start, start))

    def add(self, move: str, person: int) -> None:
        """Append a move. `person` is the seat of the person who made it, or NO_PERSON."""
        if self.taken_back and self.taken_back[0].move == move:
            self.taken_back.popleft()
        else:
            self.taken_back.clear()
        if self._runs and self._runs[-1] == (move, person):
            self._bounds[-1] += 1
        else:
            self._runs.append((move, person))
            self._bounds.append(self._bounds[-1] + 1)

    @property
    def last_person_seat(self) -> int:
        """This is the seat of the last person to move, or NO_PERSON if none has."""
        for _, person in reversed(self._runs):
            if person != NO_PERSON:
                return person
        return NO_PERSON

    def take_back(self) -> str:
        """Remove and return the last move that a person made. The computers' moves after it are removed too."""
        removed = self._take_back_one()
        while removed.person == NO_PERSON:
            removed = self._take_back_one()
        return removed.move

    def _take_back_one(self) -> TakenBack:
        removed = TakenBack(*self._runs[-1])
        self.taken_back.appendleft(removed)
        self._bounds[-1] -= 1
        if self._bounds[-1] == self._bounds[-2]:
            self._runs.pop()
            self._bounds.pop()
        return removed
