"""A screen that redraws in place, on the terminal's alternate page."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence

from prompt_toolkit.application import get_app_or_none, get_app_session

from cardcli.cli.screens import output, progress_bars
from cardcli.cli.screens.live_text import STANDING, LiveText
from cardcli.cli.screens.perspective import GAME_OVER, Ending, Perspective
from cardcli.cli.screens.terminal.frame import Frame
from cardcli.cli.screens.terminal.keyboard import Keyboard
from cardcli.cli.screens.terminal.prompts import Asker, never_ask_for_cursor
from cardcli.cli.screens.terminal.style import write_line
from cardcli.core import rule_files
from cardcli.core.game import Event
from cardcli.core.view import Highlight, Intro, Prompt, Scene
from cardcli.drawing import flourish
from cardcli.drawing.picture import Picture, clipped, width_of

_FRAME_SECONDS = 0.05  # when hurrying, pictures that would last less are not drawn
_FLOURISH_FRAME = 0.1  # seconds, unless the delay is shorter


def _latest(perspective: Perspective) -> Event | None:
    return events[-1] if (events := perspective.events) else None


class Terminal:
    draws = is_typed = True

    def __init__(self, delay: float, watching: bool, mouse: bool, keys: Keyboard | None = None) -> None:
        self._delay, self._watching = delay, watching
        self._frame = Frame()
        self._output, self._keys = get_app_session().output, keys or Keyboard()
        never_ask_for_cursor(self._output)
        self._asker = Asker(self._frame, self._output, self._keys, mouse)
        self._notes: list[str] = []
        self._painted, self._footer = 0.0, ""
        self._was_kept_waiting = False  # since the last question

    @contextlib.contextmanager
    def opened(self, banner: str, intro: Intro | None, leaves_picture: bool = True) -> Iterator[None]:
        self._frame.banner = banner
        self._frame.sizes = lambda width, typed: [intro.picture, []] if intro else []
        try:
            with self._keys.taken(self._watching, self._away):
                self._enter()
                yield
        finally:
            with contextlib.suppress(OSError):
                self._leave(leaves_picture)

    def _enter(self) -> None:
        self._output.enter_alternate_screen()
        self._output.erase_screen()
        self._output.cursor_goto(0, 0)

    @contextlib.contextmanager
    def _away(self) -> Iterator[None]:
        """At the shell's page, and then back with everything drawn again."""
        if asking := get_app_or_none():
            asking.renderer.reset()
        self._output.quit_alternate_screen()
        self._output.show_cursor()
        self._output.flush()
        yield
        self._enter()
        asking.invalidate() if asking else self._paint(self._footer)

    def _leave(self, leaves_picture: bool) -> None:
        """Back to the shell's page."""
        self._output.erase_screen()
        self._output.cursor_goto(0, 0)
        self._output.quit_alternate_screen()
        self._output.show_cursor()
        self._frame.reply[:] = [span for span in self._frame.reply if span[0] != "bad"]
        self._frame.remarks.clear()
        rows, columns = self._output.get_size()
        if leaves_picture and self._frame.labels:
            self._write([*self._frame.layout(columns, max(rows - 2, 10)), []])
        self._output.flush()
        for text in self._notes:
            output.note(text)
        self._notes.clear()
        self._frame.reply.clear()

    def begin(self, perspective: Perspective) -> None:
        facts = [
            rule_files.title(perspective.setup.rules),
            *([real.title] if (real := perspective.setup.scorepad) else ()),
        ]
        facts += [f"seed {perspective.seed}"] * (perspective.seed is not None)
        facts += filter(None, [perspective.mode_title])
        self._frame.labels = [" · ".join(facts[start:]) for start in range(len(facts))] + [
            perspective.short_mode_title or facts[-1]
        ]
        self.redraw(perspective)

    def redraw(self, perspective: Perspective) -> None:
        for part in (self._frame.log, self._frame.ending, self._frame.cheer, self._frame.remarks):
            part.clear()
        self._stage(perspective, _latest(perspective))

    def show(self, perspective: Perspective, asks_next: bool) -> None:
        view, events = perspective.view, perspective.events
        long_run = self._watching or (perspective.is_persons_turn and not asks_next)
        self._frame.cheer.clear()
        for event in events:
            beats, moment = view.beats(event), perspective.highlight(event)
            for frames_left, length in zip(reversed(range(len(beats))), beats, strict=True):
                self._stage(perspective, event, frames_left=frames_left)
                if moment and not frames_left:
                    self._cheer(moment)
                elif frames_left or not (asks_next and event is events[-1]):
                    self._linger(length * self._delay, long_run)
            self._frame.log = [
                *self._frame.log[-9:],
                *filter(None, [view.caption(perspective.setup, event)]),
                *perspective.asides(event),
            ]
        self._stage(perspective, _latest(perspective))

    def board(self, perspective: Perspective) -> None:
        rows, columns = self._output.get_size()
        self._frame.layout(columns, rows - 2)
        if self._frame.shrunk:
            self.say(perspective.view.describe(*perspective.shown[:2]))

    def end(self, perspective: Perspective, ending: Ending) -> None:
        self._stage(perspective, _latest(perspective), is_end=True)
        for best in ending.bests[: ending.cheers]:
            self._cheer(best)
        self._frame.cheer.clear()
        self._frame.remarks.pop(STANDING, None)
        self._frame.ending = [
            *(("strong", line) for line in ending.verdict),
            *(("good", best.sentence) for best in ending.bests),
            *(("", line) for line in (*ending.remarks, *ending.tally)),
            ("strong", GAME_OVER),
        ]

    def say(self, lines: Sequence[str], *, refusal: bool = False) -> None:
        self._frame.reply += [("bad" if refusal else "", line) for line in lines]

    def show_live_text(self, remark: LiveText, slot: str) -> None:
        self._frame.remarks[slot] = remark

    def ask(self, prompt: Prompt) -> str | None:
        self._output.cursor_goto(0, 0)
        if self._was_kept_waiting:  # so these were meant to skip ahead, and not to mark dice or take a box unseen
            self._keys.drop_leading(" ", *("\r", "\n") * bool(prompt.choices))
        self._was_kept_waiting = False
        try:
            line = self._asker.ask(prompt)
        except EOFError:
            return None
        self._frame.clear_reply()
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
        with progress_bars.progress(label) as report:
            yield report

    def _stage(self, perspective: Perspective, event: Event | None, is_end: bool = False, frames_left: int = 0) -> None:
        setup, position, result = perspective.shown
        scene, draw = Scene(setup, position, event, "", result if is_end else None, frames_left), perspective.view.draw
        self._frame.sizes = lambda width, typed: draw(scene._replace(typed=typed), width)

    def _hurried(self) -> bool:
        """A player who has typed ahead is not kept waiting."""
        return not self._delay or len(self._asker.pasted) > 1 or self._keys.wait(0)

    def _linger(self, seconds: float, long_run: bool) -> None:
        """Show the frame for a while."""
        hurry = not seconds or self._hurried()
        if hurry and time.monotonic() - self._painted < _FRAME_SECONDS:
            return
        self._paint("Space skips ahead · Ctrl-C leaves" if long_run else "")
        if not hurry:
            self._was_kept_waiting = True
            self._keys.wait(seconds)

    def _cheer(self, moment: Highlight) -> None:
        rows, columns = self._output.get_size()
        for lines in () if self._hurried() else flourish.frames(moment.headline, columns):
            self._frame.flourish = lines if rows >= 20 else lines[1:2]
            self._paint("")
            self._frame.flourish = []
            if self._keys.wait(min(self._delay, _FLOURISH_FRAME), swallow=True):
                break
        self._frame.cheer = [("good", moment.sentence)]

    def _paint(self, footer: str, spare: int = 1) -> None:
        self._footer = footer
        rows, columns = self._output.get_size()
        self._draw([*self._frame.layout(columns, rows - 1 - spare), clipped([("faint", footer)], columns), []])

    def _draw(self, lines: Picture) -> None:
        self._output.hide_cursor()
        self._output.cursor_goto(0, 0)
        self._write(lines)
        self._output.erase_down()
        self._output.flush()
        self._painted = time.monotonic()

    def _write(self, lines: Picture) -> None:
        """The cursor stays on the last."""
        columns = self._output.get_size().columns
        for number, line in enumerate(lines):
            self._output.write_raw("\r\n" * bool(number))
            write_line(self._output, line)
            if width_of(line) < columns:  # in the last column, this would erase a character
                self._output.erase_end_of_line()
