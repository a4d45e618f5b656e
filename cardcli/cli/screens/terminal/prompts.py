"""questionary's prompt, with a live picture above the question, and keys and clicks that act on it."""

import asyncio
import re
from collections import deque
from collections.abc import Callable
from functools import partial

import questionary
from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import Output

from cardcli.cli.screens.live_text import REFRESH
from cardcli.cli.screens.output import encodable
from cardcli.cli.screens.terminal.frame import Frame, wrapped
from cardcli.cli.screens.terminal.keyboard import Keyboard
from cardcli.cli.screens.terminal.style import STYLE, formatted
from cardcli.core.view import ENTER, Prompt
from cardcli.drawing.picture import Picture, across, clip, clipped
from cardcli.limits import MAX_ANSWER
from cardcli.system.bell import Bell, Woken

_ROOM_TO_TYPE = 9
_MARK = "►"


def never_ask_for_cursor(output: Output) -> None:
    """Nothing here needs to know where the cursor is, and some terminals never say."""
    if hasattr(output, "enable_cpr"):
        output.enable_cpr = False


def _set_text(buffer: Buffer, text: str) -> None:
    buffer.document = Document(text)


def _submit(text: str, event: KeyPressEvent) -> None:
    _set_text(event.current_buffer, text)
    event.current_buffer.validate_and_handle()


def _tip(prompt: Prompt, rows: int, columns: int) -> Picture:
    tips, helping = prompt.tips or (prompt.keys,), " · ? for help" * prompt.takes_commands
    wordings = [wording for each in tips for wording in ((each + helping).removeprefix(" · "), each)]
    text = next((each for each in wordings if len(each) <= columns), tips[-1])
    return wrapped([("faint", text)], columns)[: 2 if rows > 8 else 0]


def at_rest(prompt: Prompt, rows: int, columns: int) -> Picture:
    """As it looks with nothing typed."""
    return [clipped([("qmark", _MARK), ("question", f" {prompt.question}")], columns), *_tip(prompt, rows, columns)]


