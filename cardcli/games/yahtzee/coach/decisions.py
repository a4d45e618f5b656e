"""This module weighs a move that was made against the best one, and gives its verdict.

A move is weighed in points. If the player has an aim, which is to win or to reach a target, it can also be weighed by
its chance of that.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardcli.core.figures import Json
from cardcli.core.game import Grade, Step
from cardcli.drawing.words import counted, join_list, percent
from cardcli.games.yahtzee.coach.evaluation import (
    UNITS_PER_POINT,
    chance_given_away,
    in_units,
    odds_of,
    ranked_moves,
    to_two_places,
)
from cardcli.games.yahtzee.coach.move_words import aim_in_words, is_strike_out, move_name
from cardcli.games.yahtzee.input.notation import as_keep_move
from cardcli.games.yahtzee.model.corrections import is_correction
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.state import Position, are_dice_due, is_bet_due
from cardcli.system.cache import Cache, WouldWait

_LEAST_MISTAKE = 50  # A move that gives away fewer units would show as 0.00, so it counts as best.
_DRILL_TOLERANCE = 0.1  # A move passes a drill if its cost, as it is shown, is at most this many points.
_FEW_BOXES = 3  # With up to this many boxes filled, it is shorter to list those than the open ones.

Steps = Sequence[tuple[Position, Step[Event, Result]]]


class Decision(NamedTuple):
    """A Decision is a move that was played, beside the best one. Its rerolls are spelled by face, as in `keep 66`."""

    moves_before: int
    position: Position
    played: str
    best: str
    best_worth: int  # A move's worth is the final total that it leads to on average, in units.
    played_worth: int
    exact: bool  # If this is false, the two worths are the estimates of the strategy `medium`.
    # `weigh_for_aim` fills in these two: the move with the best chance, and how far the played move's fell below it.
    best_for_aim: str = ""
    chance_lost: float = 0
    reason: str = ""  # `with_reason` fills this in, for a move that was not the best.

    @property
    def cost(self) -> int:
        """Return the units that the move gave away."""
        return self.best_worth - self.played_worth

    @property
    def cost_in_points(self) -> float:
        return self.cost / UNITS_PER_POINT

    @property
    def shown_cost(self) -> float:
        """Return the cost in points, rounded as people are shown it."""
        return to_two_places(self.cost)

    @property
    def is_mistake(self) -> bool:
        """Tell whether the move gave away points, whatever it did for the aim."""
        return self.cost >= _LEAST_MISTAKE

    @property
    def is_weighed_for_aim(self) -> bool:
        """Tell whether `weigh_for_aim` has filled in `best_for_aim` and `chance_lost`."""
        return bool(self.best_for_aim)

    @property
    def serves_the_aim(self) -> bool:
        """Tell whether the move gave up points for a better chance."""
        if not self.is_weighed_for_aim or self.best_for_aim == self.best:
            return False
        return not self.chance_lost

    @property
    def better(self) -> str:
        """Return the move to recommend: the best one for the aim if chance was lost, and otherwise for points."""
        return self.best_for_aim if self.chance_lost else self.best

    @property
    def open_boxes(self) -> list[str]:
        filled = self.position.card.filled
        return [box for box in self.position.rules.boxes if box not in filled]

    @property
    def turn_and_dice(self) -> str:
        return f"Turn {self.position.round}, {digits(self.position.dice)}"

    def as_data(self) -> Json:
        data: Json = {
            "turn": self.position.round,
            "dice": list(self.position.dice),
            "rolls_left": self.position.rolls_left,
            "open": self.open_boxes,
            "played": self.played,
            "better": self.best,
        }
        if self.exact:
            data["cost"] = self.cost_in_points
        return data


def decisions_of(steps: Steps, seat: int, cache: Cache) -> Iterator[Decision]:
    """Weigh in points each choice that one seat made in a game, except in a turn whose entry was later fixed."""
    left_out = _moves_of_fixed_turns(steps, seat)
    for moves_before, (position, step) in enumerate(steps):
        if step.seat == seat and _is_choice(position, step.move) and moves_before not in left_out:
            yield weigh(position, step.move, cache, moves_before=moves_before)


def _moves_of_fixed_turns(steps: Steps, seat: int) -> set[int]:
    """Return the indexes of the steps in those of a seat's turns whose entries were later fixed."""
    fixed: set[int] = set()
    this_turn: list[int] = []
    turn_by_box: dict[str, list[int]] = {}
    for index, (_, step) in enumerate(steps):
        this_turn.append(index)
        event = step.events[0]
        if event["type"] == "score" and event["seat"] == seat:
            turn_by_box[event["box"]] = this_turn
        if event["type"] in ("score", "skip"):
            this_turn = []
        if event["type"] == "fix" and event["seat"] == seat:
            fixed.update(turn_by_box.pop(event["old_box"], ()))
    return fixed


