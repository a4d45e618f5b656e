"""This module checks a saved game and shows it again, for `cardcli replay`.

`which` is the command's argument: a saved game's id or the start of one, a record's path, or a game's name.
"""

from cardcli import config
from cardcli.cli.screens import output
from cardcli.match.match import Match
from cardcli.saves import record, store


def replay_game(which: str | None, delay: float | None, as_json: bool) -> None:
    """Show a saved game move by move, or print its record. With `which` None, it is the latest."""
    match = store.find(which, output.note).match
    if as_json:
        for text in record.lines_of(match):
            output.write(text)
    else:
        _replay_on_screen(match, delay)


def _replay_on_screen(match: Match, delay: float | None) -> None:
    # Printing a record needs neither of these.
    from cardcli.cli.playing.play_loop import PlayLoop
    from cardcli.cli.screens.screen import open_screen

    game = match.setup.declaration
    defaults = config.defaults_for(game)
    game_screen = open_screen(game, defaults, delay, watching=True)
    PlayLoop(game_screen, writable=False, sorts_dice=defaults.sort).replay(match)
