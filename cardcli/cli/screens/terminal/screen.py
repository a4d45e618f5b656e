"""A screen that redraws in place, on the terminal's alternate page."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence

from prompt_toolkit.application import get_app_session
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.renderer import print_formatted_text

from cardcli.cli.screens import output, waiting
from cardcli.cli.screens.terminal import keyboard
from cardcli.cli.screens.terminal.frame import Frame
from cardcli.cli.screens.terminal.prompts import Asker, never_ask_for_cursor
from cardcli.cli.screens.terminal.style import STYLE, formatted
from cardcli.core import rule_files
from cardcli.core.game import Event, Result
from cardcli.core.view import Intro, Prompt, Scene
from cardcli.drawing.picture import Picture, clipped, width_of
from cardcli.match.match import Match

_FRAME_SECONDS = 0.05  # when hurrying, pictures that would last less are not drawn


def _latest(match: Match) -> Event | None:
    return match.events[-1] if match.events else None


class Terminal:
    def __init__(self, delay: float, watching: bool) -> None:
        self._delay, self._watching = delay, watching
        self._frame = Frame()
        self._session = get_app_session()
        self._output = self._session.output
        never_ask_for_cursor(self._output)
        self._asker = Asker(self._frame, self._output)
        self._notes: list[str] = []
        self._painted = 0.0

    @contextlib.contextmanager
    def opened(self, banner: str, intro: Intro | None) -> Iterator[None]:
        self._frame.banner = banner
        self._frame.sizes = lambda width, typed: [intro.picture, []] if intro else []
        try:
            with keyboard.muted(discard=self._watching):
                self._output.enter_alternate_screen()
                self._output.erase_screen()
                yield
        finally:
            with contextlib.suppress(OSError):
                self._leave()

    def _leave(self) -> None:
        """Back to the shell's page, leaving the last picture on it."""
        self._output.erase_screen()
        self._output.cursor_goto(0, 0)
        self._output.quit_alternate_screen()
        self._output.show_cursor()
        self._frame.reply[:] = [span for span in self._frame.reply if span[0] != "bad"]
        rows, columns = self._output.get_size()
        if self._frame.labels:
            self._write(self._frame.layout(columns, max(rows - 2, 10)))
        self._output.flush()
        for text in self._notes:
            output.note(text)

    def begin(self, match: Match) -> None:
        seed = f"seed {match.setup.seed}"
        self._frame.labels = [f"{rule_files.title(match.setup.rules)} · {seed}", seed]
        self.went_back(match)

    def went_back(self, match: Match) -> None:
        self._frame.log.clear()
        self._frame.ending.clear()
        self._stage(match, _latest(match))

    def show(self, match: Match, asks_next: bool) -> None:
        view = match.game.view
        for event in match.events:
            beats = view.beats(event)
            for to_come, length in zip(reversed(range(len(beats))), beats, strict=True):
                self._stage(match, event, to_come=to_come)
                if to_come or not (asks_next and event is match.events[-1]):
                    self._linger(
                        length * self._delay, long_run=self._watching or (match.persons_turn and not asks_next)
                    )
            if caption := view.caption(match.public, event):
                self._frame.log = [*self._frame.log[-9:], caption]
        self._stage(match, _latest(match))

    def board(self, match: Match) -> None:
        rows, columns = self._output.get_size()
        self._frame.layout(columns, rows - 2)
        if self._frame.shrunk:
            self.say(match.game.view.describe(match.public, match.position))

    def end(self, match: Match, verdict: Sequence[str]) -> None:
        self._frame.ending = [("strong", line) for line in verdict]
        self._stage(match, _latest(match), match.result)

    def say(self, lines: Sequence[str], *, refusal: bool = False) -> None:
        self._frame.reply += [("bad" if refusal else "", line) for line in lines]

    def ask(self, prompt: Prompt) -> str | None:
        self._output.cursor_goto(0, 0)
        try:
            line = self._asker.ask(prompt)
        except EOFError:
            return None
        self._frame.reply.clear()
        self._frame.scroll = 0
        return line

    def note(self, text: str, *, urgent: bool = False) -> None:
        self._notes.append(text)
        if urgent:
            self.say([text], refusal=True)

    @contextlib.contextmanager
    def progress(self, label: str) -> Iterator[Callable[[float], None]]:
        self._paint(
            "One moment. Ctrl-C stops this" + ("." if self._watching else ", and goes back to the game."), spare=2
        )
        with waiting.progress(label) as report:
            yield report

    def _stage(self, match: Match, event: Event | None, result: Result | None = None, to_come: int = 0) -> None:
        scene, draw = Scene(match.public, match.position, event, "", result, to_come), match.game.view.draw
        self._frame.sizes = lambda width, typed: draw(scene._replace(typed=typed), width)

    def _linger(self, seconds: float, long_run: bool) -> None:
        """Show the frame for a while. A player who has typed ahead is not kept waiting."""
        ahead = get_typeahead(self._session.input)
        store_typeahead(self._session.input, ahead)
        hurry = not seconds or ahead or len(self._asker.pasted) > 1 or keyboard.wait_for_key(0)
        if hurry and time.monotonic() - self._painted < _FRAME_SECONDS:
            return
        self._paint("Space skips ahead · Ctrl-C leaves" if long_run else "")
        if not hurry:
            keyboard.wait_for_key(seconds)

    def _paint(self, footer: str, spare: int = 1) -> None:
        rows, columns = self._output.get_size()
        lines = self._frame.layout(columns, rows - 1 - spare)
        self._output.hide_cursor()
        self._output.cursor_goto(0, 0)
        self._write([*lines, clipped([("faint", footer)], columns)])
        self._output.erase_down()
        self._output.flush()
        self._painted = time.monotonic()

    def _write(self, lines: Picture) -> None:
        columns = self._output.get_size().columns
        for line in lines:
            print_formatted_text(self._output, formatted([line]), STYLE)
            if width_of(line) < columns:  # in the last column, this would erase a character
                self._output.erase_end_of_line()
            self._output.write_raw("\r\n")
