"""A move that was made, weighed against the best."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardcli.core.figures import Json
from cardcli.core.game import Grade, Step
from cardcli.drawing.words import count, listing, percent
from cardcli.games.yahtzee.coach.hints import aim, best_advice, odds_of, shortfall
from cardcli.games.yahtzee.input.notation import by_face, labelled
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.system.cache import Cache, WouldWait

UNIT = 10_000  # points are counted in whole ten-thousandths, so that a review's split sums exactly

_SLIGHT = 50  # a move that gives away less would show as 0.00, and counts as best
_CLOSE = 1000  # and one that gives away less than this passes a drill
_FEW = 3  # so few filled boxes are quicker told than the open ones

Steps = Sequence[tuple[Position, Step[Event, Result]]]


class Decision(NamedTuple):
    after: int  # so many moves
    position: Position
    played: str  # these moves are spelled by face
    best: str
    best_worth: int  # the expected final total
    played_worth: int
    exact: bool  # or else by `medium`'s reckoning
    # Once it has been weighed for the win, or for a target: the best move for that, and the chance given away.
    winning: str = ""
    chance_lost: float = 0

    @property
    def cost(self) -> int:
        return self.best_worth - self.played_worth

    @property
    def is_error(self) -> bool:
        """In points."""
        return self.cost >= _SLIGHT

    @property
    def serves_the_aim(self) -> bool:
        """Whether it gave up points for a better chance."""
        return self.winning not in ("", self.best) and not self.chance_lost

    @property
    def open_boxes(self) -> list[str]:
        return [box for box in self.position.rules.boxes if box not in self.position.card.filled]

    def called(self, move: str) -> str:
        return labelled(self.position.rules, move)

    @property
    def verdict(self) -> str:
        played, best = self.called(self.played), self.called(self.best)
        if not self.exact:
            return f"{played}. Medium: {best}."
        if self.serves_the_aim:
            return f"{played} cost {self.cost / UNIT:.2f}, but was the best way to {aim(self.position)}."
        return f"{played} cost {self.cost / UNIT:.2f}. Better: {best}."

    @property
    def verdict_on_chance(self) -> str:
        cost = f"cost {self.cost / UNIT:.2f}, and" if self.is_error else "scores best, but cost"
        played, winning = self.called(self.played), self.called(self.winning)
        return f"{played} {cost} {percent(self.chance_lost)} in odds. Better: {winning}."

    @property
    def where(self) -> str:
        return f"Turn {self.position.round}, {digits(self.position.dice)}"

    def as_data(self) -> Json:
        dice, rolls_left = list(self.position.dice), self.position.rolls_left
        where = {"turn": self.position.round, "dice": dice, "rolls_left": rolls_left, "open": self.open_boxes}
        cost = {"cost": self.cost / UNIT} if self.exact else {}
        return {**where, "played": self.played, "better": self.best, **cost}

    def told(self) -> list[str]:
        """With all that is needed to think it through again."""
        position, called = self.position, self.position.rules.called
        filled, boxes = list(map(called, position.card.filled)), ", ".join(map(called, self.open_boxes))
        if len(filled) <= _FEW:
            boxes = f"all but {listing(filled)}" if filled else "every box"
        rerolls = count(position.rolls_left, "reroll") if position.rolls_left else "No reroll"
        return [f"  {self.where}: {self.verdict}", f"    {rerolls} left. Open: {boxes}."]


def _as_weighed(position: Position, move: str) -> Position | None:
    """None if the move is no choice. Real dice with no reroll typed may be a turn's last, so only their box is one."""
    if position.wallet or position.to_roll:
        return None
    only_box = position.real_dice and position.roll == 1 and not move.startswith("reroll")
    return replace(position, rolls_left=0) if only_box else position


def _weigh(after: int, position: Position, move: str, cache: Cache) -> Decision:
    options, exact = best_advice(position, cache)
    worth = {by_face(position, move): round((position.card.total + expected) * UNIT) for move, expected in options}
    played, best = by_face(position, move), next(iter(worth))
    return Decision(after, position, played, best, worth[best], worth[played], exact)


def decisions_of(steps: Steps, seat: int, cache: Cache) -> Iterator[Decision]:
    for after, (position, step) in enumerate(steps):
        if step.seat == seat and (weighed := _as_weighed(position, step.move)):
            yield _weigh(after, weighed, step.move, cache)


def for_the_aim(decision: Decision, cache: Cache) -> Decision:
    """Weighed for the win or the target too, if there are odds on one."""
    position = decision.position
    if not decision.exact or not (odds := odds_of(position, cache)):
        return decision
    moves = {by_face(position, move): move for move, _ in best_advice(position, cache).options}
    winning = odds.best_of(list(moves.values())) if shortfall(odds, moves[decision.best]) else moves[decision.best]
    return decision._replace(winning=by_face(position, winning), chance_lost=shortfall(odds, moves[decision.played]))


def for_the_aim_if_late(decision: Decision, cache: Cache) -> Decision:
    """In the last turns, where the two part most, and chances need no further table."""
    from cardcli.games.yahtzee.solver.chances import needs_no_table

    return for_the_aim(decision, cache) if decision.position.has_aim and needs_no_table(decision.position) else decision


def _said(decision: Decision) -> str:
    if decision.chance_lost:
        return decision.verdict_on_chance
    if decision.is_error:
        return decision.verdict
    kind = "move" if decision.position.rolls_left or decision.played == "skip" else "box"
    return decision.called(decision.played) + (f" was the best {kind}." if decision.exact else ". Medium agrees.")


def cost(position: Position, move: str, cache: Cache) -> list[str]:
    if not (weighed := _as_weighed(position, move)):
        return []
    decision = _weigh(0, weighed, move, cache)
    try:
        return [f"{digits(position.dice)}: {_said(for_the_aim(decision, cache))}"]
    except WouldWait:
        raise WouldWait(f"{digits(position.dice)}: {_said(decision)}") from None


def grade(position: Position, move: str, cache: Cache) -> Grade:
    decision = for_the_aim_if_late(_weigh(0, _as_weighed(position, move) or position, move, cache), cache)
    is_right = decision.serves_the_aim or (decision.cost < _CLOSE and not decision.chance_lost)
    return Grade(is_right, decision.winning if decision.chance_lost else decision.best, _said(decision))
