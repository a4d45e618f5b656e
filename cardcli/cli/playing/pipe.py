"""This module plays a game under `--json`: the record goes to standard output, and moves come from standard input."""

import functools
import time
from dataclasses import replace

from cardcli.cli.screens import output, progress_bars
from cardcli.cli.screens.standard_input import read_line
from cardcli.core.game import Position
from cardcli.core.setup import SeatKind
from cardcli.drawing.words import quoted
from cardcli.errors import IllegalMove
from cardcli.match.computers import computer_player, reporting_strategy_faults
from cardcli.match.match import Decider, Match, Request
from cardcli.match.next_game import next_of_series
from cardcli.saves.record import Writer


def play_over_pipe(first: Match, delay: float, writable: bool) -> None:
    """Play a game, and the rest of its series if it has one. Each game prints a record of its own."""
    match: Match | None = first
    while match:
        _play(match, delay, writable)
        match = next_of_series(match)


def _play(match: Match, delay: float, writable: bool) -> None:
    cache = replace(progress_bars.table_cache(), writable=writable)
    read_move = functools.partial(_read_move, match)
    players: list[Decider] = []
    for seat in match.setup.seats:
        if seat.kind is SeatKind.COMPUTER:
            players.append(computer_player(match.game, seat.strategy, cache))
        else:
            players.append(read_move)

    writer = Writer(match)
    output.write(writer.header())
    with reporting_strategy_faults(match):
        for step in match.run(players, newcomer=read_move):
            output.write(writer.lines(step))
            if delay:
                time.sleep(delay)


def _read_move(match: Match, position: Position) -> str | Request:
    """Read the next move, passing over empty lines. A program can't be asked again, so a bad move is an error."""
    line = read_line()
    while line is not None and not line.strip():
        line = read_line()
    if line is None or line.strip().lower() == "quit":
        return Request.QUIT
    try:
        return match.legal_move(line)
    except IllegalMove as error:
        reason = " ".join(str(error).splitlines())
        raise IllegalMove(f"{quoted(line)} is refused: {reason}") from None
