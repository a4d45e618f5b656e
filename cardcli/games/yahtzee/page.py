"""This module is what Yahtzee shows in a browser, as `cardcli.core.page.Page` describes. It gathers the parts."""

from cardcli.games.yahtzee.coach.move_words import without_places
from cardcli.games.yahtzee.model.events import Event
from cardcli.games.yahtzee.view.page_board import board as board
from cardcli.games.yahtzee.view.page_sheets import sheet as sheet


def reword_hint(line: str) -> str:
    """Name a reroll by the faces that it keeps, because those are what a player taps."""
    return without_places(line)


def lingers_on(event: Event) -> bool:
    """Tell whether an event needs a moment to itself, which none does: the score card shows a box once it is filled."""
    return False
