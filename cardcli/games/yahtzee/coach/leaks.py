"""This module sorts a player's mistakes into kinds, called leaks, so that the player can see which ones recur."""

from collections import Counter

from cardcli.core.game import FinishedGame, Leak, Lesson
from cardcli.games.yahtzee.coach.decisions import (
    Decision,
    decisions_of,
    points_given_away,
    verdict_on_points,
    weigh_for_aim_in_last_turns,
)
from cardcli.games.yahtzee.input.notation import with_box_label
from cardcli.games.yahtzee.model.card import UPPER, takes_any_dice
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.patterns import FACES, Dice
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position
from cardcli.system.cache import Cache

LEAKS = {
    "broken-straight": "Breaking a straight",
    "early-chance": "Spending chance early",
    "lost-bonus": "Giving up the bonus",
    "needless-skip": "Skipping too readily",
    "missed-skip": "Taking too little, in place of a skip",
    "early-stop": "Stopping with rerolls left",
    "needless-reroll": "Rerolling a good score",
    "wrong-zero": "Taking a 0 in the wrong box",
    "wrong-box": "Filling the wrong box",
    "long-shot-straight": "Chasing a straight",
    "broken-set": "Breaking up a set",
    "extra-dice": "Keeping a die too many",
    "wrong-dice": "Keeping the wrong dice",
}

_START_OF_A_STRAIGHT = 3  # Keeping this many different faces of a straight counts as playing for it.


def lessons(past: FinishedGame[Rules, Position, Event, Result], cache: Cache) -> dict[int, Lesson]:
    """Return what each person gave away in a game, and their leaks, by seat.

    The points given away are how far the person's moves fell short of the best moves, on average. Return nothing unless
    the solver can weigh every move exactly, since a total for part of a game would not compare with other games'.
    """
    if not _can_weigh_every_move(past.last_position, cache):
        return {}
    steps = list(past.steps)
    by_seat = {}
    for seat in past.setup.people_seats:
        if seat in past.last_position.seating.gone:
            continue
        decisions = list(decisions_of(steps, seat, cache))
        if decisions:
            by_seat[seat] = Lesson(points_given_away(decisions), _leaks_among(decisions, cache))
    return by_seat


def _can_weigh_every_move(position: Position, cache: Cache) -> bool:
    """Tell whether the solver has exact values for this game from its first turn on."""
    # The solver loads NumPy, which the first prompt must not wait for.
    from cardcli.games.yahtzee.solver.advice import expected_score

    # The solver gives an expected score for a whole game only if it has those values.
    return expected_score(position.rules, position.turns, cache) is not None


def _leaks_among(decisions: list[Decision], cache: Cache) -> list[Leak]:
    """List the mistakes as leaks.

    In the last turns, a move may rightly give up points for a better chance of the player's aim, which is to win or to
    reach a target total. Such a move is left out.
    """
    mistakes = [weigh_for_aim_in_last_turns(decision, cache) for decision in decisions if decision.is_mistake]
    return [_as_leak(mistake) for mistake in mistakes if not mistake.serves_the_aim]


def _as_leak(mistake: Decision) -> Leak:
    played = with_box_label(mistake.position.rules, mistake.played)
    best = with_box_label(mistake.position.rules, mistake.best)
    return Leak(
        mistake.moves_before,
        kind_of(mistake),
        mistake.cost_in_points,
        example=f"{mistake.turn_and_dice}: {verdict_on_points(mistake)}",
        example_for_json=f"{mistake.turn_and_dice}: {played} cost {mistake.shown_cost:.2f}. Better: {best}.",
    )


def kind_of(mistake: Decision) -> str:
    """Return the key in LEAKS that describes a mistake."""
    if _is_reroll(mistake.played):
        return _kind_of_reroll(mistake)
    return _kind_of_stop(mistake)


def _kind_of_reroll(mistake: Decision) -> str:
    if _passes_up_a_straight(mistake):
        return "broken-straight"
    if _is_for_a_straight(mistake, mistake.played) and not _is_for_a_straight(mistake, mistake.best):
        return "long-shot-straight"
    if not _is_reroll(mistake.best):
        return "needless-reroll"

    kept = _faces_kept(mistake.played)
    best_kept = _faces_kept(mistake.best)
    wrongly_rerolled = Counter(best_kept) - Counter(kept)
    if not wrongly_rerolled:
        return "extra-dice"
    splits_a_set = any(best_kept.count(face) > 1 for face in wrongly_rerolled)
    if splits_a_set and set(kept) <= set(best_kept):
        return "broken-set"
    return "wrong-dice"


def _kind_of_stop(mistake: Decision) -> str:
    """Return the kind of a mistake that ended the turn, with a box or a skip."""
    position = mistake.position
    # A stop breaks a straight only if the straight was there to be scored. If the best move was to reroll for one,
    # the mistake was to stop at all, which the later tests cover.
    if _passes_up_a_straight(mistake) and not _is_reroll(mistake.best):
        return "broken-straight"
    box = _box_filled(mistake.played)
    if box is None:
        return "needless-skip"
    if _is_like_chance(position.rules, box) and position.turns_left > 1:
        return "early-chance"
    if _is_reroll(mistake.best):
        return "early-stop"
    if _is_bonus_at_stake(mistake) and _falls_behind_the_bonus(mistake):
        return "lost-bonus"
    if mistake.best == "skip":
        return "missed-skip"
    if position.pays[box] == 0:
        return "wrong-zero"
    return "wrong-box"


def _is_reroll(move: str) -> bool:
    """Tell whether a move is a reroll, which a Decision spells by the faces that are kept, as in `keep 66`."""
    return move.startswith("keep ")


def _faces_kept(reroll: str) -> Dice:
    """Read the faces from a move such as `keep 66` or `keep none`."""
    return tuple(int(char) for char in reroll if char.isdigit())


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
    if not _is_reroll(move):
        return any(box.name == _box_filled(move) and position.pays[box.name] > 0 for box in open_straights)

    kept = _faces_kept(move)
    faces = {str(face) for face in kept}
    if len(faces) < len(kept) or len(kept) < _START_OF_A_STRAIGHT:
        return False
    # A straight's `needs` are the runs that it accepts, such as "1234", "2345" and "3456".
    runs = [run for box in open_straights for run in box.needs]
    return any(faces <= set(run) for run in runs)


def _is_bonus_at_stake(mistake: Decision) -> bool:
    """Tell whether there is an upper bonus that has not been earned yet, and still can be."""
    rules = mistake.position.rules
    if not rules.bonus:
        return False
    upper_total = mistake.position.card.upper
    open_faces = [face for face in FACES if UPPER[face - 1] in mistake.open_boxes]
    highest_possible = upper_total + rules.dice * sum(open_faces)
    return upper_total < rules.bonus_at <= highest_possible


def _falls_behind_the_bonus(mistake: Decision) -> bool:
    """Tell whether the move filled an upper box below par, or passed over one at par or above.

    Par is how many dice of each face earn the bonus: three, on the usual card.
    """
    dice = mistake.position.dice
    par = round(mistake.position.rules.bonus_at / sum(FACES))
    played_box = _box_filled(mistake.played)
    if played_box in UPPER and _dice_counted(dice, played_box) < par:
        return True
    best_box = _box_filled(mistake.best)
    return best_box in UPPER and _dice_counted(dice, best_box) >= par


def _dice_counted(dice: Dice, upper_box: str) -> int:
    """Return how many of the dice show the face that an upper box counts."""
    face = UPPER.index(upper_box) + 1
    return dice.count(face)
