"""This module asks whether to play again. People who keep score may first correct the game that has just ended."""

from cardcli.cli.playing import questions
from cardcli.cli.playing.home_context import HomeContext
from cardcli.cli.playing.person import Person
from cardcli.core.view import Prompt
from cardcli.errors import IllegalMove
from cardcli.match.match import Request
from cardcli.match.next_game import next_seats, players_can_change, state_after_changes

_FROM_THE_NEXT_GAME = Prompt(
    "From the next game on?",
    keys="yes keeps this game as it ended; no changes this game too",
    tips=("yes keeps this game as it ended · no changes this game too", "yes, or no for this game too"),
)


def ask_to_play_again(context: HomeContext, person: Person) -> bool | Request | str:
    """Return yes or no, or a request such as an undo, or else a move that corrects the finished game."""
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
    """Return the move that corrects the finished game, or None if the question is to be asked again."""
    move = person.move_meant_by(line)
    if not isinstance(move, str):
        return move
    scorekeeping = context.game.scorekeeping
    assert scorekeeping is not None
    if not scorekeeping.changes_who_plays(move) or not players_can_change(context.match.setup):
        return move
    # Somebody who comes or goes between two games usually means the next game. A pipe can't be asked which it means.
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
        match.game.engine.play(state_after_changes(match, context.changes_for_next_game), move)
    except IllegalMove as refusal:
        context.show_refusal(str(refusal))
        return
    context.changes_for_next_game.append(move)
    names = ", ".join(seat.name for seat in next_seats(match, context.changes_for_next_game))
    context.screen.say([f"In the next game: {names}."])
