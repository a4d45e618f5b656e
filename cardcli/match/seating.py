"""This module decides who sits where in a new game, and what the players without a name are called."""

from collections.abc import Mapping, Sequence

from cardcli.core.declaration import Declaration
from cardcli.core.names import MAX_NAME
from cardcli.core.rules import Rules
from cardcli.core.setup import Seat, seat_for
from cardcli.drawing import picture

_HIGHEST_NUMBER = 9  # A number after a name has one digit.
_MAX_NAME_BEFORE_NUMBER = MAX_NAME - len(f" {_HIGHEST_NUMBER}")


def seats_for(
    declaration: Declaration, names: Sequence[str], people: int, levels: Sequence[str], strategy: str | None
) -> list[Seat]:
    """Return `people` seats for people, followed by a computer's seat for each strategy in `levels`, such as "easy".

    The first people take the `names`, and everybody else gets a default name. If a `strategy` is given, it plays in the
    people's seats.
    """
    given_names = names[:people]
    seats = [seat_for(name, strategy) for name in given_names]
    if not seats and people == 1 and declaration.usually_solo:
        seats.append(seat_for("Player", strategy))

    unnamed_people = [strategy] * (people - len(seats))
    unnamed = [*unnamed_people, *levels]  # Each is the strategy of a seat, or None for a person.
    taken = set(given_names)
    for seat_strategy in unnamed:
        if seat_strategy:
            is_unique = unnamed.count(seat_strategy) == 1
            name = _computer_name(seat_strategy, is_unique, taken)
        else:
            name = _numbered_name("Player", first_number=len(seats) + 1, taken=taken)
        taken.add(name)
        seats.append(seat_for(name or "Computer", seat_strategy))  # A mistyped bot such as "bot.py:" gives no name.
    return seats


def fill_with_computers(
    rules: Rules, options: Mapping[str, object], seats: Sequence[Seat], wanted: int = 0
) -> tuple[Seat, ...]:
    """Return the seats with computers added, until there are as many as are `wanted` and as the game needs."""
    size = max(wanted, rules.fewest_seats)
    for option in rules.declaration.options:
        if value := options.get(option.name):
            size = max(size, option.fewest_seats(value))
    missing = max(0, size - len(seats))

    names = [f"Computer {number}" for number in range(1, size + 1)]
    if missing == 1:
        names.insert(0, "Computer")
    taken = {seat.name for seat in seats}
    free_names = [name for name in names if name not in taken]
    computers = [seat_for(name, rules.declaration.default_strategy) for name in free_names[:missing]]
    return (*seats, *computers)


def _computer_name(strategy: str, is_unique: bool, taken: set[str]) -> str:
    """Return a name made from a strategy's: Medium if it has one seat, or Medium 1 and Medium 2 if it has two."""
    _, _, function_name = strategy.rpartition(":")  # A bot is given as file.py:function.
    name = picture.clip_text(function_name.capitalize(), _MAX_NAME_BEFORE_NUMBER)
    if is_unique and name not in taken:
        return name
    return _numbered_name(name, first_number=1, taken=taken)


def _numbered_name(name: str, first_number: int, taken: set[str]) -> str:
    """Return a name with the lowest free number after it, such as Player 2. With no number free, return it bare."""
    for number in range(first_number, _HIGHEST_NUMBER + 1):
        numbered = f"{name} {number}"
        if numbered not in taken:
            return numbered
    return name
