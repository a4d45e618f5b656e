"""This module reviews a finished game of War. There are no decisions to judge, so it shows how the piles changed."""

from cardcli.core.game import FinishedGame, Review
from cardcli.drawing.charts import area_chart
from cardcli.drawing.words import counted
from cardcli.games.war.engine import Position
from cardcli.games.war.events import Event, Result
from cardcli.games.war.rules import Rules
from cardcli.system.cache import Cache

# The charts of all the seats share this many rows, though each gets at least the lowest height.
_ROWS_FOR_CHARTS = 8
_LOWEST_CHART = 2
_WIDEST_CHART = 80
_AXIS_WIDTH = 7  # This holds a chart's labels and axis, and a cell to spare.


def review(past: FinishedGame[Rules, Position, Event, Result], cache: Cache, width: int) -> Review:
    """Chart the size of the piles over the game. With a width of 0, give only each pile's most and fewest cards."""
    last = past.last_position
    history = _pile_sizes_by_round(past)
    # Of two piles, each mirrors the other, so the first is enough.
    seats_shown = len(last.piles) if len(last.piles) > 2 else 1
    chart_width = min(width, _WIDEST_CHART) - _AXIS_WIDTH
    chart_height = max(_LOWEST_CHART, _ROWS_FOR_CHARTS // seats_shown)

    lines = []
    for seat in range(1, seats_shown + 1):
        heading = f"{past.setup.name(seat)}'s cards over {counted(last.rounds, 'round')}:"
        lines.append(f"War has no decisions. {heading}" if seat == 1 else heading)
        sizes = [piles[seat - 1] for piles in history]
        if width:
            lines += area_chart(sizes, sum(last.piles), chart_width, chart_height)
        if seats_shown == 1 or not width:
            lines.append(_describe_extremes(sizes))
    lines.append(f"{counted(last.wars, 'war')}, biggest pot {last.biggest_pot}.")
    return Review({"rounds": last.rounds, "wars": last.wars, "piles": history}, lines)


def _pile_sizes_by_round(past: FinishedGame[Rules, Position, Event, Result]) -> list[list[int]]:
    """Return the sizes of the piles at the deal and after each round."""
    # A game can run to 500,000 rounds, so rounds that end with the same sizes share one list.
    shared_lists: dict[tuple[int, ...], list[int]] = {}
    history = []
    for position, step in past.steps:
        if step.move == "flip":
            history.append(shared_lists.setdefault(position.piles, list(position.piles)))
    history.append(list(past.last_position.piles))
    return history


def _describe_extremes(sizes: list[int]) -> str:
    most = max(sizes)
    fewest = min(sizes)
    return f"Most: {most}, after round {sizes.index(most)}. Fewest: {fewest}, after round {sizes.index(fewest)}."
