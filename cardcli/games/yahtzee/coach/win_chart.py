"""How the chance to win, or to reach a target, went over a finished game."""

from itertools import pairwise
from typing import NamedTuple

from cardcli.core.figures import Report
from cardcli.core.setup import PublicSetup
from cardcli.drawing import charts, picture
from cardcli.drawing.words import percent
from cardcli.games.yahtzee.coach.decisions import Steps
from cardcli.games.yahtzee.coach.hints import aim, odds_of
from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.view.view import caption
from cardcli.system.cache import Cache

_HEIGHT = 4
_TOLD = 6  # moments, where there is no chart


class _Turn(NamedTuple):
    position: Position  # as it began
    chances: list[float]  # each seat's, before the first roll
    exact: bool
    ending: str


def _turns(setup: PublicSetup[Rules], steps: Steps, cache: Cache) -> list[_Turn]:
    """Those that have odds. Under large rules, the first do not."""
    from cardcli.games.yahtzee.solver.chances import every_seat

    turns = []
    for position, step in steps:
        ending = next((event for event in step.events if event["type"] in ("score", "skip")), None)
        if ending and (odds := odds_of(position, cache)):
            chances = [odds.at_first] if position.target else every_seat(position, odds.at_first, cache)
            turns.append(_Turn(position, chances, odds.exact and len(chances) <= 2, caption(setup, ending)))
    return turns


def _final(last: Position) -> list[float]:
    totals = [card.total for card in last.cards]
    if last.target:
        return [float(totals[0] >= last.target)]
    return [(total == max(totals)) / totals.count(max(totals)) for total in totals]


def _chart(
    setup: PublicSetup[Rules], turns: list[_Turn], course: list[list[float]], seat: int, width: int
) -> list[str]:
    """For one seat, and with more than two a line for each of the others."""
    step, lines = max(1, (min(width, 80) - 8) // len(course)), []
    by_seat = [[round(100 * each[place]) for each in course for _ in range(step)] for place in range(len(course[0]))]
    lines += charts.area(by_seat[seat - 1], 100, width - 8, _HEIGHT)
    ends = f"turn {turns[0].position.round}", "end"
    lines.append(" " * 6 + ends[0] + ends[1].rjust(max(4, min(width - 8, len(by_seat[0])) - len(ends[0]))))
    for other, values in enumerate(by_seat if len(by_seat) > 2 else (), 1):
        if other != seat:
            lines += [picture.clip(setup.name(other), width), *charts.area(values, 100, width - 8, 1)]
    return lines


def swings(setup: PublicSetup[Rules], steps: Steps, last: Position, seat: int, cache: Cache, width: int) -> Report:
    """As one seat saw it. The turn that decided the game is the one that moved the chances most toward its end."""
    if not (turns := _turns(setup, steps, cache)):
        return Report({}, [])
    final = _final(last)
    course = [*(turn.chances for turn in turns), final]
    winner, toward = final.index(max(final)), 1 if max(final) else -1
    moved = [toward * (then[winner] - now[winner]) for now, then in pairwise(course)]
    place = moved.index(max(moved))
    turn, name = turns[place], setup.name(seat)
    before, after = (percent(course[at][seat - 1], 0, at == len(turns) or turns[at].exact) for at in (place, place + 1))
    lines = [f"{name}'s chance to {aim(last)}, estimated until the last turns:"]
    if width:
        lines += _chart(setup, turns, course, seat, width)
    else:
        own = [each for each in turns if each.position.seat == seat] or turns
        told = own[:: -(-len(own) // _TOLD)]
        lines.append(
            "  " + ", ".join(f"turn {each.position.round} {percent(each.chances[seat - 1], 0)}" for each in told)
        )
    lines += [
        f"Turn {turn.position.round} decided it. {turn.ending}",
        f"That took {name}'s chance from {before} to {after}.",
    ]
    listed = [
        {
            "turn": each.position.round,
            "seat": each.position.seat,
            "chances": [round(chance, 4) for chance in each.chances],
            "exact": each.exact,
        }
        for each in turns
    ]
    decided = {"turn": turn.position.round, "seat": turn.position.seat, "swing": round(moved[place], 4)}
    return Report({"chances": listed, "decided": decided}, lines)
