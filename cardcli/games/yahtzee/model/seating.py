"""This module keeps track of who is in a game, and decides whose turn comes next.

Seats are counted from 1, and a seat's number never changes. The next to move is the seat that has taken the fewest
turns, and of those the first in the order of play. Usually that just goes round the table. It also lets somebody who
came late, or was out of the room, catch up.
"""

from typing import NamedTuple, Self, TypeVar

Value = TypeVar("Value")


def replace_for_seat(values: tuple[Value, ...], seat: int, value: Value) -> tuple[Value, ...]:
    """Return a tuple that has a value for each seat, with one seat's value replaced."""
    return (*values[: seat - 1], value, *values[seat:])


class Seating(NamedTuple):
    """A Seating holds the order of play, and the turns that each seat has left."""

    turns: int  # Every seat begins with this many turns.
    turns_left: tuple[int, ...]  # This has a number for each seat, which includes a turn that is under way.
    order: tuple[int, ...]  # These are all the seats in the order of play, also those who have left.
    gone: frozenset[int] = frozenset()  # These seats have left the game.
    chosen_next: int | None = None  # This seat was told to take the next turn, out of its order.
    was_changed: bool = False  # Somebody has joined, left or been chosen, or the order was changed.

    @classmethod
    def usual(cls, seats: int, turns: int, turns_left: int, mover: int = 1) -> Self:
        """Return the seating of a game that goes round in the order of its seats, in which `mover` is to move."""
        order = tuple(range(1, seats + 1))
        by_seat = tuple(turns_left - 1 if seat < mover else turns_left for seat in order)
        return cls(turns, by_seat, order)

    @property
    def in_play(self) -> list[int]:
        """Return the seats that have not left, in the order of play."""
        return [seat for seat in self.order if seat not in self.gone]

    @property
    def table_turns_left(self) -> int:
        """Return the turns that all the players have left together."""
        return sum([self.turns_left[seat - 1] for seat in self.in_play])

    def turns_left_of(self, seat: int) -> int:
        """Return the turns that one seat has left."""
        return self.turns_left[seat - 1]

    def next_seat(self) -> int:
        """Return the seat that takes the next turn."""
        if self.chosen_next is not None:
            return self.chosen_next
        return max(self.in_play, key=self.turns_left_of)

    def after_turn_of(self, seat: int) -> Self:
        """Return the seating once this seat has used up a turn."""
        turns_left = replace_for_seat(self.turns_left, seat, self.turns_left_of(seat) - 1)
        chosen_next = None if self.chosen_next == seat else self.chosen_next
        return self._replace(turns_left=turns_left, chosen_next=chosen_next)
