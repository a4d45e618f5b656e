"""This module says what keys, clicks and pastes do at a game's prompt.

Nearly all of them just edit the typed answer, and the picture follows that. A Prompt offers three things to pick from:

- Its choices are whole answers, such as the boxes of a score card. The arrows move among them, starting at its cursor.
- Its toggles are keys that a second press takes back, such as the positions of the dice to reroll.
- Its toggle sets are ready-made groups of toggles, which Space steps through.

The frame is all that is shown above the question: the title, the game's board, a log and the messages. A target is a
part of the board that can be clicked, such as a die.
"""

import re
from collections import deque
from functools import partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from cardcli.cli.screens.terminal.frame import Frame
from cardcli.cli.screens.terminal.keyboard import Keyboard
from cardcli.core.view import ENTER, Prompt
from cardcli.drawing.picture import next_target_sideways
from cardcli.limits import MAX_ANSWER

HELP_KEY = "?"

# Of a longer answer only this many characters are kept. That is enough to see that it is too long, and to refuse it.
_MAX_KEPT_OF_AN_ANSWER = MAX_ANSWER + 1

_FORWARD = 1
_BACKWARD = -1


class CarriedInput:
    """CarriedInput is text that one prompt hands on to the next: the rest of a paste, or an interrupted answer."""

    def __init__(self) -> None:
        self.whole_lines: deque[str] = deque()  # Each of these answers one question.
        self.unfinished_line = ""  # The first question after those starts with this already typed.
        # The help key needs no Enter. If one follows from habit, it must neither answer nor remove the help.
        self.follows_help_key = False

    @property
    def has_text(self) -> bool:
        """Tell whether anything but empty lines is being carried."""
        return any(self.whole_lines) or bool(self.unfinished_line)

    def take_unfinished_line(self) -> str:
        """Return the unfinished line, and stop carrying it."""
        line = self.unfinished_line
        self.unfinished_line = ""
        return line

    def clear(self) -> None:
        """Drop all that is being carried."""
        self.whole_lines.clear()
        self.unfinished_line = ""


def default_answer(prompt: Prompt) -> str:
    """Return the choice that Enter takes when nothing is typed, or an empty string if there is none."""
    if prompt.cursor in prompt.choices and not prompt.toggles:
        return prompt.cursor
    return ""


def shorten_overlong_answer(buffer: Buffer) -> None:
    """Cut an answer that is past the limit down to just enough to refuse it."""
    if len(buffer.text) > _MAX_KEPT_OF_AN_ANSWER:
        _set_text(buffer, buffer.text[:_MAX_KEPT_OF_AN_ANSWER])


