"""Two lone games of Acey Ducey on the same cards."""

from dataclasses import replace

from cardcli.core.figures import Json
from cardcli.core.game import Duelling
from cardcli.core.setup import PublicSetup
from cardcli.drawing.words import count
from cardcli.games.acey import HANDS, WALLET
from cardcli.games.acey.engine import Position, result_for
from cardcli.games.acey.events import Event, Result
from cardcli.games.acey.rules import Rules


def _tell(setup: PublicSetup[Rules], event: Event) -> str:
    """Without the cards: a pass leaves one in a real deck, so the rival's may be still to come."""
    if event["type"] != "hand":
        return f"{setup.name(1)} PASSED." * (event["type"] == "pass")
    fate = "WON" if event["won"] > 0 else "LOST"
    return f"{setup.name(1)} BET {event['bet']} AND {fate}, WHICH MADE {event['wallet']} DOLLARS."


def _paired(ours: Position, theirs: Position) -> tuple[Position, Result | None]:
    seats_in = (1,) * (not ours.over) + (2,) * (not theirs.over)
    both = replace(ours, wallets=(ours.wallet, theirs.wallet), seats_in=seats_in)
    return both, result_for(both.wallets, ours.hands + theirs.hands) if ours.over else None


def _boast(result: Result, review: Json) -> tuple[str, float | None]:
    away = sum(each["cost"] for each in review["against_the_odds"])
    told = f"${review['start']:,} to ${result['wallet']:,} in {count(result['hands'], 'hand')}"
    return f"{told}, with ${round(away):,} given away against the odds", round(away, 2)


DUELLING = Duelling("cards", (WALLET, HANDS), lambda position: position.hands, _tell, _paired, _boast)
