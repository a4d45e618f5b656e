"""This package holds Pig, which is the smallest example of a game, and proves that shared code knows of no game.

A player rolls a die as often as they dare, and holds to bank the sum of the rolls. A 1 loses that sum. Pig has no
wallet, no intro and no review, and neither its start nor a hold gives any event.

This file declares the game's seats, strategies and options. `game.py` gathers the rest of its parts.
"""

from cardcli.core.declaration import Declaration
from cardcli.core.options import Number

START = Number("start", "Points that everybody begins with.", maximum=50, simulate_help="points to begin with.")

DECLARATION = Declaration(
    __name__,
    title="Pig",
    about="roll as often as you dare",
    summary="Pig: roll as often as you dare.",
    examples=("--vs bold",),
    seats=range(2, 7),
    strategies={"careful": "holds at 10", "bold": "holds at 25"},
    default_strategy="careful",
    options=(START,),
    usual_people=2,
)