class Asker:
    def __init__(self, frame: Frame, output: Output, keys: Keyboard, mouse: bool) -> None:
        self._frame, self._output, self._keyboard, self._mouse = frame, output, keys, mouse
        self._prompt, self._last = Prompt(""), ""
        self.pasted: deque[str] = deque()  # whole lines, and last an unfinished one

    def ask(self, prompt: Prompt) -> str:
        if len(self.pasted) > 1:
            return self.pasted.popleft()
        self._prompt = prompt
        room = self._output.get_size().columns - len(prompt.question) - _ROOM_TO_TYPE
        asked = questionary.text(
            encodable(f"{clip(prompt.who, max(3, room))}: {prompt.question}" if prompt.who else prompt.question),
            default=self.pasted.pop() if self.pasted else "",
            qmark=encodable(_MARK),
            style=STYLE,
            key_bindings=self._keys(),
            placeholder=formatted([[("faint", self._default())]]),
            mouse_support=self._mouse and bool(prompt.choices),  # otherwise the mouse is left to select text
            output=self._output,
        )
        self._surround(asked.application)
        line = str(asked.unsafe_ask())
        follows_help, self._last = self._last == "?", line
        if line or not self._default():
            return line
        if follows_help:  # ? needs no Enter, and one pressed from habit must not take a box
            self._frame.clear_reply()
            self._output.cursor_goto(0, 0)
            return self.ask(prompt)
        return self._default()

    def _default(self) -> str:
        return self._prompt.cursor if self._prompt.cursor in self._prompt.choices and not self._prompt.toggles else ""

    def _surround(self, application: Application[object]) -> None:
        """Put the frame above questionary's line, and the keys below it."""
        prompt, question, buffer = self._prompt, application.layout.current_window, application.current_buffer
        question.height, question.wrap_lines = 1, lambda: False  # type: ignore[assignment]
        drawn_at = [self._output.get_size()]

        def tip() -> Picture:
            return _tip(prompt, *self._output.get_size())

        def above() -> Picture:
            rows, columns = self._output.get_size()
            cursor = "" if prompt.toggles else prompt.cursor
            return self._frame.layout(
                columns, rows - 1 - len(tip()), buffer.text if prompt.choices and buffer.text else cursor
            )

        def before_render(application: Application[object]) -> None:
            if drawn_at[0] != self._output.get_size():  # the terminal has moved the old lines about
                drawn_at[0] = self._output.get_size()
                question.horizontal_scroll = 0
                application.renderer.clear()
            application.renderer.report_absolute_cursor_row(1)  # which a click needs, to find what it is on

        def cap(buffer: Buffer) -> None:
            if len(buffer.text) > MAX_ANSWER + 1:
                _set_text(buffer, buffer.text[: MAX_ANSWER + 1])

        def window(lines: Callable[[], Picture]) -> Window:
            control = FormattedTextControl(lambda: formatted(lines(), partial(self._click, buffer)))
            return Window(control, dont_extend_height=True)

        application.layout = Layout(HSplit([window(above), question, window(tip)]), question)
        application.before_render += before_render
        application.refresh_interval = REFRESH if self._frame.is_pending else None
        application.ttimeoutlen = 0.05  # how long Esc waits to be the start of another key
        buffer.on_text_changed += cap
        if bell := self._keyboard.bell:

            def listen() -> None:
                application.create_background_task(self._give_way(application, bell))

            application.pre_run_callables.append(listen)

    async def _give_way(self, application: Application[object], bell: Bell) -> None:
        """What has been typed is kept for the next prompt."""
        loop, rung = asyncio.get_running_loop(), asyncio.Event()
        with bell.heard(lambda: loop.call_soon_threadsafe(rung.set)):
            await rung.wait()
        if not application.is_done:
            self.pasted.append(application.current_buffer.text)
            application.exit(exception=Woken)

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        for key, by in {"down": 1, "tab": 1, "pagedown": 1, "up": -1, "s-tab": -1, "pageup": -1}.items():
            keys.add(key)(partial(self._step, by))
        for key, by in {"right": 1, "left": -1}.items():
            keys.add(key)(partial(self._across, by))
        for key in self._prompt.toggles:
            keys.add(key)(lambda event: self._toggle(event.current_buffer, event.data, typed=True))
        keys.add(" ")(self._space)
        keys.add("?")(self._help)
        keys.add("c-z")(lambda event: self._keyboard.suspend())
        keys.add("escape", eager=True)(self._start_over)
        keys.add(Keys.BracketedPaste)(self._paste)
        for key, answer in self._prompt.shortcuts:
            keys.add(key, eager=True)(partial(_submit, answer))
        return keys

    def _is_picked(self, text: str) -> bool:
        """Whether it is only dice that were marked or a choice that was pointed at, which a key may replace."""
        return text in self._prompt.choices or set(text) <= set(self._prompt.toggles)

    def _step(self, by: int, event: KeyPressEvent) -> None:
        """Scroll a long reply, or else go on to the next choice."""
        choices, typed = self._prompt.choices, event.current_buffer.text.strip().lower() or self._default()
        if self._frame.overflows:
            self._frame.scroll += by * max(1, self._output.get_size().rows // 2)
        elif typed in choices:
            _set_text(event.current_buffer, choices[(choices.index(typed) + by) % len(choices)])
        elif choices:
            begun = [choice for choice in choices if typed and choice.startswith(typed)]
            _set_text(event.current_buffer, begun[0 if by > 0 else -1] if begun else self._prompt.cursor or choices[0])

    def _across(self, by: int, event: KeyPressEvent) -> None:
        """To the nearest choice in the next column of the picture, or else along what has been typed."""
        buffer = event.current_buffer
        places = {each: place for each, place in self._frame.targets.items() if each in self._prompt.choices}
        if (here := buffer.text or self._default()) in places:
            _set_text(buffer, across(places, here, by))
        elif self._prompt.cursor and self._is_picked(buffer.text):
            _set_text(buffer, self._prompt.cursor)
        else:
            buffer.cursor_position += by

    def _toggle(self, buffer: Buffer, key: str, typed: bool = False) -> None:
        if typed and not self._is_picked(buffer.text):
            buffer.insert_text(key)
        else:
            marked = set(buffer.text) if set(buffer.text) <= set(self._prompt.toggles) else set()
            _set_text(buffer, "".join(sorted(marked ^ {key})))

    def _space(self, event: KeyPressEvent) -> None:
        buffer, marks = event.current_buffer, self._prompt.marks
        if marks and not buffer.text:
            _set_text(buffer, marks[0])
        elif event.is_repeat and buffer.text in marks:
            _set_text(buffer, marks[(marks.index(buffer.text) + 1) % len(marks)])
        elif buffer.text:
            buffer.insert_text(" ")

    def _help(self, event: KeyPressEvent) -> None:
        if self._is_picked(event.current_buffer.text):
            _submit("?", event)
        else:
            event.current_buffer.insert_text("?")

    def _click(self, buffer: Buffer, target: str, event: MouseEvent) -> None:
        """A click marks a die or picks a choice, and one on what is already picked takes it."""
        if event.event_type is not MouseEventType.MOUSE_UP or event.button in (MouseButton.MIDDLE, MouseButton.RIGHT):
            return
        if target in (ENTER, buffer.text or self._default()) and target not in self._prompt.toggles:
            self._last = ""
            buffer.validate_and_handle()
        elif target in self._prompt.choices:
            _set_text(buffer, target)
        elif target in self._prompt.toggles:
            self._toggle(buffer, target)

    def _start_over(self, event: KeyPressEvent) -> None:
        event.current_buffer.reset()
        self._frame.clear_reply()

    def _paste(self, event: KeyPressEvent) -> None:
        """Each pasted line answers one question."""
        first, *rest = (line[: MAX_ANSWER + 1] for line in re.split(r"\r\n|\r|\n", event.data))
        event.current_buffer.insert_text(first)
        if rest:
            self.pasted.extend(rest)
            event.current_buffer.validate_and_handle()
