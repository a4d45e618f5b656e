"""This module holds the terminal screen for a hosted game, where it is one of several and news can come at any time.

News is whatever happens elsewhere in the game, such as another player's move. A Bell is a flag that one thread sets
(rings) to wake another that is waiting. It makes no sound.
"""

import time
from collections.abc import Callable, Iterable, Sequence

from cardcli.cli.screens.live_text import REFRESH_SECONDS
from cardcli.cli.screens.output import encodable
from cardcli.cli.screens.perspective import Ending, Perspective
from cardcli.cli.screens.terminal.keyboard import Keyboard
from cardcli.cli.screens.terminal.prompts import picture_of_prompt
from cardcli.cli.screens.terminal.screen import Terminal
from cardcli.core.view import Prompt
from cardcli.drawing.picture import Picture
from cardcli.system.bell import Bell, Woken

# For this long, a reply stays in view even though other people move.
_SECONDS_TO_READ_A_REPLY = 20
_POSTER_CHARACTERS = "▀▄█"


class SharedTerminal(Terminal):
    """A SharedTerminal is the terminal of a host or a guest. The SharedScreen protocol describes the methods."""

    has_input_ended = False

    def __init__(self, delay: float, mouse: bool, keys: Keyboard, bell: Bell, is_behind: Callable[[], bool]) -> None:
        """Take a Terminal's settings, a bell that rings at news, and a test of whether moves are queuing up to show."""
        super().__init__(delay, watching=False, mouse=mouse, keyboard=keys)
        self._bell = bell
        self._is_behind = is_behind
        self._reply_expires_at = 0.0

    def say(self, lines: Sequence[str], *, refusal: bool = False) -> None:
        """Add the lines to the reply, and start the time that the player has to read it."""
        self._reply_expires_at = time.monotonic() + _SECONDS_TO_READ_A_REPLY
        super().say(lines, refusal=refusal)

    def show(self, perspective: Perspective, asks_next: bool) -> None:
        """Remove the reply if there has been time to read it, and show the latest events."""
        self.take_poster_down()
        if time.monotonic() > self._reply_expires_at:
            self._frame.clear_reply()
        super().show(perspective, asks_next)

    def begin(self, perspective: Perspective) -> None:
        """Take down any poster, and show a new game."""
        self.take_poster_down()
        super().begin(perspective)

    def show_poster(self, draw: Callable[[int], Iterable[Picture]]) -> None:
        """Put the poster up, unless this terminal lacks the characters that it is drawn with."""
        if encodable(_POSTER_CHARACTERS) == _POSTER_CHARACTERS:
            self._frame.draw_posters = draw

    def take_poster_down(self) -> None:
        """Let the frame show the game again."""
        self._frame.draw_posters = None

    def end(self, perspective: Perspective, ending: Ending) -> None:
        """Remove the reply, and show the ending."""
        self._frame.clear_reply()
        super().end(perspective, ending)

    def ask(self, prompt: Prompt) -> str | None:
        """Ask the question. Raise Woken if news comes before the answer."""
        if prompt.is_idle:  # It is somebody else's turn, and the prompt only says who the game is waiting for.
            self._imitate_prompt_until_needed(prompt)
        if self._bell.is_rung:
            raise Woken
        return super().ask(prompt)

    def _imitate_prompt_until_needed(self, prompt: Prompt) -> None:
        """Show a mere picture of the prompt, until there is news or something is typed.

        At any moment most screens only look on, and painting a picture is much quicker than building a real prompt.
        """
        painted_size = None
        while not self._bell.is_rung and not self._asker.carried_input.has_text:
            size = self._output.get_size()
            if size != painted_size or self._frame.is_pending:
                prompt_lines = picture_of_prompt(prompt, size)
                frame_lines = self._frame.layout(size.columns, size.rows - len(prompt_lines))
                self._paint(frame_lines + prompt_lines)
                painted_size = size
            if self._keyboard.wait_for_key(REFRESH_SECONDS, stop_at_bell=True):
                return

    def forget_typed(self) -> bool:
        """Drop all that was typed or pasted, and the reply to it. Return False: the player needn't be told."""
        self._frame.clear_reply()
        self._asker.carried_input.clear()
        self._keyboard.drop_all_keys()
        return False

    def rest(self, seconds: float) -> None:
        """Keep the picture in view for this long, unless pauses are turned off by a delay of 0."""
        if not self._delay:
            seconds = 0
        self._paint_and_pause(seconds, is_long_run=True)

    def _paint_and_pause(self, seconds: float, *, is_long_run: bool) -> None:
        """Pause as any terminal does, but leave out a picture that would only flash by before the next question."""
        if is_long_run or not self._is_in_a_hurry():
            super()._paint_and_pause(seconds, is_long_run=is_long_run)

    def _is_in_a_hurry(self) -> bool:
        """Tell whether pauses are to be skipped, which they also are while this screen is behind the game."""
        return self._is_behind() or super()._is_in_a_hurry()
