"""The computer players, and hints. NumPy is imported only once a player needs it."""

import functools

from cardcli.core.betting import bet_a_tenth
from cardcli.core.game import Player
from cardcli.games.yahtzee.dice import digits
from cardcli.games.yahtzee.engine import Position
from cardcli.games.yahtzee.scoring import longest_run
from cardcli.games.yahtzee.spelling import kept_faces, places_to_reroll
from cardcli.system.cache import Cache

NO_ODDS = "A free skip has no odds to weigh: you can skip until the dice are perfect."

_GOOD_ENOUGH = 25
_RUNNERS_UP = 2


def easy(position: Position) -> str:
    """Chase the commonest face or a long run, then take the most points."""
    dice, pays = position.dice, position.pays
    box = max(pays, key=pays.__getitem__, default=None)
    if position.rolls_left and (box is None or pays[box] < _GOOD_ENOUGH):
        face = max(dice, key=lambda face: (dice.count(face), face))
        keep = longest_run(dice)
        if len(keep) < 4 or "large-straight" in position.card.filled:
            keep = [face] * dice.count(face)
        wanted = places_to_reroll(dice, position.locked, keep)
        if places := [place for place in wanted if place not in position.locked]:
            return f"reroll {digits(places)}"
    return f"score {box}" if box else "skip"


def _move(level: str, cache: Cache, position: Position) -> str:
    if position.wallet:
        return bet_a_tenth(position.wallet)
    if level == "easy":
        return easy(position)
    from cardcli.games.yahtzee.solver.advice import options

    return options(level, position, cache)[0].move


def player(name: str, cache: Cache) -> Player[Position]:
    return functools.partial(_move, name, cache)


def by_face(position: Position, move: str) -> str:
    """A move with its reroll, if it is one, spelled as the faces kept."""
    verb, _, places = move.partition(" ")
    return kept_faces(position.dice, places) if verb == "reroll" else move


def distinct_options(position: Position, cache: Cache) -> list[tuple[str, float]]:
    """The moves and their expected points, best first, with one reroll for each set of faces kept."""
    from cardcli.games.yahtzee.solver.advice import options

    seen: dict[str, tuple[str, float]] = {}
    for option in options("perfect", position, cache):
        seen.setdefault(by_face(position, option.move), option)
    return list(seen.values())


def in_words(position: Position, move: str) -> str:
    """A move as it is typed at the prompt, with what it comes to."""
    verb, _, rest = move.partition(" ")
    if verb == "reroll":
        return f"{move} ({by_face(position, move)})"
    return f"{move} for {position.pays[rest]}" if verb == "score" else move


def hint(position: Position, cache: Cache) -> list[str]:
    if position.wallet:
        return ["Against one equal player this is an even game at even money, so no bet gains on average."]
    (best, expected), *others = distinct_options(position, cache)
    if position.rules.skip == "free":
        return [NO_ODDS, f"Medium would {in_words(position, best)}."]
    total = position.card.total + expected
    lines = [f"Best: {in_words(position, best)}, for an expected total of {total:.1f}."]
    return lines + [
        f"  {in_words(position, move)} costs {expected - worth:.2f}" for move, worth in others[:_RUNNERS_UP]
    ]
