"""This module says in words why one way to end a turn is better than another.

A stop is a move that ends the turn: a box, or a skip. Its worth has two parts: what it pays now, and what the card that
it leaves can expect later. The first sentence weighs those two against each other. A second may name the cause: the
upper bonus, or one box being harder to roll.

A Forecaster knows what each move is worth: in points, or else as the chance of a win or a target.
"""

import functools

from cardcli.drawing.words import counted, percent
from cardcli.games.yahtzee.coach import bonus, bonus_reasons
from cardcli.games.yahtzee.coach.forecast import Forecaster
from cardcli.games.yahtzee.coach.move_words import how_often, move_as_noun, move_as_subject
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver import fitting

_LEAST_SHOWN = 0.05  # Fewer points than this would be written as 0.0.
_CLEARLY_RARER = 0.8  # A box is clearly harder to roll than another if its chance is at most this share of the other's.


def why_this_stop(forecaster: Forecaster, better: str, worse: str) -> list[str]:
    """Say why one stop is better than another, for points or for whatever else the forecaster plays for."""
    if forecaster.is_for_win_or_target:
        return [_why_for_the_aim(forecaster, better, worse)]

    more_now = forecaster.points_of(better) - forecaster.points_of(worse)
    more_later = forecaster.expected[better] - forecaster.expected[worse] - more_now
    if better == "skip":
        return _why_skip(forecaster, worse.removeprefix("score "), more_later)
    box = better.removeprefix("score ")
    position = forecaster.position
    if bonus.is_earned_by(position, box, position.pays[box]) and more_later >= _LEAST_SHOWN:
        subject = move_as_subject(position, better)
        return [f"{subject} makes sure of the bonus of {position.rules.bonus} at once."]
    if worse == "skip":
        return [_why_not_skip(forecaster, box, more_later)]

    other_box = worse.removeprefix("score ")
    sentences = [_now_against_later(forecaster, box, other_box, more_later)]
    cause = _cause(forecaster, box, other_box, more_later)
    if cause is not None:
        sentences.append(cause)
    return sentences


def why_the_only_scoring_box(forecaster: Forecaster, stop: str) -> list[str]:
    """Say why a box is best when every other stop scores nothing."""
    box = stop.removeprefix("score ")
    sentences = [f"{forecaster.position.rules.label(box)} is the only open box in which these dice score."]
    if bonus.is_earned_by(forecaster.position, box, forecaster.position.pays[box]):
        sentences.append(f"It earns the bonus of {forecaster.position.rules.bonus} too.")
    elif bonus_reasons.keeps_pace(forecaster, box):
        sentences.append(bonus_reasons.on_keeping_pace(forecaster, box))
    return sentences


def _why_for_the_aim(forecaster: Forecaster, better: str, worse: str) -> str:
    """Say what the better stop has that the worse one lacks, and the chance of the aim after each."""
    position = forecaster.position
    chance = percent(forecaster.worths[better], exact=True)
    other_chance = percent(forecaster.worths[worse], exact=True)
    chances = f"a chance of {chance}, against {other_chance} for {move_as_noun(position, worse)}"
    subject = move_as_subject(position, better)
    more_now = forecaster.points_of(better) - forecaster.points_of(worse)
    if more_now > 0 or worse == "skip":
        return f"{subject} makes sure of {counted(more_now, 'more point')} now, which gives {chances}."

    open_box = worse.removeprefix("score ")
    label = position.rules.label(open_box)
    if bonus_reasons.setback_of(forecaster, open_box):
        return f"{subject} saves {label} for the bonus, which gives {chances}."
    most = max(scoring.possible_points(position.rules, position.card.filled)[open_box])
    return f"{subject} saves {label}, which can still pay {most}. That gives {chances}."


def _turns_for_boxes(forecaster: Forecaster) -> str:
    position = forecaster.position
    open_boxes = len(position.rules.boxes) - len(position.card.entries)
    boxes = "1 box" if open_boxes == 1 else f"{open_boxes} boxes"
    return f"{counted(position.turns_left - 1, 'more turn')} for {boxes}"


