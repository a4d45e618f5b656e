"""This module asks a menu's questions in whole lines, for pipes and screen readers."""

from collections.abc import Sequence

from cardcli.cli.screens import output
from cardcli.cli.screens.choices import Back, Choice, Value, index_of_default, with_keys
from cardcli.cli.screens.standard_input import read_line
from cardcli.drawing.words import join_list


class PlainMenus:
    """PlainMenus print each question and read a line in answer. The Menus protocol describes the methods."""

    def greet(self) -> None:
        """Say how to go back and how to leave."""
        output.say("This is cardcli. At any question, back goes one step back and quit leaves.")

    def select(
        self, question: str, choices: Sequence[Choice[Value]], default: Value | None = None, can_go_back: bool = False
    ) -> Value:
        """List the choices, and ask until the answer names exactly one."""
        choices = with_keys(choices)
        default_choice = choices[index_of_default(choices, default)]
        rows = [_row(choice) for choice in choices]
        output.say("", question, *rows)
        while True:
            answer = _ask(f"Type its key or name, or Enter for {default_choice.title}.")
            if not answer:
                return default_choice.value
            matches = _matching_choices(choices, answer.lower())
            if len(matches) == 1:
                return matches[0].value
            if matches:
                titles = join_list([choice.title for choice in matches], "or")
                output.say(f"That could be {titles}.")
            else:
                output.say("No such choice.")

    def text(self, question: str, default: str) -> str:
        """Ask for a line of text, and name the default if there is one."""
        if not default:
            return _ask(question)
        return _ask(f"{question} (Enter for {default})") or default

    def pause(self) -> None:
        """Go on at once, because lines that have been printed stay where they can be read."""


def _row(choice: Choice[Value]) -> str:
    if choice.about:
        return f"{choice.key}. {choice.title}: {choice.about}"
    return f"{choice.key}. {choice.title}"


def _matching_choices(choices: Sequence[Choice[Value]], answer: str) -> list[Choice[Value]]:
    """Return the choices whose key or title is the answer, or failing that, those whose title starts with it."""
    exact_matches = [choice for choice in choices if answer in (choice.key, choice.title.lower())]
    if exact_matches:
        return exact_matches
    return [choice for choice in choices if choice.title.lower().startswith(answer)]


def _ask(question: str) -> str:
    """Print the question and return the stripped answer. Raise Back or EOFError if the player leaves the question."""
    output.say(question)
    line = read_line()
    if line is None:
        raise EOFError
    answer = line.strip()
    if answer.lower() in ("quit", "exit"):
        raise EOFError
    if answer.lower() == "back":
        raise Back
    return answer
