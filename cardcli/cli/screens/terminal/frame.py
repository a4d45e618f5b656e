"""Fitting a game's picture and its messages into a window of any size."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from cardcli.cli.screens.live_text import SLOTS, LiveText
from cardcli.drawing import picture
from cardcli.drawing.picture import Line, Picture, Span

_LOG_LINES, _LOG_LINES_IF_TALL, _TALL = 3, 8, 30


def wrapped(spans: Iterable[Span], width: int) -> Picture:
    return [[(style, line)] for style, text in spans for line in picture.wrap(picture.unjoined(text), width)]


@dataclass
class Frame:
    banner: str = ""
    labels: list[str] = field(default_factory=list)  # for the title line: the first that fits
    sizes: Callable[[int, str], Iterable[Picture]] = lambda width, typed: ()
    log: list[str] = field(default_factory=list)  # what has happened, shown if there is room
    ending: list[Span] = field(default_factory=list)
    cheer: list[Span] = field(default_factory=list)
    flourish: Picture = field(default_factory=list)  # for a moment, in the place of the log
    reply: list[Span] = field(default_factory=list)
    remarks: dict[str, LiveText] = field(default_factory=dict)  # by slot; one in none is part of the reply
    scroll: int = 0
    # What the last layout had to do.
    overflows: bool = False
    shrunk: bool = False
    drawn: Picture = field(default_factory=list)

    @property
    def targets(self) -> dict[str, tuple[int, int]]:
        return picture.targets(self.drawn)

    @property
    def is_pending(self) -> bool:
        return any(remark.pending for remark in self.remarks.values())

    def clear_reply(self) -> None:
        self.reply.clear()
        self.remarks.pop("", None)

    def _remarked(self) -> list[Span]:
        for remark in self.remarks.values():
            remark.refresh()
        pending = [remark.pending for remark in self.remarks.values() if remark.pending]
        return [
            *(("", line) for slot in (*SLOTS, "") if slot in self.remarks for line in self.remarks[slot].lines),
            *(("faint", line) for line in pending[:1]),
        ]

    def title(self, width: int, wide: int) -> Line:
        banner = self.banner
        label = next((each for each in self.labels or [""] if len(banner) + 1 + len(each) <= width), None)
        if label is None:
            banner, label = banner.strip("* ").partition(" :")[0], "".join(self.labels[-1:])
        return picture.spread([("title", banner)], [("faint", label)], min(width, max(wide, 79)))

    def layout(self, width: int, height: int, typed: str = "") -> Picture:
        """The largest picture that leaves room for the messages. Messages too long for any are scrolled."""
        messages = self.flourish or wrapped([*self.cheer, *self._remarked(), *self.ending, *self.reply], width)
        size: Picture = []
        self.overflows = self.shrunk = False
        for size in self.sizes(width, typed):
            if len(size) + len(messages) <= height and all(picture.width_of(line) <= width for line in size):
                break
            self.shrunk = True
        size = size[: max(0, height - 3)] if len(size) + len(messages) > height else size
        if len(size) + len(messages) == height and [] in size:  # the title is worth more than an empty line
            size = [*size[: size.index([])], *size[size.index([]) + 1 :]]
        self.drawn, spare = size, height - len(size) - len(messages)
        if spare < 0:
            return [picture.clipped(line, width) for line in size + self._page(messages, height - len(size))]
        title = [self.title(width, max(map(picture.width_of, size), default=0))] if spare else []
        most = _LOG_LINES_IF_TALL if height >= _TALL else _LOG_LINES
        log = wrapped((("faint", line) for line in self.log[-most:]), width)
        room = 0 if self.ending or self.flourish else min(spare - len(title), most)
        lines = title + size + (log[-room:] if room else []) + messages
        return [picture.clipped(line, width) for line in lines]

    def _page(self, messages: Picture, height: int) -> Picture:
        self.overflows = True
        shown = max(1, height - 1)
        self.scroll = max(0, min(self.scroll, len(messages) - shown))
        more = "↓ more" if self.scroll + shown < len(messages) else "↑ back"
        return [*messages[self.scroll : self.scroll + shown], [("mark", f"{more}, with the arrow keys")]][:height]
