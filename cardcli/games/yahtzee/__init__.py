"""Yahtzee, declared."""

from cardcli.core.declaration import Declaration
from cardcli.core.options import SIDE_BET, Number, Scorepad
from cardcli.games.yahtzee.releases import RELEASES

TURNS = Number("turns", "Turns for each player.", most=48, field="limit", simulated="the one player's turns.")
REAL_DICE = Scorepad("real_dice", "Keep score: people roll real dice, and type them.", "Yahtzee with real dice")

DECLARED = Declaration(
    __name__,
    title="Yahtzee",
    about="five dice, three rolls",
    summary="Yahtzee: five dice, three rolls, one to eight players.",
    examples=(
        "--player Ann --player Bo",
        "--rules official --vs perfect",
        "--rules kniffel --real-dice --players 6",
        "--auto --players 4",
    ),
    seats=range(1, 9),
    strategies={"easy": "takes what comes", "medium": "a strong player", "perfect": "never gives a point away"},
    default_strategy="medium",
    options=(SIDE_BET, TURNS, REAL_DICE),
    usual_people=2,
    house_note="House rules, unlike the box: kept dice lock, skips replace zeros, bonus at 64.",
    releases=RELEASES,
)
