"""This module says what War shows in a browser, as `cardcli.core.page.Page` describes."""

from collections.abc import Sequence
from typing import NamedTuple

from cardcli.core.page import Button, CardFace, PageScene, face_of, making, repeating, side_bet
from cardcli.core.view import Scene
from cardcli.games.war.board import announce_winner, round_counter
from cardcli.games.war.engine import Position
from cardcli.games.war.events import Event, Result
from cardcli.games.war.rules import Rules

_Scene = PageScene[Rules, Position, Event, Result]

_MOST_CARDS_SHOWN = 7  # Of a long war, only this many of each seat's last cards fit across a phone.
_FLIPS = (
    Button("Flip 10", repeating("flip", times=10)),
    Button("Flip", making("flip"), is_main=True),
    Button("To the end", repeating("flip", times=None), name="Flip to the end"),
)


class _Side(NamedTuple):
    """A _Side is one seat's part of the table."""

    seat: int
    name: str
    pile: int  # This counts the seat's cards.
    laid: Sequence[CardFace | None]  # These were laid in the latest round. A card that lies face down is None.
    has_won_round: bool


def board(scene: _Scene) -> dict[str, object]:
    """Return the variables for `page.html`."""
    setup = scene.setup
    position = scene.position
    event = scene.event
    last_round = event if event is not None and event["type"] == "round" else None

    sides = []
    for seat, pile in enumerate(position.piles, 1):
        if last_round is None:
            sides.append(_Side(seat, setup.name(seat), pile, laid=[None], has_won_round=False))
        else:
            laid = [face_of(card) for card in last_round["laid"][seat - 1][-_MOST_CARDS_SHOWN:]]
            sides.append(_Side(seat, setup.name(seat), pile, laid, has_won_round=last_round["winner"] == seat))
    return {
        "sides": sides,
        "all_cards": sum(position.piles),
        "counter": round_counter(Scene(setup, position, event)),
        "is_war": last_round is not None and last_round["wars"] > 0,
        "outcome": announce_winner(setup, last_round) if last_round else "",
        "bets": side_bet(position.wallet) if scene.may_move and position.wallet else None,
        "flips": _FLIPS if scene.may_move and not position.wallet else (),
    }


def sheet(scene: _Scene, words: Sequence[str]) -> None:
    """Return no sheet, because War never asks anything further."""


def reword_hint(line: str) -> str:
    """Return the line as it is. War has no choices, so a phone is offered no hints."""
    return line


def lingers_on(event: Event) -> bool:
    """Tell whether an event needs a moment to itself, which none does: a move of War plays just one round."""
    return False
