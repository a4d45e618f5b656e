"""questionary's prompts, with a live picture above the question and keys that act on it."""

import re
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

import questionary
from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.output import Output

from cardcli.cli.screens.output import encodable
from cardcli.cli.screens.terminal.frame import Frame, wrapped
from cardcli.cli.screens.terminal.style import STYLE, formatted
from cardcli.core.view import Prompt
from cardcli.drawing.picture import Picture
from cardcli.limits import MAX_ANSWER

Value = TypeVar("Value")


def select(question: str, choices: Mapping[str, Value]) -> Value:
    """Raises KeyboardInterrupt on Ctrl-C and EOFError on Ctrl-D, as a text prompt does."""
    asked = questionary.select(
        question,
        [questionary.Choice(encodable(title), place) for place, title in enumerate(choices)],
        style=STYLE,
        pointer=encodable("►"),
        instruction=" ",
        use_shortcuts=True,
        erase_when_done=True,
    )
    keys = KeyBindings()
    keys.add("c-d", eager=True)(lambda event: event.app.exit(exception=EOFError))
    application = asked.application
    application.key_bindings = merge_key_bindings([application.key_bindings or KeyBindings(), keys])
    never_ask_for_cursor(application.output)
    try:
        return list(choices.values())[int(asked.unsafe_ask())]
    finally:
        application.output.show_cursor()  # older versions of prompt_toolkit leave it hidden
        application.output.flush()


def never_ask_for_cursor(output: Output) -> None:
    """Nothing here needs to know where the cursor is, and some terminals never say."""
    if hasattr(output, "enable_cpr"):
        output.enable_cpr = False


def _set_text(buffer: Buffer, text: str) -> None:
    buffer.document = Document(text)


class Asker:
    def __init__(self, frame: Frame, output: Output) -> None:
        self._frame, self._output = frame, output
        self.pasted: deque[str] = deque()  # whole lines, and last an unfinished one

    def ask(self, prompt: Prompt) -> str:
        if len(self.pasted) > 1:
            return self.pasted.popleft()
        asked = questionary.text(
            encodable(prompt.question),
            default=self.pasted.pop() if self.pasted else "",
            qmark=encodable("►"),
            style=STYLE,
            key_bindings=self._keys(prompt),
            output=self._output,
        )
        self._surround(asked.application, prompt)
        return str(asked.unsafe_ask())

    def _surround(self, application: Application[object], prompt: Prompt) -> None:
        """Put the frame above questionary's line, and the keys below it."""
        question, buffer = application.layout.current_window, application.current_buffer
        question.height, question.wrap_lines = 1, lambda: False  # type: ignore[assignment]
        drawn_at = [self._output.get_size()]

        def tip() -> Picture:
            rows, columns = self._output.get_size()
            tips = prompt.tips or (prompt.keys,)
            wordings = [wording for each in tips for wording in (f"{each} · ? for help".removeprefix(" · "), each)]
            text = next((each for each in wordings if len(each) <= columns), tips[-1])
            return wrapped([("faint", text)], columns)[: 2 if rows > 8 else 0]

        def above() -> Picture:
            rows, columns = self._output.get_size()
            return self._frame.layout(columns, rows - 1 - len(tip()), buffer.text)

        def after_resize(application: Application[object]) -> None:
            if drawn_at[0] != self._output.get_size():  # the terminal has moved the old lines about
                drawn_at[0] = self._output.get_size()
                question.horizontal_scroll = 0
                application.renderer.clear()

        def cap(buffer: Buffer) -> None:
            if len(buffer.text) > MAX_ANSWER + 1:
                _set_text(buffer, buffer.text[: MAX_ANSWER + 1])

        def window(lines: Callable[[], Picture]) -> Window:
            return Window(FormattedTextControl(lambda: formatted(lines())), dont_extend_height=True)

        application.layout = Layout(HSplit([window(above), question, window(tip)]), question)
        application.before_render += after_resize
        buffer.on_text_changed += cap

    def _keys(self, prompt: Prompt) -> KeyBindings:
        keys = KeyBindings()
        for key, by in {"down": 1, "tab": 1, "pagedown": 1, "up": -1, "s-tab": -1, "pageup": -1}.items():
            keys.add(key)(partial(self._step, prompt.choices, by))
        for key in prompt.toggles:
            keys.add(key)(partial(_toggle, prompt))
        keys.add("escape", eager=True)(self._start_over)
        keys.add(Keys.BracketedPaste)(self._paste)
        return keys

    def _step(self, choices: tuple[str, ...], by: int, event: KeyPressEvent) -> None:
        """Scroll a long reply, or else go on to the next choice."""
        typed = event.current_buffer.text.strip().lower()
        if self._frame.overflows:
            self._frame.scroll += by * max(1, self._output.get_size().rows // 2)
        elif typed in choices:
            _set_text(event.current_buffer, choices[(choices.index(typed) + by) % len(choices)])
        elif choices:
            begun = [choice for choice in choices if choice.startswith(typed)] or choices
            _set_text(event.current_buffer, begun[0 if by > 0 else -1])

    def _start_over(self, event: KeyPressEvent) -> None:
        event.current_buffer.reset()
        self._frame.reply.clear()

    def _paste(self, event: KeyPressEvent) -> None:
        """Each pasted line answers one question."""
        first, *rest = (line[: MAX_ANSWER + 1] for line in re.split(r"\r\n|\r|\n", event.data))
        event.current_buffer.insert_text(first)
        if rest:
            self.pasted.extend(rest)
            event.current_buffer.validate_and_handle()


def _toggle(prompt: Prompt, event: KeyPressEvent) -> None:
    buffer = event.current_buffer
    text = "" if buffer.text in prompt.choices else buffer.text
    if set(text) <= set(prompt.toggles):
        _set_text(buffer, "".join(sorted(set(text) ^ {event.data})))
    else:
        buffer.insert_text(event.data)
