"""A setup as the first line of a record, and back."""

from collections.abc import Mapping
from typing import TypeVar

from cardcli import games
from cardcli.core.rules import Rules
from cardcli.core.setup import Kind, Seat, Setup, seat_for
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.saves.formats import FIRST, LATEST

Fields = Mapping[str, object]
Value = TypeVar("Value")

_SHARED = ("format", "game", "rules", "seed", "seats", "events")
_FIRST_OPTIONS = ("wallet", "deal", "limit")  # in every header of format 1, whatever its game, and null if not set


def field(fields: object, key: str, kind: type[Value]) -> Value:
    if not isinstance(fields, dict) or not isinstance(value := fields.get(key), kind):
        raise BadInput(f'"{key}" is missing, or holds the wrong kind of value.')
    return value


def written(setup: Setup[Rules], version: int) -> Fields:
    values = ((option, setup.get(option)) for option in setup.declared.options)
    return {
        "format": version,
        "game": setup.rules.game,
        "rules": setup.rules.recorded(),
        "seed": setup.seed,
        "seats": [
            {"name": seat.name, "strategy": seat.strategy if seat.kind is Kind.COMPUTER else None}
            for seat in setup.seats
        ],
        **dict.fromkeys(_FIRST_OPTIONS if version == FIRST else ()),
        **{option.field: option.to_json(value) for option, value in values if value is not None},
    }


def version_of(fields: Fields) -> int:
    version = field(fields, "format", int)
    if version > LATEST:
        raise BadInput(f"Record format {quoted(version)} is newer than this cardcli reads. Upgrade cardcli.")
    if version < FIRST:
        raise BadInput(f"There is no record format {quoted(version)}.")
    return version


def read(fields: Fields) -> Setup[Rules]:
    if version_of(fields) == FIRST:
        return _setup(fields, {key: fields.get(key) for key in _FIRST_OPTIONS})
    try:
        return _setup(fields, {key: value for key, value in fields.items() if key not in _SHARED})
    except BadInput as error:
        raise BadInput(f"{error} If a newer cardcli wrote this, upgrade.") from None


def _setup(fields: Fields, given: Fields) -> Setup[Rules]:
    declared = games.declared(field(fields, "game", str))
    rules = _rules(games.parts(declared).rules, field(fields, "rules", dict))
    seats = tuple(map(_seat, field(fields, "seats", list)))
    known = {option.field: option for option in declared.options}
    if stray := [key for key, value in given.items() if value is not None and key not in known]:
        raise BadInput(f"{declared.title} takes no {quoted(stray[0])}.")
    options = tuple(
        (option.name, option.from_json(given[key])) for key, option in known.items() if given.get(key) is not None
    )
    return Setup(rules, seats, options, seed=field(fields, "seed", int))


def _rules(kind: type[Rules], values: Fields) -> Rules:
    keys = kind.keys()
    required = [name for name, key in keys.items() if key.required]
    if stray := [name for name in values if name not in keys]:
        raise BadInput(f"The rules have no key {quoted(stray[0])}.")
    if not all(name in values for name in required):
        raise BadInput(f"The rules must give these keys: {', '.join(required)}.")
    return kind(**values)


def _seat(fields: dict[str, object]) -> Seat:
    name, strategy = field(fields, "name", str), fields.get("strategy")
    if not isinstance(strategy, str | None):
        raise BadInput(f"A strategy is a name, not {quoted(strategy)}.")
    return seat_for(name, strategy)
