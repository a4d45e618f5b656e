"""This module is the part of the menu that is called "My games". It lists saved games, and opens the one picked."""

from datetime import date
from functools import partial

from cardcli import games
from cardcli.cli.menu.command import Command, Row, follow_row, row_for
from cardcli.cli.menu.steps import Steps
from cardcli.cli.screens import screen
from cardcli.cli.screens.choices import Choice
from cardcli.drawing.words import join_list
from cardcli.saves import codes, ids, own_rules, record, store
from cardcli.saves.summary import Summary

_GAMES_LISTED = 80  # Only the latest games are read, so that a long history doesn't slow the menu.


def ask(steps: Steps) -> Command:
    """Ask for the high scores or a saved game, and return the command that opens it."""
    rows: list[Row] = [row_for(Command("stats", {}, is_report=True), "High scores", "with wins and averages", "h")]
    for summary in latest_games(store.Filter()):
        choice = choice_for(summary)
        rows.append(Choice(partial(_ask_what_to_do_with, summary), choice.title, choice.about))
    return follow_row(steps, "Which shall we open?", rows)


def _ask_what_to_do_with(summary: Summary, steps: Steps) -> Command:
    rows: list[Row] = []
    if summary.status.result is None:
        rows.append(row_for(continue_command(summary), "Continue", "from where you stopped"))
    else:
        rows.append(row_for(review_command(summary), "Look back", "the best moves, and how lucky you were"))
    replay = Command("replay", {"which": summary.game_id}, is_report=True)
    rows.append(row_for(replay, "Watch it again", "move by move"))
    if can_be_shared(summary):
        rows.append(row_for(share_command(summary), "Send a challenge", "can they beat you?"))
    return follow_row(steps, f"{choice_for(summary).title}: what now?", rows)


def latest_games(wanted: store.Filter, among_latest: int = _GAMES_LISTED) -> list[Summary]:
    """Return the wanted ones among the latest saved games. A damaged game is passed over without a warning."""
    return list(store.summaries(wanted, lambda warning: None, ids.saved_ids()[:among_latest]))


def choice_for(summary: Summary) -> Choice[Summary]:
    """Return the row for a saved game, such as "War, 24 Dec: Ann won in 175 rounds, classic"."""
    game_id, heading, status = summary
    title = games.declaration_of(heading.game).title
    if started := ids.start_time(game_id):
        title = f"{title}, {_day_in_words(started.date())}"
    if status.result is None and heading.rival:
        outcome = f"not finished, a duel with {heading.rival}"
    elif status.result is None:
        outcome = f"not finished, {join_list(heading.players)}"
    else:
        outcome = status.outcome
    rules = own_rules.title_by_label(heading.game, heading.rules, heading.rules_title)
    return Choice(summary, title, f"{outcome}, {rules}")


def _day_in_words(day: date) -> str:
    if day == date.today():
        return "today"
    return f"{day.day} {day:%b}"


def can_be_shared(summary: Summary) -> bool:
    """Tell whether a saved game can be sent to a friend as a challenge."""
    if summary.status.result is None:
        return False
    return codes.can_be_shared(record.read_setup(ids.path_of(summary.game_id)))


def continue_command(summary: Summary) -> Command:
    """Return the command that goes on with an unfinished game."""
    if summary.heading.is_hosted:
        return Command("host", {"resume": summary.game_id})
    return Command("resume", {"which": summary.game_id})


def review_command(summary: Summary) -> Command:
    """Return the command that reviews a finished game. A terminal shows each mistake on the board."""
    return Command("review", {"which": summary.game_id, "step": screen.uses_terminal()}, is_report=True)


def share_command(summary: Summary) -> Command:
    """Return the command that prints a finished game as a challenge."""
    return Command("share", {"which": summary.game_id}, is_report=True)
