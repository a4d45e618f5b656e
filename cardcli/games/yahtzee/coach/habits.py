"""This module sorts a player's mistakes by what they would have to do differently. Each kind is called a habit.

A mistake is a Decision: the move that was `played`, beside the `best` one. A keep, such as `keep 66`, is a reroll. A
stop, such as `score chance` or `skip`, ends the turn. Where several habits would fit, the first one tested is taken.
"""

from collections import Counter

from cardcli.games.yahtzee.coach import bonus
from cardcli.games.yahtzee.coach.decisions import Decision
from cardcli.games.yahtzee.input.notation import faces_of_keep, is_keep
from cardcli.games.yahtzee.model.card import UPPER, takes_any_dice
from cardcli.games.yahtzee.model.patterns import Dice
from cardcli.games.yahtzee.model.rules import Rules

_START_OF_A_STRAIGHT = 3  # Keeping this many different faces of a straight counts as playing for it.

# Programs rely on how `review --last --json` groups its "leaks". There, each of these habits is part of a broader one.
_BROAD_KINDS = {
    "filled-number": "wrong-dice",
    "open-number": "wrong-dice",
    "low-dice": "wrong-dice",
    "useful-die": "wrong-dice",
    "hasty-upper": "lost-bonus",
    "lower-first": "lost-bonus",
    "upper-first": "lost-bonus",
    "cheap-fill": "wrong-box",
    "missed-points": "wrong-box",
}


def kind_of(mistake: Decision) -> str:
    """Return the key of the habit that a mistake shows. `habit_texts` describes each."""
    if is_keep(mistake.played):
        return _kind_of_reroll(mistake)
    return _kind_of_stop(mistake)


def broad_kind_of(mistake: Decision) -> str:
    """Return the key under which programs find a mistake among the "leaks"."""
    kind = kind_of(mistake)
    if kind == "filled-number" and not faces_of_keep(mistake.best):
        return "extra-dice"  # No dice at all should have been kept.
    return _BROAD_KINDS.get(kind, kind)


def _kind_of_reroll(mistake: Decision) -> str:
    if _passes_up_a_straight(mistake):
        return "broken-straight"
    if _is_for_a_straight(mistake, mistake.played) and not _is_for_a_straight(mistake, mistake.best):
        return "long-shot-straight"
    if not is_keep(mistake.best):
        return "needless-reroll"
    return _kind_of_wrong_keep(mistake, faces_of_keep(mistake.played), faces_of_keep(mistake.best))


def _kind_of_wrong_keep(mistake: Decision, kept: Dice, best_kept: Dice) -> str:
    """Return the kind of a mistake in which some dice were kept, and others should have been."""
    wrongly_kept = set(kept) - set(best_kept)
    wrongly_rerolled = Counter(best_kept) - Counter(kept)
    is_one_number = len(set(kept)) == 1
    if is_one_number and wrongly_kept and not _is_box_of_face_open(mistake, kept[0]):
        return "filled-number"
    if not wrongly_rerolled:
        return "extra-dice"
    if not wrongly_kept:
        splits_a_set = any(best_kept.count(face) > 1 for face in wrongly_rerolled)
        return "broken-set" if splits_a_set else "useful-die"
    if max(wrongly_kept) < min(wrongly_rerolled):
        return "low-dice"
    if len(set(best_kept)) == 1 and _is_box_of_face_open(mistake, best_kept[0]):
        return "open-number"
    return "wrong-dice"


def _kind_of_stop(mistake: Decision) -> str:
    """Return the kind of a mistake that ended the turn, with a box or a skip."""
    position = mistake.position
    # A stop breaks a straight only if the straight was there to be scored. If the best move was to reroll for one,
    # the mistake was to stop at all, which the later tests cover.
    if _passes_up_a_straight(mistake) and not is_keep(mistake.best):
        return "broken-straight"
    box = _box_filled(mistake.played)
    if box is None:
        return "needless-skip"
    if _is_like_chance(position.rules, box) and position.turns_left > 1:
        return "early-chance"
    if is_keep(mistake.best):
        return "early-stop"
    best_box = _box_filled(mistake.best)
    if bonus.is_at_stake(position) and box in UPPER and not _keeps_pace(mistake, box):
        return _kind_of_low_upper_box(mistake, best_box)
    if best_box is None:
        return "missed-skip"
    return _kind_of_wrong_box(mistake, box, best_box)


def _kind_of_low_upper_box(mistake: Decision, best_box: str | None) -> str:
    """Return the kind of a mistake that hurt the bonus, by where the dice should have gone. None stands for a skip."""
    if best_box is None:
        return "hasty-upper"
    if best_box not in UPPER and mistake.position.pays[best_box] > 0:
        return "lower-first"
    return "lost-bonus"


def _kind_of_wrong_box(mistake: Decision, box: str, best_box: str) -> str:
    """Return the kind of a mistake in which one box was filled, and another should have been."""
    position = mistake.position
    points = position.pays[box]
    best_points = position.pays[best_box]
    if bonus.is_at_stake(position) and best_box in UPPER and _keeps_pace(mistake, best_box):
        return "upper-first"
    if points == 0:
        return "wrong-zero"
    if points > best_points:
        return "cheap-fill"
    if points < best_points:
        return "missed-points"
    return "wrong-box"


def _box_filled(move: str) -> str | None:
    verb, _, box = move.partition(" ")
    return box if verb == "score" else None


def _is_like_chance(rules: Rules, box_name: str) -> bool:
    """Tell whether a box takes any dice, as Chance does, whatever the card calls it."""
    return any(box.name == box_name and takes_any_dice(box) for box in rules.lower)


def _passes_up_a_straight(mistake: Decision) -> bool:
    return _is_for_a_straight(mistake, mistake.best) and not _is_for_a_straight(mistake, mistake.played)


def _is_for_a_straight(mistake: Decision, move: str) -> bool:
    """Tell whether a move scores a straight, or keeps only different faces that are a good start on an open one."""
    position = mistake.position
    open_straights = [box for box in position.rules.lower if box.takes_a_run and box.name in mistake.open_boxes]
    if not is_keep(move):
        return any(box.name == _box_filled(move) and position.pays[box.name] > 0 for box in open_straights)

    kept = faces_of_keep(move)
    faces = {str(face) for face in kept}
    if len(faces) < len(kept) or len(kept) < _START_OF_A_STRAIGHT:
        return False
    # A straight's `needs` are the runs that it accepts, such as "1234", "2345" and "3456".
    runs = [run for box in open_straights for run in box.needs]
    return any(faces <= set(run) for run in runs)


def _is_box_of_face_open(mistake: Decision, face: int) -> bool:
    return UPPER[face - 1] in mistake.open_boxes


def _keeps_pace(mistake: Decision, upper_box: str) -> bool:
    """Tell whether the dice have as many of a box's face as the bonus wants: three, on the usual card."""
    position = mistake.position
    return position.dice.count(bonus.face_of(upper_box)) >= bonus.pace(position.rules)
