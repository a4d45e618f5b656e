"""This module asks the people at a screen for their moves."""

from cardcli.cli.playing import questions
from cardcli.cli.playing.prompt_context import PromptContext
from cardcli.core.game import Position
from cardcli.core.view import Answer, Prompt
from cardcli.errors import IllegalMove
from cardcli.match.match import Request


class Person:
    """A Person turns typed lines into legal moves, for every seat at one screen, for one game.

    One line can stand for several moves: `10` plays ten rounds of War, and `33355 fh` gives real dice and then a box.
    """

    def __init__(self, context: PromptContext) -> None:
        self._context = context
        self._screen = context.screen
        self._move = ""
        self._repeats_left: float = 0  # This is infinite after War's `auto`.
        self._rest_of_line = ""
        # In this position the player declined to reroll. That is no move, but the next prompt there asks for a box.
        self._declined_position: Position | None = None
        # In plain mode a prompt first repeats the dice. It need not just after a question such as `dice` was answered.
        self._skips_preamble = False

    @property
    def has_more_to_play(self) -> bool:
        """Tell whether the last line holds more moves, so that no question comes next."""
        return self._repeats_left > 0 or self._rest_of_line != ""

    def forget_rest_of_answer(self) -> None:
        """Drop any moves that the last line still holds."""
        self._repeats_left = 0
        self._rest_of_line = ""

    def decide(self, position: Position) -> str | Request:
        """Return a legal move for the position, or a request to undo or quit."""
        if self._repeats_left == 0:
            answer = self._ask_until_move(position)
            if isinstance(answer, Request):
                return answer
            assert answer.move is not None
            self._move = answer.move
            self._repeats_left = answer.times
            self._rest_of_line = answer.rest_of_line
            if answer.note:
                self._screen.say([answer.note])
        self._repeats_left -= 1
        return self._move

    def _ask_until_move(self, position: Position) -> Answer | Request:
        self._skips_preamble = False
        while True:
            line = self._next_line(position)
            if isinstance(line, Request):
                return line
            self._skips_preamble = False
            try:
                answer = self._understand(position, line)
            except IllegalMove as refusal:
                self._context.show_refusal(str(refusal))
                continue
            if answer.reply:
                self._screen.say(answer.reply)
                self._skips_preamble = True
            elif answer.move is None:
                self._declined_position = position
            else:
                is_sure = self._confirm(answer)
                if isinstance(is_sure, Request):
                    return is_sure
                if is_sure:
                    return answer

    def _next_line(self, position: Position) -> str | Request:
        if self._rest_of_line:
            line = self._rest_of_line
            self._rest_of_line = ""
            return line
        return questions.ask(self._context, lambda: self._prompt(position))

    def _prompt(self, position: Position) -> Prompt:
        perspective = self._context.game_on_screen()
        setup = perspective.setup
        prompt = perspective.view.prompt(perspective.position, self._declined_position is position)
        if setup.declaration.has_decisions and len(setup.seats) > 1:
            prompt = prompt._replace(player_name=setup.name(position.seat))
        if self._skips_preamble:
            prompt = prompt._replace(preamble=())
        return prompt

    def _understand(self, position: Position, line: str) -> Answer:
        """Return what a line means, or raise IllegalMove. Any move in the answer is ready for the engine.

        The player sees `perspective.position`, whose dice may be sorted, so their move is translated back.
        """
        perspective = self._context.game_on_screen()
        has_declined = self._declined_position is position
        answer = perspective.view.understand(perspective.position, line, has_declined, self._context.command_words())
        if not answer.move:
            return answer
        move = perspective.true_move(answer.move)
        self._context.check_move(move)
        return answer._replace(move=move)

    def _confirm(self, answer: Answer) -> bool | Request:
        """Ask before a move that may well be a slip. A pipe is never asked, as its next line is its next move."""
        if not answer.confirmation or not self._screen.has_keyboard:
            return True
        # The cursor makes the board point at the box in question.
        prompt = Prompt(answer.confirmation, keys="y for yes; Enter alone goes back", cursor=str(answer.move))
        line = questions.ask(self._context, lambda: prompt)
        if isinstance(line, Request):
            return line
        return line.strip().lower() in questions.YES
