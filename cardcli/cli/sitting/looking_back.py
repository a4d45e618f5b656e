"""Reviews and statistics without leaving the game's screen."""

from collections.abc import Sequence
from itertools import islice

from cardcli.analysis import high_scores
from cardcli.analysis import review as reviewing
from cardcli.cli.screens import output, reports
from cardcli.cli.screens.screen import Screen
from cardcli.cli.screens.sight import Sight
from cardcli.cli.screens.waiting import Stopped, progress_if_slow
from cardcli.core.game import Mistake
from cardcli.core.rules import Rules
from cardcli.core.view import Prompt
from cardcli.errors import BadInput
from cardcli.match.match import Match
from cardcli.saves import ids, store
from cardcli.system.cache import Cache

_STEPS = {"": 1, "next": 1, "n": 1, "back": -1, "b": -1}
_KEYS = (("right", "next"), ("left", "back"), ("escape", "done"), ("q", "done"))


def review(sight: Sight, screen: Screen, cache: Cache) -> None:
    try:
        reviewed = reviewing.review(sight.match, cache, output.width() if screen.draws else 0)
    except BadInput as error:
        screen.say([str(error)], refusal=True)
    except Stopped:
        screen.say(["Stopped, so there is no review."])
    else:
        if screen.draws and reviewed.mistakes:
            step_through(sight, reviewed.mistakes, screen)
        else:
            screen.say(reviewed.lines)


def step_through(sight: Sight, mistakes: Sequence[Mistake], screen: Screen) -> None:
    """Each on the board as it then stood, with the better move marked."""
    place = 0
    while place < len(mistakes):
        mistake, then = mistakes[place], Match(sight.match.setup)
        for move in islice(sight.match.moves, mistake.after):
            then.play(move)
        screen.begin(Sight(then, sight.in_order))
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


def stats(rules: Rules, screen: Screen, writable: bool) -> None:
    try:
        with progress_if_slow("Reading", screen.progress) as report:
            wanted = store.Filter.alike(rules)
            groups = high_scores.summarise(store.summaries(wanted, screen.note, ids.saved_ids(), report, writable))
    except Stopped:
        return
    screen.say(reports.stats(groups, charts=screen.draws) or ["No finished game under these rules is saved yet."])
