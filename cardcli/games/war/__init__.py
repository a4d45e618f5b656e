"""War, declared."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from cardcli.core.declaration import Declaration
from cardcli.core.options import SIDE_BET, Option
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

    def to_json(self, value: object) -> object:
        return [[str(card) for card in pile] for pile in cast("tuple[Pile, ...]", value)]


DEAL = _Deal("deal", "Both piles, top card first, with a slash between.")

DECLARED = Declaration(
    __name__,
    title="War",
    about="the higher card takes both",
    summary="War: the higher card takes both.",
    examples=("", "--auto", '--rules bataille --deal "A 10 3 / KS 2H 9"'),
    seats=range(2, 3),
    strategies={"flip": "turns its top card"},
    default_strategy="flip",
    options=(SIDE_BET, DEAL),
    has_decisions=False,
    house_note="House rules: a war lays two cards face down, and each pot is shuffled.",
    releases=RELEASES,
)
