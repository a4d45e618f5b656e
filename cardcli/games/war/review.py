"""Looking back on a game of War, which has no decisions: how the piles rose and fell."""

from cardcli.core.game import Past, Review
from cardcli.drawing.charts import area
from cardcli.drawing.words import count
from cardcli.games.war.engine import Position
from cardcli.games.war.events import Event, Result
from cardcli.games.war.rules import Rules
from cardcli.system.cache import Cache


def review(past: Past[Rules, Position, Event, Result], cache: Cache, width: int) -> Review:
    setup, steps, last = past
    held = [position.piles[0] for position, step in steps if step.move == "flip"] + [last.piles[0]]
    splits = [[cards, sum(last.piles) - cards] for cards in range(sum(last.piles) + 1)]
    piles = [splits[cards] for cards in held]  # shared, as a game can run to 500,000 rounds
    lines = [
        f"War has no decisions. {setup.name(1)}'s cards over {count(last.rounds, 'round')}:",
        *(area(held, sum(last.piles), min(width, 80) - 7, 8) if width else ()),
        f"Most: {max(held)}, after round {held.index(max(held))}."
        f" Fewest: {min(held)}, after round {held.index(min(held))}.",
        f"{count(last.wars, 'war')}, biggest pot {last.biggest_pot}.",
    ]
    return Review({"rounds": last.rounds, "wars": last.wars, "piles": piles}, lines)
