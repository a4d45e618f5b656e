"""The record of a game: JSON Lines that hold its setup and moves. docs/records.md gives the format."""

import contextlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cardcli.core.game import Event, Result
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup
from cardcli.errors import BadInput, IllegalMove
from cardcli.match.match import Assisted, Entry, Match, Undo
from cardcli.saves import header
from cardcli.saves.formats import FIRST, Shape, format_for
from cardcli.saves.lines import MAX_LINE, Fields, fields_of, first_fields, whole_lines
from cardcli.system.files import stamp

_PAST_DOUBLE = re.compile(r'": ?([0-9]{17}|9[0-9]{15}|[0-9.]{1,20}e\+?[0-9]{2})')
_ROUNDED = " If it has been through jq or JavaScript: they round numbers above 2^53."


class Record(NamedTuple):
    """A file, as it was when it was read."""

    path: Path
    match: Match
    version: int
    lines: int
    stamp: str


class Writer:
    """The lines of one game's record: in the format that it began in, or else in the oldest that fits."""

    def __init__(self, match: Match, version: int | None = None) -> None:
        self._match, self._shape = match, Shape(match.setup.declared)
        self._version = version or format_for(match.setup)

    def header(self) -> str:
        opening = _line(**header.written(self._match.setup, self._version), events=self._events(self._match.opening))
        # An ante can take every dollar before anybody has moved.
        return opening + (self._result(result) if (result := self._match.result) and not self._match.moves else "")

    def lines(self, entry: Entry) -> str:
        if isinstance(entry, Undo):
            return _line(undo=entry.moves)
        if isinstance(entry, Assisted):
            return _line(assisted=True)
        move = _line(seat=entry.seat, move=entry.move, events=self._events(entry.events))
        return move if entry.result is None else move + self._result(entry.result)

    def _result(self, result: Result) -> str:
        return _line(result=self._shape.result(result) if self._version == FIRST else result)

    def _events(self, events: list[Event]) -> list[Event]:
        return self._shape.events(events) if self._version == FIRST else events


def rewrite(recorded: Match) -> Iterator[str]:
    """A game's record afresh, without the moves that were undone."""
    match = Match(recorded.setup)
    writer = Writer(match)
    yield writer.header()
    if recorded.assisted:
        yield writer.lines(Assisted())
    yield from (writer.lines(match.play(move)) for move in recorded.moves)


def _line(**fields: object) -> str:
    return json.dumps(fields) + "\n"  # ASCII, so that it survives any pipe or console


def read(path: Path) -> Record:
    """Play a record through the engine, checking every line."""
    before, match, version, number = stamp(path), None, FIRST, 0
    with contextlib.closing(whole_lines(path)) as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip() and len(line) <= MAX_LINE:
                continue
            try:
                fields = fields_of(line)
                if match is None:
                    match, version = _open(fields), header.version_of(fields)
                else:
                    _follow(match, fields)
            except (BadInput, IllegalMove) as error:
                cause = " ".join(str(error).splitlines()) + _ROUNDED * bool(_PAST_DOUBLE.search(line))
                raise BadInput(f"{path}, line {number}: {cause}") from None
    if match is None:
        raise BadInput(f"{path}: The file holds no game.")
    return Record(path, match, version, number, before)


def peek(path: Path) -> Setup[Rules]:
    """The setup alone, without reading the moves."""
    try:
        return header.read(first_fields(path))
    except BadInput:
        return read(path).match.setup  # which words the fault properly


def _open(fields: Fields) -> Match:
    match = Match(header.read(fields))
    _insist("The opening", Shape(match.setup.declared).events_agree(fields.get("events"), match.opening))
    return match


def _follow(match: Match, fields: Fields) -> None:
    shape = Shape(match.setup.declared)
    if "move" in fields:
        step = match.play(header.field(fields, "move", str))
        _insist("This move", fields.get("seat") == step.seat and shape.events_agree(fields.get("events"), step.events))
    elif "undo" in fields:
        _insist("The undo", fields["undo"] == match.undo().moves)
    elif "assisted" in fields:
        match.mark_assisted()
    elif "result" in fields and match.result is not None:
        _insist("The result", shape.result_agrees(fields["result"], match.result))
    else:
        raise BadInput("The game is not over here." if "result" in fields else "This line is of no known kind.")


def _insist(what: str, agrees: bool) -> None:
    if not agrees:
        raise BadInput(f"{what} doesn't agree with what the engine plays from this seed.")
