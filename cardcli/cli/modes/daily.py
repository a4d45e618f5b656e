"""This module is the mode of the daily game, in which everybody gets the same dice and only the first try counts."""

from datetime import date

from cardcli.analysis.first_tries import counts_for_streak, daily_date, day_of, first_tries, streak, streak_ending_on
from cardcli.analysis.share_text import share_message
from cardcli.cli.modes.mode import Mode
from cardcli.cli.screens import output, progress_bars
from cardcli.cli.screens.marks import marks_for_output
from cardcli.cli.screens.perspective import ModeTitle
from cardcli.core.figures import Report
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup
from cardcli.drawing.words import counted
from cardcli.match.match import Match
from cardcli.saves import ids, record
from cardcli.saves.summary import Summary


def tries_of(setup: Setup[Rules]) -> dict[int, Summary]:
    """Return this player's first try at each seed under these rules, with a progress bar if that is slow."""
    with progress_bars.progress_if_slow("Reading") as report:
        return first_tries(setup.rules, setup.name(1), report)


def message_to_share(finished: Match) -> Report:
    """Return the challenge for any finished game for one. That of a daily game tells the player's streak too."""
    days = None
    if day := daily_date(finished.setup):
        days = streak_ending_on(tries_of(finished.setup), day)
    return share_message(finished, progress_bars.table_cache(), marks_for_output(), days)


class DailyMode(Mode):
    """A DailyMode plays a single game, and then prints the player's streak and a result to share."""

    offers_another_game = False
    counts_wins = False
    prepares_review = True

    def title(self) -> ModeTitle:
        return ModeTitle("the daily game", "the daily game")

    def saves_before_first_move(self) -> bool:
        """Save at once, because a look at the first roll already uses up the day's try."""
        return True

    def sign_off(self) -> None:
        """Print the streak, and the lines to share for the try that counts."""
        tries = tries_of(self.match.setup)
        shared = self._try_that_counts(tries)
        if list(shared.moves) == list(self.match.moves):
            invitation = "To paste into a chat:"
        else:
            invitation = "To paste into a chat, from your first try:"
        output.say("", self._streak_line(tries), invitation, "")
        output.say(*message_to_share(shared).lines, wrap=False)

    def _try_that_counts(self, tries: dict[int, Summary]) -> Match:
        """Return the first try if it was saved and finished, and otherwise the game that was just played."""
        first = tries.get(self.match.setup.seed)
        if first is None:
            return self.match
        saved = record.read(ids.path_of(first.game_id)).match
        if saved.result is None:
            return self.match
        return saved

    def _streak_line(self, tries: dict[int, Summary]) -> str:
        days = counted(streak(tries, date.today()), "day")
        day = day_of(self.match.setup.seed)
        if day and counts_for_streak(tries, day):
            return f"Your streak is {days}."
        return f"Your streak is {days}. Only a game that is begun on its day adds to it."
