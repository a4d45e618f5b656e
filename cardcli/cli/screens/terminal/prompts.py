"""This module asks a game's questions with questionary, between the frame above and a tip about the keys below.

The frame is part of the prompt's own layout, so it is redrawn at every key and whenever the window is resized.

The frame is all that is shown above the question: the title, the game's board, a log and the messages. A Picture is a
list of lines, and each line is a list of (style, text) pairs.

In a hosted game, news such as another player's move rings a bell, which interrupts the question. A Bell is a flag that
one thread sets (rings) to wake another that is waiting. It makes no sound.
"""

import asyncio
from collections.abc import Callable
from functools import partial

import questionary
from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Size
from prompt_toolkit.filters import to_filter
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.mouse_events import MouseEvent
from prompt_toolkit.output import Output

from cardcli.cli.screens.live_text import REFRESH_SECONDS
from cardcli.cli.screens.terminal.frame import Frame, wrapped
from cardcli.cli.screens.terminal.keyboard import Keyboard
from cardcli.cli.screens.terminal.prompt_keys import (
    HELP_KEY,
    CarriedInput,
    PromptKeys,
    default_answer,
    shorten_overlong_answer,
)
from cardcli.cli.screens.terminal.style import STYLE, formatted
from cardcli.core.view import Prompt
from cardcli.drawing.picture import Line, Picture, clip_text, line_width
from cardcli.system.bell import Bell, Woken

POINTER = "►"

# Esc is also the first byte of other keys. It counts as a key of its own if nothing follows within this time.
ESCAPE_SECONDS = 0.05

# A question that would leave the answer fewer columns than this is given lines of its own.
_MIN_COLUMNS_FOR_THE_ANSWER = 7

_MIN_HEIGHT_FOR_A_TIP = 9
_MAX_TIP_ROWS = 2
_MAX_TIP_ROWS_IF_TALL = 4
_TALL_HEIGHT = 20


class Asker:
    """An Asker asks the questions of one terminal, and carries unused input from each question to the next."""

    def __init__(self, frame: Frame, output: Output, keyboard: Keyboard, *, mouse: bool) -> None:
        """Take the frame to show above each question. `mouse` says whether its targets may be clicked."""
        self._frame = frame
        self._output = output
        self._keyboard = keyboard
        self._allows_mouse = mouse
        self.carried_input = CarriedInput()

    def ask(self, prompt: Prompt) -> str:
        """Return the answer to the prompt. Raise EOFError at Ctrl-D, and Woken if the keyboard's bell rings first."""
        if self.carried_input.whole_lines:
            return self.carried_input.whole_lines.popleft()

        keys = PromptKeys(prompt, self._frame, self._keyboard, self.carried_input)
        self._frame.hides_ending = prompt.cursor != ""
        try:
            line = str(self._build_question(prompt, keys).unsafe_ask())
        finally:
            self._frame.hides_ending = False
        self.carried_input.follows_help_key = line == HELP_KEY
        return line or default_answer(prompt)

    def _build_question(self, prompt: Prompt, keys: PromptKeys) -> questionary.Question:
        # Where there is nothing to click, the mouse is left to the terminal, so that it can select text.
        takes_mouse = self._allows_mouse and bool(prompt.choices or prompt.clickable)
        question = questionary.text(
            prompt.question,
            default=self.carried_input.take_unfinished_line(),
            style=STYLE,
            key_bindings=keys.bindings(),
            placeholder=formatted([[("faint", default_answer(prompt))]]),
            mouse_support=takes_mouse,
            output=self._output,
        )
        application = question.application
        self._add_frame_and_tip(application, prompt, keys)
        self._keep_drawing_aligned(application)
        application.refresh_interval = REFRESH_SECONDS if self._frame.is_pending else None
        application.ttimeoutlen = ESCAPE_SECONDS
        application.current_buffer.on_text_changed += shorten_overlong_answer
        if self._keyboard.bell:
            self._interrupt_at_bell(application, self._keyboard.bell)
        return question

    def _add_frame_and_tip(self, application: Application[object], prompt: Prompt, keys: PromptKeys) -> None:
        """Replace questionary's layout with one that has the frame above its line, and the tip below."""
        buffer = application.current_buffer
        question_window = application.layout.current_window
        question_window.height = 1
        question_window.wrap_lines = to_filter(False)
        question_window.get_line_prefix = lambda line_number, wrap_count: self._text_before_answer(prompt)

        on_mouse = partial(keys.on_mouse, buffer)
        frame_window = _picture_window(lambda: self._lines_above_answer(prompt, buffer), on_mouse)
        tip_window = _picture_window(lambda: _tip_lines(prompt, self._output.get_size()), on_mouse)
        windows = HSplit([frame_window, question_window, tip_window])
        application.layout = Layout(windows, focused_element=question_window)

    def _text_before_answer(self, prompt: Prompt) -> StyleAndTextTuples:
        """Return the last line of the question, on which the answer is typed."""
        question_lines = _question_lines(prompt, self._output.get_size())
        return formatted(question_lines[-1:])

    def _lines_above_answer(self, prompt: Prompt, buffer: Buffer) -> Picture:
        """Lay out the frame in the rows that the prompt leaves free, and add the question's first lines."""
        size = self._output.get_size()
        free_rows = size.rows - len(picture_of_prompt(prompt, size))
        frame_lines = self._frame.layout(size.columns, max(0, free_rows), _answer_to_draw(prompt, buffer.text))
        return frame_lines + _question_lines(prompt, size)[:-1]

    def _keep_drawing_aligned(self, application: Application[object]) -> None:
        """Keep prompt_toolkit's idea of the screen true to the terminal's, even when the window is resized."""
        question_window = application.layout.current_window
        last_size = self._output.get_size()

        def before_render(application: Application[object]) -> None:
            nonlocal last_size
            size = self._output.get_size()
            if size != last_size:
                # The terminal has moved the old lines about, so everything must be drawn afresh.
                last_size = size
                question_window.horizontal_scroll = 0
                application.renderer.clear()
            # To find what a click is on, prompt_toolkit must know that the layout starts in the top row.
            application.renderer.report_absolute_cursor_row(1)

        application.before_render += before_render

    def _interrupt_at_bell(self, application: Application[object], bell: Bell) -> None:
        """Make the prompt raise Woken when the bell rings, and carry what has been typed on to the next prompt."""

        async def wait_and_interrupt() -> None:
            await _wait_until_rung(bell)
            if not application.is_done:
                self.carried_input.unfinished_line = application.current_buffer.text
                application.exit(exception=Woken)

        def start_waiting() -> None:
            application.create_background_task(wait_and_interrupt())

        application.pre_run_callables.append(start_waiting)


