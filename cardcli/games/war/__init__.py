"""This package holds War, in which every player turns a card and the highest card takes them all.

This file declares the game's seats, strategies and options. `game.py` gathers the rest of its parts.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from cardcli.core.declaration import Declaration
from cardcli.core.options import SIDE_BET, Number, Option
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.games.war.releases import RELEASES

if TYPE_CHECKING:
    from cardcli.core.cards import Pile

SEATS = range(2, 7)


class _DealOption(Option["tuple[Pile, ...]"]):
    """A _DealOption gives each seat a chosen pile of cards, in place of its share of a shuffled deck.

    The module that reads a deal is imported only when there is one, so that `--help` and Tab don't wait for it.
    """

    metavar = "CARDS|FILE"
    secret = True

    def read(self, value: object) -> tuple[Pile, ...]:
        """Read the deal that a person or a program wrote, or raise BadInput."""
        from cardcli.games.war.deal import parse_deal

        if not isinstance(value, str):
            raise BadInput(f'deal must be text, such as "A 10 3 / KS 2H 9", not {quoted(value)}.')
        return parse_deal(value, SEATS)

    def from_json(self, value: object) -> tuple[Pile, ...]:
        """Read the deal that a record holds, or raise BadInput."""
        from cardcli.games.war.deal import read_recorded_deal

        return read_recorded_deal(value, SEATS)

    def fewest_seats(self, value: object) -> int:
        """Return how many seats a deal needs, which is one for each pile."""
        piles = cast("tuple[Pile, ...]", value)
        return len(piles)

    def to_json(self, value: object) -> object:
        """Return a deal as a record holds it, with a list of card names for each pile."""
        piles = cast("tuple[Pile, ...]", value)
        return [list(map(str, pile)) for pile in piles]


DEAL = _DealOption("deal", "A pile for each seat, top card first, with slashes between.")
ROUNDS = Number(
    "rounds",
    "Stop after this many rounds. The most cards win.",
    maximum=1_000_000,
    field="limit",
    simulate_help="stop after this many rounds.",
    menu_lengths=(25, 100),
)

DECLARATION = Declaration(
    __name__,
    title="War",
    about="the higher card takes both",
    summary="War: the higher card takes both.",
    examples=(
        "",
        "--auto",
        "--player Ann --player Bo --rounds 25",
        "--players 4",
        '--rules bataille --deal "A 10 3 / KS 2H 9"',
    ),
    seats=SEATS,
    strategies={"flip": "turns its top card"},
    default_strategy="flip",
    options=(SIDE_BET, DEAL, ROUNDS),
    has_decisions=False,
    house_note="House rules: a war lays two cards face down, and each pot is shuffled.",
    usual_rules_note="For the usual game, pick classic in the menu, or add --rules classic.",
    releases=RELEASES,
)