class PromptKeys:
    """PromptKeys handle the keys and clicks at one question."""

    def __init__(self, prompt: Prompt, frame: Frame, keyboard: Keyboard, carried_input: CarriedInput) -> None:
        self._prompt = prompt
        self._frame = frame
        self._keyboard = keyboard
        self._carried_input = carried_input

    def bindings(self) -> KeyBindings:
        """Return the key bindings. Any key that is not among them edits the line as usual."""
        bindings = KeyBindings()
        for key in ("down", "tab", "pagedown"):
            bindings.add(key)(partial(self._on_up_or_down, _FORWARD))
        for key in ("up", "s-tab", "pageup"):
            bindings.add(key)(partial(self._on_up_or_down, _BACKWARD))
        bindings.add("right")(partial(self._on_left_or_right, _FORWARD))
        bindings.add("left")(partial(self._on_left_or_right, _BACKWARD))
        for key in self._prompt.toggles:
            bindings.add(key)(self._on_toggle_key)
        bindings.add(" ")(self._on_space)
        bindings.add("enter")(self._on_enter)
        if self._prompt.takes_commands:
            bindings.add(HELP_KEY)(self._on_help_key)
        bindings.add("c-z")(lambda event: self._keyboard.suspend_process())
        bindings.add("escape", eager=True)(self._on_escape)
        bindings.add(Keys.BracketedPaste)(self._on_paste)
        for key, answer in self._prompt.shortcuts:
            bindings.add(key, eager=True)(partial(_submit, answer))
        return bindings

    def on_mouse(self, buffer: Buffer, target: str, event: MouseEvent) -> None:
        """Handle a click on a target. It marks a die, selects a choice or submits a selected one."""
        if event.event_type is not MouseEventType.MOUSE_UP or event.button in (MouseButton.MIDDLE, MouseButton.RIGHT):
            return
        current_answer = buffer.text or default_answer(self._prompt)
        if target in (ENTER, current_answer) and target not in self._prompt.toggles:
            buffer.validate_and_handle()
        elif target in self._prompt.choices or target in self._prompt.clickable:
            _set_text(buffer, target)
        elif target in self._prompt.toggles:
            self._toggle(buffer, target)

    def _on_up_or_down(self, direction: int, event: KeyPressEvent) -> None:
        """Scroll by half a window if the messages don't fit, or else move to the next or previous choice."""
        if self._frame.is_scrolling:
            rows = event.app.output.get_size().rows
            self._frame.scroll += direction * max(1, rows // 2)
        elif self._prompt.choices:
            buffer = event.current_buffer
            _set_text(buffer, self._neighbouring_choice(buffer.text, direction))

    def _neighbouring_choice(self, text: str, direction: int) -> str:
        """Return the choice after or before the typed one. If only the start of a choice is typed, complete it."""
        choices = self._prompt.choices
        typed = text.strip() or default_answer(self._prompt)
        for spelling in (typed, typed.lower()):
            if spelling in choices:
                return _cycle(choices, spelling, direction)
        completions = [choice for choice in choices if choice.lower().startswith(typed.lower())]
        if not typed or not completions:
            return self._prompt.cursor or choices[0]
        if direction == _FORWARD:
            return completions[0]
        return completions[-1]

    def _on_left_or_right(self, direction: int, event: KeyPressEvent) -> None:
        """Move to the nearest choice in the next column of the picture, or else along the typed text."""
        buffer = event.current_buffer
        places = {target: place for target, place in self._frame.targets.items() if target in self._prompt.choices}
        current_answer = buffer.text or default_answer(self._prompt)
        if current_answer in places:
            _set_text(buffer, next_target_sideways(places, current_answer, direction))
        elif self._prompt.cursor and not self._is_free_text(buffer.text):
            _set_text(buffer, self._prompt.cursor)
        else:
            buffer.cursor_position += direction

    def _on_toggle_key(self, event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if self._is_free_text(buffer.text):
            buffer.insert_text(event.data)
        else:
            self._toggle(buffer, event.data)

    def _toggle(self, buffer: Buffer, key: str) -> None:
        """Add the key to the toggles that are typed, or remove it if it is there. Any other text is replaced."""
        pressed: set[str] = set()
        if self._has_only_toggles(buffer.text):
            pressed = set(buffer.text)
        if key in pressed:
            pressed.remove(key)
        else:
            pressed.add(key)
        _set_text(buffer, "".join(sorted(pressed)))

    def _on_space(self, event: KeyPressEvent) -> None:
        """Step through the toggle sets if only Space has been pressed. After other text, type a space."""
        buffer = event.current_buffer
        toggle_sets = self._prompt.toggle_sets
        if toggle_sets and not buffer.text:
            _set_text(buffer, toggle_sets[0])
        elif event.is_repeat and buffer.text in toggle_sets:
            _set_text(buffer, _cycle(toggle_sets, buffer.text, _FORWARD))
        elif buffer.text:
            buffer.insert_text(" ")

    def _on_help_key(self, event: KeyPressEvent) -> None:
        """Ask for help at once, without Enter, unless the key is part of some free text."""
        if self._is_free_text(event.current_buffer.text):
            event.current_buffer.insert_text(HELP_KEY)
        else:
            _submit(HELP_KEY, event)

    def _on_enter(self, event: KeyPressEvent) -> None:
        """Submit the answer, unless this is an Enter alone that follows the help key."""
        if self._carried_input.follows_help_key and not event.current_buffer.text:
            self._carried_input.follows_help_key = False
        else:
            event.current_buffer.validate_and_handle()

    def _on_escape(self, event: KeyPressEvent) -> None:
        self._carried_input.follows_help_key = False
        event.current_buffer.reset()
        self._frame.clear_reply()

    def _on_paste(self, event: KeyPressEvent) -> None:
        """Type the first pasted line here, and carry any others on, so that each line answers one question."""
        lines = [line[:_MAX_KEPT_OF_AN_ANSWER] for line in re.split(r"\r\n|\r|\n", event.data)]
        event.current_buffer.insert_text(lines[0])
        if len(lines) > 1:
            self._carried_input.whole_lines.extend(lines[1:-1])
            self._carried_input.unfinished_line = lines[-1]
            event.current_buffer.validate_and_handle()

    def _is_free_text(self, text: str) -> bool:
        """Tell whether the text is more than a choice or some toggles. A key may replace those, but not free text."""
        return text not in self._prompt.choices and not self._has_only_toggles(text)

    def _has_only_toggles(self, text: str) -> bool:
        return all(char in self._prompt.toggles for char in text)


def _cycle(items: tuple[str, ...], current: str, direction: int) -> str:
    """Return the item after or before the current one, going round from one end to the other."""
    index = items.index(current) + direction
    return items[index % len(items)]


def _set_text(buffer: Buffer, text: str) -> None:
    buffer.document = Document(text)


def _submit(answer: str, event: KeyPressEvent) -> None:
    _set_text(event.current_buffer, answer)
    event.current_buffer.validate_and_handle()
