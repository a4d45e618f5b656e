"""Mistakes by their kind, so that a player can see which ones recur."""

from collections import Counter

from cardcli.core.game import FinishedGame, Leak, Lesson
from cardcli.core.setup import SeatKind
from cardcli.games.yahtzee.coach.decisions import UNIT, Decision, decisions_of, for_the_aim_if_late
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.patterns import FACES, Dice
from cardcli.games.yahtzee.model.rules import Rules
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


def _box(move: str) -> str:
    return move.removeprefix("score ") if move.startswith("score ") else ""


def _kept(move: str) -> Dice | None:
    return tuple(int(face) for face in move if face.isdigit()) if move.startswith("keep ") else None


def _is_for_a_straight(decision: Decision, move: str) -> bool:
    """It fills one, or keeps three or more different faces of an open one."""
    runs = [box for box in decision.position.rules.lower if box.is_run and box.name in decision.open_boxes]
    if (kept := _kept(move)) is None:
        return any(box.name == _box(move) and decision.position.pays[box.name] for box in runs)
    faces = set(map(str, kept))
    return len(faces) == len(kept) >= 3 and any(faces <= set(run) for box in runs for run in box.needs)


def _is_behind_the_bonus(decision: Decision) -> bool:
    """With the bonus still to play for, it fills an upper box below its share, or passes over one above it."""
    position, rules = decision.position, decision.position.rules
    in_reach = position.card.upper + rules.dice * sum(face for face in FACES if UPPER[face - 1] in decision.open_boxes)
    if not rules.bonus or not position.card.upper < rules.bonus_at <= in_reach:
        return False
    share = round(rules.bonus_at / sum(FACES))
    played, best = (
        position.dice.count(UPPER.index(box) + 1) if box in UPPER else None
        for box in (_box(decision.played), _box(decision.best))
    )
    return (played is not None and played < share) or (best is not None and best >= share)


def _of_a_stop(decision: Decision) -> str:
    box, position = _box(decision.played), decision.position
    if not box:
        return "needless-skip"
    if any(each.name == box and not each.needs for each in position.rules.lower) and position.turns_left > 1:
        return "early-chance"
    if _kept(decision.best) is not None:
        return "early-stop"
    if _is_behind_the_bonus(decision):
        return "lost-bonus"
    return "missed-skip" if decision.best == "skip" else "wrong-box" if position.pays[box] else "wrong-zero"


def kind_of(decision: Decision) -> str:
    played, best = _kept(decision.played), _kept(decision.best)
    ours, better = (_is_for_a_straight(decision, move) for move in (decision.played, decision.best))
    if played is None:
        return "broken-straight" if better and best is None and not ours else _of_a_stop(decision)
    if better != ours:
        return "broken-straight" if better else "long-shot-straight"
    if best is None:
        return "needless-reroll"
    if not (dropped := Counter(best) - Counter(played)):
        return "extra-dice"
    return (
        "broken-set" if any(best.count(face) > 1 for face in dropped) and not set(played) - set(best) else "wrong-dice"
    )


def lessons(past: FinishedGame[Rules, Position, Event, Result], cache: Cache) -> dict[int, Lesson]:
    """Only a game that is exact throughout counts, or its figure would not compare with others."""
    from cardcli.games.yahtzee.solver.advice import expected_score

    if expected_score(past.last.rules, past.last.turns, cache) is None:
        return {}
    steps, found = list(past.steps), {}
    for seat, who in enumerate(past.setup.seats, 1):
        if decisions := list(decisions_of(steps, seat, cache)) if who.kind is SeatKind.PERSON else []:
            errors = (for_the_aim_if_late(each, cache) for each in decisions if each.is_error)
            leaks = [
                Leak(each.after, kind_of(each), each.cost / UNIT, f"{each.where}: {each.verdict}")
                for each in errors
                if not each.serves_the_aim
            ]
            found[seat] = Lesson(sum(each.cost for each in decisions) / UNIT, leaks)
    return found
