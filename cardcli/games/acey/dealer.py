"""What the dealer says of a seat. A person at this screen is spoken to, by name if there are several."""

from cardcli.core.betting import BROKE, LOST, WON, holding
from cardcli.core.cards import rank_name
from cardcli.core.setup import PublicSetup, SeatKind
from cardcli.games.acey.engine import LOW_ACE
from cardcli.games.acey.events import Hand, Pass
from cardcli.games.acey.rules import Rules


def is_spoken_to(setup: PublicSetup[Rules], seat: int) -> bool:
    who = setup.seats[seat - 1]
    return who.kind is not SeatKind.REMOTE and (len(setup.seats) == 1 or not who.strategy)


def said(setup: PublicSetup[Rules], seat: int, to_them: str, of_them: str) -> str:
    if not is_spoken_to(setup, seat):
        return f"{setup.name(seat)} {of_them}"
    return to_them if len(setup.seats) == 1 else f"{setup.name(seat)}: {to_them}"


def called(rank: int) -> str:
    return "LOW ACE" if rank == LOW_ACE else rank_name(rank)


def wallet(setup: PublicSetup[Rules], seat: int, dollars: int) -> str:
    return said(setup, seat, holding(dollars), f"HAS {dollars} DOLLARS.")


def broke(setup: PublicSetup[Rules], seat: int) -> str:
    return said(setup, seat, BROKE, "IS BROKE.")


def fate(setup: PublicSetup[Rules], event: Hand | Pass) -> str:
    words = (
        ("CHICKEN!!", "PASSES.")
        if event["type"] == "pass"
        else (WON, "WINS.")
        if event["won"] > 0
        else (LOST, "LOSES.")
    )
    return said(setup, event.get("seat", 1), *words)


def fate_and_sum(setup: PublicSetup[Rules], event: Hand | Pass) -> str:
    return fate(setup, event) + (f" {event['won']:+,}" if event["type"] == "hand" else "")
