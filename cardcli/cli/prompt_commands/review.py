"""The `review` command weighs the moves of the game that has just ended, without leaving its screen."""

from cardcli.cli.playing.command_action import CommandAction
from cardcli.cli.playing.home_context import HomeContext
from cardcli.cli.screens import output
from cardcli.cli.screens.progress_bars import Stopped
from cardcli.cli.study import looking_back
from cardcli.errors import IllegalMove


class Action(CommandAction[HomeContext]):
    """This steps through the mistakes on a terminal, and prints the whole review in plain mode."""

    def run(self, arguments: list[str]) -> None:
        context = self.context
        screen = context.screen
        perspective = context.game_on_screen()
        if not perspective.is_over:
            raise IllegalMove("A review is for a game that is over. For this move, try hint.")

        chart_width = output.width() if screen.draws_pictures else 0
        try:
            review = looking_back.review_of(context.match, context.cache, chart_width)
        except Stopped:  # The player pressed Ctrl-C at the table's progress bar.
            screen.say(["Stopped, so there is no review."])
        else:
            if screen.draws_pictures and review.mistakes:
                looking_back.step_through(context.match, review.mistakes, screen, perspective.sorts_dice)
                screen.say(review.overview)
            else:
                screen.say(review.lines)

        if screen.draws_pictures:  # The review may have drawn over the ending.
            assert context.ending is not None
            screen.end(perspective, context.ending._replace(animates_bests=False))
