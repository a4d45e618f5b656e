"""This module writes and reads records. docs/records.md gives the format.

A record is a game as JSON Lines: a header that holds the setup, and then a line for each move, undo, hint and result.
Reading a record means playing it through the engine, so every line is checked.
"""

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
from cardcli.saves.formats import FIRST_FORMAT, OriginalKeys, format_for
from cardcli.saves.lines import MAX_LINE, Fields, parse_line, read_header_fields, whole_lines
from cardcli.system.files import change_stamp

# This finds a value that may be above 2^53: it has 17 digits, or 16 that begin with 9, or a two-digit exponent.
_HUGE_NUMBER = re.compile(r'": ?([0-9]{17}|9[0-9]{15}|[0-9.]{1,20}e\+?[0-9]{2})')


class Record(NamedTuple):
    """A Record is the game in a file, with the state that the file was in when it was read."""

    path: Path
    match: Match
    version: int  # This is the version of the format.
    line_count: int
    stamp: str  # This changes whenever the file does.


class Writer:
    """A Writer turns one game into the lines of its record, each with its line break.

    A record that goes on keeps its `version` of the format. A new one gets the oldest version that fits the game.
    """

    def __init__(self, match: Match, version: int | None = None) -> None:
        self._match = match
        self._version = version or format_for(match.setup)
        self._original_keys = OriginalKeys(match.setup.declaration)

    def header(self) -> str:
        """Return the first line. If the game ended before its first move, return the result's line too."""
        match = self._match
        fields = header.write(match.setup, self._version)
        text = _json_line({**fields, "events": self._events_to_write(match.opening)})
        if match.result and not match.moves:  # An ante can take every dollar before anybody has moved.
            text += self._result_line(match.result)
        return text

    def lines(self, entry: Entry) -> str:
        """Return the line for a move, an undo or a hint. After a move that ends the game, add the result's line."""
        if isinstance(entry, Undo):
            return _json_line({"undo": entry.moves})
        if isinstance(entry, Assisted):
            return _json_line({"assisted": True})
        text = _json_line({"seat": entry.seat, "move": entry.move, "events": self._events_to_write(entry.events)})
        if entry.result is not None:
            text += self._result_line(entry.result)
        return text

    def _result_line(self, result: Result) -> str:
        if self._version == FIRST_FORMAT:
            result = self._original_keys.trim_result(result)
        return _json_line({"result": result})

    def _events_to_write(self, events: list[Event]) -> list[Event]:
        if self._version == FIRST_FORMAT:
            return self._original_keys.trim_events(events)
        return events


def _json_line(fields: Fields) -> str:
    """Return a line of JSON. It is all ASCII, so that it survives any pipe or console."""
    return json.dumps(fields) + "\n"


def lines_of(recorded: Match) -> Iterator[str]:
    """Yield the lines of a fresh record of a game, without the moves that were undone."""
    match = Match(recorded.setup)
    writer = Writer(match)
    yield writer.header()
    if recorded.assisted:
        yield writer.lines(Assisted())
    for move in recorded.moves:
        yield writer.lines(match.play(move))


def read(path: Path) -> Record:
    """Play a record through the engine. Raise BadInput at the first line that is damaged or doesn't agree with it."""
    stamp_before_reading = change_stamp(path)
    match = None
    version = FIRST_FORMAT
    line_number = 0
    with contextlib.closing(whole_lines(path)) as lines:
        for line_number, line in enumerate(lines, start=1):
            if not line.strip() and len(line) <= MAX_LINE:
                continue
            try:
                fields = parse_line(line)
                if match is None:
                    match = _start_match(fields)
                    version = header.read_version(fields)
                else:
                    _apply_line(match, fields)
            except (BadInput, IllegalMove) as error:
                raise BadInput(f"{path}, line {line_number}: {_explain(error, line)}") from None
    if match is None:
        raise BadInput(f"{path}: The file holds no game.")
    return Record(path, match, version, line_count=line_number, stamp=stamp_before_reading)


def read_setup(path: Path) -> Setup[Rules]:
    """Return the setup of a record, without playing its moves. Raise BadInput if its header is not sound."""
    try:
        return header.read(read_header_fields(path))
    except BadInput:
        return read(path).match.setup  # A full reading reports the fault with its file and line.


def _start_match(fields: Fields) -> Match:
    """Deal the game that a header describes, and check its opening events."""
    match = Match(header.read(fields))
    if not OriginalKeys(match.setup.declaration).events_agree(fields.get("events"), match.opening):
        raise BadInput("The opening doesn't agree with what the engine plays from this seed.")
    return match


def _apply_line(match: Match, fields: Fields) -> None:
    """Do to the match what a line after the header says, and check that the outcome is the recorded one."""
    if "move" in fields:
        _apply_move(match, fields)
    elif "undo" in fields:
        undo = match.undo()
        if fields["undo"] != undo.moves:
            raise BadInput("The undo doesn't agree with what the engine plays from this seed.")
    elif "assisted" in fields:
        match.mark_assisted()
    elif "result" in fields:
        _check_result(match, fields["result"])
    else:
        raise BadInput("This line is of no known kind.")


def _apply_move(match: Match, fields: Fields) -> None:
    step = match.play(header.require(fields, "move", str))
    original_keys = OriginalKeys(match.setup.declaration)
    if fields.get("seat") != step.seat or not original_keys.events_agree(fields.get("events"), step.events):
        raise BadInput("This move doesn't agree with what the engine plays from this seed.")


def _check_result(match: Match, recorded: object) -> None:
    if match.result is None:
        raise BadInput("The game is not over here.")
    if not OriginalKeys(match.setup.declaration).result_agrees(recorded, match.result):
        raise BadInput("The result doesn't agree with what the engine plays from this seed.")


def _explain(error: Exception, line: str) -> str:
    """Return why a line was refused, on one line, with a hint if another program may have rounded its numbers."""
    cause = " ".join(str(error).splitlines())
    if _HUGE_NUMBER.search(line):
        return f"{cause} If it has been through jq or JavaScript: they round numbers above 2^53."
    return cause
