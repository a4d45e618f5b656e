"""This module asks whether to play again. People who keep score may first correct the game that has just ended."""

from cardcli.cli.playing import questions
from cardcli.cli.playing.home_context import HomeContext
from cardcli.cli.playing.person import Person
from cardcli.core.view import Prompt
from cardcli.errors import IllegalMove
from cardcli.match.match import Request
from cardcli.match.next_game import next_seats, players_can_change, with_further_change

_FROM_THE_NEXT_GAME = Prompt("Starting with the next game?", keys="yes: the next game; no: this game too")


def ask_to_play_again(context: HomeContext, person: Person) -> bool | Request | str:
    """Return whether to play again, or a Request such as an undo, or a correction such as `fix 1 fours 12`."""
    prompt = _prompt(context)
    while True:
        line = questions.ask(context, lambda: prompt)
        if isinstance(line, Request):
            return line
        scorekeeping = context.game.scorekeeping
        answer: bool | Request | str | None
        if scorekeeping and scorekeeping.is_correction(line):
            answer = _read_correction(context, person, line)
        else:
            answer = questions.read_yes_or_no(context, line)
        if answer is not None:
            return answer


def _prompt(context: HomeContext) -> Prompt:
    has_more_games = context.mode.has_more_games()
    match = context.match
    if not match.setup.scorepad or match.game.scorekeeping is None:
        return questions.play_again_prompt(has_more_games, tip="yes or no · or review, or stats")
    prompt = questions.play_again_prompt(has_more_games, tip="yes or no · or fix, join, leave, review, stats")
    return prompt._replace(clickable=match.game.scorekeeping.entry_lines(match.position))


def _read_correction(context: HomeContext, person: Person, line: str) -> str | Request | None:
    """Return the move that corrects the finished game, or a Request that was typed instead.

    Return None if the line was refused, or was kept for the next game.
    """
    move = person.move_meant_by(line)
    if not isinstance(move, str):
        return move
    scorekeeping = context.game.scorekeeping
    assert scorekeeping is not None
    if not scorekeeping.changes_who_plays(move) or not players_can_change(context.match.setup):
        return move
    # Somebody who comes or goes between two games usually means the next game, so ask.
    # Piped input can't answer a question that it didn't expect, and so it changes the finished game.
    if not context.screen.has_keyboard:
        return move
    is_for_next_game = questions.ask_yes_or_no(context, _FROM_THE_NEXT_GAME)
    if isinstance(is_for_next_game, Request):
        return is_for_next_game
    if not is_for_next_game:
        return move
    _note_for_next_game(context, move)
    return None


def _note_for_next_game(context: HomeContext, move: str) -> None:
    match = context.match
    try:
        context.changes_for_next_game = with_further_change(match, context.changes_for_next_game, move)
    except IllegalMove as refusal:
        context.show_refusal(str(refusal))
        return
    names = ", ".join(seat.name for seat in next_seats(match, context.changes_for_next_game))
    context.screen.say([f"In the next game: {names}."])
