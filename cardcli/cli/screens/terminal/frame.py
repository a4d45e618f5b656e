"""This module fits a game's picture and its messages into a window of any size.

A Picture is a list of lines, a line is a list of spans, and a span is a style's name and a piece of text.
"""

from collections.abc import Callable, Iterable

from cardcli.cli.screens.live_text import REPLY, SLOTS_FROM_THE_TOP, LiveText
from cardcli.drawing import picture
from cardcli.drawing.picture import Line, Picture, Span

_LOG_ROWS = 3
_LOG_ROWS_IF_TALL = 8
_TALL_HEIGHT = 30  # A frame of at least this many rows counts as tall.
_MIN_MESSAGE_ROWS = 3  # A board is cut short to leave this many rows for messages that don't fit below it.
_USUAL_TITLE_WIDTH = 79


def wrapped(spans: Iterable[Span], width: int) -> Picture:
    """Return a picture in which each span starts a new line, and is broken between words to fit the width."""
    lines: Picture = []
    for style, text in spans:
        lines += picture.wrap_span((style, picture.without_emoji_modifiers(text)), width)
    return lines


class Frame:
    """A Frame holds all that a terminal shows above the prompt.

    From the top, that is a title line, the board, a log of what has happened, and the messages. The board is the game's
    own picture. The title and the log are shown only if there is room for them. Some messages are live texts: lines,
    such as a hint, that start as an estimate and are replaced as the work on them goes on.
    """

    def __init__(self) -> None:
        # The title line has the banner on the left, and on the right the first of the subtitles that fits.
        self.banner = ""
        self.subtitles: list[str] = []

        # Given the width and the answer typed so far, this yields the board at each of its sizes, largest first.
        self.draw_boards: Callable[[int, str], Iterable[Picture]] = _draw_no_boards

        self.log: list[str] = []

        # A poster, such as a QR code, takes the place of the whole frame. Given the width, this yields it at each size.
        self.draw_posters: Callable[[int], Iterable[Picture]] | None = None

        # These are the messages, from the top.
        self.highlight_message: list[Span] = []  # A highlight is a special event, such as a Yahtzee.
        self.live_texts: dict[str, LiveText] = {}  # Each is kept under the name of its place, or slot.
        self.ending: list[Span] = []  # This gives the result, once the game is over.
        self.reply: list[Span] = []  # This responds to the player's last answer.

        # While a question points at the board, as at an entry to fix, the ending makes room for all of the board.
        self.hides_ending = False

        # While a highlight is animated, its current picture takes the place of the log and the messages.
        self.highlight_picture: Picture = []

        # If the messages are too long to show at once, this many of their lines are scrolled out of view.
        self.scroll = 0

        # These record what the latest layout had to do.
        self.is_scrolling = False
        self._shown_board: Picture = []

    @property
    def targets(self) -> dict[str, tuple[int, int]]:
        """Return the row and column of each thing on the board that can be pointed at, such as a die or a box."""
        return picture.targets(self._shown_board)

    @property
    def is_pending(self) -> bool:
        """Tell whether any live text is still getting better, so that the frame must be redrawn from time to time."""
        return any(live_text.pending for live_text in self.live_texts.values())

    def clear_reply(self) -> None:
        """Remove the response to the player's last answer, including any live text that is part of it."""
        self.reply.clear()
        self.draw_posters = None
        self.live_texts.pop(REPLY, None)

    def layout(self, width: int, height: int, typed: str = "") -> Picture:
        """Return the frame's lines for a space of this size, with the largest board that leaves room for the messages.

        Messages that are too long even for the smallest board are scrolled. `typed` is the answer so far, which the
        board may reflect, as by marking dice. This also updates `is_scrolling` and `targets`.
        """
        if poster := self._choose_poster(width, height, typed):
            self._shown_board = poster
            self.is_scrolling = False
            return poster

        messages = self._message_lines(width)
        rows_for_board = height - len(messages)
        board = self._choose_board(width, rows_for_board, typed)
        if len(board) > rows_for_board:
            board = board[: max(0, height - _MIN_MESSAGE_ROWS)]
        if len(board) == rows_for_board:
            # No row is left for the title, so the board gives up an empty line to make one.
            board = _without_first_empty_line(board)
        self._shown_board = board

        spare_rows = rows_for_board - len(board)
        self.is_scrolling = spare_rows < 0
        if self.is_scrolling:
            lines = board + self._scrolled(messages, width, height - len(board))
        elif spare_rows == 0:
            lines = board + messages
        else:
            title = self._title_line(width, board)
            log = self._log_lines(width, height, spare_rows - 1)
            lines = [title, *board, *log, *messages]
        return [picture.clip_line(line, width) for line in lines]

    def _choose_poster(self, width: int, height: int, typed: str) -> Picture | None:
        """Return the largest poster that fits, if any does. A reply, or an answer that needs the board, hides it."""
        is_playing = bool(typed) and bool(self.subtitles)
        if self.draw_posters is None or self.reply or is_playing:
            return None
        for poster in self.draw_posters(width):
            if len(poster) <= height and all(picture.line_width(line) <= width for line in poster):
                return poster
        return None

    def _choose_board(self, width: int, height: int, typed: str) -> Picture:
        """Return the largest board that fits, or else the smallest."""
        board: Picture = []
        for board in self.draw_boards(width, typed):
            if len(board) <= height and all(picture.line_width(line) <= width for line in board):
                break
        return board

    def _message_lines(self, width: int) -> Picture:
        if self.highlight_picture:
            return self.highlight_picture
        for live_text in self.live_texts.values():
            live_text.refresh()
        ending = [] if self.hides_ending else self.ending
        return wrapped([*self.highlight_message, *self._live_text_spans(), *ending, *self.reply], width)

    def _live_text_spans(self) -> list[Span]:
        """Return the lines of the live texts, followed by one notice if any of them is unfinished."""
        spans: list[Span] = []
        for slot in SLOTS_FROM_THE_TOP:
            if slot in self.live_texts:
                spans += [("", line) for line in self.live_texts[slot].lines]

        notices = [live_text.pending for live_text in self.live_texts.values() if live_text.pending]
        if notices:
            spans.append(("faint", notices[0]))
        return spans

    def _scrolled(self, messages: Picture, width: int, height: int) -> Picture:
        """Return the part of the messages that is scrolled into view, and below it a line on how to see the rest."""
        visible_rows = max(1, height - 1)
        max_scroll = len(messages) - visible_rows
        self.scroll = max(0, min(self.scroll, max_scroll))
        lines = messages[self.scroll : self.scroll + visible_rows]
        if self.scroll < max_scroll:
            tips = ("↓ more, with the arrow keys", "↓ more")
        else:
            tips = ("↑ back, with the arrow keys", "↑ back")
        full_tip, short_tip = tips
        lines.append([("mark", full_tip if len(full_tip) <= width else short_tip)])
        return lines[:height]

    def _title_line(self, width: int, board: Picture) -> Line:
        banner, subtitle = self._banner_and_subtitle(width)
        board_width = max(map(picture.line_width, board), default=0)
        title_width = min(width, max(board_width, _USUAL_TITLE_WIDTH))
        return picture.spread([("title", banner)], [("faint", subtitle)], title_width)

    def _banner_and_subtitle(self, width: int) -> tuple[str, str]:
        """Return the banner and the first subtitle that fits beside it, or else a short banner and the last one."""
        subtitles = self.subtitles or [""]
        for subtitle in subtitles:
            if len(f"{self.banner} {subtitle}") <= width:
                return self.banner, subtitle
        # This turns "*** ACEY DUCEY : PYTHON ***" into "ACEY DUCEY".
        short_banner = self.banner.strip("* ").partition(" :")[0]
        return short_banner, subtitles[-1]

    def _log_lines(self, width: int, height: int, spare_rows: int) -> Picture:
        """Return as much of the end of the log as a frame of this height shows, within the spare rows."""
        if self.ending or self.highlight_picture or spare_rows == 0:
            return []
        max_rows = _LOG_ROWS_IF_TALL if height >= _TALL_HEIGHT else _LOG_ROWS
        rows = min(spare_rows, max_rows)
        lines = wrapped([("faint", entry) for entry in self.log[-max_rows:]], width)
        return lines[-rows:]


def _draw_no_boards(width: int, typed: str) -> Iterable[Picture]:
    return ()


def _without_first_empty_line(board: Picture) -> Picture:
    if [] not in board:
        return board
    index = board.index([])
    return board[:index] + board[index + 1 :]
