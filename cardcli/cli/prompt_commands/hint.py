"""The `hint` command shows the best move."""

import functools

from cardcli.cli.playing.command_action import CommandAction
from cardcli.cli.playing.prompt_context import PromptContext
from cardcli.cli.screens.progress_bars import Stopped
from cardcli.core.prompt_commands import Place
from cardcli.errors import IllegalMove


class Action(CommandAction[PromptContext]):
    """This marks the game as assisted, but only if there is a hint to show."""

    def run(self, arguments: list[str]) -> None:
        context = self.context
        context.check_hint()
        position = context.game_on_screen().position
        try:
            hint = context.coaching.live_text(functools.partial(context.game.strategy.hint, position))
        except Stopped:  # The player pressed Ctrl-C at the table's progress bar.
            context.screen.say(["Stopped, so there is no hint."])
            return
        except IllegalMove as refusal:  # There is nothing to decide yet.
            context.show_refusal(str(refusal))
            return
        context.note_hint()
        context.screen.show_live_text(hint, "")

    def help_text(self, usual: str) -> str | None:
        if not self.context.offers_hints:
            return None
        if self.context.place is Place.DRILL:
            return "the best move; the position then comes back"
        return usual