def points_given_away(decisions: Sequence[Decision]) -> float:
    """Add up what the decisions cost."""
    return sum(decision.cost for decision in decisions) / UNITS_PER_POINT


def _is_choice(position: Position, move: str) -> bool:
    """Tell whether a move can be weighed. A bet or a correction can't, nor what is typed while real dice are due."""
    return not is_bet_due(position) and not are_dice_due(position) and not is_correction(move)


def _may_follow_untyped_rolls(position: Position, move: str) -> bool:
    """Tell whether a move ends a turn in which only one roll of real dice was typed, which may have been its last."""
    if not position.real_dice or position.roll > 1 or move.startswith("reroll"):
        return False
    box = move.removeprefix("score ")
    was_served = box in position.rules.served_boxes and position.pays[box] > 0
    return not was_served


def weigh(position: Position, move: str, cache: Cache, moves_before: int = 0) -> Decision:
    """Weigh a move in points. The dice must have been rolled."""
    # The solver loads NumPy, which the first prompt must not wait for.
    from cardcli.games.yahtzee.solver.advice import advise

    if _may_follow_untyped_rolls(position, move):
        # Only the choice of a box is weighed then.
        position = replace(position, rolls_left=0)
        move = move.removesuffix(" unserved")
    advice = advise("perfect", position, cache)
    played = as_keep_move(position, move)
    best_option = advice.options[0]
    played_option = next(option for option in advice.options if as_keep_move(position, option.move) == played)
    total = in_units(position.card.total)
    return Decision(
        moves_before,
        position,
        played,
        best=as_keep_move(position, best_option.move),
        best_worth=total + in_units(best_option.expected),
        played_worth=total + in_units(played_option.expected),
        exact=advice.exact,
    )


def weigh_for_aim(decision: Decision, cache: Cache) -> Decision:
    """Add the best move for the win or the target, and the chance that was lost, if the solver has chances."""
    if not decision.exact:
        return decision
    position = decision.position
    odds = odds_of(position, cache)
    if odds is None:
        return decision
    # The odds spell a reroll by the positions of its dice, where a decision spells it by the faces kept.
    engine_spelling = {
        as_keep_move(position, option.move): option.move for option in ranked_moves(position, cache).options
    }
    best_for_aim = decision.best
    if chance_given_away(odds, engine_spelling[decision.best]):
        best_for_aim = as_keep_move(position, odds.best_of(list(engine_spelling.values())))
    chance_lost = chance_given_away(odds, engine_spelling[decision.played])
    return decision._replace(best_for_aim=best_for_aim, chance_lost=chance_lost)


def weigh_for_aim_in_last_turns(decision: Decision, cache: Cache) -> Decision:
    """Weigh a decision for the aim if it was made in the last turns. Return an earlier decision unchanged.

    The last turns are the final round, and any before it with so little left to play that the solver can work out the
    chances on the spot, with no stored table. Playing for the aim and playing for points differ most in those turns.
    """
    # The solver loads NumPy, which the first prompt must not wait for.
    from cardcli.games.yahtzee.solver.chances import needs_no_table

    if decision.position.has_aim and needs_no_table(decision.position):
        return weigh_for_aim(decision, cache)
    return decision


def verdict_on_points(decision: Decision) -> str:
    """Say what a mistake cost in points, and what was better.

    If the move with the most points would have lost chance too, give the verdict on chance, which names another.
    """
    if decision.better != decision.best:
        return verdict_on_chance(decision)
    played = move_name(decision.position, decision.played)
    best = move_name(decision.position, decision.best)
    if not decision.exact:
        return f"{played}. Medium: {best}."
    if decision.serves_the_aim:
        return f"{played} cost {decision.shown_cost:.2f}, but was the best way to {aim_in_words(decision.position)}."
    return f"{played} cost {decision.shown_cost:.2f}. Better: {best}."


