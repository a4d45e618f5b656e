"""This module is the mode of a game with guests: it keeps the seed out of sight, wherever the game is opened."""

from cardcli.cli.modes.mode import Mode
from cardcli.cli.modes.series import SeriesMode


class HostedMode(Mode):
    """A HostedMode hides the seed even when the host resumes or replays the game without the guests."""

    def shown_seed(self) -> int | None:
        return None

    def lines_on_resume(self) -> list[str]:
        return ["This game has guests, whose seats are yours here. cardcli host --resume invites them."]


class HostedSeriesMode(HostedMode, SeriesMode):
    """A HostedSeriesMode is a best-of series with guests. The two modes override different things."""
