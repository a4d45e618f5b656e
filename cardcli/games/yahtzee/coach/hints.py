"""This module gives advice on one position, as data and in words.

Every position gets advice for points. One that has an aim, which is to beat the rivals or to reach a target, also gets
the chance of that. Where the solver has no exact values, the advice is what the strategy `medium` would do.

The mover is the player whose turn it is. A table is a store of results that the solver works out in advance for one
rule set. `Odds` hold each move's chance of the aim, and `odds.now` is the best of those chances.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardcli.core import presets, rule_names
from cardcli.core.figures import Json
from cardcli.core.setup import PublicSetup
from cardcli.drawing.words import percent
from cardcli.games.yahtzee.coach.evaluation import (
    UNITS_PER_POINT,
    chance_given_away,
    in_units,
    odds_of,
    ranked_moves,
    shown_cost,
)
from cardcli.games.yahtzee.coach.move_words import aim_in_words, move_in_words
from cardcli.games.yahtzee.input.notation import as_keep_move
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position, are_dice_due, is_bet_due
from cardcli.system.cache import Cache, WouldWait

if TYPE_CHECKING:
    from cardcli.games.yahtzee.solver.advice import Option
    from cardcli.games.yahtzee.solver.chances import Odds

JSON_DECIMALS = 4

_RUNNERS_UP = 2  # A hint lists this many moves after the best.


def why_inexact(rules: Rules, turns: int, cache: Cache, risks: bool = False) -> str:
    """Explain why advice under these rules is only an estimate or, if `risks` is set, why it gives no chances."""
    # The solver loads NumPy, which the first prompt must not wait for.
    from cardcli.games.yahtzee.solver import advice, endgame

    if rules.skip == "free":
        return "A free skip has no odds to weigh: you can skip until the dice are perfect."
    if rules.bank_rolls:
        return "Banked rolls have no table, so there are no exact odds."
    if not advice.can_be_built(rules, turns, cache):
        if risks:
            return f"Chances begin at {endgame.MOST_OPEN_BOXES} open boxes, as these rules are too large for a table."
        return f"Exact odds begin at {endgame.MOST_OPEN_BOXES} open boxes, as these rules are too large for a table."
    command = _solve_command(rules, turns)
    if risks:
        return f"Chances begin at {endgame.MOST_OPEN_BOXES} open boxes, or after: {command} --strategy champion"
    return f"Exact odds begin at {endgame.MOST_OPEN_BOXES} open boxes, or after: {command}"


def _solve_command(rules: Rules, turns: int) -> str:
    """Return the command that builds the table for these rules."""
    name = rule_names.label(rules)
    source = name if presets.is_preset(rules.declaration, name) else "FILE"
    if turns == rules.turns_each(1):
        return f"cardcli solve --rules {source}"
    return f"cardcli solve --rules {source} --turns {turns}"


def _why_inexact_here(position: Position, cache: Cache) -> str:
    return why_inexact(position.rules, position.turns, cache, risks=position.has_aim)


def advise(position: Position, cache: Cache) -> list[Json]:
    """List the legal moves with their expected points and any chances, the best first."""
    if is_bet_due(position):
        return [{"move": "bet 0"}]
    options: list[Json] = advice_as_data(position, cache)["options"]
    return options


def advice_as_data(position: Position, cache: Cache) -> Json:
    """List every legal move with its expected points, any chance, and the boxes in which the turn may then end.

    Rank the moves by chance if that is known, or else by points.
    """
    # The solver loads NumPy, which the first prompt must not wait for.
    from cardcli.games.yahtzee.coach.forecast import Forecaster

    advice = ranked_moves(position, cache)
    points = {option.move: option.expected for option in advice.options}
    odds = odds_of(position, cache) if advice.exact else None
    move_chances = _ranked_chances(list(points), odds) if odds else dict.fromkeys(points)
    ends_in = Forecaster(position, cache, for_aim=True).ends_in_by_move()

    options = []
    for move, chance in move_chances.items():
        option: Json = {"move": as_keep_move(position, move)}
        if position.has_aim:
            option["chance"] = chance
        option["expected"] = in_units(points[move]) / UNITS_PER_POINT if advice.exact else None
        option["ends_in"] = ends_in[option["move"]]
        options.append(option)

    if odds:
        return {"exact": odds.exact, "options": options}
    if advice.exact and not position.has_aim:
        return {"exact": True, "options": options}
    return {"exact": False, "options": options, "note": _why_inexact_here(position, cache)}


def _ranked_chances(moves: list[str], odds: Odds) -> dict[str, float]:
    """Return each move's rounded chance, the highest first. Moves with equal chances keep their order."""
    best = odds.best_of(moves)
    rounded = {move: round(odds.by_move[move], JSON_DECIMALS) for move in moves}
    ranked = {best: round(odds.now, JSON_DECIMALS)}
    for move in sorted(moves, key=lambda move: -rounded[move]):
        if move != best:
            ranked[move] = rounded[move]
    return ranked


