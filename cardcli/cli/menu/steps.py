"""This module lets a player go back through a series of questions, one question at a time.

The code that asks the questions needn't know about going back. When the player goes back, their last answer is dropped
and that code runs again from its start. The answers that remain are given to it without being asked for again.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar, cast

from cardcli.cli.screens import output
from cardcli.cli.screens.choices import Back, Choice, Menus, Value, index_of_default
from cardcli.errors import BadInput

Outcome = TypeVar("Outcome")

_MOST_ROWS = 9  # A longer list is shown a page at a time.
_NEXT_PAGE = object()  # This is the value of the row "More". It counts as an answer, so Esc turns the page back.


class _Answer(NamedTuple):
    value: object  # This is the value of the choice that was picked, or the text that was typed.
    row: int | None = None  # This is the index of the choice on its page, or None if the answer was typed.


class Steps:
    """A Steps object asks questions through the screen's menus, and remembers the answers so far."""

    def __init__(self, menus: Menus) -> None:
        self._menus = menus
        self._answers: list[_Answer] = []
        self._next_index = 0  # The asking code gets the answer at this index next.
        self._dropped_answer: _Answer | None = None  # After going back, this is the default answer.

    def run(self, ask_questions: Callable[["Steps"], Outcome]) -> Outcome:
        """Return what the function returns, once the player has answered all of its questions.

        Raise Back if the player goes back from the first question.
        """
        while True:
            self._next_index = 0
            try:
                return ask_questions(self)
            except Back:
                if not self._answers:
                    raise
                self.go_back()

    def go_back(self) -> None:
        """Drop the last answer, if there is one, so that the next run asks that question again."""
        if self._answers:
            self._dropped_answer = self._answers.pop()

    def start_again(self) -> None:
        """Drop every answer, so that the next run begins with the first question."""
        self._answers.clear()

    def select(self, question: str, choices: Sequence[Choice[Value]], default: Value | None = None) -> Value:
        """Ask the player to pick one of the choices, and return its value. Enter picks `default`, or else the first."""
        remaining = cast("Sequence[Choice[object]]", choices)
        default_row = index_of_default(choices, default)
        while len(remaining) > _MOST_ROWS:
            row_of_more = _MOST_ROWS - 1
            page = [*remaining[:row_of_more], Choice(_NEXT_PAGE, "More")]
            value = self._pick(question, page, min(default_row, row_of_more))
            if value is not _NEXT_PAGE:
                return cast("Value", value)
            remaining = remaining[row_of_more:]
            default_row = max(0, default_row - row_of_more)
        return cast("Value", self._pick(question, remaining, default_row))

    def text(self, question: str, default: str, check: Callable[[str], str]) -> str:
        """Ask for a line of text, and return what `check` makes of it. If `check` raises BadInput, ask again."""
        if self._needs_asking():
            if self._dropped_answer and self._dropped_answer.row is None:
                default = str(self._dropped_answer.value)
            self._remember(_Answer(self._ask_until_accepted(question, default, check)))
        return str(self._next_answer())

    def _pick(self, question: str, page: Sequence[Choice[object]], default_row: int) -> object:
        if self._needs_asking():
            if self._dropped_answer and self._dropped_answer.row is not None:
                default_row = self._dropped_answer.row
            # Each value is replaced by its index, so that the menu tells which row was picked.
            rows = [Choice(row, choice.title, choice.about, choice.key) for row, choice in enumerate(page)]
            row = self._menus.select(question, rows, default_row, can_go_back=len(self._answers) > 0)
            self._remember(_Answer(page[row].value, row))
        return self._next_answer()

    def _ask_until_accepted(self, question: str, default: str, check: Callable[[str], str]) -> str:
        while True:
            try:
                return check(self._menus.text(question, default))
            except BadInput as error:
                output.say(str(error))

    def _needs_asking(self) -> bool:
        return self._next_index == len(self._answers)

    def _remember(self, answer: _Answer) -> None:
        self._answers.append(answer)
        self._dropped_answer = None

    def _next_answer(self) -> object:
        answer = self._answers[self._next_index]
        self._next_index += 1
        return answer.value
