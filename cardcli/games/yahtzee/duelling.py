"""This module lets Yahtzee be played as a duel, in which two people each play alone on the same dice."""

from dataclasses import replace

from cardcli.core.figures import Json
from cardcli.core.game import Duelling
from cardcli.core.setup import PublicSetup
from cardcli.drawing.words import counted
from cardcli.games.yahtzee import TURNS
from cardcli.games.yahtzee.model.engine import result_for
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position
from cardcli.games.yahtzee.view.view import caption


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


def _summarise(result: Result, review: Json) -> tuple[str, float | None]:
    """Return a finished game in a few words, and the points that its mistakes gave away, if the review is exact."""
    points = counted(result["totals"][0], "point")
    given_away = review["players"][0]["given_away"] if review["exact"] else None
    if given_away is None:
        return points, None
    return f"{points}, with {given_away:.1f} given away", given_away


DUELLING = Duelling(
    pieces="dice",
    options=(TURNS,),
    turns_played=_turns_played,
    describe_turn=_describe_end_of_turn,
    side_by_side=_as_one_game,
    summarise=_summarise,
)
