"""This module defines what the menu's questions lead to, which is a command and its options."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from cardcli import games
from cardcli.cli.menu.lineup import Lineup
from cardcli.cli.menu.steps import Steps
from cardcli.cli.screens.choices import Choice
from cardcli.core.options import COACH


class Command(NamedTuple):
    """A Command is one of cardcli's commands, as if it had been typed with these options."""

    name: str  # This is a name such as "stats" or "host war".
    options: Mapping[str, object]  # Each goes by the name of its parameter in the command's function.
    is_report: bool = False  # It only shows something, and then the menu returns to the list that it was picked from.
    lineup: Lineup | None = None  # The menu remembers this choice of game and players.


# A row of a menu holds a function that asks any further questions, and returns the command to run.
Row = Choice[Callable[[Steps], Command]]


def row_for(command: Command, title: str, about: str, key: str = "") -> Row:
    """Return a row that runs the command without any further question."""
    return Choice(lambda steps: command, title, about, key)


def follow_row(steps: Steps, question: str, rows: list[Row]) -> Command:
    """Ask the player to pick a row, and return the command that the row leads to."""
    ask_further = steps.select(question, rows)
    return ask_further(steps)


def play_command(lineup: Lineup) -> Command:
    """Return the command that starts a game with this lineup's rules and players."""
    game = games.declaration_of(lineup.game)
    options: dict[str, object] = {"rules": lineup.rules, "names": lineup.names, "best_of": lineup.best_of}
    if game.scorepad and lineup.keeps_score:
        options[game.scorepad.name] = True
    if COACH in game.options and lineup.has_coach:
        options[COACH.name] = True
    if game.length_option:
        options[game.length_option.name] = lineup.length
    if game.has_decisions:
        options["levels"] = lineup.levels
    else:  # War has no `--vs`, and its `--players` counts the computers too.
        options["players"] = len(lineup.names) + len(lineup.levels)
    return Command(game.name, options, lineup=lineup)
