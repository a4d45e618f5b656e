"""The people at the keyboard: asking for their moves, and the commands that every prompt takes."""

from cardcli.cli.screens.screen import Screen
from cardcli.cli.screens.waiting import Stopped
from cardcli.core.game import Position
from cardcli.core.view import COMMAND_WORDS, COMMANDS, Answer, Prompt, with_pointer
from cardcli.errors import IllegalMove
from cardcli.limits import MAX_ANSWER
from cardcli.match.match import Match, Request
from cardcli.system.cache import Cache

_YES, _NO = ("yes", "y"), ("no", "n")


class Person:
    def __init__(self, match: Match, screen: Screen, cache: Cache) -> None:
        self._match, self._screen, self._cache = match, screen, cache
        self._repeat = Answer(None, 0)  # what is left of an answer such as "ten rounds"

    @property
    def has_more_to_play(self) -> bool:
        return self._repeat.times > 0

    def decide(self, position: Position) -> str | Request:
        """A move or a request that the match will take."""
        view, declined = self._match.game.view, False
        while not self._repeat.times:
            line = self._ask(view.prompt(position, declined))
            if isinstance(line, Request):
                return line
            try:
                answer = view.understand(position, line, declined)
            except IllegalMove as refusal:
                self._refuse(str(refusal))
                continue
            if answer.reply:
                self._screen.say(answer.reply)
            elif answer.move is None:
                declined = True
            elif self._allowed(answer.move):
                self._repeat = answer
        self._repeat = self._repeat._replace(times=self._repeat.times - 1)
        return str(self._repeat.move)

    def agrees(self, prompt: Prompt, before_game: bool = False) -> bool | Request:
        """Before the game, any word but yes is a no."""
        self._repeat = Answer(None, 0)
        while not isinstance(line := self._ask(prompt, before_game), Request):
            word = line.strip().lower()
            if word in _YES or word in _NO or (word and before_game):
                return word in _YES
            self._refuse(with_pointer('PLEASE ANSWER "YES" OR "NO"' if word else "PLEASE ANSWER THE QUESTION.", word))
        return line

    def _ask(self, prompt: Prompt, before_game: bool = False) -> str | Request:
        """Ask until the answer is a request, or no command at all."""
        while (line := self._screen.ask(prompt)) is not None:
            word = line.strip().lower()
            if len(line) > MAX_ANSWER:
                self._refuse(f"That is longer than the limit of {MAX_ANSWER:,} characters.")
            elif word in ("quit", "q", "exit"):
                break
            elif word not in (*COMMAND_WORDS, "?"):
                return line
            elif before_game and word in ("undo", "board", "hint"):
                self._refuse("The game has not begun yet.")
            elif word != "undo":
                self._inform(word)
            elif self._allowed(Request.UNDO):
                return Request.UNDO
        return Request.QUIT

    def _allowed(self, decision: str | Request) -> bool:
        try:
            self._match.check(decision)
        except IllegalMove as refusal:
            self._refuse(str(refusal))
            return False
        return True

    def _refuse(self, text: str) -> None:
        self._screen.say(text.split("\n"), refusal=True)

    def _inform(self, command: str) -> None:
        match = self._match
        if command == "rules":
            self._screen.say(match.setup.rules.explain())
        elif command == "board":
            self._screen.board(match)
        elif command == "hint":
            self._hint()
        else:
            entries = [*match.game.view.HELP, *COMMANDS.items()]
            self._screen.say([f"{typed + ':':12}{effect}" for typed, effect in entries])

    def _hint(self) -> None:
        match = self._match
        if match.result is not None:
            self._refuse("The game is over, so there is no move to make.")
            return
        try:
            lines = match.game.strategy.hint(match.position, self._cache)
        except Stopped:
            self._screen.say(["Stopped, so there is no hint."])
            return
        match.mark_assisted()
        self._screen.say(lines)
