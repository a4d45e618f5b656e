"""Pig: the least that a game can be, and the proof that shared code knows of no game.

Roll a die as often as you dare, and hold to bank the sum. A 1 loses it. It has no wallet, no intro and no review,
and neither its deal nor a hold gives any event.
"""

from cardcli.core.declaration import Declaration
from cardcli.core.options import Number

START = Number("start", "Points that everybody begins with.", most=50, simulated="points to begin with.")

DECLARED = Declaration(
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
