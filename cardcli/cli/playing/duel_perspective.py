"""A duel as its player sees it: their own game, and beside it as many turns of the rival's as they have played."""

from cardcli.analysis.review import laid_out, review
from cardcli.cli.screens import output
from cardcli.cli.screens.perspective import Perspective
from cardcli.cli.screens.progress_bars import Stopped
from cardcli.core.game import Event, Position, Result
from cardcli.core.names import MAX_NAME, identity
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup, Seat
from cardcli.drawing import picture
from cardcli.errors import BadInput
from cardcli.match.match import Match
from cardcli.saves import codes
from cardcli.system.cache import Cache

_REVIEWED = 4  # lines of each review
_NARROWEST, _GAP = 30, 3  # cells


class DuelPerspective(Perspective):
    def __init__(self, match: Match, in_order: bool) -> None:
        super().__init__(match, in_order)
        self.rival, own = codes.decode(match.setup.duel), match.setup
        if (self.rival.setup.rules, self.rival.setup.seed, 1) != (own.rules, own.seed, len(own.seats)):
            raise BadInput("That record's duel is with another game.")
        assert match.game.duelling
        self._duelling, name = match.game.duelling, self.rival.setup.name(1)
        self.name = name if identity(name) != identity(own.name(1)) else f"Rival {name}"[:MAX_NAME].strip()
        theirs = PublicSetup(own.rules, (Seat(self.name),), self.rival.public.options)
        self._both = PublicSetup(own.rules, own.seats + theirs.seats, self.setup.options)
        self._after: dict[int, Position] = {}  # by the turns played
        self._told: list[str] = []
        for position, step in laid_out(self.rival).steps:
            self._after.setdefault(self._duelling.turns(position), position)
            self._told += filter(None, (self._duelling.tell(theirs, event) for event in step.events))

    @property
    def shown(self) -> tuple[PublicSetup[Rules], Position, Result | None]:
        turns = self._duelling.turns(self.match.position)
        has_more = self.match.result is None and turns < len(self._told)
        return self._both, *self._duelling.paired(
            self.position, self._after[turns] if has_more else self.rival.position
        )

    def asides(self, event: Event) -> list[str]:
        turns = self._duelling.turns(self.match.position)
        if not self._duelling.tell(self.setup, event) or turns > len(self._told):
            return []
        is_last = turns == len(self._told) and self.match.result is None
        return [self._told[turns - 1], *[f"{self.name} played no further."] * is_last]

    def reviews(self, cache: Cache) -> list[str]:
        """The start of each, side by side. Where nothing is drawn, or there is no room, one follows the other."""
        rival = self.name + ", assisted" * self.rival.assisted
        try:
            both = [[self.setup.name(1), *_reviewed(self.match, cache)], [rival, *_reviewed(self.rival, cache)]]
        except Stopped:
            return []
        half = (min(output.chart_width(), 120) - _GAP) // 2
        if half < _NARROWEST or not output.is_terminal():
            return [line for each in both for line in ("", *each)]
        columns = (
            [[("", picture.left(part, half))] for line in each for part in picture.wrap(line.strip(), half)]
            for each in both
        )
        return ["".join(text for _, text in line).rstrip() for line in picture.beside(columns, _GAP)]


def _reviewed(match: Match, cache: Cache) -> list[str]:
    """Without the name, or the details that are indented furthest."""
    lines = (line.removeprefix(f"{match.setup.name(1)}: ") for line in review(match, cache, 0).lines)
    return [line for line in lines if line[:4].strip()][:_REVIEWED]
