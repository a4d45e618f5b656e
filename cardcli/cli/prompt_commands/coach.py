"""The `coach` command switches the coach on or off. While it is on, it says what each move cost, as `--coach` does."""

from cardcli.cli.playing.command_action import CommandAction
from cardcli.cli.playing.home_context import HomeContext
from cardcli.errors import IllegalMove


class Action(CommandAction[HomeContext]):
    """Switching the coach on marks the game as assisted, and switching it off again doesn't undo that."""

    def run(self, arguments: list[str]) -> None:
        context = self.context
        perspective = context.game_on_screen()
        if perspective.is_over:
            raise IllegalMove("The game is over. Type review to weigh its moves, or coach once the next has begun.")

        coaching = context.coaching
        if coaching.is_on(perspective.setup):
            coaching.switch_off()
            context.screen.say(["The coach is off."])
        else:
            context.match.mark_assisted()
            coaching.switch_on()
            context.screen.say(["The coach is on, so this game counts as assisted. Type coach again to stop it."])
            coaching.show_chances(perspective.snapshot)

    def help_text(self, usual: str) -> str | None:
        perspective = self.context.perspective
        if perspective is None or perspective.is_over:
            return None
        if self.context.coaching.is_on(perspective.setup):
            return "switch the coach off"
        return usual