def hint(position: Position, cache: Cache) -> list[str]:
    """Recommend a move in a few lines, and give the reason for it.

    If the cache won't wait for the solver, raise WouldWait with what can be said so far.
    """
    if is_bet_due(position):
        return ["Against one equal player this is an even game at even money, so no bet gains on average."]
    if position.winning_boxes:
        winning_move = move_in_words(position, f"score {position.winning_boxes[0]}")
        return [f"Best: {winning_move}. On a turn's first roll, that wins the game at once."]

    try:
        options, exact = ranked_moves(position, cache)
    except WouldWait:
        mediums_move = ranked_moves(position, cache, level="medium").options[0].move
        raise WouldWait(f"An estimate for now: medium would {move_in_words(position, mediums_move)}.") from None
    if not exact:
        return [
            why_inexact(position.rules, position.turns, cache),
            f"Medium would {move_in_words(position, options[0].move)}.",
            _reason_line(position, options[0].move, cache),
        ]

    try:
        odds = odds_of(position, cache)
    except WouldWait:
        raise WouldWait(*_hint_for_points(position, options, cache)) from None
    if odds is None:
        lines = _hint_for_points(position, options, cache)
        if position.has_aim:
            lines.append(_why_inexact_here(position, cache))
        return lines
    if chance_given_away(odds, options[0].move):
        return _hint_with_two_best_moves(position, options, odds, cache)
    return _hint_with_one_best_move(position, options, odds, cache)


def reason_in_words(position: Position, best_move: str, cache: Cache) -> str:
    """Say why a move is the best. If it is not the best for points, it must be the best for the aim."""
    # The solver loads NumPy, which the first prompt must not wait for.
    from cardcli.games.yahtzee.coach.reasons import reason_for

    return reason_for(position, as_keep_move(position, best_move), cache)


def _reason_line(position: Position, best_move: str, cache: Cache) -> str:
    return f"  {reason_in_words(position, best_move, cache)}"


def _hint_for_points(position: Position, options: list[Option], cache: Cache) -> list[str]:
    lines = [_best_move_line(position, options[0]), _reason_line(position, options[0].move, cache)]
    if runners_up := _runners_up(position, options):
        # The runners-up share a line, to leave the board more room.
        lines.append("  " + "; ".join(runners_up))
    return lines


def _hint_with_one_best_move(position: Position, options: list[Option], odds: Odds, cache: Cache) -> list[str]:
    """Word the hint where the move that is best for points is best for the aim too."""
    lines = _hint_for_points(position, options, cache)
    chance = percent(odds.by_move[options[0].move], exact=odds.exact)
    if odds.exact:
        lines.append(f"The best move's chance to {aim_in_words(position)} is {chance}.")
    else:
        lines.append(f"The best move's estimated chance to {aim_in_words(position)} is {chance}.")
    return lines


def _hint_with_two_best_moves(position: Position, options: list[Option], odds: Odds, cache: Cache) -> list[str]:
    """Word the hint where one move is best for the aim, and another for points."""
    for_aim = odds.best_of([option.move for option in options])
    best_chance = percent(odds.by_move[for_aim], exact=odds.exact)
    if odds.exact:
        first_line = (
            f"To {aim_in_words(position)}: {move_in_words(position, for_aim)}. The chance is then {best_chance}."
        )
    else:
        best_move = move_in_words(position, for_aim)
        first_line = f"To {aim_in_words(position)}: {best_move}. The estimated chance is then {best_chance}."

    for_points = options[0]
    total = position.card.total + for_points.expected
    lower_chance = percent(odds.by_move[for_points.move], exact=odds.exact)
    return [
        first_line,
        _reason_line(position, for_aim, cache),
        f"For points: {move_in_words(position, for_points.move)}, for an expected total of {total:.1f}.",
        f"  That has a chance of {lower_chance}.",
    ]


def _best_move_line(position: Position, best: Option) -> str:
    total = position.card.total + best.expected
    return f"Best: {move_in_words(position, best.move)}, for an expected total of {total:.1f}."


def _runners_up(position: Position, options: list[Option]) -> list[str]:
    """Say what each of the next best moves costs in points."""
    best, *others = options
    return [
        f"{move_in_words(position, other.move)} costs {shown_cost(other.expected, best.expected):.2f}"
        for other in others[:_RUNNERS_UP]
    ]


def describe_chances(setup: PublicSetup[Rules], position: Position, cache: Cache) -> list[str]:
    """Say in a line how the game stands: the chances if there is an aim, and otherwise the expected total."""
    if is_bet_due(position):
        return []
    if position.has_aim:
        return [_chances_line(setup, position, cache)]
    if are_dice_due(position):
        return []
    return [_expected_total_line(position, cache)]


def _expected_total_line(position: Position, cache: Cache) -> str:
    advice = ranked_moves(position, cache)
    if not advice.exact:
        return _why_inexact_here(position, cache)
    total = position.card.total + advice.options[0].expected
    return f"Expected total: {total:.1f}."


def _chances_line(setup: PublicSetup[Rules], position: Position, cache: Cache) -> str:
    # The solver loads NumPy, which the first prompt must not wait for.
    from cardcli.games.yahtzee.solver.chances import chances_of_every_seat

    odds = odds_of(position, cache)
    if odds is None:
        return _why_inexact_here(position, cache)
    # With two rivals or more, how they share the rest of the chance is always an estimate.
    exact = odds.exact and len(position.seating.in_play) <= 2
    if position.target is None:
        by_seat = chances_of_every_seat(position, odds.now, cache)
        chances = ", ".join(
            f"{setup.name(seat)} {percent(by_seat[seat - 1], places=0, exact=exact)}"
            for seat in sorted(position.seating.in_play)
        )
    else:
        chances = percent(odds.now, places=0, exact=exact)
    if exact:
        return f"Chance to {aim_in_words(position)}: {chances}."
    return f"Chance to {aim_in_words(position)}, estimated: {chances}."
