"""Looking back on a game of War, which has no decisions: how the piles rose and fell."""

from collections.abc import Sequence

from cardcli.cache import Cache
from cardcli.charts import area
from cardcli.game import Report, Setup, Step
from cardcli.war.engine import Position
from cardcli.words import count

_CHART_WIDTH = 72


def review(setup: Setup, steps: Sequence[tuple[Position, Step]], last: Position, cache: Cache) -> Report:
    piles = [list(position.piles) for position, step in steps if step.move == "flip"] + [list(last.piles)]
    held = [pile[0] for pile in piles]
    lines = [
        f"War has no decisions. {setup.name(1)}'s cards over {count(last.rounds, 'round')}:",
        *area(held, sum(last.piles), _CHART_WIDTH, 8),
        f"Most: {max(held)}, after round {held.index(max(held))}."
        f" Fewest: {min(held)}, after round {held.index(min(held))}.",
        f"{count(last.wars, 'war')}, biggest pot {last.biggest_pot}.",
    ]
    return Report({"rounds": last.rounds, "wars": last.wars, "piles": piles}, lines)
