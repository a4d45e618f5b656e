"""This module defines what the setup of a hosted game holds, beyond that of any other game."""

from typing import NamedTuple


class Hosted(NamedTuple):
    """Hosted holds the settings of a game that guests join from other machines."""

    guests: tuple[str, ...]  # These are the guests' names. Any other people play at the host's own keyboard.
    hints: bool = False  # The host allows hints.
    undo: bool = False  # The host allows moves to be taken back.
    salt: str = ""  # Guests are shown a hash of the seed and this salt, in place of the seed itself.
    chosen_seed: bool = False  # The host chose the seed, so it was not drawn at random.
    phones: bool = False  # Guests joined in a browser, so that is how they come back unless the host says otherwise.
