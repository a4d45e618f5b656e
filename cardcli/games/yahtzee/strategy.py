"""The computer players. NumPy is imported only once a player needs it."""

import functools

from cardcli.core.betting import bet_a_tenth
from cardcli.core.game import Player
from cardcli.errors import IllegalMove
from cardcli.games.yahtzee import TABLED
from cardcli.games.yahtzee.coach.hints import NO_DICE, why_inexact
from cardcli.games.yahtzee.coach.hints import hint as hint
from cardcli.games.yahtzee.input.notation import places_to_reroll
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import longest_run
from cardcli.system.cache import Cache

_GOOD_ENOUGH = 25


def easy(position: Position) -> str:
    """Chase the commonest face or a long run, then take the most points."""
    dice, pays = position.dice, position.pays
    box = max(pays, key=pays.__getitem__, default=None)
    if position.rolls_left and (box is None or pays[box] < _GOOD_ENOUGH):
        face = max(dice, key=lambda face: (dice.count(face), face))
        keep, straight = longest_run(dice), position.rules.best_run
        if len(keep) < 4 or not straight or straight.name in position.card.filled:
            keep = [face] * dice.count(face)
        wanted = places_to_reroll(dice, position.locked, keep)
        if places := [place for place in wanted if place not in position.locked]:
            return f"reroll {digits(places)}"
    return f"score {box}" if box else "skip"


@functools.lru_cache(maxsize=4)
def _tell_of_stand_in(level: str, stand_in: str, rules: Rules, turns: int, cache: Cache) -> None:
    """Once, however many moves it plays."""
    if rules.skip != "free":
        why = why_inexact(rules, turns, cache, risks=level == "champion")
        cache.warn(f"{level.capitalize()} plays as {stand_in} where it must. {why}")


def _move(level: str, cache: Cache, position: Position) -> str:
    if position.wallet:
        return bet_a_tenth(position.wallet)
    if position.to_roll:
        raise IllegalMove(NO_DICE)
    if level == "easy":
        return easy(position)
    from cardcli.games.yahtzee.solver import advice, chances

    options, exact = advice.advise("medium" if level == "medium" else "perfect", position, cache)
    if level != "medium" and not exact:
        _tell_of_stand_in(level, "medium", position.rules, position.turns, cache)
    elif level == "champion" and position.has_aim and len(options) > 1:
        if odds := chances.odds(position, cache):
            return odds.best_of([option.move for option in options])
        _tell_of_stand_in(level, "perfect", position.rules, position.turns, cache)
    return options[0].move


def player(name: str, cache: Cache) -> Player[Position]:
    return functools.partial(_move, name, cache)


def prepare(level: str, position: Position, cache: Cache, asked: bool) -> None:
    if level in TABLED:
        from cardcli.games.yahtzee.solver import advice

        advice.prepare(position.rules, position.turns, level == "champion" and position.has_aim, cache, asked)
        if asked and position.rules.bank_rolls:
            _tell_of_stand_in(level, "medium", position.rules, position.turns, cache)
