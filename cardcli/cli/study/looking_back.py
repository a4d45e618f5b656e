"""This module reviews a finished game at a screen, and shows each mistake on the board as it then stood."""

from collections.abc import Sequence

from cardcli.analysis.review import match_after, review
from cardcli.cli.modes.choose import mode_of
from cardcli.cli.screens.perspective import Perspective
from cardcli.cli.screens.progress_bars import Stopped
from cardcli.cli.screens.screen import Screen
from cardcli.core.game import Mistake, Review
from cardcli.core.view import Prompt
from cardcli.match.match import Match
from cardcli.system.cache import Cache, WouldWait

_NEXT = ("", "next", "n")
_BACK = ("back", "b")
_DONE = ("done", "quit", "exit")
_KEYS = (("right", "next"), ("left", "back"), ("escape", "done"), ("q", "done"))


def review_of(match: Match, cache: Cache, width: int) -> Review:
    """Review a game. If Ctrl-C stops the wait for a table, return what needs no table, or else raise Stopped."""
    try:
        return review(match, cache, width)
    except Stopped as stopped:
        try:
            return review(match, cache.without_waiting, width)
        except WouldWait:
            raise stopped from None


def own_perspective(match: Match, sorts_dice: bool) -> Perspective:
    """Return a game under its usual title, but with only its own seats: a duel is shown without the rival."""
    mode = mode_of(match)
    return Perspective(match.snapshot(), sorts_dice, mode.title(), mode.shown_seed())


def step_through(finished: Match, mistakes: Sequence[Mistake], screen: Screen, sorts_dice: bool) -> None:
    """Show one mistake at a time, with the better move marked, until the last is passed or the player leaves."""
    index = 0
    while index < len(mistakes):
        mistake = mistakes[index]
        screen.begin(own_perspective(match_after(finished, mistake.moves_before), sorts_dice))
        screen.say(mistake.lines)
        prompt = Prompt(
            f"Mistake {index + 1} of {len(mistakes)}",
            tips=("→ or Enter next · ← back · Esc leaves",),
            cursor=mistake.better_move,
            shortcuts=_KEYS,
            takes_commands=False,
        )
        line = screen.ask(prompt)
        if line is None:
            return
        word = line.strip().lower()
        if word in _DONE:
            return
        if word in _NEXT:
            index += 1
        elif word in _BACK and index > 0:
            index -= 1
