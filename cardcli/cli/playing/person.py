"""The people at the keyboard: asking for their moves, and the commands that every prompt takes."""

import functools
from collections.abc import Callable, Iterable, Mapping

from cardcli.cli.playing.coaching import Coaching
from cardcli.cli.screens.perspective import Perspective
from cardcli.cli.screens.progress_bars import Stopped
from cardcli.cli.screens.screen import Screen
from cardcli.core.game import Position
from cardcli.core.prompt_commands import COMMAND_WORDS, COMMANDS
from cardcli.core.view import Answer, Prompt, with_suggestion
from cardcli.errors import IllegalMove
from cardcli.limits import MAX_ANSWER
from cardcli.match.match import Match, Request

QUITTING = ("quit", "q", "exit")
_YES, _NO = ("yes", "y"), ("no", "n")
_LOOKING_BACK = {
    "stats": "totals and high scores under these rules",
    "review": "once the game is over, weigh its moves",
}


def help_lines(entries: Iterable[tuple[str, str]]) -> list[str]:
    return [f"{typed + ':':11} {effect}" for typed, effect in entries]


class Person:
    def __init__(
        self,
        perspective: Perspective,
        screen: Screen,
        coaching: Coaching,
        more: Mapping[str, Callable[[], None]],
        listed: Mapping[str, str] | None = None,
        heeds: Callable[[str], bool] = lambda line: False,
    ) -> None:
        """`more` has the commands that need more than the match, and `listed` those that help tells of, if not all.

        `heeds` sees each line first, and says whether it has dealt with it.
        """
        undo = {"undo": "take back the last thing typed"} if perspective.setup.scorepad else {}
        self._listed = listed or COMMANDS | undo | _LOOKING_BACK
        self._perspective, self._screen, self._coaching, self._heeds = perspective, screen, coaching, heeds
        self._declined: Position | None = None  # where they answered the first prompt with no move
        self._repeat = Answer(None, 0)  # what is left of an answer such as "ten rounds"
        self.restarts = False  # whether they quit this game for the next
        self._before_game = {"help": self._help, "?": self._help, "rules": self._rules}
        self._commands = {**self._before_game, "board": lambda: screen.board(perspective), "hint": self._hint, **more}
        if self._match.game.sorting:
            self._commands["sort"] = self._sort

    @property
    def _match(self) -> Match:
        return self._perspective.match

    def starts_over(self) -> None:
        self._repeat = Answer(None, 0)

    @property
    def has_more_to_play(self) -> bool:
        return self._repeat.times > 0 or bool(self._repeat.then)

    def decide(self, position: Position) -> str | Request:
        """A move or a request that the match will take."""
        perspective, was_told = self._perspective, False
        who = (
            self._match.mover.name
            if perspective.setup.declared.has_decisions and len(perspective.setup.seats) > 1
            else ""
        )

        def prompt() -> Prompt:
            asked = perspective.view.prompt(perspective.position, self._declined is position)
            return asked._replace(who=who, preamble=() if was_told else asked.preamble)

        while not self._repeat.times:
            rest, self._repeat = self._repeat.then, Answer(None, 0)
            if isinstance(line := rest or self.ask(prompt), Request):
                return line
            try:
                answer = perspective.view.understand(
                    perspective.position,
                    line,
                    self._declined is position,
                    [*COMMAND_WORDS, *(["sort"] if self._match.game.sorting else [])],
                )
                answer = answer._replace(move=answer.move and perspective.true_move(answer.move))
                if answer.move:
                    self._match.check(answer.move)
            except IllegalMove as refusal:
                self._refuse(str(refusal))
                was_told = False
                continue
            if was_told := bool(answer.reply):
                self._screen.say(answer.reply)
            elif answer.move is None:
                self._declined = position
            elif (sure := self._is_sure(answer)) is Request.QUIT:
                return sure
            elif sure:
                self._repeat = answer
                self._screen.say([answer.aside] if answer.aside else ())
        self._repeat = self._repeat._replace(times=self._repeat.times - 1)
        return str(self._repeat.move)

    def _is_sure(self, answer: Answer) -> bool | Request:
        """A pipe is never asked: what follows there is its next move."""
        if not answer.doubt or not self._screen.is_typed:
            return True
        keys = "y takes it; Enter alone goes back"
        line = self._screen.ask(Prompt(answer.doubt, keys, cursor=str(answer.move), takes_commands=False))
        word = "quit" if line is None else line.strip().lower()
        return Request.QUIT if word == "quit" else word in _YES

    def agrees(self, prompt: Prompt, before_game: bool = False) -> bool | Request:
        """Before the game, any word but yes is a no."""
        self.starts_over()
        while not isinstance(line := self.ask(lambda: prompt, before_game), Request):
            word = line.strip().lower()
            if word in _YES or word in _NO or (word and before_game):
                return word in _YES
            self._refuse(
                with_suggestion(
                    'PLEASE ANSWER "YES" OR "NO"' if word else "PLEASE ANSWER THE QUESTION.", word, COMMAND_WORDS
                )
            )
        return line

    def lingers(self, prompt: Prompt) -> Request:
        """For as long as they give commands. Any other answer leaves."""
        return line if isinstance(line := self.ask(lambda: prompt), Request) else Request.QUIT

    def ask(self, prompt: Callable[[], Prompt], before_game: bool = False) -> str | Request:
        """Ask until the answer is a request, or no command at all."""
        commands = self._before_game if before_game else self._commands
        while (line := self._screen.ask(prompt())) is not None:
            word = line.strip().lower()
            if len(line) > MAX_ANSWER:
                self._refuse(f"That is longer than the limit of {MAX_ANSWER:,} characters.")
            elif self._heeds(line):
                continue
            elif word in QUITTING or (word == "restart" and not before_game and word not in commands):
                self.restarts = word == "restart"
                break
            elif before_game and word in ("undo", "board", "hint"):
                self._refuse("The game has not begun yet.")
            elif word in commands:
                commands[word]()
            elif word != "undo":
                return line
            elif self._can_undo():
                return Request.UNDO
        return Request.QUIT

    def _can_undo(self) -> bool:
        try:
            self._match.check(Request.UNDO)
        except IllegalMove as refusal:
            self._refuse(str(refusal))
            return False
        return True

    def _refuse(self, text: str) -> None:
        self._screen.say(text.split("\n"), refusal=True)

    def _help(self) -> None:
        own = self._perspective.view.helps(self._perspective.setup) if self._match.result is None else ()
        self._screen.say(help_lines([*own, *self._listed.items()]))

    def _rules(self) -> None:
        self._screen.say(self._match.setup.rules.explain())

    def _sort(self) -> None:
        self._perspective.in_order = not self._perspective.in_order
        self._screen.say(
            ["The dice are in order. Positions count as shown." if self._perspective.in_order else "Unsorted."]
        )
        if self._screen.draws and self._match.result is None:
            self._screen.redraw(self._perspective)

    def _hint(self) -> None:
        match = self._match
        if match.result is not None:
            self._refuse("The game is over, so there is no move to make.")
            return
        try:
            hint = self._coaching.live_text(functools.partial(match.game.strategy.hint, self._perspective.position))
        except Stopped:
            self._screen.say(["Stopped, so there is no hint."])
            return
        except IllegalMove as refusal:
            self._refuse(str(refusal))
            return
        match.mark_assisted()
        self._screen.show_live_text(hint, "")
