"""This module shows a game on a terminal, as a picture that is redrawn in place on the alternate screen.

An event is one thing that happens in a game, such as a roll of the dice. It is animated as a few pictures. The game's
view gives the length of each picture in beats, and one beat lasts as long as `--delay` says.

A highlight is something worth celebrating, such as a Yahtzee or a new personal best. Its headline is animated below
the board, and then its sentence stays among the messages.
"""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from prompt_toolkit.application import get_app_or_none, get_app_session

from cardcli.cli.screens import output, progress_bars
from cardcli.cli.screens.live_text import STANDING, LiveText
from cardcli.cli.screens.perspective import GAME_OVER, Ending, Perspective
from cardcli.cli.screens.terminal import painting
from cardcli.cli.screens.terminal.frame import Frame
from cardcli.cli.screens.terminal.keyboard import Keyboard
from cardcli.cli.screens.terminal.prompts import Asker
from cardcli.core.game import Event
from cardcli.core.view import Highlight, Intro, Prompt, Scene
from cardcli.drawing import celebration
from cardcli.drawing.picture import Line, Picture, clip_line
from cardcli.saves import own_rules

_MIN_SECONDS_BETWEEN_PAINTS = 0.05  # In a hurry, a picture that follows another sooner than this is skipped.
_HIGHLIGHT_STEP_SECONDS = 0.1  # Each picture of a highlight lasts this long, unless the delay is shorter.
_MIN_HEIGHT_FOR_A_FULL_HIGHLIGHT = 20  # A lower window gets only the middle line, which has the headline.
_MIN_HEIGHT_OF_THE_LAST_PICTURE = 10
_ROWS_FOR_A_PROMPT = 2  # A question and its tip usually take this many rows, and the shell's prompt is given as many.
_OLD_LOG_ENTRIES_KEPT = 9
# Any key ends a pause, and is then typed at the next question. Space, Enter and Esc are not, because they would act
# on a position that the player has not yet seen.
_KEYS_THAT_ONLY_SKIP = (" ", "\r", "\n", "\x1b")
_REFUSAL_STYLE = "bad"
_EMPTY_BOARD: Picture = []
_EMPTY_LINE: Line = []


