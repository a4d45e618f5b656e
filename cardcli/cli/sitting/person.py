"""The people at the keyboard: asking for their moves, and the commands that every prompt takes."""

from typing import Any

from cardcli.cli.screens.screen import Screen
from cardcli.cli.screens.waiting import Stopped
from cardcli.core.view import Answer, Prompt
from cardcli.errors import IllegalMove
from cardcli.limits import MAX_ANSWER
from cardcli.match.match import Table
from cardcli.system.cache import Cache

_YES, _NO = ("yes", "y"), ("no", "n")
_COMMANDS = {
    "hint": "the best move; the game then counts as assisted",
    "undo": "take back the last decision; assisted too",
    "board": "show the position again",
    "rules": "the rules of this game",
    "quit": "stop for now; cardcli resume goes on",
}


class Person:
    def __init__(self, table: Table, screen: Screen, cache: Cache) -> None:
        self._table, self._screen, self._cache = table, screen, cache
        self._repeat = Answer(None, 0)  # what is left of an answer such as "ten rounds"

    @property
    def has_more_to_play(self) -> bool:
        return self._repeat.times > 0

    def move(self, position: Any) -> str:
        """A legal move. After an undo it is for the table's new position, not this one."""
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

    def agrees(self, prompt: Prompt, before_game: bool = False) -> bool | None:
        """Yes or no, or None after an undo. Before the game, any other word is a no."""
        self._repeat = Answer(None, 0)
        while (line := self._ask(prompt, before_game)) is not None:
            word = line.strip().lower()
            if word in _YES or word in _NO or (word and before_game):
                return word in _YES
            self._screen.say(['PLEASE ANSWER "YES" OR "NO"' if word else "PLEASE ANSWER THE QUESTION."], refusal=True)
        return None

    def _ask(self, prompt: Prompt, before_game: bool = False) -> str | None:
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
            elif self._command(word, before_game):
                return None

    def _command(self, word: str, before_game: bool) -> bool:
        """Carry out a command, and tell whether it changed the position."""
        table = self._table
        if word in ("help", "?"):
            entries = [*table.game.view.HELP, *_COMMANDS.items()]
            self._screen.say([f"{typed + ':':12}{effect}" for typed, effect in entries])
        elif word == "rules":
            self._screen.say(table.setup.rules.explain())
        elif before_game:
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
