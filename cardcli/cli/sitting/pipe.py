"""`--json`: a game's record on standard output, and its moves from standard input."""

import time
from dataclasses import replace
from typing import Any

from cardcli.cli.screens import waiting
from cardcli.cli.screens.plain import read_line
from cardcli.drawing.words import quoted
from cardcli.errors import IllegalMove
from cardcli.limits import MAX_ANSWER
from cardcli.match.computers import blaming, computer
from cardcli.match.match import Table
from cardcli.saves import record


def play_over_pipe(table: Table, delay: float, writable: bool) -> None:
    def read_move(position: Any) -> str:
        while not (line := read_line()).strip():
            pass
        if line.strip().lower() == "quit":
            raise EOFError
        try:
            if len(line) > MAX_ANSWER:
                raise IllegalMove(f"A move is at most {MAX_ANSWER:,} characters.")
            move = table.game.spell(position, line)
            table.check(move)
        except IllegalMove as error:
            raise IllegalMove(f"{quoted(line)} is refused: {' '.join(str(error).splitlines())}") from None
        return move

    cache = replace(waiting.table_cache(), writable=writable)
    players = [computer(table.game, seat.strategy, cache) if seat.strategy else read_move for seat in table.setup.seats]
    print(record.header(table), end="", flush=True)
    with blaming(table):
        for step in table.run(players):
            print(record.lines(step), end="", flush=True)
            if delay:
                time.sleep(delay)
