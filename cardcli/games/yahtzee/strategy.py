"""The computer players, and hints. NumPy is imported only once a player needs it."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING

from cardcli.core import presets, rule_files
from cardcli.core.betting import bet_a_tenth
from cardcli.core.game import Player
from cardcli.errors import IllegalMove
from cardcli.games.yahtzee.dice import digits
from cardcli.games.yahtzee.engine import Position
from cardcli.games.yahtzee.rules import Rules
from cardcli.games.yahtzee.scoring import longest_run
from cardcli.games.yahtzee.spelling import kept_faces, places_to_reroll
from cardcli.system.cache import Cache

if TYPE_CHECKING:
    from cardcli.games.yahtzee.solver.advice import Advice, Option

_GOOD_ENOUGH = 25
_RUNNERS_UP = 2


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


def why_inexact(rules: Rules, turns: int, cache: Cache) -> str:
    """For rules under which some advice is only `medium`'s."""
    from cardcli.games.yahtzee.solver import advice, endgame

    if rules.skip == "free":
        return "A free skip has no odds to weigh: you can skip until the dice are perfect."
    if rules.bank_rolls:
        return "Banked rolls have no table, so there are no exact odds."
    exact = f"Exact odds begin at {endgame.OPEN_BOXES} open boxes"
    if not advice.can_be_built(rules, turns, cache):
        return f"{exact}, as these rules are too large for a table."
    source = name if presets.is_preset(rules.declared, name := rule_files.label(rules)) else "FILE"
    return f"{exact}, or after: cardcli solve --rules {source}" + f" --turns {turns}" * (turns != rules.turns_each(1))


@functools.lru_cache(maxsize=1)
def tell_of_stand_in(rules: Rules, turns: int, cache: Cache) -> None:
    """Once, however many moves it plays."""
    cache.warn(f"Perfect plays as medium where it must. {why_inexact(rules, turns, cache)}")


def _move(level: str, cache: Cache, position: Position) -> str:
    if position.wallet:
        return bet_a_tenth(position.wallet)
    if level == "easy":
        return easy(position)
    from cardcli.games.yahtzee.solver.advice import advise

    options, exact = advise(level, position, cache)
    if level == "perfect" and not exact and position.rules.skip != "free":
        tell_of_stand_in(position.rules, position.turns, cache)
    return options[0].move


def player(name: str, cache: Cache) -> Player[Position]:
    return functools.partial(_move, name, cache)


def by_face(position: Position, move: str) -> str:
    """A move with its reroll, if it is one, spelled as the faces kept."""
    verb, _, places = move.partition(" ")
    return kept_faces(position.dice, places) if verb == "reroll" else move


def best_advice(position: Position, cache: Cache) -> Advice:
    """With one reroll for each set of faces kept."""
    from cardcli.games.yahtzee.solver.advice import advise

    advice = advise("perfect", position, cache)
    seen: dict[str, Option] = {}
    for option in advice.options:
        seen.setdefault(by_face(position, option.move), option)
    return advice._replace(options=list(seen.values()))


def labelled(rules: Rules, move: str) -> str:
    verb, _, rest = move.partition(" ")
    return f"{verb} {rules.called(rest)}" if verb == "score" else move


def in_words(position: Position, move: str) -> str:
    """A move as it is typed at the prompt, with what it comes to."""
    verb, _, rest = move.partition(" ")
    if verb == "reroll":
        return f"{move} ({by_face(position, move)})"
    return f"{labelled(position.rules, move)} for {position.pays[rest]}" if verb == "score" else move


def hint(position: Position, cache: Cache) -> list[str]:
    if position.wallet:
        return ["Against one equal player this is an even game at even money, so no bet gains on average."]
    if position.to_roll:
        raise IllegalMove("Type the dice first, and then ask.")
    ((best, expected), *others), exact = best_advice(position, cache)
    if not exact:
        return [why_inexact(position.rules, position.turns, cache), f"Medium would {in_words(position, best)}."]
    total = position.card.total + expected
    lines = [f"Best: {in_words(position, best)}, for an expected total of {total:.1f}."]
    return lines + [
        f"  {in_words(position, move)} costs {expected - worth:.2f}" for move, worth in others[:_RUNNERS_UP]
    ]