class Terminal:
    """A Terminal is the screen that draws pictures. The Screen protocol describes its public methods.

    Most of those only change the Frame, which holds all that is shown above the question: the title, the board, a log
    and the messages. The frame is painted when a question is asked, and at each pause that lets the player follow the
    game.
    """

    draws_pictures = True
    has_keyboard = True

    def __init__(self, delay: float, *, watching: bool, mouse: bool, keyboard: Keyboard | None = None) -> None:
        """Take `delay`, the seconds that one beat of an animation lasts.

        `watching` says that nobody here plays, and `mouse` that the picture may be clicked.
        """
        self._delay = delay
        self._is_watching = watching
        self._frame = Frame()
        self._output = get_app_session().output
        self._keyboard = keyboard or Keyboard()
        self._asker = Asker(self._frame, self._output, self._keyboard, mouse=mouse)
        self._held_notes: list[str] = []  # These are printed once the shell's screen is back.
        self._footer = ""
        self._last_painted_at = 0.0
        self._has_paused_since_asking = False
        painting.never_ask_for_cursor(self._output)

    @contextlib.contextmanager
    def opened(self, banner: str, intro: Intro | None, leaves_picture: bool = True) -> Iterator[None]:
        """Take over the keyboard and switch to the alternate screen, for as long as the block lasts."""
        self._frame.banner = banner
        self._frame.draw_boards = partial(_draw_intro_boards, intro)
        try:
            with self._keyboard.captured(
                discard_unread=self._is_watching, while_suspended=self._while_suspended_by_ctrl_z
            ):
                painting.enter_alternate_screen(self._output)
                yield
        finally:
            with contextlib.suppress(OSError):
                self._close(leaves_picture)

    @contextlib.contextmanager
    def _while_suspended_by_ctrl_z(self) -> Iterator[None]:
        """Show the shell's screen while Ctrl-Z has the process suspended, and draw the game again when it resumes."""
        running_prompt = get_app_or_none()
        if running_prompt:
            running_prompt.renderer.reset()
        painting.leave_alternate_screen(self._output)
        self._output.flush()
        yield
        painting.enter_alternate_screen(self._output)
        if running_prompt:
            running_prompt.invalidate()
        else:
            self._paint_frame(self._footer)

    def _close(self, leaves_picture: bool) -> None:
        """Go back to the shell's screen, and write there the last picture and the notes that were held back."""
        painting.clear_screen(self._output)
        painting.leave_alternate_screen(self._output)

        self._frame.reply = [(style, text) for style, text in self._frame.reply if style != _REFUSAL_STYLE]
        self._frame.live_texts.clear()
        self._frame.draw_posters = None
        has_shown_a_game = bool(self._frame.subtitles)  # Only `begin` sets the subtitles.
        if leaves_picture and has_shown_a_game:
            rows, columns = self._output.get_size()
            lines = self._frame.layout(columns, max(rows - _ROWS_FOR_A_PROMPT, _MIN_HEIGHT_OF_THE_LAST_PICTURE))
            painting.write_picture(self._output, [*lines, _EMPTY_LINE])
        self._output.flush()

        for text in self._held_notes:
            output.note(text)
        self._held_notes.clear()
        self._frame.reply.clear()

    def begin(self, perspective: Perspective) -> None:
        """Put the game's rules, seed and mode in the title line, and its position on the board."""
        self._frame.subtitles = _subtitles(perspective)
        self.redraw(perspective)

    def redraw(self, perspective: Perspective) -> None:
        """Put the position on the board, and remove all that was said about earlier ones."""
        self._frame.log.clear()
        self._frame.ending.clear()
        self._frame.highlight_message.clear()
        self._frame.live_texts.clear()
        self._set_board(perspective, _latest_event(perspective))

    def show(self, perspective: Perspective, asks_next: bool) -> None:
        """Animate each of the latest events, and add it to the log."""
        events = perspective.events
        # After a person types "auto" in War, their cards are played for them. It is their turn, but nothing is asked.
        is_playing_for_person = perspective.is_persons_turn and not asks_next
        is_long_run = self._is_watching or is_playing_for_person
        self._frame.highlight_message.clear()
        for event in events:
            question_follows = asks_next and event is events[-1]
            self._animate(perspective, event, is_long_run=is_long_run, question_follows=question_follows)
            self._add_to_log(perspective, event)
        self._set_board(perspective, _latest_event(perspective))

    def reopen(self) -> None:
        """Remove the ending from the frame."""
        self._frame.ending.clear()

    def board(self, perspective: Perspective) -> None:
        """Answer the `board` command in sentences, which hold all that the picture may have no room for."""
        setup, position, _ = perspective.shown
        self.say(perspective.view.describe_position(setup, position))

    def end(self, perspective: Perspective, ending: Ending) -> None:
        """Put the result on the board, show the first new personal best as a highlight, and show the ending."""
        self._set_board(perspective, _latest_event(perspective), with_result=True)
        if ending.animates_bests and ending.bests:
            self._show_highlight(ending.bests[0])
        self._frame.highlight_message.clear()
        self._frame.live_texts.pop(STANDING, None)  # The coach's view of who is ahead is out of date.

        spans = [("strong", line) for line in ending.verdict]
        spans += [("good", best.sentence) for best in ending.bests]
        spans += [("", line) for line in ending.remarks]
        spans += [("", line) for line in ending.tally]
        spans.append(("strong", GAME_OVER))
        self._frame.ending = spans

    def say(self, lines: Sequence[str], *, refusal: bool = False) -> None:
        """Add the lines to the reply above the next question."""
        style = _REFUSAL_STYLE if refusal else ""
        self._frame.reply += [(style, line) for line in lines]

    def show_live_text(self, live_text: LiveText, slot: str) -> None:
        """Put the text in its slot of the frame."""
        self._frame.live_texts[slot] = live_text

    def ask(self, prompt: Prompt) -> str | None:
        """Ask the question below the frame, and remove the last reply once it is answered."""
        self._output.cursor_goto(0, 0)
        if self._has_paused_since_asking:
            self._keyboard.drop_leading_keys(_KEYS_THAT_ONLY_SKIP)
        self._has_paused_since_asking = False
        try:
            answer = self._asker.ask(prompt)
        except EOFError:
            return None
        self._frame.clear_reply()
        self._frame.scroll = 0
        return answer

    def note(self, text: str, *, urgent: bool = False) -> None:
        """Hold the text back for the shell's screen, where it will stay. Show an urgent one in the frame as well."""
        self._held_notes.append(text)
        if urgent:
            self.say([text], refusal=True)

    @contextlib.contextmanager
    def progress(self, label: str) -> Iterator[Callable[[float], None]]:
        """Show a progress bar below the frame."""
        if self._is_watching:
            footer = "One moment. Ctrl-C stops this."
        else:
            footer = "One moment. Ctrl-C stops this, and goes back to the game."
        self._paint_frame(footer, rows_below_footer=2)
        with progress_bars.progress(label) as report:
            yield report

    def _set_board(
        self, perspective: Perspective, event: Event | None, *, with_result: bool = False, pictures_left: int = 0
    ) -> None:
        """Have the frame draw the position as of this event. `pictures_left` counts its pictures yet to come."""
        setup, position, result = perspective.shown
        scene = Scene(setup, position, event, result=result if with_result else None, frames_left=pictures_left)
        view = perspective.view
        self._frame.draw_boards = lambda width, typed: view.draw(scene._replace(typed=typed), width)

    def _animate(self, perspective: Perspective, event: Event, *, is_long_run: bool, question_follows: bool) -> None:
        """Pause on each of the event's pictures in turn. A highlight or a question may replace the last pause."""
        beats_per_picture = perspective.view.frame_lengths(event)
        highlight = perspective.highlight(event)
        for number, beats in enumerate(beats_per_picture, start=1):
            pictures_left = len(beats_per_picture) - number
            self._set_board(perspective, event, pictures_left=pictures_left)
            is_last = pictures_left == 0
            if is_last and highlight:
                self._show_highlight(highlight)
            elif not is_last or not question_follows:
                self._paint_and_pause(beats * self._delay, is_long_run=is_long_run)

    def _add_to_log(self, perspective: Perspective, event: Event) -> None:
        log = self._frame.log[-_OLD_LOG_ENTRIES_KEPT:]
        if caption := perspective.view.caption(perspective.setup, event):
            log.append(caption)
        log += perspective.asides(event)
        self._frame.log = log

    def _is_in_a_hurry(self) -> bool:
        """Tell whether pauses are to be skipped. A player who has pasted or typed ahead is not kept waiting."""
        if not self._delay or self._asker.carried_input.whole_lines:
            return True
        return self._keyboard.has_typed_ahead()

    def _paint_and_pause(self, seconds: float, *, is_long_run: bool) -> None:
        """Paint the frame, and keep it in view for this long or until a key is pressed.

        `is_long_run` says that many moves follow with no question between. A footer then says how to skip them.
        """
        footer = "Space skips ahead · Ctrl-C leaves" if is_long_run else ""
        if seconds and not self._is_in_a_hurry():
            self._paint_frame(footer)
            self._pause(seconds)
        elif time.monotonic() - self._last_painted_at >= _MIN_SECONDS_BETWEEN_PAINTS:
            self._paint_frame(footer)

    def _pause(self, seconds: float) -> bool:
        """Wait for this long or until a key is pressed, and tell whether one was."""
        self._has_paused_since_asking = True
        return self._keyboard.wait_for_key(seconds)

    def _show_highlight(self, highlight: Highlight) -> None:
        """Animate the headline unless pauses are being skipped, and keep the sentence among the messages."""
        if not self._is_in_a_hurry():
            self._animate_headline(highlight.headline)
        self._frame.highlight_message = [("good", highlight.sentence)]

    def _animate_headline(self, headline: str) -> None:
        """Animate the headline below the board, until the animation ends or a key is pressed."""
        rows, columns = self._output.get_size()
        step_seconds = min(self._delay, _HIGHLIGHT_STEP_SECONDS)
        for lines in celebration.frames(headline, columns):
            self._frame.highlight_picture = lines if rows >= _MIN_HEIGHT_FOR_A_FULL_HIGHLIGHT else lines[1:2]
            self._paint_frame(footer="")
            self._frame.highlight_picture = []
            if self._pause(step_seconds):
                return

    def _paint_frame(self, footer: str, rows_below_footer: int = 1) -> None:
        """Paint the frame with a line of faint text under it, and leave the cursor on the row below that."""
        self._footer = footer
        rows, columns = self._output.get_size()
        frame_lines = self._frame.layout(columns, rows - 1 - rows_below_footer)
        footer_line = clip_line([("faint", footer)], columns)
        self._paint([*frame_lines, footer_line, _EMPTY_LINE])

    def _paint(self, lines: Picture) -> None:
        painting.repaint_screen(self._output, lines)
        self._last_painted_at = time.monotonic()


def _draw_intro_boards(intro: Intro | None, width: int, typed: str) -> list[Picture]:
    """Return the boards to choose from before a game begins. The frame shows the first that fits the window.

    The frame passes the width and the answer typed so far, but neither changes the intro.
    """
    if not intro:
        return []
    return [intro.picture, _EMPTY_BOARD]


def _latest_event(perspective: Perspective) -> Event | None:
    events = perspective.events
    return events[-1] if events else None


def _subtitles(perspective: Perspective) -> list[str]:
    """Return ever shorter texts for the title line. The first has all the facts, and each next one drops a fact."""
    setup = perspective.setup
    facts = [own_rules.title(setup.rules)]
    if setup.scorepad:  # The people roll real dice, and cardcli only keeps the score.
        facts.append(setup.scorepad.title)
    if perspective.seed is not None:
        facts.append(f"seed {perspective.seed}")
    if perspective.mode_title:
        facts.append(perspective.mode_title)

    subtitles = [" · ".join(facts[start:]) for start in range(len(facts))]
    subtitles.append(perspective.short_mode_title or facts[-1])
    return subtitles
