"""This module turns an Acey Ducey move, as a person types it, into the one spelling that a record holds."""

from cardcli.core.betting import canonical_bet
from cardcli.core.cards import ACE
from cardcli.errors import MalformedMove
from cardcli.games.acey.position import LOW_ACE, Position

# Under some rules, a player whose first card is an ace "calls" it low or high. These are the moves and their ranks.
ACE_CALLS = {"ace low": LOW_ACE, "ace high": ACE}
CALL_THE_ACE_FIRST = "CALL THE ACE FIRST: low OR high."


def canonical_move(position: Position, text: str) -> str:
    """Return the move that the text spells, or raise IllegalMove."""
    typed = " ".join(text.lower().split())
    if typed == "leave":
        return "leave"
    if position.calls_ace:
        return _ace_call(typed)
    if typed == "pass":
        if position.rules.zero != "passes":
            raise MalformedMove(
                "THESE RULES HAVE NO PASS: BET 1, OR leave. THE RULES ahl, in-between AND pot HAVE ONE."
            )
        return "bet 0"
    if typed in ("pot", "bet pot") and position.pot:
        return f"bet {position.most_bet}"
    if typed in ACE_CALLS:
        return typed  # The engine refuses it, and says that there is no ace.
    return canonical_bet(text, position.wallet, position.most_bet)


def _ace_call(typed: str) -> str:
    if typed in ("ace low", "low", "l", str(LOW_ACE)):
        return "ace low"
    if typed in ("ace high", "high", "h", str(ACE)):
        return "ace high"
    raise MalformedMove(CALL_THE_ACE_FIRST)
