"""This module is the main menu. Each of its rows runs a command, and the menu comes back when the command ends.

A lineup is one choice of game, rules and players, such as Yahtzee under the official rules for Ann and Bo. A game's
`scorepad` is its `--real-dice` option, under which people roll their own dice and cardcli keeps the score. Only
Yahtzee has one.
"""

import contextlib
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Protocol

from cardcli import config, games
from cardcli.analysis.lessons import USUAL_GAMES
from cardcli.cli.menu import questions
from cardcli.cli.menu.lineup import Lineup, remember_lineup, remembered_lineups
from cardcli.cli.screens import display_settings, output, screen
from cardcli.cli.screens.choices import Back, Choice
from cardcli.core.declaration import Declaration
from cardcli.drawing.words import counted, join_list
from cardcli.errors import BadInput
from cardcli.host import extra
from cardcli.saves import ids, store
from cardcli.saves.summary import Summary

_GAMES_SEARCHED = 30  # Only the latest games are read, so that a long history doesn't slow the menu.
_MOST_GAMES_OFFERED = 9

# A list of games leaves this many lines of the window for what is shown around it.
_LINES_AROUND_HISTORY = 3
_LINES_AROUND_CHOICES = 2

Action = Callable[[], object]
Row = Choice[Action | None]  # Only the row that quits has no action.


class RunCommand(Protocol):
    """A RunCommand runs a command, such as "history" or "host war". Options go by the names of its parameters."""

    def __call__(self, name: str, /, **options: object) -> object: ...


