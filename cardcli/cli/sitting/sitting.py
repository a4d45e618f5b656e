"""A sitting: games in a row at one screen, played, watched or replayed."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardcli import games
from cardcli.cli.screens.screen import Screen
from cardcli.cli.screens.waiting import Stopped, table_cache
from cardcli.cli.sitting.person import Person
from cardcli.core.chance import seed_after
from cardcli.core.game import Player, Setup
from cardcli.core.view import Prompt
from cardcli.match.computers import blaming, computer
from cardcli.match.match import Table
from cardcli.saves.autosave import Autosave

_GAME_OVER = "*** GAME OVER ***"
_YES_OR_NO = ("yes or no",)
_AGAIN = Prompt("DO YOU WANT TO PLAY AGAIN?", tips=_YES_OR_NO)
_FAREWELL = ("OK, HOPE YOU HAD FUN.", "THANKS FOR PLAYING!")


class Sitting:
    _table: Table
    _person: Person
    _players: list[Player]

    def __init__(self, screen: Screen, writable: bool = True) -> None:
        self._screen = screen
        self._cache = replace(table_cache(), writable=writable, progress=screen.progress, warn=self._warn)
        self._autosave = Autosave(self._warn) if writable else None

    def begin(self, table: Table) -> None:
        """Play a new game, and as many more as the player likes."""
        self._sit_down(table)
        intro = table.game.view.intro()
        with self._screen.opened(table.game.view.BANNER, intro), self._saving():
            if intro and self._person.agrees(Prompt(intro.question, tips=_YES_OR_NO), before_game=True):
                self._screen.say(table.setup.rules.explain())
            self._start_saving()
            self._play_on()

    def resume(self, path: Path) -> None:
        assert self._autosave
        with contextlib.closing(self._autosave):
            self._sit_down(self._autosave.resume(path))
            with self._screen.opened(self._table.game.view.BANNER, None), self._saving():
                self._play_on()

    def watch(self, table: Table) -> None:
        """Show one game that computers play."""
        self._spectate(table, [computer(table.game, str(seat.strategy), self._cache) for seat in table.setup.seats])

    def replay(self, recorded: Table) -> None:
        moves = iter(recorded.moves)

        def next_move(position: Any) -> str:
            if (move := next(moves, None)) is None:
                raise EOFError
            return move

        seats = tuple(replace(seat, strategy="record") for seat in recorded.setup.seats)
        self._spectate(Table(replace(recorded.setup, seats=seats)), [next_move] * len(seats))

    def _spectate(self, table: Table, players: list[Player]) -> None:
        self._table, self._players = table, players
        with self._screen.opened(table.game.view.BANNER, None), blaming(table):
            self._show_opening()
            try:
                self._play_out()
            except EOFError:
                self._screen.say(["The record stops here: this game is unfinished."])

    def _sit_down(self, table: Table) -> None:
        self._table, self._person = table, Person(table, self._screen, self._cache)
        self._players = [
            self._opponent(seat.strategy) if seat.strategy else self._person.move for seat in table.setup.seats
        ]

    def _start_saving(self) -> None:
        if self._autosave:
            self._autosave.begin(self._table)

    @contextlib.contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        finally:
            if self._autosave:
                if self._autosave.game_id and self._table.result is None:
                    self._screen.note(f"Saved as {self._autosave.game_id}. To go on: cardcli resume")
                self._autosave.close()

    def _warn(self, text: str) -> None:
        self._screen.note(text, urgent=True)

    def _show_opening(self) -> None:
        self._screen.begin(self._table)
        if not self._table.moves:
            self._screen.show(self._table, self._table.persons_turn)

    def _play_on(self) -> None:
        first_wallet = self._table.setup.wallet
        self._show_opening()
        while True:
            self._play_out()
            if self._autosave and (game_id := self._autosave.game_id):
                self._screen.note(f"Saved as {game_id}. To look back on it: cardcli review {game_id}")
            again = self._person.agrees(_AGAIN)
            if again is False:
                self._screen.say(_FAREWELL)
                return
            if again:
                self._sit_down(Table(_next_game(self._table, first_wallet)))
                self._start_saving()
                self._show_opening()

    def _play_out(self) -> None:
        table = self._table
        for _ in table.run(self._players):
            self._screen.show(table, table.persons_turn and not self._person.has_more_to_play)
        assert table.result
        self._screen.end(table, [*table.game.view.verdict(table.setup, table.position, table.result), _GAME_OVER])

    def _opponent(self, strategy: str) -> Player:
        """A computer that steps down to the default level if its table is not waited for."""
        levels = [computer(self._table.game, strategy, self._cache)]

        def move(position: Any) -> str:
            try:
                return levels[-1](position)
            except Stopped:
                default = games.GAMES[self._table.setup.game].default
                levels.append(computer(self._table.game, default, self._cache))
                self._table.mark_assisted()
                self._screen.say([f"Stopped. The computer plays this game as {default}, so it counts as assisted."])
                return levels[-1](position)

        return move


def _next_game(table: Table, first_wallet: int | None) -> Setup:
    """A side bet's wallet is carried on while it lasts. A game that is played for its wallet starts afresh."""
    carried = None if table.game.wallet else (table.result or {}).get("wallet")
    return replace(table.setup, seed=seed_after(table.setup.seed), wallet=carried or first_wallet)
