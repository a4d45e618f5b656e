"""This module puts a question to the people at a screen, and carries out any commands that they type instead."""

from collections.abc import Callable

from cardcli.cli.playing.command_action import action_for
from cardcli.cli.playing.prompt_context import PromptContext
from cardcli.core.prompt_commands import PROMPT_COMMANDS, PromptCommand
from cardcli.core.view import Prompt, with_suggestion
from cardcli.drawing.words import NO, YES
from cardcli.errors import BadInput, IllegalMove
from cardcli.limits import MAX_ANSWER
from cardcli.match.match import Request


def ask(context: PromptContext, make_prompt: Callable[[], Prompt]) -> str | Request:
    """Ask until the answer is no command, and return it. A command such as `quit` returns its Request instead.

    The prompt is made afresh each time, because a command such as `sort` can change it.
    """
    while True:
        line = context.screen.ask(make_prompt())
        if line is None:  # The input has ended.
            return Request.QUIT
        if len(line) > MAX_ANSWER:
            context.show_refusal(f"That is longer than the limit of {MAX_ANSWER:,} characters.")
            continue
        context.before_acting_on_line()
        words = line.lower().split()
        command = _command_called_by(words, context)
        if command is None:
            return line
        request = _run(command, words[1:], context)
        if request is not None:
            return request


def _command_called_by(words: list[str], context: PromptContext) -> PromptCommand | None:
    for command in PROMPT_COMMANDS:
        if command.is_called_by(words) and context.recognises(command, " ".join(words)):
            return command
    return None


def _run(command: PromptCommand, arguments: list[str], context: PromptContext) -> Request | None:
    if context.place not in command.places:
        context.show_command_refusal(context.why_not_here(command.word))
        return None
    try:
        return action_for(command, context).run(arguments)
    except (BadInput, IllegalMove) as refusal:
        context.show_command_refusal(str(refusal))
        return None


def ask_yes_or_no(context: PromptContext, prompt: Prompt, other_words_mean_no: bool = False) -> bool | Request:
    """Ask until the answer is yes, no or a Request."""
    while True:
        line = ask(context, lambda: prompt)
        if isinstance(line, Request):
            return line
        answer = read_yes_or_no(context, line, other_words_mean_no)
        if answer is not None:
            return answer


def read_yes_or_no(context: PromptContext, line: str, other_words_mean_no: bool = False) -> bool | None:
    """Tell whether a line means yes. If it means neither yes nor no, show a refusal and return None."""
    word = line.strip().lower()
    if word in YES:
        return True
    if not word:
        context.show_refusal("PLEASE ANSWER THE QUESTION.")
    elif word in NO or other_words_mean_no:
        return False
    else:
        context.show_refusal(with_suggestion('PLEASE ANSWER "YES" OR "NO"', word, context.command_words()))
    return None


def play_again_prompt(has_more_games: bool, tip: str) -> Prompt:
    """Return the question after a game. `has_more_games` says that a best-of series is still undecided."""
    if has_more_games:
        return Prompt("GO ON WITH THE MATCH?", tips=(tip,))
    return Prompt("DO YOU WANT TO PLAY AGAIN?", tips=(tip,))
