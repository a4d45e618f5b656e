"""This module says in words what a reroll is played for, and what comes of it when it misses.

A keep is the move that holds some dice and rerolls the others. Its forecast lists every way in which the turn may then
end, such as "24 in Sixes, 12% of the time". Every figure in these sentences is read from that list.

Take a keep of 2345. It is hoping for Large straight, which would leave the player better off than the keep does on
average. Such an end is a success, and its box is one of the keep's goals.
"""

from cardcli.drawing.words import join_list
from cardcli.games.yahtzee.coach import bonus
from cardcli.games.yahtzee.coach.bonus_reasons import does_pace_matter
from cardcli.games.yahtzee.coach.forecast import ANOTHER_YAHTZEE, NOTHING, Forecast, Forecaster, box_scored_in
from cardcli.games.yahtzee.coach.move_words import how_often, move_as_subject
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.patterns import NUMBERS
from cardcli.games.yahtzee.model.state import Position

_WORTH_MENTIONING = 0.05  # A chance of the bonus, or of a second goal, is left unsaid if it is below this.
_COMMON_MISS = 0.25  # A miss is mentioned if it comes at least this often.
_CLEAR_FAVOURITE = 0.25  # If no box is this likely, several are listed.
_WAYS_LISTED = 3


def name_of(position: Position, box: str) -> str:
    """Return what a sentence calls a box of a forecast, as in `ends in Sixes` or `ends in another Yahtzee`."""
    if box == ANOTHER_YAHTZEE:
        return f"another {position.rules.yahtzee_label}"
    return position.rules.label(box)


def what_it_is_for(position: Position, keep: Forecast) -> str:
    """Say in which boxes a keep hopes to score, and how often it does."""
    subject = move_as_subject(position, keep.move)
    if keep.is_hopeless:
        return f"{subject} leaves no chance."
    goals = keep.goals()
    if not goals:
        return f"{subject} has no box to aim at, and scores nothing {how_often(keep.chance_of(NOTHING))} of the time."

    if keep.is_for_win_or_target and goals[0] != ANOTHER_YAHTZEE:
        # A low score in the right box may be no help at all toward a win or a target.
        enough = min(end.points for end in keep.successes() if box_scored_in(end) == goals[0])
        if keep.chance_of(goals[0], least_points=enough) < keep.chance_of(goals[0]):
            chance = how_often(keep.chance_of(goals[0], least_points=enough))
            return f"{subject} makes {enough} or more in {name_of(position, goals[0])} {chance} of the time."

    likeliest = keep.boxes_by_chance()
    if keep.chance_of(likeliest[0]) < _CLEAR_FAVOURITE and not keep.is_for_win_or_target:
        scoring_boxes = [box for box in likeliest if box != NOTHING]
        ways = [f"{name_of(position, box)} {how_often(keep.chance_of(box))}" for box in scoring_boxes[:_WAYS_LISTED]]
        return f"{subject} leaves many ways open, such as {join_list(ways)}."

    goal = goals[0]
    # A second goal is named if it is worth mentioning, or is at least as likely as the first.
    if len(goals) > 1 and keep.chance_of(goals[1]) >= min(_WORTH_MENTIONING, keep.chance_of(goal)):
        first, second = [
            f"{name_of(position, box)} {how_often(keep.chance_of(box))}" for box in likeliest if box in goals[:2]
        ]
        return f"{subject} ends in {first} of the time, and in {second}."

    name = name_of(position, goal)
    chance = how_often(keep.chance_of(goal))
    if goal == ANOTHER_YAHTZEE:
        return f"{subject} ends in {name} {chance} of the time."
    scores = {end.points for end in keep.ends_in(goal)}
    if len(scores) == 1:
        return f"{subject} ends in {name} {chance} of the time, for {scores.pop()}."
    return f"{subject} ends in {name} {chance} of the time, for {keep.mean_points_in(goal):.1f} on average."


def what_else_to_know(forecaster: Forecaster, keep: Forecast) -> list[str]:
    """Return at most one more sentence on a keep: what it does for the bonus, or else what happens when it misses."""
    goals = keep.goals()
    if not goals or keep.is_for_win_or_target:
        return []
    if goals[0] in UPPER and bonus.is_at_stake(forecaster.position):
        on_the_bonus = _what_it_does_for_the_bonus(forecaster, keep, upper_box=goals[0])
        if on_the_bonus:
            return on_the_bonus
    return _what_a_miss_comes_to(forecaster.position, keep)


def _what_it_does_for_the_bonus(forecaster: Forecaster, keep: Forecast, upper_box: str) -> list[str]:
    """Return a sentence on earning the bonus or keeping pace with it, or none if the keep does little for either."""
    position = forecaster.position
    earning_ends = [end for end in keep.ends if bonus.is_earned_by(position, box_scored_in(end), end.points)]
    chance_to_earn = sum(end.chance for end in earning_ends)
    if chance_to_earn >= _WORTH_MENTIONING:
        return [f"It earns the bonus of {position.rules.bonus} in this turn {how_often(chance_to_earn)} of the time."]

    dice_needed = bonus.pace(position.rules)  # This many dice in every upper box earn the bonus.
    chance_of_pace = keep.chance_of(upper_box, least_points=dice_needed * bonus.face_of(upper_box))
    if chance_of_pace < _WORTH_MENTIONING or not does_pace_matter(forecaster, upper_box):
        return []
    fewest_dice = min(end.points for end in keep.ends_in(upper_box)) // bonus.face_of(upper_box)
    if fewest_dice >= dice_needed:
        return [f"Scoring {NUMBERS[fewest_dice]} or more {upper_box} helps toward the bonus."]
    enough = f"{NUMBERS[dice_needed]} or more {upper_box}"
    return [f"It keeps pace with the bonus, by scoring {enough}, {how_often(chance_of_pace)} of the time."]


def _what_a_miss_comes_to(position: Position, keep: Forecast) -> list[str]:
    """Return a sentence on how the keep often scores nothing, or else on a box that it often falls back on."""
    chance_by_zero_move: dict[str, float] = {}
    for end in keep.ends_in(NOTHING):
        chance_by_zero_move[end.move] = chance_by_zero_move.get(end.move, 0) + end.chance
    zero_move = max(chance_by_zero_move, key=lambda move: chance_by_zero_move[move], default=None)
    if zero_move is not None and chance_by_zero_move[zero_move] >= _COMMON_MISS:
        chance = how_often(chance_by_zero_move[zero_move])
        if zero_move == "skip":
            return [f"It ends in a skip {chance} of the time, which uses up no box."]
        label = position.rules.label(zero_move.removeprefix("score "))
        return [f"It misses and strikes out {label} {chance} of the time."]

    named_goals = keep.goals()[:2]
    for box in keep.boxes_by_chance():
        if box != NOTHING and box not in named_goals and keep.chance_of(box) >= _COMMON_MISS:
            return [f"It falls back on {name_of(position, box)} {how_often(keep.chance_of(box))} of the time."]
    return []
