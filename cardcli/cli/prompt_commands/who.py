"""The `who` command says who is at a hosted table."""

from cardcli.cli.hosting.hosted_context import HostedContext
from cardcli.cli.playing.command_action import CommandAction


class Action(CommandAction[HostedContext]):
    """This also repeats the seed's hash, and tells the host how guests can join."""

    def run(self, arguments: list[str]) -> None:
        context = self.context
        if context.update is None and context.screen.draws_pictures:
            # Until the game begins, a terminal shows all of it anyway. A reply takes down any QR code that hides it.
            context.screen.say(["The game has not begun yet."])
            return
        lines = context.table.describe_for(context.client)
        if context.update:
            lines += context.update.seed_promise.lines()
        context.screen.say(lines)

    def help_text(self, usual: str) -> str:
        if self.context.client.is_host:
            return "who is here, and how to join"
        return usual
