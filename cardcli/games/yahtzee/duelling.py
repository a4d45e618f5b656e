"""Two lone games of Yahtzee on the same dice."""

from dataclasses import replace

from cardcli.core.figures import Json
from cardcli.core.game import Duelling
from cardcli.core.setup import PublicSetup
from cardcli.drawing.words import count
from cardcli.games.yahtzee import TURNS
from cardcli.games.yahtzee.model.engine import Position, result_for
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.view.view import caption


def _turns(position: Position) -> int:
    return position.turns - position.turns_left


def _tell(setup: PublicSetup[Rules], event: Event) -> str:
    """After more free skips than the other's, these may be dice that are still to come."""
    is_free = setup.rules.skip == "free"
    if event["type"] == "score":
        return f"{caption(setup, {**event, 'dice': []} if is_free else event)} Total: {event['total']}."
    return caption(setup, event) if event["type"] == "skip" and not is_free else ""


def _paired(ours: Position, theirs: Position) -> tuple[Position, Result | None]:
    both = replace(ours, cards=(ours.card, theirs.card), banked=ours.banked + theirs.banked)
    return both, result_for(both.cards) if ours.over else None


def _boast(result: Result, review: Json) -> tuple[str, float | None]:
    away = review["players"][0]["given_away"] if review["exact"] else None
    return count(result["totals"][0], "point") + ("" if away is None else f", with {away:.1f} given away"), away


DUELLING = Duelling("dice", (TURNS,), _turns, _tell, _paired, _boast)
