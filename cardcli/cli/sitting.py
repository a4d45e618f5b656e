"""A sitting: games in a row at one screen, with the commands that every prompt takes."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardcli import games
from cardcli.autosave import Autosave
from cardcli.chance import seed_after
from cardcli.cli.output import Stopped, table_cache
from cardcli.cli.screen import Screen
from cardcli.errors import IllegalMove
from cardcli.game import Player
from cardcli.limits import MAX_ANSWER
from cardcli.players import blaming, computer
from cardcli.table import Table
from cardcli.view import Answer, Prompt

_GAME_OVER = "*** GAME OVER ***"
_AGAIN = Prompt("DO YOU WANT TO PLAY AGAIN?", tips=("yes or no",))
_FAREWELL = ("OK, HOPE YOU HAD FUN.", "THANKS FOR PLAYING!")
_YES, _NO = ("yes", "y"), ("no", "n")
_COMMANDS = {
    "hint": "the best move; the game then counts as assisted",
    "undo": "take back the last decision; assisted too",
    "board": "show the position again",
    "rules": "the rules of this game",
    "quit": "stop for now; cardcli resume goes on",
}


class Sitting:
    _table: Table
    _players: list[Player]

    def __init__(self, screen: Screen, writable: bool = True) -> None:
        self._screen = screen
        self._cache = replace(table_cache(), writable=writable, progress=screen.progress, warn=self._warn)
        self._autosave = Autosave(self._warn) if writable else None
        self._begun = False
        self._repeat = Answer(None, 0)  # what is left of an answer such as "ten rounds"

    def begin(self, table: Table) -> None:
        """Play a new game, and as many more as the player likes."""
        self._sit_down(table)
        intro = table.game.view.intro()
        with self._screen.opened(table.game.view.BANNER, intro), self._saving():
            wants_rules = intro and self._yes_or_no(Prompt(intro.question, tips=("yes or no",)), strict=False)
            if wants_rules:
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
        self._table, self._repeat = table, Answer(None, 0)
        self._players = [self._opponent(seat.strategy) if seat.strategy else self._person for seat in table.setup.seats]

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
        self._begun = True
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
            again = self._yes_or_no(_AGAIN, strict=True)
            if again is False:
                self._screen.say(_FAREWELL)
                return
            if again:
                table = self._table
                carried = None if table.game.wallet else (table.result or {}).get("wallet")
                self._sit_down(
                    Table(replace(table.setup, seed=seed_after(table.setup.seed), wallet=carried or first_wallet))
                )
                self._start_saving()
                self._show_opening()

    def _play_out(self) -> None:
        table = self._table
        for _ in table.run(self._players):
            self._screen.show(table, table.persons_turn and not self._repeat.times)
        self._repeat = Answer(None, 0)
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

    def _person(self, position: Any) -> str:
        table, view, declined = self._table, self._table.game.view, False
        while not self._repeat.times:
            line = self._ask(view.prompt(table.position, declined))
            if line is None:
                declined = False
                continue
            try:
                answer = view.understand(table.position, line, declined)
                if answer.move is None:
                    declined = True
                else:
                    table.check(answer.move)
                    self._repeat = answer
            except IllegalMove as refusal:
                self._screen.say(str(refusal).split("\n"), refusal=True)
        self._repeat = self._repeat._replace(times=self._repeat.times - 1)
        return str(self._repeat.move)

    def _yes_or_no(self, prompt: Prompt, strict: bool) -> bool | None:
        """None if the player undoes a move instead."""
        while (line := self._ask(prompt)) is not None:
            word = line.strip().lower()
            if word in _YES or word in _NO or (word and not strict):
                return word in _YES
            self._screen.say(['PLEASE ANSWER "YES" OR "NO"' if word else "PLEASE ANSWER THE QUESTION."], refusal=True)
        return None

    def _ask(self, prompt: Prompt) -> str | None:
        """Ask until the answer is no command. None if it was an undo, which calls for another question."""
        while True:
            line = self._screen.ask(prompt)
            word = line.strip().lower()
            if len(line) > MAX_ANSWER:
                self._screen.say([f"That is longer than the limit of {MAX_ANSWER:,} characters."], refusal=True)
            elif word in ("quit", "q", "exit"):
                raise EOFError
            elif word not in (*_COMMANDS, "help", "?"):
                return line
            elif self._command(word):
                return None

    def _command(self, word: str) -> bool:
        """Carry out a command, and tell whether it changed the position."""
        table = self._table
        if word in ("help", "?"):
            entries = [*table.game.view.HELP, *_COMMANDS.items()]
            self._screen.say([f"{typed + ':':12}{effect}" for typed, effect in entries])
        elif word == "rules":
            self._screen.say(table.setup.rules.explain())
        elif not self._begun:
            self._screen.say(["The game has not begun yet."], refusal=True)
        elif word == "board":
            self._screen.board(table)
        elif word == "hint":
            self._hint()
        else:
            return self._undo()
        return False

    def _hint(self) -> None:
        table = self._table
        if table.result is not None:
            self._screen.say(["The game is over, so there is no move to make."], refusal=True)
            return
        try:
            lines = table.game.strategy.hint(table.position, self._cache)
        except Stopped:
            self._screen.say(["Stopped, so there is no hint."])
            return
        table.mark_assisted()
        self._screen.say(lines)

    def _undo(self) -> bool:
        moves = list(self._table.moves)
        try:
            undone = moves[-self._table.undo().moves]
        except IllegalMove as refusal:
            self._screen.say([str(refusal)], refusal=True)
            return False
        self._screen.say([f"Took back {undone}."])
        self._screen.went_back(self._table)
        return True
