"""What a game with guests has besides."""

from typing import NamedTuple


class Hosted(NamedTuple):
    guests: tuple[str, ...]  # by name; the other people are the host's own
    hints: bool = False
    undo: bool = False
    salt: str = ""  # for the hash that is shown in place of the seed
    chosen_seed: bool = False  # by the host, and not drawn
