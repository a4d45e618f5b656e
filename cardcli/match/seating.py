"""Who sits where, and what those without a name are called."""

from collections import Counter
from collections.abc import Mapping, Sequence

from cardcli.core.declaration import Declaration
from cardcli.core.names import MAX_NAME
from cardcli.core.rules import Rules
from cardcli.core.setup import Seat, seat_for
from cardcli.drawing import picture


def seated(
    declared: Declaration, names: Sequence[str], people: int, levels: Sequence[str], strategy: str | None
) -> list[Seat]:
    """So many people, the first of them named, and then computers. A `strategy` plays for the people."""
    seats = [seat_for(name, strategy) for name in names[:people]]
    if declared.usually_solo and people == 1:
        seats = seats or [seat_for("Player", strategy)]
    return seats + _named([*[strategy] * (people - len(seats)), *levels], len(seats), {*names[:people]})


def filled(rules: Rules, options: Mapping[str, object], seats: Sequence[Seat], wanted: int = 0) -> tuple[Seat, ...]:
    """With a computer in each seat that is wanted, or that the game can't do without."""
    declared = rules.declared
    needed = (each.fewest_seats(options[each.name]) for each in declared.options if options.get(each.name))
    size, taken = max(wanted, rules.fewest_seats, *needed), {seat.name for seat in seats}
    lacking = max(0, size - len(seats))
    names = ["Computer"] * (lacking == 1) + [f"Computer {number + 1}" for number in range(size)]
    free = [name for name in names if name not in taken]
    return (*seats, *(seat_for(name, declared.default_strategy) for name in free[:lacking]))


def _named(strategies: list[str | None], before: int, taken: set[str]) -> list[Seat]:
    """Player 2 for a person, Medium for a computer, and Medium 1 and Medium 2 for two."""
    seats, alike = [], Counter(strategies)
    for seat, strategy in enumerate(strategies, before + 1):
        stem = picture.clip(strategy.rpartition(":")[2].capitalize(), MAX_NAME - 2) if strategy else "Player"
        numbers = range(1 if strategy else seat, 10)
        options = [*([stem] if strategy and alike[strategy] == 1 else []), *(f"{stem} {n}" for n in numbers)]
        name = next((each for each in options if each not in taken), stem)
        taken.add(name)
        seats.append(seat_for(name or "Computer", strategy))
    return seats
