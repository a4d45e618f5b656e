"""This module picks the mode of play for a game. It is the one place that asks a setup which mode it has."""

from cardcli.cli.modes.mode import Mode
from cardcli.match.match import Match


def mode_of(match: Match) -> Mode:
    """Return the mode that a game is played in."""
    # A mode is imported only when it is wanted, so that an ordinary game's first prompt doesn't wait for any.
    setup = match.setup
    if setup.duel:
        from cardcli.cli.modes.duel import DuelMode

        return DuelMode(match)
    if setup.is_daily:
        from cardcli.cli.modes.daily import DailyMode

        return DailyMode(match)
    if setup.hosted:
        from cardcli.cli.modes.hosted import HostedMode, HostedSeriesMode

        return HostedSeriesMode(match) if setup.series else HostedMode(match)
    if setup.series:
        from cardcli.cli.modes.series import SeriesMode

        return SeriesMode(match)
    return Mode(match)
