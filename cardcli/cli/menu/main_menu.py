"""This module is the main menu. Each of its rows leads to a command, and the menu comes back when the command ends.

The menu has nine rows at most, so that it can be taken in at a glance. Something new belongs under "With friends",
"Get better" or "My games", each of which has a module beside this one.
"""

from functools import partial
from typing import Protocol

from cardcli import config, games
from cardcli.cli.menu import get_better, my_games, questions, with_friends
from cardcli.cli.menu.command import Command, Row, follow_row, play_command, row_for
from cardcli.cli.menu.lineup import remember_lineup, remembered_lineups
from cardcli.cli.menu.steps import Steps
from cardcli.cli.screens import display_settings, output, screen
from cardcli.cli.screens.choices import Back, Choice
from cardcli.core.declaration import Declaration
from cardcli.drawing.words import counted, join_list
from cardcli.errors import BadInput
from cardcli.saves import store
from cardcli.saves.latest import latest_setups
from cardcli.saves.summary import Summary

_QUIT = Command("quit", {})


class RunCommand(Protocol):
    """A RunCommand runs a command, such as "stats" or "host war". Options go by the names of its parameters."""

    def __call__(self, name: str, /, **options: object) -> object: ...


class MainMenu:
    """The MainMenu asks what to do, and runs the command for it, until the player quits."""

    def __init__(self, run_command: RunCommand) -> None:
        self._run_command = run_command
        self._menus = screen.open_menus()
        self._steps = Steps(self._menus)

    def run(self) -> None:
        """Show the menu again and again. After a refusal, give its message and ask the last question again."""
        self._menus.greet()
        while True:
            try:
                display_settings.use_defaults(None)  # The last game may have had settings of its own.
                command = self._steps.run(_ask_what_to_do)
                if command is _QUIT:
                    return
                self._carry_out(command)
            except Back:  # The player went back from this menu's first question, or from a command's own.
                self._steps.go_back()
            except BadInput as error:
                output.note(*str(error).split("\n"))
                self._steps.go_back()

    def _carry_out(self, command: Command) -> None:
        if command.lineup:
            remember_lineup(command.lineup)
        if command.is_report:
            output.say("")
            self._run_command(command.name, **command.options)
            self._menus.pause()
            self._steps.go_back()
        else:
            self._run_command(command.name, **command.options)
            self._steps.start_again()


def _ask_what_to_do(steps: Steps) -> Command:
    rows: list[Row] = []
    if latest := _row_for_latest_game():
        rows.append(latest)
    for game in games.all_declarations():
        rows.append(Choice(partial(_set_up_game, game), game.title, game.about))
    for game in games.all_declarations():
        if game.scorepad:
            rows.append(
                Choice(
                    partial(_set_up_scorepad, game),
                    "Keep score",
                    "you roll real dice, and the sums are done for you",
                    "k",
                )
            )
    rows += [
        Choice(with_friends.ask, "With friends", "today's game, duels, a league, or phones", "f"),
        Choice(get_better.ask, "Get better", "a coach, your mistakes, and practice", "g"),
        Choice(my_games.ask, "My games", "scores and past games", "m"),
        row_for(_QUIT, "Quit", "", "q"),
    ]
    return follow_row(steps, "What shall we play?", rows)


def _row_for_latest_game() -> Row | None:
    """Return the row that Enter picks: "Continue" if the latest game is unfinished, and otherwise "Again"."""
    latest = my_games.latest_games(store.Filter(), among_latest=1)
    if latest and latest[0].status.result is None:
        return _continue_row(latest[0])
    if any(setup.is_daily for setup in latest_setups(1)):
        return row_for(with_friends.DAILY_GAME, "Again", "today's game", "a")
    if lineups := remembered_lineups():
        return row_for(play_command(lineups[0]), "Again", lineups[0].description(), "a")
    return None


def _continue_row(summary: Summary) -> Row:
    heading = summary.heading
    game_title = games.declaration_of(heading.game).title
    about = f"{game_title}, {join_list(heading.players)}, {counted(summary.status.moves, 'move')} in"
    title = "Continue with guests" if heading.is_hosted else "Continue"
    return row_for(my_games.continue_command(summary), title, about, "c")


def _set_up_game(game: Declaration, steps: Steps) -> Command:
    return play_command(questions.ask_lineup(game, config.defaults_for(game), steps, is_series=False))


def _set_up_scorepad(game: Declaration, steps: Steps) -> Command:
    return play_command(questions.ask_scorepad_lineup(game, config.defaults_for(game), steps))