class MainMenu:
    """The MainMenu asks what to do, and runs the command for it, until the player quits."""

    def __init__(self, run_command: RunCommand) -> None:
        self._run_command = run_command
        self._menus = screen.open_menus()

    def run(self) -> None:
        """Show the menu again and again. A command that is refused gives its message, and the menu goes on."""
        self._menus.greet()
        while True:
            try:
                display_settings.use_defaults(None)  # The last game may have had settings of its own.
                action = self._menus.select("What shall we play?", self._rows())
                if action is None:
                    return
                action()
            except Back:
                continue
            except BadInput as error:
                output.note(*f"Error: {error}".split("\n"))

    def _rows(self) -> list[Row]:
        """Return the menu's rows. Rows that aren't always there have letter keys, so the others keep their digits."""
        saved_ids = ids.saved_ids()
        return [
            *self._shortcut_rows(saved_ids),
            *self._play_rows(),
            *self._study_rows(has_saved_games=bool(saved_ids)),
            Choice(None, "Quit", key="q"),
        ]

    def _shortcut_rows(self, saved_ids: Sequence[str]) -> list[Row]:
        """Return "Again" and "Continue", where they apply. Enter picks the first row, so the likelier one leads."""
        rows: list[Row] = []
        if lineups := remembered_lineups():
            rows.append(
                Choice(partial(self._remember_and_play, lineups[0]), "Again", lineups[0].description(), key="a")
            )

        if unfinished := _latest_games(saved_ids, finished=False, how_many=1):
            continue_row = self._continue_row(unfinished[0])
            is_latest_game = unfinished[0].game_id == saved_ids[0]
            if is_latest_game:
                rows.insert(0, continue_row)
            else:
                rows.append(continue_row)
        return rows

    def _continue_row(self, summary: Summary) -> Row:
        game_id, heading, status = summary
        title = games.declaration_of(heading.game).title
        about = f"{title}, {join_list(heading.players)}, {counted(status.moves, 'move')} in"
        if heading.is_hosted:
            return Choice(partial(self._run_command, "host", resume=game_id), "Continue with guests", about, key="c")
        return Choice(partial(self._run_command, "resume", which=game_id), "Continue", about, key="c")

    def _play_rows(self) -> list[Row]:
        rows: list[Row] = []
        for game in games.all_declarations():
            rows.append(Choice(partial(self._set_up_game, game), game.title, game.about))
        rows += [
            Choice(partial(self._run_and_pause, "daily"), "Today's game", "everybody gets the same dice", key="t"),
            Choice(
                self._open_friends_menu, "With friends", "a table to join by ssh, a match, or a duel by chat", key="f"
            ),
        ]
        for game in games.all_declarations():
            if game.scorepad:
                rows.append(Choice(partial(self._keep_score, game), "Keep score", game.scorepad.about, key="k"))
        return rows

    def _study_rows(self, *, has_saved_games: bool) -> list[Row]:
        history_length = max(1, output.height() - _LINES_AROUND_HISTORY)
        rows: list[Row] = [
            Choice(partial(self._run_and_pause, "history", limit=history_length), "History", "your past games"),
            Choice(partial(self._run_and_pause, "stats"), "Statistics", "totals and high scores"),
            Choice(self._review, "Review", "what your moves cost, and how lucky you were"),
        ]
        if has_saved_games:
            show_leaks = partial(self._run_and_pause, "review", last=USUAL_GAMES)
            drill = partial(self._run_and_pause, "drill")
            rows.append(Choice(show_leaks, "Leaks", "the mistakes that you repeat", key="l"))
            rows.append(Choice(drill, "Drill", "play your costliest positions again", key="d"))
        return rows

    def _open_friends_menu(self) -> None:
        choices: list[Choice[Action]] = [
            Choice(self._set_up_series, "Match", "the best of several games"),
            Choice(self._share, "Share", "challenge a friend to a game that you played alone"),
            Choice(partial(self._run_and_pause, "duel"), "Duel", "take up a friend's challenge"),
            Choice(self._host, "Host", "open a table that friends join with ssh"),
        ]
        action = self._menus.select("What with friends?", choices)
        action()

    def _set_up_game(self, game: Declaration) -> None:
        self._remember_and_play(questions.ask_lineup(game, config.defaults_for(game), self._menus, is_series=False))

    def _set_up_series(self) -> None:
        game = self._ask_game_for_several()
        self._remember_and_play(questions.ask_lineup(game, config.defaults_for(game), self._menus, is_series=True))

    def _keep_score(self, game: Declaration) -> None:
        self._remember_and_play(questions.ask_scorepad_lineup(game, config.defaults_for(game), self._menus))

    def _remember_and_play(self, lineup: Lineup) -> None:
        """Remember the lineup, and run its game's command with the options that it stands for."""
        remember_lineup(lineup)
        game = games.declaration_of(lineup.game)
        options: dict[str, object] = {"rules": lineup.rules, "names": lineup.names, "best_of": lineup.best_of}
        if game.scorepad and lineup.keeps_score:
            options[game.scorepad.name] = True
        if game.length_option:
            options[game.length_option.name] = lineup.length
        if game.has_decisions:
            options["levels"] = lineup.levels
        else:  # War has no `--vs`, and its `--players` counts the computers too.
            options["players"] = len(lineup.names) + len(lineup.levels)
        self._run_command(game.name, **options)

    def _host(self) -> None:
        extra.require_libraries()
        game = self._ask_game_for_several()
        options = questions.ask_host_options(game, config.defaults_for(game), self._menus)
        self._run_command(f"host {game.name}", **options)

    def _share(self) -> None:
        solo_games = [summary for summary in _finished_games() if len(summary.heading.players) == 1]
        choices = _saved_game_choices(solo_games)
        if not choices:
            output.say("There is no finished game to share yet.")
            return
        game_id = self._menus.select("Which game?", choices)
        self._run_and_pause("share", which=game_id)

    def _review(self) -> None:
        choices = _saved_game_choices(_finished_games())
        if not choices:
            output.say("There is no finished game to review yet.")
            return
        game_id = self._menus.select("Which game?", choices)
        self._run_and_pause("review", which=game_id, step=screen.uses_terminal())

    def _run_and_pause(self, name: str, **options: object) -> None:
        """Run a command, and leave what it has printed in view until that has been read."""
        output.say("")
        self._run_command(name, **options)
        self._menus.pause()

    def _ask_game_for_several(self) -> Declaration:
        choices = [Choice(game, game.title) for game in games.all_declarations() if game.has_choice_of_seats]
        return self._menus.select("Which game?", choices)


def _saved_game_choices(summaries: Sequence[Summary]) -> list[Choice[str]]:
    """Return a choice for each of these finished games that fits in the window. Its value is the game's id."""
    how_many = min(_MOST_GAMES_OFFERED, output.height() - _LINES_AROUND_CHOICES)
    return [
        Choice(game_id, games.declaration_of(heading.game).title, f"{status.outcome}, {heading.rules_title}")
        for game_id, heading, status in islice(summaries, how_many)
    ]


def _finished_games() -> list[Summary]:
    return _latest_games(ids.saved_ids(), finished=True, how_many=_GAMES_SEARCHED)


def _latest_games(saved_ids: Sequence[str], *, finished: bool, how_many: int) -> list[Summary]:
    """Return the latest games that are over, or that are not. A damaged game is passed over without a warning."""
    summaries = store.summaries(store.Filter(finished=finished), lambda warning: None, saved_ids[:_GAMES_SEARCHED])
    with contextlib.closing(summaries):
        return list(islice(summaries, how_many))
