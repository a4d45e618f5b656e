"""This module is the part of the menu that is called "Get better"."""

from functools import partial

from cardcli import config, games
from cardcli.analysis.lessons import USUAL_GAMES
from cardcli.cli.menu import my_games, questions
from cardcli.cli.menu.command import Command, Row, follow_row, play_command, row_for
from cardcli.cli.menu.steps import Steps
from cardcli.cli.screens.choices import Choice
from cardcli.core.declaration import Declaration
from cardcli.core.options import COACH
from cardcli.errors import BadInput
from cardcli.saves import store

_USUAL_MISTAKES = Command("review", {"last": USUAL_GAMES}, is_report=True)
_DRILL = Command("drill", {}, is_report=True)


def ask(steps: Steps) -> Command:
    """Ask how the player wants to learn, and return the command for it."""
    rows: list[Row] = []
    for game in games.all_declarations():
        if COACH in game.options:
            about = f"{game.title}, and you hear how good each move was"
            rows.append(Choice(partial(_set_up_coached_game, game), "Play with the coach", about))
    rows += [
        Choice(_look_back, "Look back", "see the best moves in a game that you played"),
        row_for(_USUAL_MISTAKES, "My usual mistakes", "the ones that you make again and again"),
        row_for(_DRILL, "Practise", "try your hardest turns once more"),
    ]
    return follow_row(steps, "How shall we get better?", rows)


def _set_up_coached_game(game: Declaration, steps: Steps) -> Command:
    lineup = questions.ask_lineup(game, config.defaults_for(game), steps, is_series=False)
    return play_command(lineup._replace(has_coach=True))


def _look_back(steps: Steps) -> Command:
    choices = [my_games.choice_for(summary) for summary in my_games.latest_games(store.Filter(finished=True))]
    if not choices:
        raise BadInput("First finish a game. Then you can look back on it.")
    return my_games.review_command(steps.select("Which game?", choices))
