"""This module holds the Acey Ducey dealer's sentences about one seat, for plain text and pictures alike.

The dealer says "you" to a player at this screen, and names that player first if there are several seats. Of
everybody else, the dealer speaks by name.

An event names its seat only if there are several, so a missing seat is seat 1.
"""

from cardcli.core.betting import BROKE, LOST, WON, describe_wallet
from cardcli.core.cards import rank_name
from cardcli.core.setup import PublicSetup, SeatKind
from cardcli.games.acey.events import Hand, Pass
from cardcli.games.acey.position import LOW_ACE
from cardcli.games.acey.rules import Rules


def is_spoken_to(setup: PublicSetup[Rules], seat: int) -> bool:
    """Tell whether the dealer says "you" to this seat. A computer that plays alone is spoken to, like a person."""
    player = setup.seats[seat - 1]
    if player.kind is SeatKind.REMOTE:
        return False
    return len(setup.seats) == 1 or not player.strategy


def _choose_sentence(setup: PublicSetup[Rules], seat: int, *, to_player: str, about_player: str) -> str:
    if not is_spoken_to(setup, seat):
        return about_player
    if len(setup.seats) == 1:
        return to_player
    return f"{setup.name(seat)}: {to_player}"


def spoken_rank(rank: int) -> str:
    """Return the dealer's name for a rank, which may be that of an ace that was called low."""
    if rank == LOW_ACE:
        return "LOW ACE"
    return rank_name(rank)


def announce_wallet(setup: PublicSetup[Rules], seat: int, dollars: int) -> str:
    """Say how much money a seat has."""
    name = setup.name(seat)
    return _choose_sentence(
        setup, seat, to_player=describe_wallet(dollars), about_player=f"{name} HAS {dollars} DOLLARS."
    )


def announce_bet(setup: PublicSetup[Rules], seat: int, dollars: int) -> str:
    """Say how much a seat has bet."""
    name = setup.name(seat)
    return _choose_sentence(setup, seat, to_player=f"YOU BET {dollars}.", about_player=f"{name} BETS {dollars}.")


def announce_broke(setup: PublicSetup[Rules], seat: int) -> str:
    """Say that a seat has no money left."""
    return _choose_sentence(setup, seat, to_player=BROKE, about_player=f"{setup.name(seat)} IS BROKE.")


def announce_outcome(setup: PublicSetup[Rules], event: Hand | Pass) -> str:
    """Say whether a hand was passed, won or lost."""
    seat = event.get("seat", 1)
    name = setup.name(seat)
    if event["type"] == "pass":
        return _choose_sentence(setup, seat, to_player="CHICKEN!!", about_player=f"{name} PASSES.")
    if event["won"] > 0:
        return _choose_sentence(setup, seat, to_player=WON, about_player=f"{name} WINS.")
    return _choose_sentence(setup, seat, to_player=LOST, about_player=f"{name} LOSES.")


def announce_outcome_and_amount(setup: PublicSetup[Rules], event: Hand | Pass) -> str:
    """Say whether a hand was passed, won or lost, and follow that with any change to the wallet."""
    outcome = announce_outcome(setup, event)
    if event["type"] == "pass":
        return outcome
    return f"{outcome} {event['won']:+,}"
