"""The `sort` command switches between showing the dice in order and showing them as they fell."""

from cardcli.cli.playing.command_action import CommandAction
from cardcli.cli.playing.prompt_context import PromptContext


class Action(CommandAction[PromptContext]):
    """This changes only this screen. The record keeps the dice in their true positions."""

    def run(self, arguments: list[str]) -> None:
        screen = self.context.screen
        perspective = self.context.game_on_screen()
        perspective.sorts_dice = not perspective.sorts_dice
        if perspective.sorts_dice:
            screen.say(["The dice are in order. Positions count as shown."])
        else:
            screen.say(["Unsorted."])
        if screen.draws_pictures and not perspective.is_over:
            screen.redraw(perspective)

    def help_text(self, usual: str) -> str | None:
        perspective = self.context.perspective
        if perspective is None or perspective.is_over:
            return None
        return usual
