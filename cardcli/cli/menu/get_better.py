"""This module is the part of the menu that is called "Get better"."""

from functools import partial

from cardcli import config, games
from cardcli.analysis.lessons import USUAL_GAMES
from cardcli.cli.menu import my_games, questions
from cardcli.cli.menu.command import Command, Row, follow_row, play_command
from cardcli.cli.menu.steps import Steps
from cardcli.cli.screens.choices import Choice
from cardcli.core.declaration import Declaration
from cardcli.core.options import COACH
from cardcli.errors import BadInput
from cardcli.saves import store
from cardcli.saves.summary import Summary


def ask(steps: Steps) -> Command:
    """Ask how the player wants to learn, and return the command for it."""
    rows: list[Row] = []
    for game in games.all_declarations():
        if COACH in game.options:
            about = f"{game.title}, and you hear how good each move was"
            rows.append(Choice(partial(_set_up_coached_game, game), "Play with the coach", about))
    rows += [
        Choice(_look_back, "Look back", "a past game's best moves"),
        Choice(_show_usual_mistakes, "My usual mistakes", "what to work on"),
        Choice(_practise, "Practise", "try your hardest turns again"),
    ]
    return follow_row(steps, "How shall we get better?", rows)


def _set_up_coached_game(game: Declaration, steps: Steps) -> Command:
    lineup = questions.ask_lineup(game, config.defaults_for(game), steps, is_series=False)
    return play_command(lineup._replace(has_coach=True))


def _look_back(steps: Steps) -> Command:
    choices = [my_games.choice_for(summary) for summary in _require_finished_games()]
    return my_games.review_command(steps.select("Which game?", choices))


def _show_usual_mistakes(steps: Steps) -> Command:
    _require_finished_games()
    return Command("review", {"last": USUAL_GAMES}, is_report=True)


def _practise(steps: Steps) -> Command:
    _require_finished_games()
    return Command("drill", {}, is_report=True)


def _require_finished_games() -> list[Summary]:
    """Return the latest finished games, or raise BadInput if there are none."""
    finished_games = my_games.latest_games(store.Filter(finished=True))
    if not finished_games:
        raise BadInput("First finish a game. Then there is something to learn from.")
    return finished_games