def _why_skip(forecaster: Forecaster, box: str, more_later: float) -> list[str]:
    position = forecaster.position
    label = position.rules.label(box)
    points = position.pays[box]
    if position.rules.skip == "free":
        sentence = f"A skip is free, and {label} is worth {more_later:.1f} if it stays open, against {points} now."
    else:
        sentence = (
            f"With {_turns_for_boxes(forecaster)}, you can wait:"
            f" {label} is worth {more_later:.1f} if it stays open, against {points} now."
        )
    if bonus_reasons.setback_of(forecaster, box):
        return [sentence, bonus_reasons.on_falling_behind(forecaster, box)]
    return [sentence]


def _why_not_skip(forecaster: Forecaster, box: str, more_later: float) -> str:
    position = forecaster.position
    subject = move_as_subject(position, f"score {box}")
    if position.turns_left == 1:
        return f"{subject} beats a skip, because no turn is left to fill it later."
    if more_later > -_LEAST_SHOWN:
        return f"{subject} beats a skip, and the rest of the card loses nothing by it."
    return (
        f"Don't wait. With {_turns_for_boxes(forecaster)}, {position.rules.label(box)} is worth only {-more_later:.1f}"
        f" if it stays open, against {position.pays[box]} now."
    )


def _now_against_later(forecaster: Forecaster, box: str, other_box: str, more_later: float) -> str:
    """Weigh what two boxes pay now against what the card can expect after each."""
    position = forecaster.position
    label = position.rules.label(box)
    other_label = position.rules.label(other_box)
    points = position.pays[box]
    other_points = position.pays[other_box]
    if points == other_points and more_later < _LEAST_SHOWN:
        return f"{label} and {other_label} both pay {points}, and are about equally worth keeping open."
    if points == 0 and other_points == 0:
        return f"The 0 costs least in {label}: leaving {other_label} open is worth {more_later:.1f} more later."
    if points == other_points:
        return f"Both pay {points}, and leaving {other_label} open is worth {more_later:.1f} more later."
    if points < other_points:
        subject = move_as_subject(position, f"score {box}")
        return (
            f"{subject} pays {other_points - points} less now,"
            f" but leaving {other_label} open is worth {more_later:.1f} more later."
        )

    lead = points - other_points
    if position.turns_left == 1:
        return f"{label} pays {lead} more than {other_label}, and there is no later turn to save a box for."
    if more_later >= _LEAST_SHOWN:
        return f"{label} pays {lead} more than {other_label} now, and should earn you {more_later:.1f} more later too."
    return f"{label} pays {lead} more than {other_label} now, and is worth only {abs(more_later):.1f} more left open."


def _cause(forecaster: Forecaster, box: str, other_box: str, more_later: float) -> str | None:
    """Say why the card is better with `box` filled than with `other_box`, if there is a plain cause."""
    setback = bonus_reasons.setback_of(forecaster, box)
    other_setback = bonus_reasons.setback_of(forecaster, other_box)
    lead = forecaster.expected[f"score {box}"] - forecaster.expected[f"score {other_box}"]
    # The bonus is the cause only if it accounts for at least half of the better box's lead.
    if other_setback - setback >= lead / 2 and other_setback:
        if setback:
            label = forecaster.position.rules.label(box)
            return f"A low score hurts the bonus less in {label} than in {forecaster.position.rules.label(other_box)}."
        return bonus_reasons.on_falling_behind(forecaster, other_box)
    if more_later < _LEAST_SHOWN:
        return None  # The box is better only for what it pays now, which has been said.
    if bonus_reasons.keeps_pace(forecaster, box):
        return bonus_reasons.on_keeping_pace(forecaster, box)
    if box in UPPER or other_box in UPPER:
        return None  # Almost any roll scores something in an upper box, so how hard it is to roll explains little.

    rules = forecaster.position.rules
    chance = _chances_to_fit(rules)[box]
    other_chance = _chances_to_fit(rules)[other_box]
    if chance > _CLEARLY_RARER * other_chance:
        return None
    return (
        f"{rules.label(box)} is the harder box to fill later: a turn makes it {how_often(chance)} of the time,"
        f" against {how_often(other_chance)}."
    )


@functools.lru_cache(maxsize=2)
def _chances_to_fit(rules: Rules) -> dict[str, float]:
    """Return the chance to fit each lower box in one usual turn."""
    return fitting.over_a_turn(rules, [box.name for box in rules.lower], filled={}, rerolls=rules.rolls - 1)
