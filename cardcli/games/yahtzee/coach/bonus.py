"""This module tells how a card stands with the upper bonus, which is earned by enough points from ones to sixes."""

from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.patterns import FACES
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position


def face_of(upper_box: str) -> int:
    """Return the face that an upper box counts."""
    return UPPER.index(upper_box) + 1


def pace(rules: Rules) -> int:
    """Return about how many dice in each upper box earn the bonus. On the usual card that is three."""
    return max(1, round(rules.bonus_at / sum(FACES)))


def points_needed(position: Position) -> int:
    """Return how many more points the upper boxes need for the bonus."""
    return position.rules.bonus_at - position.card.upper


def is_at_stake(position: Position) -> bool:
    """Tell whether there is a bonus that has not been earned yet, and that the open upper boxes could still earn."""
    return position.rules.bonus > 0 and 0 < points_needed(position) <= _most_from_open_boxes(position)


def is_earned_by(position: Position, box: str, points: int) -> bool:
    """Tell whether these points in this box earn the bonus."""
    return box in UPPER and is_at_stake(position) and points >= points_needed(position)


def is_lost_by(position: Position, box: str, points: int) -> bool:
    """Tell whether these points in this box put the bonus out of reach."""
    if box not in UPPER or not is_at_stake(position):
        return False
    most_from_other_boxes = _most_from_open_boxes(position) - position.rules.dice * face_of(box)
    return points + most_from_other_boxes < points_needed(position)


def _most_from_open_boxes(position: Position) -> int:
    filled = position.card.filled
    return position.rules.dice * sum(face_of(box) for box in UPPER if box not in filled)
