"""This module tells how the chance to win, or to reach a target, rose and fell over a finished game."""

import math
from itertools import pairwise
from typing import NamedTuple

from cardcli.core.figures import Json, Report
from cardcli.core.setup import PublicSetup
from cardcli.drawing import charts, picture
from cardcli.drawing.words import percent
from cardcli.games.yahtzee.coach.decisions import Steps
from cardcli.games.yahtzee.coach.evaluation import odds_of
from cardcli.games.yahtzee.coach.hints import JSON_DECIMALS
from cardcli.games.yahtzee.coach.move_words import aim_in_words
from cardcli.games.yahtzee.model.engine import result_for
from cardcli.games.yahtzee.model.events import Event
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position
from cardcli.games.yahtzee.view.view import caption
from cardcli.system.cache import Cache

_CHART_HEIGHT = 4
_USUAL_WIDTH = 80  # A chart is not stretched to fill a wider window.
_MARGINS = 8  # A chart leaves this many cells for its axis and for a gap on its right.
_AXIS_WIDTH = 6
_TURNS_LISTED = 6  # Where there is no chart, a line gives the chance at up to this many turns.


class _Turn(NamedTuple):
    """A Turn holds each seat's chance before a turn's first roll, and how that turn ended."""

    round: int
    seat: int
    chances: list[float]
    exact: bool
    ending: Event  # This is the score or the skip.


def report_chances(setup: PublicSetup[Rules], steps: Steps, last: Position, cache: Cache, width: int) -> Report:
    """Tell how the first reviewed seat's chance went, and which turn decided the game.

    With a `width` of 0, a line of percentages takes the place of the chart.
    """
    turns = _turns_with_odds(steps, len(last.cards), cache)
    if not turns:
        return Report({}, [])
    # This has each seat's chance before every turn, and then at the end.
    history = [turn.chances for turn in turns] + [_final_chances(last)]
    swings = _swings_toward_the_result(history)
    deciding_index = swings.index(max(swings))
    deciding = turns[deciding_index]

    seat = setup.reviewed_seats[0]
    name = setup.name(seat)
    lines = [f"{name}'s chance to {aim_in_words(last)}, estimated until the last turns:"]
    if width:
        lines += _chart(setup, history, seat, first_round=turns[0].round, width=width)
    else:
        lines.append(_line_of_chances(turns, seat))

    is_exact = [turn.exact for turn in turns] + [True]
    before = percent(history[deciding_index][seat - 1], places=0, exact=is_exact[deciding_index])
    after = percent(history[deciding_index + 1][seat - 1], places=0, exact=is_exact[deciding_index + 1])
    lines.append(f"Turn {deciding.round} decided it. {caption(setup, deciding.ending)}")
    lines.append(f"That took {name}'s chance from {before} to {after}.")

    decided = {"turn": deciding.round, "seat": deciding.seat, "swing": round(swings[deciding_index], JSON_DECIMALS)}
    return Report({"chances": [_turn_as_data(turn) for turn in turns], "decided": decided}, lines)


def _turns_with_odds(steps: Steps, seats: int, cache: Cache) -> list[_Turn]:
    """List the turns whose chances are known. Under rules too large to solve in advance, the early ones are not.

    The game ended with this many `seats`. Somebody who joined late had no chance before that.
    """
    # A review of a game that was only for points need not load this part of the solver.
    from cardcli.games.yahtzee.solver.chances import chances_of_every_seat

    turns = []
    for position, step in steps:
        endings = [event for event in step.events if event["type"] in ("score", "skip")]
        if not endings:
            continue
        odds = odds_of(position, cache)
        if odds is None:
            continue
        chances = (
            [odds.before_first_roll]
            if position.target
            else chances_of_every_seat(position, odds.before_first_roll, cache)
        )
        # With two rivals or more, how they share the rest of the chance is always an estimate.
        exact = odds.exact and len(position.seating.in_play) <= 2
        chances += [0.0] * (seats - len(chances))
        turns.append(_Turn(position.round, position.seat, chances, exact, ending=endings[0]))
    return turns


def _final_chances(last: Position) -> list[float]:
    """Return each seat's share of the win or, for a lone player, 1 if the target was reached and 0 if not."""
    if last.target:
        return [1.0 if last.cards[0].total >= last.target else 0.0]
    winners = result_for(last.cards, last.seating.gone)["winners"]
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(1, len(last.cards) + 1)]


def _swings_toward_the_result(history: list[list[float]]) -> list[float]:
    """Return how far each turn raised the winner's chance or, if a target was missed, lowered the chance of it."""
    final = history[-1]
    winner_index = final.index(max(final))
    direction = 1 if max(final) > 0 else -1
    return [direction * (after[winner_index] - before[winner_index]) for before, after in pairwise(history)]


def _turn_as_data(turn: _Turn) -> Json:
    return {
        "turn": turn.round,
        "seat": turn.seat,
        "chances": [round(chance, JSON_DECIMALS) for chance in turn.chances],
        "exact": turn.exact,
    }


def _line_of_chances(turns: list[_Turn], seat: int) -> str:
    """Give a seat's chance at a few evenly spaced turns: its own turns, if any of those have odds."""
    own_turns = [turn for turn in turns if turn.seat == seat]
    candidates = own_turns or turns
    spacing = math.ceil(len(candidates) / _TURNS_LISTED)
    entries = []
    for turn in candidates[::spacing]:
        chance = percent(turn.chances[seat - 1], places=0, exact=turn.exact)
        entries.append(f"turn {turn.round} {chance}")
    return "  " + ", ".join(entries)


def _chart(setup: PublicSetup[Rules], history: list[list[float]], seat: int, first_round: int, width: int) -> list[str]:
    """Draw one seat's chance. With more than two seats, add a chart of one row for each of the others."""
    plot_width = width - _MARGINS
    columns_per_turn = max(1, (min(width, _USUAL_WIDTH) - _MARGINS) // len(history))
    columns = _percentages(history, seat, columns_per_turn)
    lines = charts.area_chart(columns, top=100, width=plot_width, height=_CHART_HEIGHT)
    lines.append(_time_axis(first_round, min(plot_width, len(columns))))

    if len(setup.seats) > 2:
        rivals = [other for other in range(1, len(setup.seats) + 1) if other != seat]
        for rival in rivals:
            lines.append(picture.clip_text(setup.name(rival), width))
            lines += charts.area_chart(
                _percentages(history, rival, columns_per_turn), top=100, width=plot_width, height=1
            )
    return lines


def _percentages(history: list[list[float]], seat: int, columns_per_turn: int) -> list[int]:
    """Return a seat's chance for each column of its chart."""
    columns = []
    for chances in history:
        columns += [round(100 * chances[seat - 1])] * columns_per_turn
    return columns


def _time_axis(first_round: int, plot_width: int) -> str:
    """Label the two ends of a chart, with at least one space between the labels."""
    start = f"turn {first_round}"
    return " " * _AXIS_WIDTH + start + " end".rjust(plot_width - len(start))
