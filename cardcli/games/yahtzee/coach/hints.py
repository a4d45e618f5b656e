"""Advice on one position, for points and for the win: as data, and in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardcli.core import presets, rule_files
from cardcli.core.figures import Json
from cardcli.core.setup import PublicSetup
from cardcli.drawing.words import percent
from cardcli.errors import IllegalMove
from cardcli.games.yahtzee.input.notation import by_face, labelled
from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.system.cache import Cache, WouldWait

if TYPE_CHECKING:
    from cardcli.games.yahtzee.solver.advice import Advice, Option
    from cardcli.games.yahtzee.solver.chances import Odds

NO_DICE = "Type the dice first, and then ask."

_RUNNERS_UP = 2
_NOISE = 0.004  # so at even odds, estimates within a tenth of a point count as equal


def why_inexact(rules: Rules, turns: int, cache: Cache, risks: bool = False) -> str:
    """For rules under which some advice is only `medium`'s, or with `risks` has no chances."""
    from cardcli.games.yahtzee.solver import advice, endgame

    if rules.skip == "free":
        return "A free skip has no odds to weigh: you can skip until the dice are perfect."
    if rules.bank_rolls:
        return "Banked rolls have no table, so there are no exact odds."
    exact = f"{'Chances' if risks else 'Exact odds'} begin at {endgame.OPEN_BOXES} open boxes"
    if not advice.can_be_built(rules, turns, cache):
        return f"{exact}, as these rules are too large for a table."
    source = name if presets.is_preset(rules.declared, name := rule_files.label(rules)) else "FILE"
    more = f" --turns {turns}" * (turns != rules.turns_each(1)) + " --strategy champion" * risks
    return f"{exact}, or after: cardcli solve --rules {source}{more}"


def best_advice(position: Position, cache: Cache, level: str = "perfect") -> Advice:
    """With one reroll for each set of faces kept."""
    from cardcli.games.yahtzee.solver.advice import advise

    if position.to_roll:
        raise IllegalMove(NO_DICE)
    advice = advise(level, position, cache)
    seen: dict[str, Option] = {}
    for option in advice.options:
        seen.setdefault(by_face(position, option.move), option)
    return advice._replace(options=list(seen.values()))


def odds_of(position: Position, cache: Cache) -> Odds | None:
    from cardcli.games.yahtzee.solver.chances import odds

    return odds(position, cache) if position.has_aim else None


def shortfall(odds: Odds, move: str) -> float:
    """The chance that a move gives away, if that is more than rounding or an estimate's noise."""
    from cardcli.games.yahtzee.solver.chances import TIE

    lost = odds.now - odds.by_move[move]
    noise = 0 if odds.exact else _NOISE * odds.now * (1 - odds.now)
    return lost if lost > max(TIE, noise) else 0


def aim(position: Position) -> str:
    return "win" if position.target is None else f"reach {position.target}"


def as_data(position: Position, cache: Cache) -> Json:
    """Every legal move: by its chance if there is an aim, and otherwise by its points."""
    options, exact = best_advice(position, cache)
    worth = {move: round(expected, 4) if exact else None for move, expected in options}
    odds = odds_of(position, cache) if exact else None
    chances: dict[str, float | None] = dict.fromkeys(worth)
    if odds:
        first = odds.best_of(list(worth))
        rest = sorted(worth, key=lambda move: -round(odds.by_move[move], 4))
        chances = {move: round(odds.now if move == first else odds.by_move[move], 4) for move in (first, *rest)}
    listed = [
        {"move": by_face(position, move), **({"chance": chance} if position.has_aim else {}), "expected": worth[move]}
        for move, chance in chances.items()
    ]
    if odds or (exact and not position.has_aim):
        return {"exact": not odds or odds.exact, "options": listed}
    return {"exact": False, "options": listed, "note": _why_not(position, cache)}


def advise(position: Position, cache: Cache) -> list[Json]:
    options: list[Json] = [{"move": "bet 0"}] if position.wallet else as_data(position, cache)["options"]
    return options


def _why_not(position: Position, cache: Cache) -> str:
    return why_inexact(position.rules, position.turns, cache, risks=position.has_aim)


def in_words(position: Position, move: str) -> str:
    """A move as it is typed at the prompt, with what it comes to."""
    verb, _, rest = move.partition(" ")
    if verb == "reroll":
        return f"{move} ({by_face(position, move)})"
    return f"{labelled(position.rules, move)} for {position.pays[rest]}" if verb == "score" else move


def _for_points(position: Position, options: list[Option], heading: str = "Best") -> list[str]:
    (best, expected), *others = options
    total = position.card.total + expected
    return [f"{heading}: {in_words(position, best)}, for an expected total of {total:.1f}."] + [
        f"  {in_words(position, move)} costs {expected - worth:.2f}" for move, worth in others[:_RUNNERS_UP]
    ]


def _with_chances(position: Position, options: list[Option], odds: Odds) -> list[str]:
    scores, wins = options[0].move, odds.best_of([option.move for option in options])
    best, usual = (percent(odds.by_move[move], exact=odds.exact) for move in (wins, scores))
    chance = "chance" if odds.exact else "estimated chance"
    if not shortfall(odds, scores):
        first, *others = _for_points(position, options)  # which share a line, so that the board keeps its size
        runners_up = ["  " + "; ".join(map(str.strip, others))] * bool(others)
        return [first, *runners_up, f"The best move's {chance} to {aim(position)} is {usual}."]
    return [
        f"To {aim(position)}: {in_words(position, wins)}. The {chance} is then {best}.",
        *_for_points(position, options[:1], "For points"),
        f"  That has a chance of {usual}.",
    ]


def hint(position: Position, cache: Cache) -> list[str]:
    if position.wallet:
        return ["Against one equal player this is an even game at even money, so no bet gains on average."]
    try:
        options, exact = best_advice(position, cache)
    except WouldWait:
        best = best_advice(position, cache, "medium").options[0].move
        raise WouldWait(f"An estimate for now: medium would {in_words(position, best)}.") from None
    if not exact:
        why = why_inexact(position.rules, position.turns, cache)
        return [why, f"Medium would {in_words(position, options[0].move)}."]
    try:
        odds = odds_of(position, cache)
    except WouldWait:
        raise WouldWait(*_for_points(position, options)) from None
    if odds:
        return _with_chances(position, options, odds)
    return _for_points(position, options) + ([_why_not(position, cache)] if position.has_aim else [])


def chances(setup: PublicSetup[Rules], position: Position, cache: Cache) -> list[str]:
    """A line on how the game stands."""
    from cardcli.games.yahtzee.solver.chances import every_seat

    if position.wallet or (position.to_roll and not position.has_aim):
        return []
    if not position.has_aim:
        options, exact = best_advice(position, cache)
        total = position.card.total + options[0].expected
        return [f"Expected total: {total:.1f}." if exact else _why_not(position, cache)]
    if not (odds := odds_of(position, cache)):
        return [_why_not(position, cache)]
    exact = odds.exact and len(position.cards) <= 2
    if position.target is None:
        seats = zip(setup.seats, every_seat(position, odds.now, cache), strict=True)
        told = ", ".join(f"{seat.name} {percent(chance, 0, exact)}" for seat, chance in seats)
    else:
        told = percent(odds.now, 0, exact)
    return [f"Chance to {aim(position)}{'' if exact else ', estimated'}: {told}."]
