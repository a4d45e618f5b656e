"""This module is the part of the menu that is called "Get better"."""

from functools import partial

from cardcli import config, games
from cardcli.analysis.lessons import USUAL_GAMES, habits_of
from cardcli.cli.menu import my_games, questions
from cardcli.cli.menu.command import Command, Row, follow_row, play_command
from cardcli.cli.menu.lineup import last_lineup
from cardcli.cli.menu.rule_choices import ask_rules
from cardcli.cli.menu.steps import Steps
from cardcli.cli.screens.choices import Choice
from cardcli.cli.study import saved_games
from cardcli.core.declaration import Declaration
from cardcli.core.options import COACH
from cardcli.errors import BadInput
from cardcli.saves import store
from cardcli.saves.summary import Summary

_HABITS_OFFERED = 8  # With the row for everything, this fills one page of the menu.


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
        Choice(_show_odds, "The odds", "the chance of each box, or of each bet"),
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
    habits = habits_of(saved_games.latest_lessons(game=None, player=None, how_many=None))
    habit = None
    if len(habits) > 1:
        choices: list[Choice[str | None]] = [Choice(None, "Everything", "your costliest moves")]
        for known in habits[:_HABITS_OFFERED]:
            choices.append(Choice(known.kind, known.title, f"{known.cost:.1f} points a game"))
        habit = steps.select("Practise what?", choices)
    return Command("drill", {"habit": habit}, is_report=True)


def _show_odds(steps: Steps) -> Command:
    choices = []
    for game in games.all_declarations():
        choices += [Choice((game, sheet), sheet.title, sheet.about) for sheet in game.odds_sheets]
    game, sheet = steps.select("Which odds?", choices)
    defaults = config.defaults_for(game)
    rules = ask_rules(game, defaults, steps, last_lineup(game, defaults, keeps_score=False))
    return Command(f"odds {game.name}", {"rules": rules, **dict.fromkeys(sheet.flags, True)}, is_report=True)


def _require_finished_games() -> list[Summary]:
    """Return the latest finished games, or raise BadInput if there are none."""
    finished_games = my_games.latest_games(store.Filter(finished=True))
    if not finished_games:
        raise BadInput("First finish a game. Then there is something to learn from.")
    return finished_games
