"""This module says what Acey Ducey shows in a browser, as `cardcli.core.page.Page` describes."""

from collections.abc import Sequence
from typing import NamedTuple

from cardcli.core.betting import BET_QUESTION
from cardcli.core.page import Button, PageScene, Sheet, betting, face_of, making, opening
from cardcli.core.view import Scene
from cardcli.games.acey import dealer
from cardcli.games.acey.board import counter, money_label, shown_hand, three_cards
from cardcli.games.acey.events import Event, Result
from cardcli.games.acey.notation import ACE_CALLS
from cardcli.games.acey.position import LOW_ACE, Position
from cardcli.games.acey.rules import Rules

_Scene = PageScene[Rules, Position, Event, Result]


class _Wallet(NamedTuple):
    """A _Wallet is one row of the list of players."""

    seat: int
    name: str
    money: str
    is_marked: bool  # This is the player of the hand that is shown or, at the end, a winner.


def board(page_scene: _Scene) -> dict[str, object]:
    """Return the variables for `page.html`."""
    setup = page_scene.setup
    position = page_scene.position
    scene = Scene(setup, position, page_scene.event, result=page_scene.result)
    hand = shown_hand(scene)
    marked_seats = scene.result.get("winners", []) if scene.result else [hand.seat]
    variables: dict[str, object] = {
        "wallets": [
            _Wallet(seat, setup.name(seat), money_label(scene, seat), seat in marked_seats)
            for seat in range(1, len(setup.seats) + 1)
        ],
        "pot": position.pot,
        "counter": counter(scene, hand),
        "cards": [face_of(card) for card in three_cards(hand)] if hand.cards else [],
        "has_low_ace": LOW_ACE in hand.ranks,
        "outcome": dealer.announce_outcome_and_amount(setup, hand.ending) if hand.ending else "",
        "is_won": hand.ending is not None and hand.ending["type"] == "hand" and hand.ending["won"] > 0,
        "ace_calls": [],
        "bets": None,
        "leave": None,
    }
    if page_scene.may_move:
        variables |= _choices(position)
    return variables


def _choices(position: Position) -> dict[str, object]:
    """Return what the player to move may tap."""
    leave = Button("Leave with my money", opening("leave"))
    if position.calls_ace:
        return {
            "ace_calls": [Button(call.capitalize(), making(call), is_main=True) for call in ACE_CALLS],
            "leave": leave,
        }
    zero_text = "Pass" if position.rules.zero == "passes" else None
    return {"bets": betting(BET_QUESTION, position.most_bet, zero_text), "leave": leave}


def sheet(scene: _Scene, words: Sequence[str]) -> Sheet | None:
    """Ask a player whether they really mean to leave, which is the only sheet of this game."""
    if list(words) != ["leave"] or not scene.may_move:
        return None
    yes = Button("Yes, leave", making("leave"), is_main=True)
    return Sheet(f"End your game with ${scene.position.wallet:,}?", wide_buttons=[yes])


def reword_hint(line: str) -> str:
    """Return the line as it is, because a bet is the same whether it is typed or tapped."""
    return line


def lingers_on(event: Event) -> bool:
    """Tell whether an event ends a hand. The next hand is dealt by the same move, and would hide the third card."""
    return event["type"] in ("hand", "pass")
