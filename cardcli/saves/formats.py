"""How records grow: which format a game is written in, and what a line must hold. docs/records.md has the rules."""

from collections.abc import Collection, Mapping, Sequence

from cardcli.core.declaration import Declaration, Release
from cardcli.core.game import Event, Result
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup

FIRST, LATEST = 1, 2

_FIRST_NAME = 24  # the first release counts a name's accents too


def format_for(setup: Setup[Rules]) -> int:
    """Format 1 if the first release could play the game, so that it can still open the record."""
    declared = setup.declared
    built_in = [seat.strategy for seat in setup.seats if seat.strategy in declared.strategies]
    playable = any(
        release.format == FIRST
        and release.knows(setup.rules.recorded())
        and len(setup.seats) in release.seats
        and all(name in release.options for name, _ in setup.options)
        and all(name in release.strategies for name in built_in)
        for release in declared.releases
    )
    playable = playable and not (setup.series or setup.is_one_off or setup.hosted)
    return FIRST if playable and all(len(seat.name) <= _FIRST_NAME for seat in setup.seats) else LATEST


class Shape:
    """What a game's events and results held when it was first released.

    Format 1 is written with no more than that, since its first reader compares whole lines. Any record must hold at
    least that, or everything if the game was never released.
    """

    def __init__(self, declared: Declaration) -> None:
        self._first: Release | None = next(iter(declared.releases), None)

    def events(self, events: list[Event]) -> list[Event]:
        if self._first is None:
            return events
        known = self._first.events
        return [_only(("type", *known[kind]), event) for event in events if (kind := str(event["type"])) in known]

    def result(self, result: Result) -> Result:
        return result if self._first is None else _only(self._first.result, result)

    def events_agree(self, recorded: object, played: list[Event]) -> bool:
        if recorded == played:
            return True
        if not isinstance(recorded, list) or not all(isinstance(event, dict) for event in recorded):
            return False
        if self._first is None:
            return _all_agree(recorded, played, played)
        # A later type of event is passed over unless both have it.
        found = [event.get("type") for event in recorded]
        kinds = [*self._first.events, *(event["type"] for event in played if event["type"] in found)]
        played = [event for event in played if event["type"] in kinds]
        required = [("type", *self._first.events.get(str(event["type"]), ())) for event in played]
        return _all_agree([event for event in recorded if event.get("type") in kinds], played, required)

    def result_agrees(self, recorded: object, played: Result) -> bool:
        return isinstance(recorded, dict) and _agrees(recorded, played, self.result(played))


def _only(keys: Collection[str], fields: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in fields.items() if key in keys}


def _agrees(recorded: Mapping[str, object], played: Mapping[str, object], required: Collection[str]) -> bool:
    """A key that only the record has is from a later release, and one that only the engine has from an earlier."""
    return all(recorded[key] == value if key in recorded else key not in required for key, value in played.items())


def _all_agree(recorded: Sequence[Event], played: Sequence[Event], required: Sequence[Collection[str]]) -> bool:
    return len(recorded) == len(played) and all(map(_agrees, recorded, played, required))
