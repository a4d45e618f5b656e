"""This module keeps records readable from one release to another. docs/records.md has the rules.

It chooses the format that a game's record is written in. It also decides whether a recorded event or result agrees with
the engine's, when a release may have added keys to one of the two.

A record is a saved game's file. Its format is a version number, which tells a release whether it can read the file.
"""

from collections.abc import Collection, Mapping

from cardcli.core.declaration import Declaration, Release
from cardcli.core.game import Event, Result
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup

FIRST_FORMAT = 1
LATEST_FORMAT = 2

_MAX_NAME_IN_FIRST_FORMAT = 24  # The first release counts a name's accents as characters too.


def format_for(setup: Setup[Rules]) -> int:
    """Return the format for a new record. A game that the first release could play gets the format that it reads."""
    if setup.series or setup.is_daily or setup.duel or setup.hosted:
        return LATEST_FORMAT
    if any(len(seat.name) > _MAX_NAME_IN_FIRST_FORMAT for seat in setup.seats):
        return LATEST_FORMAT
    for release in setup.declaration.releases:
        if release.format == FIRST_FORMAT and _could_play(release, setup):
            return FIRST_FORMAT
    return LATEST_FORMAT


def _could_play(release: Release, setup: Setup[Rules]) -> bool:
    """Tell whether a release knew a game's rules, its number of seats, its options and its built-in strategies."""
    built_in = [seat.strategy for seat in setup.seats if seat.strategy in setup.declaration.strategies]
    return (
        release.accepts(setup.rules.recorded())
        and len(setup.seats) in release.seats
        and all(name in release.options for name, _ in setup.options)
        and all(name in release.strategies for name in built_in)
    )


class OriginalKeys:
    """OriginalKeys knows which keys a game's events and results had when the game was first released.

    Format 1 is written with no more than those keys, because the first release compares whole lines. A record of any
    format must hold at least those keys. If the game was never released, a record must hold every key.
    """

    def __init__(self, declaration: Declaration) -> None:
        self._first_release = declaration.releases[0] if declaration.releases else None

    def trim_events(self, events: list[Event]) -> list[Event]:
        """Return the events without any type of event, or any key, that came after the first release."""
        release = self._first_release
        if release is None:
            return events
        known = [event for event in events if event["type"] in release.events]
        return [_with_only(_event_keys(release, event), event) for event in known]

    def trim_result(self, result: Result) -> Result:
        """Return the result without any key that came after the first release."""
        if self._first_release is None:
            return result
        return _with_only(self._first_release.result, result)

    def events_agree(self, recorded: object, played: list[Event]) -> bool:
        """Tell whether the events on a line of a record are those that the engine played."""
        if recorded == played:
            return True
        if not isinstance(recorded, list) or not all(isinstance(event, dict) for event in recorded):
            return False
        if self._first_release is not None:
            types = _types_to_compare(self._first_release, recorded, played)
            recorded = [event for event in recorded if event.get("type") in types]
            played = [event for event in played if event["type"] in types]
        if len(recorded) != len(played):
            return False
        return all(map(self._event_agrees, recorded, played))

    def result_agrees(self, recorded: object, played: Result) -> bool:
        """Tell whether the result in a record is the one that the engine reached."""
        return isinstance(recorded, dict) and _agrees(recorded, played, required=self.trim_result(played).keys())

    def _event_agrees(self, recorded: Event, played: Event) -> bool:
        if self._first_release is None:
            return _agrees(recorded, played, required=played.keys())
        return _agrees(recorded, played, required=_event_keys(self._first_release, played))


def _event_keys(release: Release, event: Event) -> tuple[str, ...]:
    """Return the keys that an event of this type had in a release."""
    return ("type", *release.events.get(str(event["type"]), ()))


def _types_to_compare(release: Release, recorded: list[Event], played: list[Event]) -> list[object]:
    """Return the types of event that a release knew, and any later type that both the record and the engine have."""
    # These are lists because a damaged record may hold a type that has no hash.
    recorded_types = [event.get("type") for event in recorded]
    shared_types = [event["type"] for event in played if event["type"] in recorded_types]
    return [*release.events, *shared_types]


def _with_only(keys: Collection[str], fields: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in fields.items() if key in keys}


def _agrees(recorded: Mapping[str, object], played: Mapping[str, object], required: Collection[str]) -> bool:
    """Tell whether the record has every required key, and the same value as the engine for each key that both have.

    A key that only the record has was written by a later release. One that only the engine has is missing because an
    earlier release wrote the record.
    """
    for key, value in played.items():
        if key in recorded:
            if recorded[key] != value:
                return False
        elif key in required:
            return False
    return True
