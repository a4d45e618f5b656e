"""This module asks a menu's questions on a terminal, where a choice's key picks it at once."""

from collections.abc import Sequence
from functools import partial

import questionary
from prompt_toolkit import print_formatted_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings

from cardcli.cli.screens import output
from cardcli.cli.screens.choices import Back, Choice, Value, index_of_default, with_keys
from cardcli.cli.screens.terminal.painting import never_ask_for_cursor
from cardcli.cli.screens.terminal.prompts import ESCAPE_SECONDS, POINTER
from cardcli.cli.screens.terminal.style import STYLE, formatted
from cardcli.core.cards import ACE, Card
from cardcli.drawing.card_faces import card_face
from cardcli.drawing.picture import Picture, beside, clip_text, framed, load_faces, text_width, wrap

_MARGIN = 7  # The pointer and the key take up this many columns of a row.
_ELLIPSIS = "..."
_REMINDER = "(Esc goes back)"

# A smaller window gets no greeting.
_MIN_WIDTH_TO_GREET = 62
_MIN_HEIGHT_TO_GREET = 22


class TerminalMenus:
    """TerminalMenus ask with questionary, and erase each question once it is answered. Menus describes the methods."""

    def greet(self) -> None:
        """Draw two cards, two dice and the program's name, if the window has room for them above the menu."""
        if output.width() < _MIN_WIDTH_TO_GREET or output.height() < _MIN_HEIGHT_TO_GREET:
            return
        cards = [card_face(Card(ACE, "S")), card_face(Card(2, "H"))]
        dice = [_lowered_die("5"), _lowered_die("6")]
        name: Picture = [[], [], [("title", " cardcli")], [("faint", " Every move is saved.")]]
        print_formatted_text(formatted(beside([*cards, *dice, name])), style=STYLE)

    def select(
        self, question: str, choices: Sequence[Choice[Value]], default: Value | None = None, can_go_back: bool = False
    ) -> Value:
        """List the choices, and let the player pick one by its key, or with the arrows and Enter."""
        choices = with_keys(choices)
        bindings = KeyBindings()
        rows = []
        for index, choice in enumerate(choices):
            text = _fitted_text(choice, output.width() - _MARGIN)
            rows.append(questionary.Choice(output.encodable(f"{choice.key:1}  {text}"), value=index))
            if choice.key:
                bindings.add(choice.key, eager=True)(partial(_answer_with, index))

        has_room_for_reminder = text_width(f"? {question} {_REMINDER}") < output.width()
        menu = questionary.select(
            output.encodable(question),
            rows,
            default=rows[index_of_default(choices, default)],
            style=STYLE,
            pointer=output.encodable(POINTER),
            instruction=_REMINDER if can_go_back and has_room_for_reminder else " ",
        )
        picked_index = _ask(menu, bindings)
        assert isinstance(picked_index, int)
        return choices[picked_index].value

    def text(self, question: str, default: str) -> str:
        """Ask for a line of text, and show the default faintly until something is typed."""
        placeholder = formatted([[("faint", default)]])
        field = questionary.text(output.encodable(question), style=STYLE, placeholder=placeholder)
        answer = str(_ask(field, KeyBindings()))
        return answer.strip() or default

    def pause(self) -> None:
        """Wait for any key."""
        question = questionary.press_any_key_to_continue("Any key goes back to the menu.", style=STYLE)
        _ask(question, KeyBindings())


def _lowered_die(face: str) -> Picture:
    """Return the picture of a die below an empty line, which sets it level with the middle of a card."""
    return [[], *framed(load_faces("dice.txt")[face], "strong")]


def _fitted_text(choice: Choice[Value], width: int) -> str:
    """Return the choice's title with as many clauses of its description as fit the width."""
    if not choice.about:
        return clip_text(choice.title, width)
    for description in _ever_fewer_clauses(choice.about):
        text = f"{choice.title}: {description}"
        if text_width(text) <= width:
            return text
    # Not even the first clause fits, so it is cut between two words.
    lines = wrap(f"{choice.title}: {choice.about}", width - len(_ELLIPSIS))
    return lines[0] + _ELLIPSIS


def _ever_fewer_clauses(description: str) -> list[str]:
    """Return the whole description, and then the part before each of its commas and colons, longest first."""
    versions = [description]
    for end in reversed(range(1, len(description))):
        if description.startswith((", ", ": "), end):
            versions.append(description[:end])
    return versions


def _answer_with(index: int, event: KeyPressEvent) -> None:
    event.app.exit(result=index)


def _ask(question: questionary.Question, bindings: KeyBindings) -> object:
    """Run the question with these bindings and those of every menu, and return its answer."""
    bindings.add("c-d", eager=True)(lambda event: event.app.exit(exception=EOFError))
    bindings.add("escape", eager=True)(lambda event: event.app.exit(exception=Back))
    bindings.add("c-z", eager=True)(lambda event: event.app.suspend_to_background())

    application = question.application
    application.key_bindings = merge_key_bindings([application.key_bindings or KeyBindings(), bindings])
    application.erase_when_done = True
    application.ttimeoutlen = ESCAPE_SECONDS
    never_ask_for_cursor(application.output)
    try:
        return question.unsafe_ask()
    finally:
        # Older versions of prompt_toolkit leave the cursor hidden.
        application.output.show_cursor()
        application.output.flush()
