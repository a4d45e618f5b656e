"""The record of a game: JSON Lines that hold its setup and moves. docs/records.md gives the format."""

import json
from collections.abc import Iterator
from pathlib import Path

from cardcli.core.game import Event
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup
from cardcli.errors import BadInput, IllegalMove
from cardcli.match.match import Assisted, Entry, Match, Undo
from cardcli.saves import header
from cardcli.saves.formats import FIRST, Shape, format_for
from cardcli.saves.header import Fields
from cardcli.system.files import decode, read_bytes

MAX_BYTES = 256 * 1024 * 1024
MAX_LINE = 64 * 1024


class Writer:
    """The lines of one game's record: in the format of its text `so_far`, or else in the oldest that fits."""

    def __init__(self, match: Match, so_far: str | None = None) -> None:
        self._match, self._shape = match, Shape(match.setup.declared)
        self._version = format_for(match.setup) if so_far is None else header.version_of(_first_line(so_far))

    def header(self) -> str:
        return _line(**header.written(self._match.setup, self._version), events=self._events(self._match.opening))

    def lines(self, entry: Entry) -> str:
        if isinstance(entry, Undo):
            return _line(undo=entry.moves)
        if isinstance(entry, Assisted):
            return _line(assisted=True)
        move = _line(seat=entry.seat, move=entry.move, events=self._events(entry.events))
        if entry.result is None:
            return move
        return move + _line(result=self._shape.result(entry.result) if self._version == FIRST else entry.result)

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


def load(path: Path) -> Match:
    return parse(whole_lines(read_bytes(path, MAX_BYTES)), str(path))


def whole_lines(data: bytes) -> str:
    """A record's text, ending in a line break. A last line that was cut short is left out."""
    whole, line_break, last = decode(data).rpartition("\n")
    return whole + line_break + ("" if line_break and _is_torn(last) else last + "\n")


def parse(text: str, name: str) -> Match:
    """Play a record through the engine, checking every line."""
    match = None
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            if match is None:
                match = _open(_fields(line))
            else:
                _follow(match, _fields(line))
        except (BadInput, IllegalMove) as error:
            raise BadInput(f"{name}, line {number}: {' '.join(str(error).splitlines())}") from None
    if match is None:
        raise BadInput(f"{name}: The file holds no game.")
    return match


def peek(path: Path) -> Setup[Rules]:
    """The setup alone, without reading the moves."""
    try:
        with path.open("rb") as file:
            return header.read(_first_line(decode(file.read(4096))))
    except (OSError, BadInput):
        return load(path).setup  # a long header, or a fault that `load` words properly


def ends_in_result(path: Path) -> bool:
    """A glance at the last line, which spares replaying a finished game in a search for the others."""
    try:
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - 256))
            return file.read().rstrip().rpartition(b"\n")[2].startswith(b'{"result"')
    except OSError:
        return False


def _is_torn(last_line: str) -> bool:
    try:
        _fields(last_line)
    except BadInput:
        return len(last_line) <= MAX_LINE
    return False


def _first_line(text: str) -> Fields:
    return _fields(text.lstrip().partition("\n")[0])


def _fields(line: str) -> Fields:
    if len(line) > MAX_LINE:
        raise BadInput(f"This is longer than the limit of {MAX_LINE // 1024} KiB a line.")
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise BadInput("This is not a JSON object, so the file is damaged or is no game record.")
    return fields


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
