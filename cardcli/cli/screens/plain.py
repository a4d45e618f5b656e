"""A screen of whole lines, for pipes and screen readers."""

import codecs
import contextlib
import functools
import io
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TextIO

from cardcli.cli.screens import output, progress_bars
from cardcli.cli.screens.live_text import LiveText
from cardcli.cli.screens.perspective import GAME_OVER, Ending, Perspective
from cardcli.core import rule_files
from cardcli.core.view import Intro, Prompt
from cardcli.drawing import picture
from cardcli.limits import MAX_ANSWER
from cardcli.system.bell import Bell, wait_for
from cardcli.system.files import MARKS

_WIDTH = 79
_ahead: list[tuple[Bell, list[str | None]]] = []  # at most one


@functools.lru_cache(maxsize=1)
def _heed_mark(stream: TextIO) -> None:
    """Before the first read: a byte-order mark overrules the locale."""
    if isinstance(stream, io.TextIOWrapper) and hasattr(stream.buffer, "peek") and not stream.isatty():
        marks = {codecs.BOM_UTF8[:2]: "utf-8", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
        if encoding := marks.get(stream.buffer.peek(2)[:2]):
            stream.reconfigure(encoding=encoding, errors="replace")


def read_ahead() -> Bell:
    """Begin on the next line in a thread. The bell rings once `read_line` has it, be that for the menu that follows."""

    def read() -> None:
        line.append(_read_line())
        done.ring()

    if not _ahead:
        done, line = Bell(), list[str | None]()
        _ahead.append((done, line))
        threading.Thread(target=read, daemon=True).start()
    return _ahead[0][0]


def read_line() -> str | None:
    """The next line of input, or None at its end. Of one past the limit, just enough is kept to refuse it."""
    if not _ahead:
        return _read_line()
    wait_for(_ahead[0][0])
    return _ahead.pop()[1][0]


def _read_line() -> str | None:
    try:
        _heed_mark(sys.stdin)
        line = rest = sys.stdin.readline(MAX_ANSWER + 2) if sys.stdin else ""
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_ANSWER) if len(rest) >= MAX_ANSWER else ""
    except OSError:  # the terminal is gone
        line = ""
    return line.rstrip("\r\n").strip(MARKS) if line.strip(MARKS) else None


class Plain:
    draws = False

    def __init__(self, delay: float) -> None:
        self._delay = delay

    @property
    def is_typed(self) -> bool:
        return output.is_tty(sys.stdin)

    @contextlib.contextmanager
    def opened(self, banner: str, intro: Intro | None, leaves_picture: bool = True) -> Iterator[None]:
        output.say(banner)
        yield

    def begin(self, perspective: Perspective) -> None:
        setup = perspective.setup
        helping = " Type help for the commands." if perspective.has_people else ""
        real = f" With {setup.scorepad.title}." if setup.scorepad else ""
        seed = "" if perspective.seed is None else f" Seed: {perspective.seed}."
        output.say(f"Rules: {rule_files.title(setup.rules)}.{real}{seed}{helping}")
        output.say(
            *[f"{perspective.mode_title[:1].upper()}{perspective.mode_title[1:]}."] * bool(perspective.mode_title)
        )
        if perspective.has_begun:
            self.board(perspective)

    def show(self, perspective: Perspective, asks_next: bool) -> None:
        for event in perspective.events:
            moment = perspective.highlight(event)
            output.say(
                *perspective.view.tell(perspective.setup, event),
                *([moment.sentence] if moment else ()),
                *perspective.asides(event),
            )
            if self._delay and not asks_next:
                time.sleep(self._delay * sum(perspective.view.beats(event)))

    def board(self, perspective: Perspective) -> None:
        output.say(*perspective.view.describe(*perspective.shown[:2]))

    redraw = board

    def end(self, perspective: Perspective, ending: Ending) -> None:
        output.say("", *perspective.view.recap(*perspective.shown[:2]), *ending.verdict, *ending.tally)
        for line in (*ending.remarks, *(best.sentence for best in ending.bests)):
            output.note(line)
        output.say(*["To look back, type review or stats."] * ending.asks_again, GAME_OVER)

    def say(self, lines: Sequence[str], *, refusal: bool = False) -> None:
        # A refusal stays on one line, for programs that look for it.
        output.say(*(lines if refusal else (part for line in lines for part in picture.wrap(line, _WIDTH))))

    def show_live_text(self, remark: LiveText, slot: str) -> None:
        self.say(
            [*remark.lines, *["More is being worked out. Ask again in a moment."] * bool(remark.pending and not slot)]
        )

    def ask(self, prompt: Prompt) -> str | None:
        self._put(prompt)
        return read_line()

    def _put(self, prompt: Prompt) -> None:
        who, keys = prompt.who and f"{prompt.who}: ", prompt.keys and f" ({prompt.keys})"
        output.say(*prompt.preamble, who + prompt.question + keys)

    def note(self, text: str, *, urgent: bool = False) -> None:
        output.note(text)

    def progress(self, label: str) -> AbstractContextManager[Callable[[float], None]]:
        return progress_bars.progress(label, plain=True)
