"""`--json`: a game's record on standard output, and its moves from standard input."""

import time
from dataclasses import replace

from cardcli.cli.screens import output, progress_bars
from cardcli.cli.screens.plain import read_line
from cardcli.core.game import Position
from cardcli.core.setup import SeatKind
from cardcli.drawing.words import quoted
from cardcli.errors import IllegalMove
from cardcli.limits import MAX_ANSWER
from cardcli.match.computers import computer, reporting_strategy_faults
from cardcli.match.match import Match, Request
from cardcli.match.new import next_of_series
from cardcli.saves.record import Writer


def play_over_pipe(first: Match, delay: float, writable: bool) -> None:
    """Of a series, one record after another."""
    match: Match | None = first
    while match:
        _play(match, delay, writable)
        match = next_of_series(match)


def _play(match: Match, delay: float, writable: bool) -> None:
    def read_move(position: Position) -> str | Request:
        while (line := read_line()) is not None and not line.strip():
            pass
        if line is None or line.strip().lower() == "quit":
            return Request.QUIT
        try:
            if len(line) > MAX_ANSWER:
                raise IllegalMove(f"A move is at most {MAX_ANSWER:,} characters.")
            move = match.game.canonical_move(position, line)
            match.check(move)
        except IllegalMove as error:
            raise IllegalMove(f"{quoted(line)} is refused: {' '.join(str(error).splitlines())}") from None
        return move

    cache, writer = replace(progress_bars.table_cache(), writable=writable), Writer(match)
    players = [
        computer(match.game, seat.strategy, cache) if seat.kind is SeatKind.COMPUTER else read_move
        for seat in match.setup.seats
    ]
    output.write(writer.header())
    with reporting_strategy_faults(match):
        for step in match.run(players):
            output.write(writer.lines(step))
            if delay:
                time.sleep(delay)
