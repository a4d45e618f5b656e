"""This module is the part of the menu that is called "With friends"."""

from cardcli import config, games
from cardcli.cli.menu import my_games, questions
from cardcli.cli.menu.command import Command, Row, follow_row, play_command, row_for
from cardcli.cli.menu.lineup import last_lineup
from cardcli.cli.menu.rule_choices import ask_scorepad_rules
from cardcli.cli.menu.steps import Steps
from cardcli.cli.screens.choices import Choice
from cardcli.core.declaration import Declaration
from cardcli.errors import BadInput
from cardcli.host import extra
from cardcli.saves import store

DAILY_GAME = Command("daily", {})


def ask(steps: Steps) -> Command:
    """Ask what to do with friends, and return the command for it."""
    rows: list[Row] = [
        row_for(DAILY_GAME, "Today's game", "the same dice for all", "t"),
        Choice(_set_up_series, "Play a match", "best of several games, at this keyboard"),
        Choice(_share, "Send a challenge", "can they beat you?"),
        row_for(Command("duel", {}), "Take a challenge", "paste it in, and try to beat your friend"),
        row_for(Command("league", {}, is_report=True), "League", "paste your group chat, and see who leads", "g"),
        Choice(_host, "Open a table", "friends join in, each on their own computer"),
        Choice(_host_for_phones, "Play on phones", "everybody scans a code, and joins in"),
        Choice(_keep_score_on_phones, "Keep score on phones", "real dice, and one card on every phone"),
    ]
    return follow_row(steps, "What shall we do with friends?", rows)


def _set_up_series(steps: Steps) -> Command:
    game = _ask_game_for_several(steps)
    return play_command(questions.ask_lineup(game, config.defaults_for(game), steps, is_series=True))


def _share(steps: Steps) -> Command:
    finished_games = my_games.latest_games(store.Filter(finished=True))
    choices = [my_games.choice_for(summary) for summary in finished_games if my_games.can_be_shared(summary)]
    if not choices:
        raise BadInput("First finish a game of Yahtzee or Acey Ducey alone. Then you can send it as a challenge.")
    return my_games.share_command(steps.select("Which game?", choices))


def _host(steps: Steps) -> Command:
    extra.require_libraries(extra.FOR_SSH)
    game = _ask_game_for_several(steps)
    return Command(f"host {game.name}", questions.ask_host_options(game, config.defaults_for(game), steps))


def _host_for_phones(steps: Steps) -> Command:
    extra.require_libraries(extra.FOR_WEB)
    game = _ask_game_for_several(steps)
    options = questions.ask_host_options(game, config.defaults_for(game), steps, counts_guests=False)
    return Command(f"host {game.name}", {**options, "web": ""})


def _keep_score_on_phones(steps: Steps) -> Command:
    extra.require_libraries(extra.FOR_WEB)
    game = next(game for game in games.all_declarations() if game.scorepad)
    assert game.scorepad
    defaults = config.defaults_for(game)
    rules = ask_scorepad_rules(game, defaults, steps, last_lineup(game, defaults, keeps_score=True))
    # The host joins on a phone like everybody else, and an undo on a scorepad only takes back a slip.
    options = {"rules": rules, game.scorepad.name: True, "players": 0, "undo": True, "web": ""}
    return Command(f"host {game.name}", options)


def _ask_game_for_several(steps: Steps) -> Declaration:
    choices = [Choice(game, game.title) for game in games.all_declarations() if game.has_choice_of_seats]
    return steps.select("Which game?", choices)
