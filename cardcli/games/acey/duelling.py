"""This module supports duels of Acey Ducey, in which two people each play alone on the same cards."""

from dataclasses import replace

from cardcli.core.game import Duelling
from cardcli.core.setup import PublicSetup
from cardcli.drawing.words import counted
from cardcli.games.acey import HANDS, WALLET
from cardcli.games.acey.engine import result_for
from cardcli.games.acey.events import Event, Result
from cardcli.games.acey.position import Position
from cardcli.games.acey.review import costs
from cardcli.games.acey.rules import Rules


def _hands_played(position: Position) -> int:
    return position.hands


def _tell_rivals_hand(setup: PublicSetup[Rules], event: Event) -> str:
    """Say how the rival's hand went, or nothing if the event ends no hand.

    The cards are not named. A pass leaves a card in a standard deck, so the rival's cards may still be to come.
    """
    name = setup.name(1)
    if event["type"] == "pass":
        return f"{name} PASSED."
    if event["type"] != "hand":
        return ""
    if event["won"] > 0:
        return f"{name} BET {event['bet']} AND WON, WHICH MADE {event['wallet']} DOLLARS."
    return f"{name} BET {event['bet']} AND LOST, WHICH MADE {event['wallet']} DOLLARS."


def _as_one_game(ours: Position, theirs: Position) -> tuple[Position, Result | None]:
    """Show the two games as one game with the rival in seat 2. That game has a result as soon as ours is over."""
    seats_in = []
    if not ours.over:
        seats_in.append(1)
    if not theirs.over:
        seats_in.append(2)
    combined = replace(ours, wallets=(ours.wallet, theirs.wallet), seats_in=tuple(seats_in))
    if not ours.over:
        return combined, None
    return combined, result_for(combined.wallets, ours.hands + theirs.hands)


def _summarise(setup: PublicSetup[Rules], result: Result, given_away: float | None) -> str:
    assert given_away is not None  # The odds of this game are always known exactly.
    return (
        f"${setup.get(WALLET):,} to ${result['wallet']:,} in {counted(result['hands'], 'hand')},"
        f" with ${round(given_away):,} given away against the odds"
    )


DUELLING = Duelling(
    pieces="cards",
    turn_name="hand",
    unit="dollars",
    options=(WALLET, HANDS),
    turns_played=_hands_played,
    describe_turn=_tell_rivals_hand,
    side_by_side=_as_one_game,
    costs=costs,
    summarise=_summarise,
)
