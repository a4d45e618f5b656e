"""This module says in words why a reroll is better than another reroll, and why it is better or worse than stopping.

A keep is the move that holds some dice and rerolls the others. A stop is a move that ends the turn: a box, or a skip.
A move's forecast lists every way in which the turn may then end, with the chance and the worth of each end. In a
forecast, NOTHING takes the place of a box when the turn scores no points.

An end's worth is the points that the player can still expect. If they play for a win or a target, it is the chance of
that instead, and a move `is_hopeless` if it leaves no such chance.
"""

from cardcli.drawing.words import counted
from cardcli.games.yahtzee.coach.forecast import ANOTHER_YAHTZEE, NOTHING, Forecast, box_scored_in
from cardcli.games.yahtzee.coach.keep_reasons import name_of, what_it_is_for
from cardcli.games.yahtzee.coach.move_words import how_often, move_as_noun, move_as_subject
from cardcli.games.yahtzee.input.notation import faces_of_keep
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.state import Position

_CLEAR_RATIO = 1.1  # One chance is clearly above another if it is this many times as large.
_CLEAR_POINTS = 0.15  # One mean score is clearly above another by this many points.
_LEAST_SHIFT = 0.05  # What the worse keep ends in instead is left unsaid if its chance is up by less than this.
_SHARE_DECIMALS = 6


def why_this_keep(position: Position, better: Forecast, worse: Forecast) -> list[str]:
    """Name the clear difference that accounts for most of the better keep's lead, and say what each keep is for."""
    if worse.is_hopeless:
        return [what_it_is_for(position, better), what_it_is_for(position, worse)]
    for box in _boxes_by_share_of_lead(better, worse):
        if box != NOTHING and _is_clearly_above(better.chance_of(box), worse.chance_of(box)):
            return _ends_there_more_often(position, box, better, worse)
        if _is_clearly_above(worse.chance_of(box), better.chance_of(box)) and worse.ends_badly_in(box):
            return [what_it_is_for(position, better), _settles_for_it_more_often(position, box, better, worse)]
        if _scores_clearly_more_in(box, better, worse):
            return [_scores_more_there(position, box, better, worse), *_what_is_wrong_with(position, worse, better)]
    return [what_it_is_for(position, better), what_it_is_for(position, worse)]


def _boxes_by_share_of_lead(better: Forecast, worse: Forecast) -> list[str]:
    """List the boxes, NOTHING among them, that add to the better keep's lead, with the one that adds most first.

    Each end is weighed as its chance, times how far its worth is above the worse keep's average. A box's share of the
    lead is the weight of the better keep's ends there, less that of the worse keep's. So a box has a large share if the
    better keep ends well there more often, or badly there less often.
    """
    average = worse.worth
    shares: dict[str, float] = {}
    for end in better.ends:
        shares[box_scored_in(end)] = shares.get(box_scored_in(end), 0) + end.chance * (end.worth - average)
    for end in worse.ends:
        shares[box_scored_in(end)] = shares.get(box_scored_in(end), 0) - end.chance * (end.worth - average)
    rounded = {box: round(share, _SHARE_DECIMALS) for box, share in shares.items()}
    return sorted((box for box in rounded if rounded[box] > 0), key=lambda box: (-rounded[box], box))


def _is_clearly_above(chance: float, other_chance: float) -> bool:
    return chance > _CLEAR_RATIO * other_chance and how_often(chance) != how_often(other_chance)


def _scores_clearly_more_in(box: str, better: Forecast, worse: Forecast) -> bool:
    if better.is_for_win_or_target or box in (NOTHING, ANOTHER_YAHTZEE):
        return False
    if not better.chance_of(box) or not worse.chance_of(box):
        return False
    return better.mean_points_in(box) >= worse.mean_points_in(box) + _CLEAR_POINTS


def _scores_more_there(position: Position, box: str, better: Forecast, worse: Forecast) -> str:
    mean = better.mean_points_in(box)
    other_mean = worse.mean_points_in(box)
    other_keep = move_as_noun(position, worse.move)
    keep = move_as_noun(position, better.move)
    name = name_of(position, box)
    return f"When the turn ends in {name}, {keep} averages {mean:.1f} points, and {other_keep} only {other_mean:.1f}."


def _ends_there_more_often(position: Position, box: str, better: Forecast, worse: Forecast) -> list[str]:
    """Say how much more often the better keep scores in a box, and what is wrong with the worse keep."""
    subject = move_as_subject(position, better.move)
    name = name_of(position, box)
    chance = how_often(better.chance_of(box))
    other_keep = move_as_noun(position, worse.move)
    if worse.chance_of(box):
        other_chance = how_often(worse.chance_of(box))
        difference = f"{subject} ends in {name} {chance} of the time, and {other_keep} only {other_chance}."
    elif _could_fit(position, box, worse.move):
        difference = f"{subject} ends in {name} {chance} of the time. After {other_keep}, that box is never best."
    else:
        difference = f"{subject} ends in {name} {chance} of the time, which {other_keep} never does."
    return [difference, *_what_is_wrong_with(position, worse, better)]