def verdict_on_chance(decision: Decision) -> str:
    """Say what a move cost of the chance to win or to reach the target, and what was better."""
    played = move_name(decision.position, decision.played)
    better = move_name(decision.position, decision.best_for_aim)
    lost = percent(decision.chance_lost)
    if decision.is_mistake:
        return f"{played} cost {decision.shown_cost:.2f}, and {lost} in odds. Better: {better}."
    return f"{played} cost no points, but {lost} in odds. Better: {better}."


def _verdict(decision: Decision) -> str:
    """Say how good a move was, be it a mistake or the best."""
    if decision.chance_lost:
        return verdict_on_chance(decision)
    if decision.is_mistake:
        return verdict_on_points(decision)
    played = move_name(decision.position, decision.played)
    if not decision.exact:
        return f"{played}. Medium agrees."
    if decision.position.rolls_left or decision.played == "skip" or is_strike_out(decision.position, decision.played):
        return f"{played} was the best move."
    return f"{played} was the best box."


def reason_behind(decision: Decision, cache: Cache) -> str:
    """Say why the move that a verdict recommends is the best, and what the played move gave up if it was another."""
    # The solver loads NumPy, which the first prompt must not wait for.
    from cardcli.games.yahtzee.coach.reasons import reason_against, reason_for

    position = decision.position
    if decision.chance_lost and decision.best_for_aim != decision.best:
        return reason_against(position, decision.best_for_aim, decision.played, cache, for_aim=True)
    if decision.serves_the_aim:
        return reason_for(position, decision.played, cache)
    if decision.is_mistake:
        return reason_against(position, decision.best, decision.played, cache)
    if decision.chance_lost:
        return reason_against(position, decision.best, decision.played, cache, for_aim=True)
    return reason_for(position, decision.played, cache)


def with_reason(decision: Decision, cache: Cache) -> Decision:
    """Add the reason to a decision that gave away points or chance. Return any other decision unchanged."""
    if decision.is_mistake or decision.chance_lost:
        return decision._replace(reason=reason_behind(decision, cache))
    return decision


def circumstances(decision: Decision) -> str:
    """Give the rerolls and boxes that were left, which a reader needs to think the decision through again."""
    rolls_left = decision.position.rolls_left
    if rolls_left:
        return f"{counted(rolls_left, 'reroll')} left. {_open_boxes_sentence(decision)}"
    return f"No reroll left. {_open_boxes_sentence(decision)}"


def _open_boxes_sentence(decision: Decision) -> str:
    rules = decision.position.rules
    filled = [rules.called(box) for box in decision.position.card.filled]
    if not filled:
        return "Open: every box."
    if len(filled) <= _FEW_BOXES:
        return f"Open: all but {join_list(filled)}."
    open_boxes = ", ".join(rules.called(box) for box in decision.open_boxes)
    return f"Open: {open_boxes}."


def describe_cost(position: Position, move: str, cache: Cache) -> list[str]:
    """Say what a move cost, and why if it was not the best.

    Say nothing of a bet, a correction, or what was typed while real dice were due.

    If the cache won't wait for the chances, raise WouldWait with the cost in points alone.
    """
    if not _is_choice(position, move):
        return []
    decision = weigh(position, move, cache)
    try:
        decision = weigh_for_aim(decision, cache)
    except WouldWait:
        raise WouldWait(*_verdict_with_any_reason(decision, cache)) from None
    return _verdict_with_any_reason(decision, cache)


def _verdict_with_any_reason(decision: Decision, cache: Cache) -> list[str]:
    lines = [f"{digits(decision.position.dice)}: {_verdict(decision)}"]
    if reason := with_reason(decision, cache).reason:
        lines.append(f"  {reason}")
    return lines


def grade(position: Position, move: str, cache: Cache) -> Grade:
    """Judge the answer to a drill. It is right if it serves the aim, or if it loses no chance and hardly any points."""
    decision = weigh_for_aim_in_last_turns(weigh(position, move, cache), cache)
    reason = reason_behind(decision, cache)
    if decision.chance_lost:
        return Grade(is_right=False, better_move=decision.better, verdict=_verdict(decision), reason=reason)
    if decision.serves_the_aim or not decision.is_mistake:
        return Grade(is_right=True, better_move=decision.played, verdict=_verdict(decision), reason=reason)
    if decision.shown_cost <= _DRILL_TOLERANCE:
        played = move_name(position, decision.played)
        verdict = f"{played} is within {decision.shown_cost:.2f} of the best."
        return Grade(is_right=True, better_move=decision.played, verdict=verdict, reason=reason)
    return Grade(is_right=False, better_move=decision.best, verdict=_verdict(decision), reason=reason)
