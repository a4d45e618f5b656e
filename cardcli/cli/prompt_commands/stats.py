"""The `stats` command shows totals and high scores without leaving the game."""

from cardcli.cli.playing.command_action import CommandAction
from cardcli.cli.playing.home_context import HomeContext
from cardcli.cli.screens.progress_bars import Stopped
from cardcli.cli.study import saved_games, stats_report
from cardcli.saves import store


class Action(CommandAction[HomeContext]):
    """This counts only the games that were played under the same rules as this one."""

    def run(self, arguments: list[str]) -> None:
        screen = self.context.screen
        try:
            totals = saved_games.read_totals(
                store.Filter.for_rules(self.context.rules), screen.note, self.context.cache
            )
        except Stopped:  # The player pressed Ctrl-C at the progress bar.
            return
        lines = stats_report.stats_lines(totals, charts=screen.draws_pictures)
        screen.say(lines or ["No finished game under these rules is saved yet."])
