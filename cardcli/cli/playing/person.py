"""This module asks the people at a screen for their moves."""

import functools
from collections.abc import Callable

from cardcli.cli.playing import questions
from cardcli.cli.playing.prompt_context import PromptContext
from cardcli.core.game import Position
from cardcli.core.view import Answer, FollowUp, Prompt
from cardcli.drawing.words import YES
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
        """Return a legal move for the position, or a request such as an undo."""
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
            answer = self._answer_to(line, has_declined=self._declined_position is position)
            if isinstance(answer, Request):
                return answer
            if answer is None:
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

    def move_meant_by(self, line: str) -> str | Request | None:
        """Return the legal move that a line from another prompt means, or None if it comes to none."""
        answer = self._answer_to(line, has_declined=False)
        return answer.move if isinstance(answer, Answer) else answer

    def _answer_to(self, line: str, has_declined: bool) -> Answer | Request | None:
        """Return what a line means, after any follow-up questions. Return None if it is refused or dropped."""
        perspective = self._context.game_on_screen()
        commands = self._context.command_words()
        answer = self._checked(lambda: perspective.view.understand(perspective.position, line, has_declined, commands))
        follow_up = answer.follow_up if answer else None
        while follow_up:
            reply = self._ask_follow_up(follow_up)
            if isinstance(reply, Request):
                return reply
            if reply.strip().lower() in ("", FollowUp.BACK):
                return None
            answer = self._checked(functools.partial(follow_up.understand, reply))
            if answer:  # After a refusal, the same question is asked again.
                follow_up = answer.follow_up
        return answer

    def _ask_follow_up(self, follow_up: FollowUp) -> str | Request:
        return questions.ask(self._context, lambda: follow_up.prompt)

    def _checked(self, understand: Callable[[], Answer]) -> Answer | None:
        """Return the answer, with any move ready for the engine. If it is illegal, show why and return None.

        The player sees `perspective.position`, whose dice may be sorted, so their move is translated back.
        """
        try:
            answer = understand()
            if not answer.move:
                return answer
            move = self._context.game_on_screen().true_move(answer.move)
            self._context.check_move(move)
        except IllegalMove as refusal:
            self._context.show_refusal(str(refusal))
            return None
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
        return line.strip().lower() in YES
