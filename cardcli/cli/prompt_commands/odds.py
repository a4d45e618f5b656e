"""The `odds` command gives the plain odds of the position, such as the chance to fit each open box."""

from cardcli.cli.playing.command_action import CommandAction
from cardcli.cli.playing.prompt_context import PromptContext
from cardcli.core.prompt_commands import Place


class Action(CommandAction[PromptContext]):
    """This counts as a hint, but only if there are odds to show."""

    def run(self, arguments: list[str]) -> None:
        context = self.context
        context.check_hint()
        assert context.game.odds
        lines = context.game.odds(context.game_on_screen().position, " ".join(arguments))
        context.note_hint()
        context.screen.say(lines)

    def help_text(self, usual: str) -> str | None:
        if not self.context.offers_hints:
            return None
        if self.context.place is Place.DRILL:
            return "the chance of each box; this counts as a hint"
        return usual
