"""This module holds Yahtzee's computer players, which come in four levels.

Easy follows a rule of thumb. The others ask the solver: medium for its estimates, perfect for the most points on
average, and champion for the best chance of winning. Where the solver lacks the table that a level needs, the level
below stands in for it.

A table is a store of results that the solver works out in advance for one rule set. An aim is what a player plays for
besides points: to win, or to reach a target total.
"""

import functools

from cardcli.core.betting import bet_a_tenth
from cardcli.core.game import Player
from cardcli.errors import IllegalMove
from cardcli.games.yahtzee import LEVELS_WITH_TABLES
from cardcli.games.yahtzee.coach.evaluation import NO_DICE
from cardcli.games.yahtzee.coach.hints import hint as hint  # Shared code asks this module for hints too.
from cardcli.games.yahtzee.coach.hints import why_inexact
from cardcli.games.yahtzee.input.notation import places_to_reroll
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import boxes_in_turn, longest_run
from cardcli.games.yahtzee.model.state import Position, are_dice_due, wallet_if_bet_due
from cardcli.system.cache import Cache

_GOOD_ENOUGH_POINTS = 25  # Easy stops rolling once a box pays this much.
_RUN_WORTH_CHASING = 4  # Easy goes for a straight once it has this many consecutive faces.


def player(name: str, cache: Cache) -> Player[Position]:
    """Return the function that chooses moves for the level of this name."""
    return functools.partial(_choose_move, name, cache)


def _choose_move(level: str, cache: Cache, position: Position) -> str:
    if wallet := wallet_if_bet_due(position):
        return bet_a_tenth(wallet)
    if are_dice_due(position):
        raise IllegalMove(NO_DICE)
    if winning_boxes := position.winning_boxes:
        return f"score {winning_boxes[0]}"
    if level == "easy":
        return easy(position)
    return _ask_solver(level, cache, position)


def easy(position: Position) -> str:
    """Chase the commonest face or a long run, then take the most points."""
    pays = position.pays
    best_box = max(pays, key=pays.__getitem__, default=None)
    is_content = best_box is not None and pays[best_box] >= _GOOD_ENOUGH_POINTS
    if position.rolls_left and not is_content:
        unwanted = places_to_reroll(position.dice, position.locked, _faces_to_chase(position))
        places = [place for place in unwanted if place not in position.locked]
        if places:
            return f"reroll {digits(places)}"
    return f"score {best_box}" if best_box else "skip"


def _faces_to_chase(position: Position) -> list[int]:
    """Return a long run if the best straight is still open, and otherwise the dice of the commonest face.

    If the rules force an upper box on this turn, return the dice of its face instead.
    """
    dice = position.dice
    next_box = boxes_in_turn(position.rules, position.card.filled)[0]
    if position.rules.order == "forced" and next_box in UPPER:
        return [face for face in dice if UPPER[face - 1] == next_box]
    run = longest_run(dice)
    straight = position.rules.best_run
    if len(run) >= _RUN_WORTH_CHASING and straight and straight.name not in position.card.filled:
        return run
    commonest = max(dice, key=lambda face: (dice.count(face), face))
    return [commonest] * dice.count(commonest)


def _ask_solver(level: str, cache: Cache, position: Position) -> str:
    # The solver loads NumPy, which is too slow to load before a player needs it.
    from cardcli.games.yahtzee.solver import advice, chances

    options, is_exact = advice.advise("medium" if level == "medium" else "perfect", position, cache)
    if level != "medium" and not is_exact:
        _warn_once_of_stand_in(level, "medium", position.rules, position.turns, cache)
    elif level == "champion" and position.has_aim and len(options) > 1:
        if odds := chances.odds(position, cache):
            return odds.best_of([option.move for option in options])
        _warn_once_of_stand_in(level, "perfect", position.rules, position.turns, cache)
    return options[0].move


@functools.lru_cache(maxsize=4)
def _warn_once_of_stand_in(level: str, stand_in: str, rules: Rules, turns: int, cache: Cache) -> None:
    """Warn that a lower level plays in place of this one. The `lru_cache` stops the warning from repeating."""
    if rules.skip == "free":
        return
    reason = why_inexact(rules, turns, cache, risks=level == "champion")
    cache.warn(f"{level.capitalize()} plays as {stand_in} where it must. {reason}")


def prepare(level: str, position: Position, cache: Cache, asked: bool) -> None:
    """Build the tables that a level will need in games that open with this position.

    With `asked`, build even the large tables, which are otherwise left until somebody asks for them.
    """
    if level not in LEVELS_WITH_TABLES:
        return
    # The solver loads NumPy, which is too slow to load before a player needs it.
    from cardcli.games.yahtzee.solver import advice

    needs_chances = level == "champion" and position.has_rivals
    advice.prepare_tables(position.rules, position.turns, needs_chances, cache, asked)
    if asked and position.rules.bank_rolls:
        _warn_once_of_stand_in(level, "medium", position.rules, position.turns, cache)
