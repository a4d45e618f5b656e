"""This module says in words what filling an upper box does for the upper bonus.

The pace is how many dice in each upper box earn the bonus: three, on the usual card. Two cards that differ only in
the count of dice in one upper box differ only in their hopes of the bonus. So the solver's figures for those two cards
tell what the count does for the bonus, in points. The bonus is mentioned only where that figure is large enough.
"""

from cardcli.games.yahtzee.coach import bonus
from cardcli.games.yahtzee.coach.forecast import Forecaster
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.patterns import FACES, NUMBERS

_LEAST_EFFECT = 1  # The bonus is no reason for a move unless it makes a difference of this many points.


def does_pace_matter(forecaster: Forecaster, upper_box: str) -> bool:
    """Tell whether keeping pace in this box, and not falling one die short, makes a real difference to the bonus."""
    pace = bonus.pace(forecaster.position.rules)
    # Some rules forbid a box with no dice in it, and the solver then has no figure for that.
    if pace == 1 or not bonus.is_at_stake(forecaster.position):
        return False
    return _effect_of(forecaster, upper_box, pace - 1) <= -_LEAST_EFFECT


def setback_of(forecaster: Forecaster, box: str) -> float:
    """Return how many points of the bonus it costs, on average, to fill a box now and not with the pace's dice.

    That is 0 for a lower box, for dice that keep pace, and for a difference that is too small to mention.
    """
    if box not in UPPER or not bonus.is_at_stake(forecaster.position):
        return 0
    setback = -_effect_of(forecaster, box, _dice_counted(forecaster, box))
    return setback if setback >= _LEAST_EFFECT else 0


def keeps_pace(forecaster: Forecaster, box: str) -> bool:
    """Tell whether filling this box now keeps pace with the bonus, at a time when that matters."""
    if box not in UPPER or not does_pace_matter(forecaster, box):
        return False
    return _dice_counted(forecaster, box) >= bonus.pace(forecaster.position.rules)


def on_falling_behind(forecaster: Forecaster, upper_box: str) -> str:
    """Say what a low score in an upper box would do to the bonus."""
    position = forecaster.position
    points = position.pays[upper_box]
    label = position.rules.label(upper_box)
    if bonus.is_lost_by(position, upper_box, points):
        return f"With {points} in {label}, the bonus of {position.rules.bonus} would be out of reach."
    wanted = bonus.pace(position.rules) * bonus.face_of(upper_box)
    return f"The bonus wants about {wanted} in {label}, so {points} there falls behind."


def on_keeping_pace(forecaster: Forecaster, upper_box: str) -> str:
    """Say what a good score in an upper box does for the bonus."""
    count = _dice_counted(forecaster, upper_box)
    pace = bonus.pace(forecaster.position.rules)
    dice = f"{NUMBERS[count].capitalize()} {upper_box}"
    if count == pace:
        return f"{dice} keep pace with the bonus, which wants about {NUMBERS[pace]} of each face."
    return f"{dice} put you ahead for the bonus, which wants about {NUMBERS[pace]} of each face."


def _dice_counted(forecaster: Forecaster, upper_box: str) -> int:
    """Return how many dice the box would be paid for. A joker may be paid for more than show its face."""
    return forecaster.position.pays[upper_box] // bonus.face_of(upper_box)


def _effect_of(forecaster: Forecaster, upper_box: str, count: int) -> float:
    """Return how many more points are still to come with this many dice in an upper box than with the pace's."""
    pace = bonus.pace(forecaster.position.rules)
    return _points_after(forecaster, upper_box, count) - _points_after(forecaster, upper_box, pace)


def _points_after(forecaster: Forecaster, upper_box: str, count: int) -> float:
    face = bonus.face_of(upper_box)
    # The other dice differ, so that the roll is no joker unless it is all of this face.
    other_faces = [other for other in FACES if other != face] * 2
    roll = (*[face] * count, *other_faces[: forecaster.position.rules.dice - count])
    return forecaster.outlook.points_after(upper_box, roll)
