"""War, declared."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from cardcli.core.declaration import Declaration
from cardcli.core.options import SIDE_BET, Number, Option
from cardcli.drawing.words import quoted
from cardcli.errors import BadInput
from cardcli.games.war.releases import RELEASES

if TYPE_CHECKING:
    from cardcli.core.cards import Pile


class _Deal(Option["tuple[Pile, ...]"]):
    """Its reader is imported only for a deal, so that `--help` and Tab do without."""

    metavar = "CARDS|FILE"
    secret = True

    def given(self, value: object) -> tuple[Pile, ...]:
        from cardcli.games.war.deal import parse_deal

        if not isinstance(value, str):
            raise BadInput(f'deal must be text, such as "A 10 3 / KS 2H 9", not {quoted(value)}.')
        return parse_deal(value)

    def from_json(self, value: object) -> tuple[Pile, ...]:
        from cardcli.games.war.deal import recorded_deal

        return recorded_deal(value)

    def fewest_seats(self, value: object) -> int:
        return len(cast("tuple[Pile, ...]", value))

    def to_json(self, value: object) -> object:
        return [[str(card) for card in pile] for pile in cast("tuple[Pile, ...]", value)]


SEATS = range(2, 7)
DEAL = _Deal("deal", "A pile for each seat, top card first, with slashes between.")
ROUNDS = Number(
    "rounds",
    "Stop after this many rounds. The most cards win.",
    most=1_000_000,
    field="limit",
    simulated="stop after so many rounds.",
    lengths=(25, 100),
)

DECLARED = Declaration(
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
    releases=RELEASES,
)
