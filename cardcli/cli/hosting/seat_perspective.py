"""A screen that is one of several at a game: what it does besides, its plain kind, and what it sees."""

from collections.abc import Collection
from dataclasses import replace

from cardcli.cli.screens.perspective import Perspective
from cardcli.core.setup import SeatKind
from cardcli.match.match import Match


class SeatPerspective(Perspective):
    """From one screen, for which the people at the others are remote."""

    def __init__(self, match: Match, own: Collection[int], in_order: bool) -> None:
        super().__init__(match, in_order)
        self.own = own
        seats = (
            replace(who, kind=SeatKind.REMOTE) if who.kind is SeatKind.PERSON and seat not in own else who
            for seat, who in enumerate(match.setup.seats, 1)
        )
        self.setup = replace(self.setup, seats=tuple(seats))
