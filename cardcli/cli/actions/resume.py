"""This module goes on with an unfinished game, for `cardcli resume`.

`which` is the command's argument: a saved game's id or the start of one, a record's path, or a game's name.
"""

from collections.abc import Sequence

from cardcli import config
from cardcli.cli.playing.play_loop import PlayLoop
from cardcli.cli.screens import output, screen
from cardcli.saves import store


def resume_game(which: str | None, bots: Sequence[str], delay: float | None) -> None:
    """Go on with a saved game, by default the latest unfinished one. `bots` names each bot that it was against."""
    saved = store.find(which, output.note, finished=False)
    game = saved.match.setup.declaration
    defaults = config.defaults_for(game)
    game_screen = screen.open_screen(game, defaults, delay, watching=False)
    PlayLoop(game_screen, sorts_dice=defaults.sort).resume(saved, bots)
