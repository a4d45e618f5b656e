"""This module lets Yahtzee be played as a duel, in which two people each play alone on the same dice."""

from dataclasses import replace
from itertools import groupby

from cardcli.core.game import Costs, Duelling, FinishedGame
from cardcli.core.setup import PublicSetup
from cardcli.drawing.words import counted
from cardcli.games.yahtzee import TURNS
from cardcli.games.yahtzee.coach.decisions import Decision, decisions_of, points_given_away
from cardcli.games.yahtzee.model.engine import result_for
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position
from cardcli.games.yahtzee.view.view import caption
from cardcli.system.cache import Cache


def _turns_played(position: Position) -> int:
    return position.turns - position.turns_left


def _describe_end_of_turn(setup: PublicSetup[Rules], event: Event) -> str:
    """Say how the rival ended a turn. Return "" for an event that ends none."""
    skips_are_free = setup.rules.skip == "free"
    if event["type"] == "score":
        if skips_are_free:
            # Hide the dice. A rival who has skipped more often is further along the rolls that both players get,
            # so these may be dice that the player has yet to roll.
            event = {**event, "dice": []}
        return f"{caption(setup, event)} Total: {event['total']}."
    if event["type"] == "skip" and not skips_are_free:
        return caption(setup, event)
    return ""


def _as_one_game(ours: Position, theirs: Position) -> tuple[Position, Result | None]:
    """Return the two lone games as one position with two seats, and its result if our game is over."""
    both = replace(ours, cards=(ours.card, theirs.card), banked=ours.banked + theirs.banked)
    if not ours.over:
        return both, None
    return both, result_for(both.cards)


def _costs(past: FinishedGame[Rules, Position, Event, Result], cache: Cache) -> Costs:
    """Return the points that the moves gave away, in the whole game and in each turn."""
    # The solver loads NumPy, which the first prompt must not wait for.
    from cardcli.games.yahtzee.solver.advice import expected_score

    last = past.last_position
    has_table = expected_score(last.rules, last.turns, cache) is not None
    decisions = list(decisions_of(list(past.steps), seat=1, cache=cache))
    turns = groupby(decisions, key=lambda decision: decision.position.round)
    by_turn = [_cost_of_turn(list(turn)) for _, turn in turns]
    return Costs(points_given_away(decisions) if has_table else None, by_turn)


def _cost_of_turn(decisions: list[Decision]) -> float | None:
    if not all(decision.exact for decision in decisions):
        return None
    return points_given_away([decision for decision in decisions if decision.is_mistake])


def _summarise(setup: PublicSetup[Rules], result: Result, given_away: float | None) -> str:
    points = counted(result["totals"][0], "point")
    if given_away is None:
        return points
    return f"{points}, with {given_away:.1f} given away"


DUELLING = Duelling(
    pieces="dice",
    turn_name="turn",
    unit="points",
    options=(TURNS,),
    turns_played=_turns_played,
    describe_turn=_describe_end_of_turn,
    side_by_side=_as_one_game,
    costs=_costs,
    summarise=_summarise,
)
