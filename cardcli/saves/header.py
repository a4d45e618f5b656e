"""This module writes a game's setup as a header, which is the first line of its record, and reads it back.

A header's keys are, in order: the format, game, rules, seed and seats; the game's own options; the options that the
first of several games began with; and the keys of each mode of play that applies. docs/records.md describes them all.
"""

import re
from typing import Any, Protocol, TypeVar

from cardcli import games
from cardcli.core import rule_files
from cardcli.core.declaration import Declaration
from cardcli.core.hosted import Hosted
from cardcli.core.names import normalise_name
from cardcli.core.options import check_number
from cardcli.core.rules import Rules
from cardcli.core.series import Series
from cardcli.core.setup import Seat, SeatKind, Setup, seat_for
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.limits import MAX_BEST_OF
from cardcli.saves.formats import FIRST_FORMAT, LATEST_FORMAT
from cardcli.saves.lines import Fields

Value = TypeVar("Value")
OptionValues = tuple[tuple[str, object], ...]  # Each pair is an option's name and its value, as a setup holds them.

_COMMON_KEYS = ("format", "game", "rules", "seed", "seats", "began_with", "events")
# Every header of format 1 has these options, whatever its game. One that is not set is null.
_FIRST_FORMAT_OPTIONS = ("wallet", "deal", "limit")


class _Mode(Protocol):
    """A mode of play is a circumstance, such as a duel, that a header tells of but that changes no rule of the game."""

    @property
    def attribute(self) -> str:
        """A Setup holds the mode's value in this attribute, which is false when the mode doesn't apply."""

    @property
    def keys(self) -> tuple[str, ...]:
        """A header holds the mode under these keys. The mode applies if the first of them is there."""

    def write(self, value: Any, /) -> Fields:
        """Return the keys that a header gains for the value of the setup's attribute."""

    def read(self, fields: Fields, seats: tuple[Seat, ...], /) -> object:
        """Return the value of the setup's attribute that a header gives. Raise BadInput if it is not sound."""


class _SeriesMode:
    """The game is one of a series, which is a contest such as the best of 3 games. Messages call a series a match."""

    attribute = "series"
    keys = ("best_of", "winners")

    def write(self, series: Series) -> Fields:
        return {"best_of": series.best_of, "winners": series.winners}

    def read(self, fields: Fields, seats: tuple[Seat, ...]) -> Series:
        best_of = check_number('"best_of"', fields["best_of"], 1, MAX_BEST_OF)
        winners = require(fields, "winners", list)
        names = [seat.name for seat in seats]
        players_may_leave = fields.get("real_dice") is True
        for winner in winners:
            if players_may_leave and isinstance(winner, str):
                normalise_name(winner)  # This refuses a text that could not be a name.
            elif winner is not None and winner not in names:
                raise BadInput('"winners" names somebody who has no seat.')
        series = Series(best_of, tuple(winners))
        if series.is_over:
            raise BadInput("The match was over before this game.")
        return series


class _DailyMode:
    """The game is the daily game, which has the same seed for everybody."""

    attribute = "is_daily"
    keys = ("daily",)

    def write(self, is_daily: bool) -> Fields:
        return {"daily": True}

    def read(self, fields: Fields, seats: tuple[Seat, ...]) -> bool:
        return require(fields, "daily", bool)


class _DuelMode:
    """The game answers one that a friend shared. The header holds the friend's code."""

    attribute = "duel"
    keys = ("duel",)

    def write(self, code: str) -> Fields:
        return {"duel": code}

    def read(self, fields: Fields, seats: tuple[Seat, ...]) -> str:
        return require(fields, "duel", str)


class _HostedMode:
    """The game has guests, who play over the network."""

    attribute = "hosted"
    keys = ("hosted",)

    def write(self, hosted: Hosted) -> Fields:
        fields = hosted._asdict()
        if not hosted.phones:
            del fields["phones"]
        return {"hosted": fields}

    def read(self, fields: Fields, seats: tuple[Seat, ...]) -> Hosted:
        hosted = require(fields, "hosted", dict)
        guests = require(hosted, "guests", list)
        salt = require(hosted, "salt", str)
        people = [seat.name for seat in seats if seat.kind is SeatKind.PERSON]
        if any(guest not in people for guest in guests):
            raise BadInput('"guests" names somebody who has no seat.')
        if not re.fullmatch("[0-9a-f]{32}", salt):
            raise BadInput('"salt" must be 32 hexadecimal digits.')
        return Hosted(
            guests=tuple(guests),
            hints=require(hosted, "hints", bool),
            undo=require(hosted, "undo", bool),
            salt=salt,
            chosen_seed=require(hosted, "chosen_seed", bool),
            phones="phones" in hosted and require(hosted, "phones", bool),
        )


# A header holds the modes' keys in this order.
_MODES: tuple[_Mode, ...] = (_SeriesMode(), _DailyMode(), _DuelMode(), _HostedMode())


