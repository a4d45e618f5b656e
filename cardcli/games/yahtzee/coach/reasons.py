"""This module gives the reason for a move in a sentence or two. Hints, reviews and drills all get theirs here.

Moves are spelled as people read them. A keep, such as `keep 66`, is a reroll. A stop, such as `score chance` or `skip`,
ends the turn. An aim is what a player plays for besides points: to win, or to reach a target total. The solver loads
NumPy, so this module must not be imported before the first prompt.
"""

from collections import Counter

from cardcli.games.yahtzee.coach import keep_comparisons, keep_reasons, stop_reasons
from cardcli.games.yahtzee.coach.evaluation import shown_cost
from cardcli.games.yahtzee.coach.forecast import Forecaster
from cardcli.games.yahtzee.coach.move_words import move_as_subject
from cardcli.games.yahtzee.input.notation import faces_of_keep, is_keep
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.state import Position
from cardcli.games.yahtzee.solver.moves import CHANCE_TIE
from cardcli.games.yahtzee.solver.prospects import prospect_of
from cardcli.system.cache import Cache


def reason_for(position: Position, best: str, cache: Cache) -> str:
    """Say what a move is for, which must be the best for points or else the best for the aim."""
    forecaster = Forecaster(position, cache)
    if _gives_up_points(forecaster, best):
        forecaster = Forecaster(position, cache, for_aim=True)
    worse_moves = [move for move in forecaster.expected if _is_worse(forecaster, move, best)]
    if forecaster.is_for_win_or_target and worse_moves:
        # The first of them has the most points, so it is the move that needs answering.
        return _with_caveats(forecaster, best, _compare(forecaster, best, worse_moves[0]))
    if is_keep(best):
        return _with_caveats(forecaster, best, _explain_keep(forecaster, best, worse_moves))
    return _with_caveats(forecaster, best, _explain_stop(forecaster, best, worse_moves))


def reason_against(position: Position, best: str, worse: str, cache: Cache, *, for_aim: bool = False) -> str:
    """Say what the best move is for, and what a worse one gives up: in points, or with `for_aim` in chance."""
    forecaster = Forecaster(position, cache, for_aim=for_aim)
    return _with_caveats(forecaster, best, _compare(forecaster, best, worse))


def _explain_keep(forecaster: Forecaster, best: str, worse_moves: list[str]) -> list[str]:
    """Set the best keep against the obvious move if that is a worse one, and otherwise describe the keep alone."""
    position = forecaster.position
    obvious = _obvious_move(position)
    if obvious is not None and obvious in worse_moves and not _keeps_all_of(best, obvious):
        return _compare(forecaster, best, obvious)
    keep = forecaster.forecast(best)
    return [keep_reasons.what_it_is_for(position, keep), *keep_reasons.what_else_to_know(forecaster, keep)]


def _keeps_all_of(keep: str, other_move: str) -> bool:
    """Tell whether a keep only adds dice to another, which is no surprise and needs no defence."""
    return is_keep(other_move) and Counter(faces_of_keep(other_move)) <= Counter(faces_of_keep(keep))


def _obvious_move(position: Position) -> str | None:
    """Return what a beginner would do: take a box with a fixed score, or else keep a pair or more, if there is one."""
    prizes = [box.name for box in position.rules.lower if isinstance(box.pays, int) and position.pays.get(box.name)]
    if prizes:
        return f"score {max(prizes, key=lambda box: position.pays[box])}"
    commonest = max(position.dice, key=lambda face: (position.dice.count(face), face))
    alike = [face for face in position.dice if face == commonest]
    return f"keep {digits(alike)}" if len(alike) > 1 else None


def _explain_stop(forecaster: Forecaster, best: str, worse_moves: list[str]) -> list[str]:
    """Set the best stop against a box that pays more now, or else a keep that comes second, or else the next box."""
    if len(forecaster.expected) == 1:
        return [f"{move_as_subject(forecaster.position, best)} is the only move that the rules allow here."]
    if not worse_moves:
        return ["Every move comes to the same here."]

    runner_up = worse_moves[0]
    worse_stops = [move for move in worse_moves if not is_keep(move)]
    richest = max(worse_stops, key=forecaster.points_of, default=best)
    if forecaster.points_of(richest) > forecaster.points_of(best):
        return _compare(forecaster, best, richest)
    if is_keep(runner_up) or runner_up == "skip" or not forecaster.points_of(best):
        return _compare(forecaster, best, runner_up)
    paying_stops = [stop for stop in worse_stops if forecaster.points_of(stop)]
    if paying_stops:
        return _compare(forecaster, best, paying_stops[0])
    if len([points for points in forecaster.position.pays.values() if points]) == 1:
        return stop_reasons.why_the_only_scoring_box(forecaster, best)
    return _compare(forecaster, best, runner_up)


def _compare(forecaster: Forecaster, best: str, worse: str) -> list[str]:
    if not is_keep(best) and not is_keep(worse):
        return stop_reasons.why_this_stop(forecaster, best, worse)
    best_forecast = forecaster.forecast(best)
    worse_forecast = forecaster.forecast(worse)
    if not is_keep(best):
        return keep_comparisons.why_stop(forecaster.position, best_forecast, worse_forecast)
    if not is_keep(worse):
        return keep_comparisons.why_roll_on(forecaster.position, best_forecast, worse_forecast)
    return keep_comparisons.why_this_keep(forecaster.position, best_forecast, worse_forecast)


def _gives_up_points(forecaster: Forecaster, move: str) -> bool:
    return shown_cost(forecaster.expected[move], max(forecaster.expected.values())) > 0


def _is_worse(forecaster: Forecaster, move: str, best: str) -> bool:
    if forecaster.is_for_win_or_target:
        return forecaster.worths[move] < forecaster.worths[best] - CHANCE_TIE
    return shown_cost(forecaster.expected[move], forecaster.expected[best]) > 0


def _with_caveats(forecaster: Forecaster, best: str, sentences: list[str]) -> str:
    """Join the sentences. Add a word if they are not exact, or if the move gives up points for the aim."""
    if not forecaster.exact:
        return " ".join([*sentences, "That is medium's estimate."])
    if not _gives_up_points(forecaster, best):
        return " ".join(sentences)
    return " ".join([_what_it_serves(forecaster.position), *sentences])


def _what_it_serves(position: Position) -> str:
    """Say that a move is for the aim, and how many points that takes if the figure is known."""
    if position.target is not None:
        return f"This is for the target, not the points: you need {position.target - position.card.total} more."
    rivals = [prospect_of(position, seat) for seat in position.seating.in_play if seat != position.seat]
    if any(rival.turns_left for rival in rivals):
        return "This is for the win, not the points."
    needed = max(rival.total for rival in rivals) + 1 - position.card.total
    return f"This is for the win, not the points: you need {needed} more."
