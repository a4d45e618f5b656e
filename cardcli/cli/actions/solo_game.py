"""This module holds what `daily` and `duel` share. In both, one person plays a game that friends play elsewhere."""

from functools import partial

from cardcli.cli.actions.new_game import make_seats
from cardcli.cli.menu.player_names import ask_own_name
from cardcli.cli.menu.steps import Steps
from cardcli.cli.playing.play_loop import PlayLoop
from cardcli.cli.screens import output, screen
from cardcli.config import Defaults
from cardcli.core.declaration import Declaration
from cardcli.core.setup import Seat


def ask_name_on_terminal(game: Declaration, defaults: Defaults) -> str | None:
    """Return the name that friends will see, or None if there is no terminal. It is asked for, unless it is known."""
    if not output.is_person_at_keyboard():
        return None
    return Steps(screen.open_menus()).run(partial(ask_own_name, game, defaults))


def solo_seats(game: Declaration, defaults: Defaults, name: str | None) -> list[Seat]:
    """Return the seats of a game for one person. With no name, the person takes the default one."""
    names = [] if name is None else [name]
    return make_seats(game, names, people=1, default_names=defaults.names)


def open_play_loop(game: Declaration, defaults: Defaults) -> PlayLoop:
    """Return the loop that plays the game on this screen, at its usual pace."""
    game_screen = screen.open_screen(game, defaults, delay=None, watching=False)
    return PlayLoop(game_screen, sorts_dice=defaults.sort)
