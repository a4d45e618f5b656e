"""What a menu needs of a screen, and menus in whole lines."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from cardcli.cli.screens import output
from cardcli.cli.screens.plain import read_line
from cardcli.drawing.words import listing

Value = TypeVar("Value")


class Choice(NamedTuple, Generic[Value]):
    value: Value
    title: str
    about: str = ""
    key: str = ""  # without one, it takes the next digit


class Back(Exception):
    """The player wants the menu before this one."""


class Menus(Protocol):
    """A question raises Back, EOFError or KeyboardInterrupt if it is left unanswered."""

    def greet(self) -> None: ...

    def select(self, question: str, choices: Sequence[Choice[Value]], default: Value | None = None, /) -> Value: ...

    def text(self, question: str, default: str, /) -> str: ...

    def pause(self) -> None:
        """Leave a report in view until it has been read."""


def keyed(choices: Sequence[Choice[Value]]) -> list[Choice[Value]]:
    digits = iter("1234567890")
    return [choice._replace(key=choice.key or next(digits, "")) for choice in choices]


def usual(choices: Sequence[Choice[Value]], default: Value | None) -> int:
    return next((place for place, choice in enumerate(choices) if default is not None and choice.value == default), 0)


class PlainMenus:
    def greet(self) -> None:
        output.say("This is cardcli. At any question, back returns here and quit leaves.")

    def select(self, question: str, choices: Sequence[Choice[Value]], default: Value | None = None) -> Value:
        choices = keyed(choices)
        first = choices[usual(choices, default)]
        output.say("", question, *(f"{each.key}. {each.title}{each.about and ': '}{each.about}" for each in choices))
        while word := self._answer(f"Type its key or name, or Enter for {first.title}.").lower():
            begun = [each for each in choices if each.title.lower().startswith(word)]
            meant = [each for each in choices if word in (each.key, each.title.lower())] or begun
            if len(meant) == 1:
                return meant[0].value
            output.say(
                f"That could be {listing((each.title for each in meant), 'or')}." if meant else "No such choice."
            )
        return first.value

    def text(self, question: str, default: str) -> str:
        return self._answer(f"{question} (Enter for {default})" if default else question) or default

    def pause(self) -> None:
        pass

    def _answer(self, question: str) -> str:
        output.say(question)
        if (line := read_line()) is None or line.strip().lower() in ("quit", "exit"):
            raise EOFError
        if line.strip().lower() == "back":
            raise Back
        return line.strip()
