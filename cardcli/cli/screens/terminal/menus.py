"""Menus on a terminal, where a choice's key picks it at once."""

from collections.abc import Sequence
from functools import partial

import questionary
from prompt_toolkit import print_formatted_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings

from cardcli.cli.screens import output
from cardcli.cli.screens.choices import Back, Choice, Value, keyed, usual
from cardcli.cli.screens.output import encodable
from cardcli.cli.screens.terminal.prompts import never_ask_for_cursor
from cardcli.cli.screens.terminal.style import STYLE, formatted
from cardcli.core.cards import ACE, Card
from cardcli.drawing.card_faces import card_face
from cardcli.drawing.picture import Picture, beside, cells, clip, faces, framed, wrap

_MARGIN = 7  # the pointer and the key
_ROOM_TO_GREET = 62, 22


def _line(choice: Choice[Value]) -> str:
    """With as many clauses of its description as fit."""
    room, about = output.width() - _MARGIN, choice.about
    ends = [len(about), *(place for place in reversed(range(len(about))) if about[place : place + 2] in (", ", ": "))]
    lines = (f"{choice.title}: {about[:end]}" for end in ends if end)
    cut_short = wrap(f"{choice.title}: {about}", room - 3)[0] + "..." if about else clip(choice.title, room)
    return next((line for line in lines if cells(line) <= room), cut_short)


def _answer_with(place: int, event: KeyPressEvent) -> None:
    event.app.exit(result=place)


def _ask(asked: questionary.Question, keys: KeyBindings) -> object:
    keys.add("c-d", eager=True)(lambda event: event.app.exit(exception=EOFError))
    keys.add("escape", eager=True)(lambda event: event.app.exit(exception=Back))
    keys.add("c-z", eager=True)(lambda event: event.app.suspend_to_background())
    application = asked.application
    application.key_bindings = merge_key_bindings([application.key_bindings or KeyBindings(), keys])
    application.erase_when_done, application.ttimeoutlen = True, 0.05
    never_ask_for_cursor(application.output)
    try:
        return asked.unsafe_ask()
    finally:
        application.output.show_cursor()  # older versions of prompt_toolkit leave it hidden
        application.output.flush()


class TerminalMenus:
    def greet(self) -> None:
        if output.width() >= _ROOM_TO_GREET[0] and output.height() >= _ROOM_TO_GREET[1]:
            dice = [[[], *framed(faces("dice.txt")[face], "strong")] for face in "56"]
            name: Picture = [[], [], [("title", " cardcli")], [("faint", " Every move is saved.")]]
            picture = beside([card_face(Card(ACE, "S")), card_face(Card(2, "H")), *dice, name])
            print_formatted_text(formatted(picture), style=STYLE)

    def select(self, question: str, choices: Sequence[Choice[Value]], default: Value | None = None) -> Value:
        choices, keys = keyed(choices), KeyBindings()
        for place, choice in enumerate(choices):
            if choice.key:
                keys.add(choice.key, eager=True)(partial(_answer_with, place))
        shown = [questionary.Choice(encodable(f"{each.key:1}  {_line(each)}"), at) for at, each in enumerate(choices)]
        first, pointer = shown[usual(choices, default)], encodable("►")
        asked = questionary.select(question, shown, first, style=STYLE, pointer=pointer, instruction=" ")
        return choices[int(str(_ask(asked, keys)))].value

    def text(self, question: str, default: str) -> str:
        placeholder = formatted([[("faint", default)]])
        asked = questionary.text(encodable(question), style=STYLE, placeholder=placeholder)
        return str(_ask(asked, KeyBindings())).strip() or default

    def pause(self) -> None:
        _ask(questionary.press_any_key_to_continue("Any key goes back to the menu.", style=STYLE), KeyBindings())