def write(setup: Setup[Rules], version: int) -> Fields:
    """Return the header of a setup in this version of the format, without the game's opening events."""
    fields: dict[str, object] = {
        "format": version,
        "game": setup.rules.game,
        "rules": setup.rules.recorded(),
        "seed": setup.seed,
        "seats": [_write_seat(seat) for seat in setup.seats],
    }
    if version == FIRST_FORMAT:
        fields.update(dict.fromkeys(_FIRST_FORMAT_OPTIONS))
    fields.update(_write_options(setup.declaration, setup.options))
    if setup.first_game_options:
        fields["began_with"] = _write_options(setup.declaration, setup.first_game_options)
    for mode in _MODES:
        if value := getattr(setup, mode.attribute):
            fields.update(mode.write(value))
    return fields


def read(fields: Fields) -> Setup[Rules]:
    """Return the setup that a header describes. Raise BadInput if the header is not sound."""
    if read_version(fields) == FIRST_FORMAT:
        option_fields = {key: fields.get(key) for key in _FIRST_FORMAT_OPTIONS}
        return _read_setup(fields, option_fields)
    option_fields = {key: value for key, value in fields.items() if _is_option_key(key)}
    try:
        return _read_setup(fields, option_fields)
    except BadInput as error:
        raise BadInput(f"{error} If a newer cardcli wrote this, upgrade.") from None


def read_version(fields: Fields) -> int:
    """Return the version of the format that a header is in. Raise BadInput if this release can't read it."""
    version = require(fields, "format", int)
    if version > LATEST_FORMAT:
        raise BadInput(f"Record format {quoted(version)} is newer than this cardcli reads. Upgrade cardcli.")
    if version < FIRST_FORMAT:
        raise BadInput(f"There is no record format {quoted(version)}.")
    return version


def read_rules(fields: Fields) -> Rules:
    """Return the rules that the keys "game" and "rules" give. Raise BadInput if they are not sound."""
    declaration = games.declaration_of(require(fields, "game", str))
    rules_class = games.load_game(declaration).rules
    values = require(fields, "rules", dict)
    keys = rules_class.keys()
    for name in values:
        if name not in keys:
            raise BadInput(f"The rules have no key {quoted(name)}.")
    required = [name for name, key in keys.items() if key.required]
    if any(name not in values for name in required):
        raise BadInput(f"The rules must give these keys: {', '.join(required)}.")
    return rule_files.from_keys(rules_class, values, {})


def require(fields: object, key: str, kind: type[Value]) -> Value:
    """Return the value of a key of a JSON object. Raise BadInput unless it is there and is of this type."""
    value = fields.get(key) if isinstance(fields, dict) else None
    if not isinstance(value, kind):
        raise BadInput(f'"{key}" is missing, or holds the wrong kind of value.')
    return value


def _is_option_key(key: str) -> bool:
    """Tell whether a key is left for the game's own options, because neither every header nor a mode uses it."""
    return key not in _COMMON_KEYS and not any(key in mode.keys for mode in _MODES)


def _read_setup(fields: Fields, option_fields: Fields) -> Setup[Rules]:
    rules = read_rules(fields)
    seats = tuple(_read_seat(seat) for seat in require(fields, "seats", list))
    first_game_options: OptionValues = ()
    if "began_with" in fields:
        first_game_options = _read_options(rules.declaration, require(fields, "began_with", dict))
    options = _read_options(rules.declaration, option_fields)
    seed = require(fields, "seed", int)
    modes: dict[str, Any] = {}
    for mode in _MODES:
        if mode.keys[0] in fields:
            modes[mode.attribute] = mode.read(fields, seats)
    return Setup(rules, seats, options, seed=seed, first_game_options=first_game_options, **modes)


def _write_seat(seat: Seat) -> Fields:
    strategy = seat.strategy if seat.kind is SeatKind.COMPUTER else None
    return {"name": seat.name, "strategy": strategy}


def _read_seat(fields: Fields) -> Seat:
    name = require(fields, "name", str)
    strategy = fields.get("strategy")
    if not isinstance(strategy, str | None):
        raise BadInput(f"A strategy is a name, not {quoted(strategy)}.")
    return seat_for(name, strategy)


def _write_options(declaration: Declaration, options: OptionValues) -> Fields:
    """Return the options that are set, under their keys in a header, in the order that the game declares them."""
    values = dict(options)
    return {
        option.field: option.to_json(values[option.name]) for option in declaration.options if option.name in values
    }


def _read_options(declaration: Declaration, fields: Fields) -> OptionValues:
    """Return the options that these keys of a header set. A null sets nothing."""
    given = {key: value for key, value in fields.items() if value is not None}
    known_keys = [option.field for option in declaration.options]
    for key in given:
        if key not in known_keys:
            raise BadInput(f"{declaration.title} takes no {quoted(key)}.")
    options = []
    for option in declaration.options:
        if option.field in given:
            value = option.from_json(given[option.field])
            if value is not None:
                options.append((option.name, value))
    return tuple(options)