def picture_of_prompt(prompt: Prompt, size: Size) -> Picture:
    """Return a picture of the prompt and its tip, as they look while nothing is typed."""
    return _question_lines(prompt, size) + _tip_lines(prompt, size)


async def _wait_until_rung(bell: Bell) -> None:
    loop = asyncio.get_running_loop()
    rung = asyncio.Event()
    with bell.listening(lambda: loop.call_soon_threadsafe(rung.set)):
        await rung.wait()


def _picture_window(draw: Callable[[], Picture], on_mouse: Callable[[str, MouseEvent], None]) -> Window:
    """Return a window that calls `draw` for its picture at every redraw, and is just as tall as that picture."""
    control = FormattedTextControl(lambda: formatted(draw(), on_mouse))
    return Window(control, dont_extend_height=True)


def _question_lines(prompt: Prompt, size: Size) -> Picture:
    """Draw the question on the line of the answer or, in a narrow window, on lines above that."""
    text = _question_text(prompt, name_width=size.columns // 2)
    one_line: Line = [("qmark", POINTER), ("question", f" {text} ")]
    if line_width(one_line) + _MIN_COLUMNS_FOR_THE_ANSWER <= size.columns:
        return [one_line]
    answer_line: Line = [("qmark", POINTER), ("question", " ")]
    lines = [*wrapped([("question", text)], size.columns), answer_line]
    max_rows = max(1, size.rows - 1)  # One row is left for the dice or the cards.
    return lines[-max_rows:]


def _question_text(prompt: Prompt, name_width: int) -> str:
    """Return the question, after as much of the player's name as fits in this width."""
    if not prompt.player_name:
        return prompt.question
    return f"{clip_text(prompt.player_name, name_width)}: {prompt.question}"


def _answer_to_draw(prompt: Prompt, typed: str) -> str:
    """Return the answer that the board should reflect: what is typed, or else where the prompt's cursor starts."""
    if (prompt.choices or prompt.clickable) and typed:
        return typed
    if prompt.toggles:
        return ""
    return prompt.cursor


def _tip_lines(prompt: Prompt, size: Size) -> Picture:
    """Return the lines below the question that say which keys can be used. A very low window gets none."""
    if size.rows < _MIN_HEIGHT_FOR_A_TIP:
        return []
    lines = wrapped([("faint", _choose_tip(prompt, size.columns))], size.columns)
    max_rows = _MAX_TIP_ROWS_IF_TALL if size.rows >= _TALL_HEIGHT else _MAX_TIP_ROWS
    return lines[:max_rows]


def _choose_tip(prompt: Prompt, columns: int) -> str:
    """Return the first of the prompt's tips that fits on a line, or else the last. Mention help if that fits too."""
    tips = prompt.tips or (prompt.keys,)
    for tip in tips:
        tip_with_help = f"{tip} · ? for help" if tip else "? for help"
        if prompt.takes_commands and len(tip_with_help) <= columns:
            return tip_with_help
        if len(tip) <= columns:
            return tip
    return tips[-1]
