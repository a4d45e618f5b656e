"""The record of a game: JSON Lines that hold its setup and moves. docs/records.md gives the format."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cardcli import games
from cardcli.core.cards import MAX_CARDS, Pile, read_card
from cardcli.core.game import Seat, Setup, Step
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput, IllegalMove
from cardcli.match.match import Assisted, Entry, Table, Undo
from cardcli.system.files import decode, read_bytes

FORMAT = 1
MAX_BYTES = 256 * 1024 * 1024
MAX_LINE = 64 * 1024


def header(table: Table) -> str:
    setup = table.setup
    return _line(
        format=FORMAT,
        game=setup.game,
        rules=setup.rules.values(),
        seed=setup.seed,
        seats=[{"name": seat.name, "strategy": seat.strategy} for seat in setup.seats],
        wallet=setup.wallet,
        deal=setup.deal and [[str(card) for card in pile] for pile in setup.deal],
        limit=setup.limit,
        events=table.opening,
    )


def lines(entry: Entry) -> str:
    if isinstance(entry, Step):
        move = _line(seat=entry.seat, move=entry.move, events=entry.events)
        return move + (_line(result=entry.result) if entry.result else "")
    return _line(undo=entry.moves) if isinstance(entry, Undo) else _line(assisted=True)


def rewrite(recorded: Table) -> Iterator[str]:
    """A game's record afresh, without the moves that were undone."""
    table = Table(recorded.setup)
    yield header(table)
    if recorded.assisted:
        yield lines(Assisted())
    yield from (lines(table.play(move)) for move in recorded.moves)


def _line(**fields: Any) -> str:
    return json.dumps(fields) + "\n"  # ASCII, so that it survives any pipe or console


def load(path: Path) -> Table:
    return parse(read_bytes(path, MAX_BYTES), str(path))


def parse(data: bytes, name: str) -> Table:
    """Play a record through the engine, checking every line. A torn last line is left out."""
    table, number = None, 1
    try:
        for number, line in _numbered_lines(data):  # noqa: B007 - the error below names it
            fields = _fields(line)
            if table is None:
                table = _open(fields)
            else:
                _follow(table, fields)
    except (BadInput, IllegalMove) as error:
        raise BadInput(f"{name}, line {number}: {' '.join(str(error).splitlines())}") from None
    if table is None:
        raise BadInput(f"{name}: The file holds no game.")
    return table


def peek(path: Path) -> Setup:
    """The setup alone, without reading the moves."""
    try:
        with path.open("rb") as file:
            head = decode(file.read(4096))
        return _setup(_fields(head.lstrip().partition("\n")[0]))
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


def is_torn(last_line: str) -> bool:
    """Whether what follows the last line break is a write that was cut short."""
    try:
        _fields(last_line)
    except BadInput:
        return len(last_line) <= MAX_LINE
    return False


def _numbered_lines(data: bytes) -> Iterator[tuple[int, str]]:
    *whole, last = decode(data).split("\n")
    for number, line in enumerate(whole if whole and is_torn(last) else [*whole, last], 1):
        if line.strip():
            yield number, line


def _fields(line: str) -> dict[str, Any]:
    if len(line) > MAX_LINE:
        raise BadInput(f"This is longer than the limit of {MAX_LINE // 1024} KiB a line.")
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise BadInput("This is not a JSON object, so the file is damaged or is no game record.")
    return fields


def _field(fields: object, key: str, kind: Any) -> Any:
    if not isinstance(fields, dict) or not isinstance(fields.get(key), kind):
        raise BadInput(f'"{key}" is missing, or holds the wrong kind of value.')
    return fields.get(key)


def _setup(fields: dict[str, Any]) -> Setup:
    version = _field(fields, "format", int)
    if version > FORMAT:
        raise BadInput(f"Record format {quoted(version)} is newer than this cardcli reads. Upgrade cardcli.")
    if version != FORMAT:
        raise BadInput(f"There is no record format {quoted(version)}.")
    game, values = games.find(_field(fields, "game", str)), _field(fields, "rules", dict)
    if values.keys() != game.rules.keys().keys():
        raise BadInput(f"The rules must give exactly these keys: {', '.join(game.rules.keys())}.")
    seats = tuple(Seat(_field(seat, "name", str), seat.get("strategy")) for seat in _field(fields, "seats", list))
    piles = _field(fields, "deal", list | None)
    deal = None if piles is None else tuple(map(_pile, piles))
    wallet, limit = fields.get("wallet"), fields.get("limit")
    return Setup(game.rules(**values), _field(fields, "seed", int), seats, wallet, deal, limit)


def _pile(names: object) -> Pile:
    if not isinstance(names, list) or len(names) > MAX_CARDS:
        raise BadInput(f"A pile is a list of at most {MAX_CARDS:,} cards.")
    return tuple(read_card(name if isinstance(name, str) else quoted(name)) for name in names)


def _open(fields: dict[str, Any]) -> Table:
    table = Table(_setup(fields))
    _agree("The opening", fields.get("events"), table.opening)
    return table


def _follow(table: Table, fields: dict[str, Any]) -> None:
    if "move" in fields:
        step = table.play(_field(fields, "move", str))
        _agree("This move", (fields.get("seat"), fields.get("events")), (step.seat, step.events))
    elif "undo" in fields:
        _agree("The undo", fields["undo"], table.undo().moves)
    elif "assisted" in fields:
        table.mark_assisted()
    elif "result" in fields and table.result:
        _agree("The result", fields["result"], table.result)
    else:
        raise BadInput("The game is not over here." if "result" in fields else "This line is of no known kind.")


def _agree(what: str, recorded: object, played: object) -> None:
    if recorded != played:
        raise BadInput(f"{what} doesn't agree with what the engine plays from this seed.")
