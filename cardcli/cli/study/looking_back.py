"""Reviews and statistics without leaving the game's screen."""

import contextlib
from collections.abc import Sequence

from cardcli.analysis import review as reviewing
from cardcli.cli.screens import output
from cardcli.cli.screens.perspective import Perspective
from cardcli.cli.screens.progress_bars import Stopped
from cardcli.cli.screens.screen import Screen
from cardcli.cli.study import reports
from cardcli.cli.study.saved_games import totals
from cardcli.core.game import Mistake, Review
from cardcli.core.rules import Rules
from cardcli.core.view import Prompt
from cardcli.errors import BadInput
from cardcli.match.match import Match
from cardcli.saves import store
from cardcli.system.cache import Cache, WouldWait

_STEPS = {"": 1, "next": 1, "n": 1, "back": -1, "b": -1}
_KEYS = (("right", "next"), ("left", "back"), ("escape", "done"), ("q", "done"))


def reviewed(match: Match, cache: Cache, width: int) -> Review:
    """After Ctrl-C at a bar, as much of it as is at hand. Raises Stopped if that is nothing."""
    try:
        return reviewing.review(match, cache, width)
    except Stopped:
        with contextlib.suppress(WouldWait):
            return reviewing.review(match, cache.without_waiting, width)
        raise


def review(perspective: Perspective, screen: Screen, cache: Cache) -> None:
    try:
        report = reviewed(perspective.match, cache, output.width() if screen.draws else 0)
    except BadInput as error:
        screen.say([str(error)], refusal=True)
    except Stopped:
        screen.say(["Stopped, so there is no review."])
    else:
        if screen.draws and report.mistakes:
            step_through(perspective, report.mistakes, screen)
        screen.say(report.story if screen.draws and report.mistakes else report.lines)


def step_through(perspective: Perspective, mistakes: Sequence[Mistake], screen: Screen) -> None:
    """Each on the board as it then stood, with the better move marked."""
    place = 0
    while place < len(mistakes):
        mistake = mistakes[place]
        screen.begin(Perspective(reviewing.as_it_stood(perspective.match, mistake.after), perspective.in_order))
        screen.say(mistake.lines)
        tips = ("→ or Enter next · ← back · Esc leaves",)
        asked = Prompt(
            f"Mistake {place + 1} of {len(mistakes)}",
            tips=tips,
            cursor=mistake.better,
            shortcuts=_KEYS,
            takes_commands=False,
        )
        if (line := screen.ask(asked)) is None or line.strip().lower() in ("done", "quit", "exit"):
            return
        place = max(0, place + _STEPS.get(line.strip().lower(), 0))


def stats(rules: Rules, screen: Screen, cache: Cache) -> None:
    with contextlib.suppress(Stopped):
        lines = reports.stats(totals(store.Filter.alike(rules), screen.note, cache), screen.draws)
        screen.say(lines or ["No finished game under these rules is saved yet."])
