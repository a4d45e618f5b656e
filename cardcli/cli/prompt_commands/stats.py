"""The `stats` command shows totals and high scores without leaving the game."""

from cardcli.cli.playing.command_action import CommandAction
from cardcli.cli.playing.home_context import HomeContext
from cardcli.cli.screens.progress_bars import Stopped
from cardcli.cli.study import reports, saved_games
from cardcli.saves import store


class Action(CommandAction[HomeContext]):
    """This counts only the games that were played under the same rules as this one."""

    def run(self, arguments: list[str]) -> None:
        screen = self.context.screen
        try:
            totals = saved_games.totals(store.Filter.alike(self.context.rules), screen.note, self.context.cache)
        except Stopped:  # The player pressed Ctrl-C at the progress bar.
            return
        lines = reports.stats(totals, charts=screen.draws)
        screen.say(lines or ["No finished game under these rules is saved yet."])
