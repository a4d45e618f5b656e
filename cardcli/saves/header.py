"""A setup as the first line of a record, and back."""

import re
from typing import TypeVar

from cardcli import games
from cardcli.core import rule_files
from cardcli.core.declaration import Declaration
from cardcli.core.hosted import Hosted
from cardcli.core.options import check_number
from cardcli.core.rules import Rules
from cardcli.core.series import Series
from cardcli.core.setup import Seat, SeatKind, Setup, seat_for
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.limits import MAX_BEST_OF
from cardcli.saves.formats import FIRST, LATEST
from cardcli.saves.lines import Fields

Value = TypeVar("Value")
Values = tuple[tuple[str, object], ...]

_OCCASIONS = ("best_of", "winners", "daily", "duel", "hosted")
_SHARED = ("format", "game", "rules", "seed", "seats", "began_with", *_OCCASIONS, "events")
_FIRST_OPTIONS = ("wallet", "deal", "limit")  # in every header of format 1, whatever its game, and null if not set


def field(fields: object, key: str, kind: type[Value]) -> Value:
    if not isinstance(fields, dict) or not isinstance(value := fields.get(key), kind):
        raise BadInput(f'"{key}" is missing, or holds the wrong kind of value.')
    return value


def written(setup: Setup[Rules], version: int) -> Fields:
    def as_json(values: Values) -> Fields:
        given = dict(values)
        return {each.field: each.to_json(given[each.name]) for each in setup.declared.options if each.name in given}

    return {
        "format": version,
        "game": setup.rules.game,
        "rules": setup.rules.recorded(),
        "seed": setup.seed,
        "seats": [
            {"name": seat.name, "strategy": seat.strategy if seat.kind is SeatKind.COMPUTER else None}
            for seat in setup.seats
        ],
        **dict.fromkeys(_FIRST_OPTIONS if version == FIRST else ()),
        **as_json(setup.options),
        **({"began_with": as_json(setup.began_with)} if setup.began_with else {}),
        **({"best_of": setup.series.best_of, "winners": setup.series.winners} if setup.series else {}),
        **({"daily": True} if setup.is_daily else {}),
        **({"duel": setup.duel} if setup.duel else {}),
        **({"hosted": setup.hosted._asdict()} if setup.hosted else {}),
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
    rules = rules_of(fields)
    declared = rules.declared
    seats = tuple(map(_seat, field(fields, "seats", list)))
    began_with = _options(declared, field(fields, "began_with", dict)) if "began_with" in fields else ()
    return Setup(
        rules,
        seats,
        _options(declared, given),
        seed=field(fields, "seed", int),
        began_with=began_with,
        series=_series(fields, seats) if "best_of" in fields else None,
        is_daily="daily" in fields and field(fields, "daily", bool),
        duel=field(fields, "duel", str) if "duel" in fields else "",
        hosted=_hosted(field(fields, "hosted", dict), seats) if "hosted" in fields else None,
    )


def _hosted(fields: Fields, seats: tuple[Seat, ...]) -> Hosted:
    guests, salt = field(fields, "guests", list), field(fields, "salt", str)
    if any(name not in [seat.name for seat in seats if seat.kind is SeatKind.PERSON] for name in guests):
        raise BadInput('"guests" names somebody who has no seat.')
    if not re.fullmatch("[0-9a-f]{32}", salt):
        raise BadInput('"salt" must be 32 hexadecimal digits.')
    hints, undo, chosen_seed = (field(fields, key, bool) for key in ("hints", "undo", "chosen_seed"))
    return Hosted(tuple(guests), hints, undo, salt, chosen_seed)


def _series(fields: Fields, seats: tuple[Seat, ...]) -> Series:
    best_of, winners = check_number('"best_of"', fields["best_of"], 1, MAX_BEST_OF), field(fields, "winners", list)
    if any(name not in [None, *(seat.name for seat in seats)] for name in winners):
        raise BadInput('"winners" names somebody who has no seat.')
    if (series := Series(best_of, tuple(winners))).is_over:
        raise BadInput("The match was over before this game.")
    return series


def _options(declared: Declaration, given: Fields) -> Values:
    known = {option.field: option for option in declared.options}
    if stray := [key for key, value in given.items() if value is not None and key not in known]:
        raise BadInput(f"{declared.title} takes no {quoted(stray[0])}.")
    values = {option.name: option.from_json(given[key]) for key, option in known.items() if given.get(key) is not None}
    return tuple((name, value) for name, value in values.items() if value is not None)


def rules_of(fields: Fields) -> Rules:
    kind, values = games.parts(games.declared(field(fields, "game", str))).rules, field(fields, "rules", dict)
    keys = kind.keys()
    required = [name for name, key in keys.items() if key.required]
    if stray := [name for name in values if name not in keys]:
        raise BadInput(f"The rules have no key {quoted(stray[0])}.")
    if not all(name in values for name in required):
        raise BadInput(f"The rules must give these keys: {', '.join(required)}.")
    return rule_files.from_keys(kind, values, {})


def _seat(fields: dict[str, object]) -> Seat:
    name, strategy = field(fields, "name", str), fields.get("strategy")
    if not isinstance(strategy, str | None):
        raise BadInput(f"A strategy is a name, not {quoted(strategy)}.")
    return seat_for(name, strategy)
