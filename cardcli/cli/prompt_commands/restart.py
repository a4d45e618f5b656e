"""The `restart` command leaves this game as it is saved, and deals the next."""

from cardcli.cli.playing.command_action import CommandAction
from cardcli.cli.playing.home_context import HomeContext
from cardcli.errors import IllegalMove
from cardcli.match.match import Request


class Action(CommandAction[HomeContext]):
    """This quits the game, and leaves word for the play loop to deal another."""

    def run(self, arguments: list[str]) -> Request:
        mode = self.context.mode
        if not mode.offers_another_game:
            raise IllegalMove(f"This is {mode.title().full}, and no other follows it.")
        self.context.wants_next_game = True
        return Request.QUIT
