"""The moves of a match. Repeats are counted, so that a game of War takes no more room as it goes on."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise, repeat


class Moves:
    def __init__(self) -> None:
        self._runs: list[tuple[str, int]] = []  # a move, and the seat of the person who made it, or 0
        self._edges = [0]  # where each run starts, and where the last ends

    def __len__(self) -> int:
        return self._edges[-1]

    def __iter__(self) -> Iterator[str]:
        return self.since(0)

    def since(self, start: int) -> Iterator[str]:
        first = bisect_right(self._edges, start) - 1
        for (move, _), (begin, end) in zip(self._runs[first:], pairwise(self._edges[first:]), strict=True):
            yield from repeat(move, end - max(begin, start))

    def add(self, move: str, person: int) -> None:
        if self._runs and self._runs[-1] == (move, person):
            self._edges[-1] += 1
        else:
            self._runs.append((move, person))
            self._edges.append(self._edges[-1] + 1)

    @property
    def last_person(self) -> int:
        """The seat of the last person to move, or 0."""
        return next((person for _, person in reversed(self._runs) if person), 0)

    def take_back(self) -> str:
        """Drop the last move that a person made, which is returned, and all that followed it."""
        while not self._runs[-1][1]:
            del self._runs[-1], self._edges[-1]
        move = self._runs[-1][0]
        self._edges[-1] -= 1
        if self._edges[-1] == self._edges[-2]:
            del self._runs[-1], self._edges[-1]
        return move
