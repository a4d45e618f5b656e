"""This module defines what the file of a prompt command holds, and finds that file for a row of the table."""

import importlib
from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from cardcli.cli.playing.prompt_context import PromptContext
from cardcli.core.prompt_commands import PromptCommand
from cardcli.match.match import Request

ContextT = TypeVar("ContextT", bound=PromptContext)


class CommandAction(ABC, Generic[ContextT]):
    """A CommandAction carries out one prompt command. Each file in cli/prompt_commands/ has a subclass, `Action`.

    A command that works in only one place can ask for that place's kind of context.
    """

    def __init__(self, context: ContextT) -> None:
        self.context = context

    @abstractmethod
    def run(self, arguments: list[str]) -> Request | None:
        """Carry the command out, or raise IllegalMove or BadInput to refuse it.

        Return a Request to leave the prompt, or None to have the question asked again.
        """

    def help_text(self, usual: str) -> str | None:
        """Return what help says of the command at this prompt, or None to leave it out. `usual` is the table's text."""
        return usual


def action_for(command: PromptCommand, context: PromptContext) -> CommandAction[PromptContext]:
    """Return the action of a command. Its file is loaded only now, so the first prompt waits for none of them."""
    module = importlib.import_module(f"cardcli.cli.prompt_commands.{command.word}")
    action: CommandAction[PromptContext] = module.Action(context)
    return action
