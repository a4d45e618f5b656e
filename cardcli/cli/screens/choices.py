"""This module says what a menu needs of a screen, and holds what the plain and terminal menus have in common."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

Value = TypeVar("Value")

_DIGIT_KEYS = "1234567890"


class Choice(NamedTuple, Generic[Value]):
    """A Choice is one row of a menu."""

    value: Value  # The menu returns this if the row is picked.
    title: str
    about: str = ""  # This description follows the title.
    key: str = ""  # This key picks the row. A choice without one is given the next free digit.


class Back(EOFError):
    """The player wants the question before this one. Where there is none, this ends the command as Ctrl-D does."""


class Menus(Protocol):
    """Menus ask the questions that come before and between games.

    A question that is left unanswered raises Back if the player wants the previous menu, EOFError if they quit or the
    input ends, and KeyboardInterrupt at Ctrl-C.
    """

    def greet(self) -> None:
        """Show the greeting that comes once, before the first question."""

    def select(
        self, question: str, choices: Sequence[Choice[Value]], default: Value | None = None, can_go_back: bool = False
    ) -> Value:
        """Ask the player to pick one of the choices, and return its value.

        Enter alone picks the choice whose value is `default`, or the first choice if there is no such one. With
        `can_go_back`, the player may be told how to return to the question before.
        """

    def text(self, question: str, default: str, /) -> str:
        """Ask for a line of text, and return it stripped of spaces. Return `default` if the answer is empty."""

    def pause(self) -> None:
        """Wait until the player has read the report above, if the next menu could push it out of view."""


def with_keys(choices: Sequence[Choice[Value]]) -> list[Choice[Value]]:
    """Return the choices with a digit given to each that has no key, for as long as the ten digits last."""
    free_digits = list(_DIGIT_KEYS)
    keyed_choices = []
    for choice in choices:
        if not choice.key and free_digits:
            choice = choice._replace(key=free_digits.pop(0))
        keyed_choices.append(choice)
    return keyed_choices


def index_of_default(choices: Sequence[Choice[Value]], default: Value | None) -> int:
    """Return the index of the choice whose value is `default`, or 0 if there is no default or no such choice."""
    if default is None:
        return 0
    for index, choice in enumerate(choices):
        if choice.value == default:
            return index
    return 0
