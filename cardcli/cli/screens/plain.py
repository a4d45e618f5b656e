"""This module shows a game in whole lines, for pipes and screen readers."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager

from cardcli.cli.screens import output, progress_bars
from cardcli.cli.screens.live_text import REPLY, LiveText
from cardcli.cli.screens.perspective import GAME_OVER, Ending, Perspective
from cardcli.cli.screens.standard_input import read_line
from cardcli.core import rule_names
from cardcli.core.view import Intro, Prompt

_MAX_WIDTH = 79


class Plain:
    """A Plain screen prints sentences and reads lines, and never redraws. The Screen protocol describes the methods."""

    draws_pictures = False

    def __init__(self, delay: float) -> None:
        """Take the seconds of a usual pause. The game's view says how many of those follow each event."""
        self._delay = delay

    @property
    def has_keyboard(self) -> bool:
        """Tell whether standard input is a keyboard."""
        return output.is_tty(sys.stdin)

    @contextlib.contextmanager
    def opened(self, banner: str, intro: Intro | None, leaves_picture: bool = True) -> Iterator[None]:
        """Print the banner. There is nothing to restore afterwards."""
        output.say(banner)
        yield

    def begin(self, perspective: Perspective) -> None:
        """Say which game this is, and describe the position if moves have already been made."""
        output.say(_opening_line(perspective))
        if mode_title := perspective.mode_title:
            # str.capitalize would put the players' names in lower case.
            output.say(f"{mode_title[0].upper()}{mode_title[1:]}.")
        if perspective.has_moves:
            self.board(perspective)

    def show(self, perspective: Perspective, asks_next: bool) -> None:
        """Tell each of the latest events in sentences, and pause after each unless a question follows."""
        for event in perspective.events:
            lines = list(perspective.view.describe_event(perspective.setup, event))
            if highlight := perspective.highlight(event):
                lines.append(highlight.sentence)
            lines += perspective.asides(event)
            output.say(*lines)
            if self._delay and not asks_next:
                time.sleep(self._delay * sum(perspective.view.frame_lengths(event)))

    def redraw(self, perspective: Perspective) -> None:
        """Describe the changed position."""
        self.board(perspective)

    def reopen(self) -> None:
        """Do nothing, as printed lines stay."""

    def board(self, perspective: Perspective) -> None:
        """Describe the whole position in sentences, as the `board` command asks."""
        setup, position, _ = perspective.shown
        output.say(*perspective.view.describe_position(setup, position))

    def end(self, perspective: Perspective, ending: Ending) -> None:
        """Tell how the game ended.

        Remarks and personal bests depend on earlier saved games, so they go to standard error.
        """
        setup, position, _ = perspective.shown
        output.say("", *perspective.view.recap(setup, position), *ending.verdict, *ending.tally)
        for remark in ending.remarks:
            output.note(remark)
        for best in ending.bests:
            output.note(best.sentence)
        if ending.mentions_review:
            output.say("To look back, type review or stats.", GAME_OVER)
        else:
            output.say(GAME_OVER)

    def say(self, lines: Sequence[str], *, refusal: bool = False) -> None:
        """Print the lines, wrapped. A refusal stays on one line, for the sake of programs that look for it."""
        if refusal:
            output.say(*lines)
        else:
            output.say(*output.wrap_lines(lines, _MAX_WIDTH))

    def show_live_text(self, live_text: LiveText, slot: str) -> None:
        """Print the text as it stands. Printed lines can't get better, so an unfinished reply says to ask again."""
        lines = list(live_text.lines)
        if live_text.pending and slot == REPLY:
            lines.append("More is being worked out. Ask again in a moment.")
        self.say(lines)

    def ask(self, prompt: Prompt) -> str | None:
        """Print the question, and read a line from standard input."""
        self._print_prompt(prompt)
        return read_line()

    def _print_prompt(self, prompt: Prompt) -> None:
        question = prompt.question
        if prompt.player_name:
            question = f"{prompt.player_name}: {question}"
        if prompt.keys:
            question = f"{question} ({prompt.keys})"
        output.say(*prompt.preamble, question)

    def note(self, text: str, *, urgent: bool = False) -> None:
        """Print the text on standard error at once, whether it is urgent or not."""
        output.note(text)

    def progress(self, label: str) -> AbstractContextManager[Callable[[float], None]]:
        """Name the work in one line, without a bar."""
        return progress_bars.progress(label, plain=True)


def _opening_line(perspective: Perspective) -> str:
    setup = perspective.setup
    sentences = [f"Rules: {rule_names.title(setup.rules)}."]
    if setup.scorepad:  # The people roll real dice, and cardcli only keeps the score.
        sentences.append(f"With {setup.scorepad.title}.")
    if perspective.seed is not None:
        sentences.append(f"Seed: {perspective.seed}.")
    if perspective.has_people:
        sentences.append("Type help for the commands.")
    return " ".join(sentences)
