"""This module is the mode of a duel, in which a player gets the same dice or cards as a friend did earlier."""

from cardcli.analysis.review import review
from cardcli.cli.modes.duel_perspective import DuelPerspective
from cardcli.cli.modes.mode import Mode
from cardcli.cli.screens import output
from cardcli.cli.screens.perspective import ModeTitle, Perspective
from cardcli.cli.screens.progress_bars import Stopped
from cardcli.drawing import picture
from cardcli.match.match import Match
from cardcli.saves import duels
from cardcli.system.cache import Cache

# These widths, in terminal cells, are for the two reviews side by side.
_WIDEST_PAGE = 120
_NARROWEST_COLUMN = 30
_GAP = 3


class DuelMode(Mode):
    """A DuelMode plays a game for one, and shows beside it the rival's game, which comes from their shared code."""

    offers_another_game = False
    counts_wins = False
    tells_luck = False  # The two reviews tell it.
    prepares_review = True

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._rival = duels.rivals_game(match.setup)
        self._rival_name = duels.shown_name(self._rival, match)

    def title(self) -> ModeTitle:
        return ModeTitle("a duel", "a duel")

    def perspective(self, sorts_dice: bool) -> Perspective:
        return DuelPerspective(super().perspective(sorts_dice), self._rival, self._rival_name)

    def lines_after_verdict(self, cache: Cache) -> list[str]:
        """Return the headlines of both players' reviews, side by side if there is room."""
        rival_heading = self._rival_name
        if self._rival.assisted:
            rival_heading = f"{self._rival_name}, assisted"
        try:
            own = [self.match.setup.name(1), *review(self.match, cache, width=0).headlines]
            rivals = [rival_heading, *review(self._rival, cache, width=0).headlines]
        except Stopped:
            return []
        column_width = (min(output.chart_width(), _WIDEST_PAGE) - _GAP) // 2
        if column_width < _NARROWEST_COLUMN or not output.is_terminal():
            return ["", *own, "", *rivals]
        page = picture.beside([_column(own, column_width), _column(rivals, column_width)], _GAP)
        return [_text_of(row).rstrip() for row in page]

    def lines_after_saving(self, game_id: str) -> list[str]:
        return [f"To send your answer: cardcli share {game_id}"]


def _column(lines: list[str], width: int) -> picture.Picture:
    """Wrap lines to a width, and pad each to it."""
    rows = []
    for line in lines:
        for part in picture.wrap(line.strip(), width):
            rows.append([("", picture.align_left(part, width))])
    return rows


def _text_of(row: picture.Line) -> str:
    return "".join(text for _style, text in row)
