"""This module finds the mistakes of a finished game, and labels each with its kind. A labelled mistake is a leak."""

from cardcli.core.game import FinishedGame, Leak, Lesson
from cardcli.games.yahtzee.coach.decisions import (
    Decision,
    decisions_of,
    points_given_away,
    reason_behind,
    verdict_on_points,
    weigh_for_aim_in_last_turns,
)
from cardcli.games.yahtzee.coach.habits import broad_kind_of, kind_of
from cardcli.games.yahtzee.input.notation import with_box_label
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position
from cardcli.system.cache import Cache


def lessons(past: FinishedGame[Rules, Position, Event, Result], cache: Cache) -> dict[int, Lesson]:
    """Return what each person gave away in a game, and their leaks, by seat.

    The points given away are how far the person's moves fell short of the best moves, on average. Return nothing unless
    the solver can weigh every move exactly, since a total for part of a game would not compare with other games'.
    """
    if not _can_weigh_every_move(past.last_position, cache):
        return {}
    steps = list(past.steps)
    by_seat = {}
    for seat in past.setup.people_seats:
        if seat in past.last_position.seating.gone:
            continue
        decisions = list(decisions_of(steps, seat, cache))
        if decisions:
            by_seat[seat] = Lesson(points_given_away(decisions), _leaks_among(decisions, cache))
    return by_seat


def _can_weigh_every_move(position: Position, cache: Cache) -> bool:
    """Tell whether the solver has exact values for this game from its first turn on."""
    # The solver loads NumPy, which the first prompt must not wait for.
    from cardcli.games.yahtzee.solver.advice import expected_score

    # The solver gives an expected score for a whole game only if it has those values.
    return expected_score(position.rules, position.turns, cache) is not None


def _leaks_among(decisions: list[Decision], cache: Cache) -> list[Leak]:
    """List the mistakes as leaks.

    In the last turns, a move may rightly give up points for a better chance of the player's aim, which is to win or to
    reach a target total. Such a move is left out.
    """
    mistakes = [weigh_for_aim_in_last_turns(decision, cache) for decision in decisions if decision.is_mistake]
    return [_as_leak(mistake, cache) for mistake in mistakes if not mistake.serves_the_aim]


def _as_leak(mistake: Decision, cache: Cache) -> Leak:
    played = with_box_label(mistake.position.rules, mistake.played)
    best = with_box_label(mistake.position.rules, mistake.best)
    return Leak(
        mistake.moves_before,
        kind_of(mistake),
        broad_kind_of(mistake),
        mistake.cost_in_points,
        example=f"{mistake.turn_and_dice}: {verdict_on_points(mistake)}",
        example_for_json=f"{mistake.turn_and_dice}: {played} cost {mistake.shown_cost:.2f}. Better: {best}.",
        reason=reason_behind(mistake, cache),
    )
