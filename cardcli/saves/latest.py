"""This module tells how the latest saved games were set up, without playing their moves."""

from cardcli.core.rules import Rules
from cardcli.core.setup import Setup
from cardcli.errors import BadInput
from cardcli.saves import ids, record


def latest_setups(how_many: int) -> list[Setup[Rules]]:
    """Return the setups of this many of the latest saved games, latest first. A damaged game is left out."""
    setups = []
    for game_id in ids.saved_ids()[:how_many]:
        try:
            setups.append(record.read_setup(ids.path_of(game_id)))
        except BadInput:
            continue
    return setups