def _could_fit(position: Position, box: str, keep: str) -> bool:
    """Tell whether the very next roll after a keep could score in a box, be it ever so little."""
    if box == ANOTHER_YAHTZEE:
        return False
    kept = faces_of_keep(keep)
    throws = scoring.all_rolls(position.rules.dice - len(kept))
    return any(scoring.points(position.rules, kept + throw)[box] for throw in throws)


def _what_is_wrong_with(position: Position, worse: Forecast, better: Forecast) -> list[str]:
    """Return a sentence on why the worse keep falls short, or none if nothing stands out."""
    kept_faces = set(faces_of_keep(worse.move))
    if len(kept_faces) == 1 and not kept_faces & set(faces_of_keep(better.move)):
        own_box = UPPER[kept_faces.pop() - 1]
        if own_box in position.card.filled:
            return [f"{position.rules.label(own_box)} is filled already, so those dice have less to aim at."]

    boxes = [box for box in worse.boxes_by_chance() if box != NOTHING]
    shifts = {box: worse.chance_of(box) - better.chance_of(box) for box in boxes}
    box = max(shifts, key=lambda box: shifts[box], default=NOTHING)
    if box == NOTHING or shifts[box] < _LEAST_SHIFT:
        return []
    if worse.ends_badly_in(box):
        return [_settles_for_it_more_often(position, box, better, worse)]
    subject = move_as_subject(position, worse.move)
    chance = how_often(worse.chance_of(box))
    return [f"{subject} ends in {name_of(position, box)} more often ({chance}), but is worse overall."]


def _settles_for_it_more_often(position: Position, box: str, better: Forecast, worse: Forecast) -> str:
    subject = move_as_subject(position, worse.move)
    chance = how_often(worse.chance_of(box))
    better_chance = how_often(better.chance_of(box))
    keep = move_as_noun(position, better.move)
    if box == NOTHING:
        return f"{subject} scores nothing {chance} of the time, and {keep} only {better_chance}."
    points = counted(round(worse.mean_points_in(box)), "point")
    name = name_of(position, box)
    return f"{subject} settles for about {points} in {name} {chance} of the time, and {keep} only {better_chance}."


def why_roll_on(position: Position, keep: Forecast, stop: Forecast) -> list[str]:
    """Say why a keep is better than stopping now."""
    if stop.is_hopeless:
        return [what_it_is_for(position, keep), what_it_is_for(position, stop)]
    stopping = move_as_noun(position, stop.move)
    chance_of_gain = keep.chance_above(stop.worth)
    chance_of_loss = keep.chance_below(stop.worth)
    gains = how_often(chance_of_gain)
    if not chance_of_loss:
        comparison = f"It beats {stopping} {gains} of the time, and can't do worse."
    elif chance_of_gain > chance_of_loss:
        comparison = f"It beats {stopping} {gains} of the time, and does worse {how_often(chance_of_loss)} of the time."
    elif keep.is_for_win_or_target:
        comparison = f"It beats {stopping} only {gains} of the time, but those gains outweigh the losses."
    else:
        gain, loss = keep.mean_gain_and_loss(stop.worth)
        comparison = (
            f"It beats {stopping} only {gains} of the time,"
            f" but then gains about {gain:.1f} points, and otherwise risks about {loss:.1f}."
        )
    return [what_it_is_for(position, keep), comparison]


def why_stop(position: Position, stop: Forecast, keep: Forecast) -> list[str]:
    """Say why stopping now is better than a keep."""
    stopping = move_as_noun(position, stop.move)
    subject = move_as_subject(position, keep.move)
    chance_of_gain = keep.chance_above(stop.worth)
    chance_of_loss = keep.chance_below(stop.worth)
    gains = how_often(chance_of_gain)
    losses = how_often(chance_of_loss)
    if position.rules.bank_rolls:
        return [f"{subject} beats {stopping} {gains} of the time, but that isn't worth the rolls you could save."]
    if not chance_of_gain:
        return [f"{subject} can't beat {stopping}, and does worse {losses} of the time."]
    if chance_of_loss >= chance_of_gain:
        return [f"{subject} beats {stopping} only {gains} of the time, and does worse {losses} of the time."]
    if keep.is_for_win_or_target:
        return [f"{subject} beats {stopping} {gains} of the time, but the losses outweigh those gains."]
    gain, loss = keep.mean_gain_and_loss(stop.worth)
    return [
        f"{subject} beats {stopping} {gains} of the time,"
        f" but then gains only about {gain:.1f} points, and otherwise risks about {loss:.1f}."
    ]
