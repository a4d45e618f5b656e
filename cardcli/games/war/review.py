"""Looking back on a game of War, which has no decisions: how the piles rose and fell."""

from itertools import chain

from cardcli.core.game import FinishedGame, Review
from cardcli.drawing.charts import area
from cardcli.drawing.words import count
from cardcli.games.war.engine import Position
from cardcli.games.war.events import Event, Result
from cardcli.games.war.rules import Rules
from cardcli.system.cache import Cache

_HEIGHT = 8


def review(past: FinishedGame[Rules, Position, Event, Result], cache: Cache, width: int) -> Review:
    setup, steps, last = past
    shared: dict[tuple[int, ...], list[int]] = {}  # as a game can run to 500,000 rounds
    sizes = chain((position.piles for position, step in steps if step.move == "flip"), [last.piles])
    piles = [shared.setdefault(each, list(each)) for each in sizes]
    charted = len(setup.seats) if len(setup.seats) > 2 else 1  # of two, each mirrors the other
    lines = []
    for seat in range(1, charted + 1):
        held = [each[seat - 1] for each in piles]
        opening = "War has no decisions. " * (seat == 1)
        lines += [f"{opening}{setup.name(seat)}'s cards over {count(last.rounds, 'round')}:"]
        lines += area(held, sum(last.piles), min(width, 80) - 7, max(2, _HEIGHT // charted)) if width else ()
        if charted == 1 or not width:
            lines.append(
                f"Most: {max(held)}, after round {held.index(max(held))}."
                f" Fewest: {min(held)}, after round {held.index(min(held))}."
            )
    lines.append(f"{count(last.wars, 'war')}, biggest pot {last.biggest_pot}.")
    return Review({"rounds": last.rounds, "wars": last.wars, "piles": piles}, lines)
