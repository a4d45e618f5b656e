"""Looking back on a game of Yahtzee with the solver watching."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardcli.core.figures import Json
from cardcli.core.game import Mistake, Past, Review, Step
from cardcli.core.setup import Kind
from cardcli.drawing.words import count, listing
from cardcli.games.yahtzee.dice import digits
from cardcli.games.yahtzee.engine import Position
from cardcli.games.yahtzee.events import Event, Result
from cardcli.games.yahtzee.rules import Rules
from cardcli.games.yahtzee.strategy import best_advice, by_face, labelled, why_inexact
from cardcli.system.cache import Cache

_UNIT = 10_000  # points are counted in whole ten-thousandths, so that the split sums exactly
_SLIGHT = 50  # a move that gives away less would show as 0.00, and counts as best
_ONLY_TYPED = "With real dice, only what was typed is weighed. The rest counts as luck."
_SHOWN, _BRIEFS = 5, 4
_FEW = 3  # so few filled boxes are quicker told than the open ones


class _Decision(NamedTuple):
    after: int  # so many moves
    position: Position
    played: str
    best: str
    best_worth: int  # the expected final total
    played_worth: int
    exact: bool  # or else by `medium`'s reckoning

    @property
    def cost(self) -> int:
        return self.best_worth - self.played_worth

    @property
    def open_boxes(self) -> list[str]:
        return [box for box in self.position.rules.boxes if box not in self.position.card.filled]

    @property
    def verdict(self) -> str:
        played, best = (labelled(self.position.rules, move) for move in (self.played, self.best))
        return f"{played} cost {self.cost / _UNIT:.2f}. Better: {best}." if self.exact else f"{played}. Medium: {best}."

    def as_data(self) -> Json:
        dice, rolls_left = list(self.position.dice), self.position.rolls_left
        where = {"turn": self.position.round, "dice": dice, "rolls_left": rolls_left, "open": self.open_boxes}
        cost = {"cost": self.cost / _UNIT} if self.exact else {}
        return {**where, "played": self.played, "better": self.best, **cost}

    def told(self) -> list[str]:
        """With all that is needed to think it through again."""
        position, called = self.position, self.position.rules.called
        filled, boxes = list(map(called, position.card.filled)), ", ".join(map(called, self.open_boxes))
        if len(filled) <= _FEW:
            boxes = f"all but {listing(filled)}" if filled else "every box"
        rerolls = count(position.rolls_left, "reroll") if position.rolls_left else "No reroll"
        return [
            f"  Turn {position.round}, {digits(position.dice)}: {self.verdict}",
            f"    {rerolls} left. Open: {boxes}.",
        ]


def _choices(steps: Sequence[tuple[Position, Step[Event, Result]]], seat: int) -> Iterator[tuple[int, Position, str]]:
    """Real dice with no reroll typed may be a turn's last, so only their box is weighed."""
    for after, (position, step) in enumerate(steps):
        if step.seat == seat and not position.wallet and not position.to_roll:
            only_box = position.real_dice and position.roll == 1 and not step.move.startswith("reroll")
            yield after, replace(position, rolls_left=0) if only_box else position, step.move


def _weigh(after: int, position: Position, move: str, cache: Cache) -> _Decision:
    options, exact = best_advice(position, cache)
    worth = {by_face(position, move): round((position.card.total + expected) * _UNIT) for move, expected in options}
    played, best = by_face(position, move), next(iter(worth))
    return _Decision(after, position, played, best, worth[best], worth[played], exact)


def _errors(decisions: list[_Decision]) -> list[_Decision]:
    return [each for each in decisions if each.cost >= _SLIGHT]


def _costliest(decisions: list[_Decision]) -> list[_Decision]:
    return sorted(_errors(decisions), key=lambda each: -each.cost)


def _with_mistakes(data: Json, lines: list[str], decisions: list[_Decision]) -> Review:
    told = [line for each in _costliest(decisions)[:_SHOWN] for line in each.told()]
    mistakes = [Mistake(each.after, each.best, [lines[0], f"Here, {each.verdict}"]) for each in _costliest(decisions)]
    return Review(data, lines + told, lines[:1] if decisions else [], mistakes)


def _compare_with_medium(name: str, decisions: list[_Decision]) -> Review:
    others = _errors(decisions)
    lines = [f"{name}: medium agrees with {len(decisions) - len(others)} of {count(len(decisions), 'move')}."]
    data = {"decisions": len(decisions), "differences": [each.as_data() for each in others]}
    return _with_mistakes(data, lines, decisions)


def _grade(headline: str, decisions: list[_Decision]) -> Review:
    best = len(decisions) - len(_errors(decisions))
    share = best / len(decisions) if decisions else None
    graded = (
        "No dice were typed, so no move is weighed."
        if share is None
        else f"Best moves: {best} of {len(decisions)} ({share:.0%})"
    )
    data = {
        "given_away": sum(each.cost for each in decisions) / _UNIT,
        "decisions": len(decisions),
        "best_share": share and round(share, 4),
        "mistakes": [each.as_data() for each in _costliest(decisions)],
    }
    return _with_mistakes(data, [headline, f"  {graded}"], decisions)


def _split(name: str, decisions: list[_Decision], expectation: int, score: int) -> Review:
    # Luck is every step from what a move was expected to bring to what the dice then offered.
    hoped = [expectation, *(each.played_worth for each in decisions)]
    offered = [*(each.best_worth for each in decisions), score * _UNIT]
    luck = sum(got - hope for hope, got in zip(hoped, offered, strict=True))
    given_away = sum(each.cost for each in decisions)
    # Shown in tenths, with the rounding left in the luck, so that the line adds up as printed.
    expected_tenths, away_tenths = (round(units * 10 / _UNIT) for units in (expectation, given_away))
    luck_tenths = score * 10 - expected_tenths + away_tenths
    graded = _grade(
        f"{name}: {score} = {expected_tenths / 10:.1f} expected {'-' if luck_tenths < 0 else '+'}"
        f" {abs(luck_tenths) / 10:.1f} luck - {away_tenths / 10:.1f} given away",
        decisions,
    )
    return graded._replace(data={"expectation": expectation / _UNIT, "luck": luck / _UNIT, **graded.data})


def _in_part(name: str, decisions: list[_Decision], score: int) -> Review:
    """With no table: the last boxes may be exact, and the rest is held against `medium`."""
    late, early = [each for each in decisions if each.exact], [each for each in decisions if not each.exact]
    if not late:
        return _compare_with_medium(name, early)
    away, turn = sum(each.cost for each in late) / _UNIT, late[0].position.round
    exact = _grade(f"{name}: {score}, with {away:.1f} given away from turn {turn} on", late)
    rough = _compare_with_medium(f"{name}, before turn {turn}", early)
    data = rough.data | exact.data | {"decisions": len(decisions)}
    return Review(data, exact.lines + rough.lines, exact.brief, [*exact.mistakes, *rough.mistakes])


def review(past: Past[Rules, Position, Event, Result], cache: Cache, width: int) -> Review:
    from cardcli.games.yahtzee.solver.advice import expected_score

    setup, steps, last = past.setup, list(past.steps), past.last
    people = [seat for seat, who in enumerate(setup.seats, 1) if who.kind is Kind.PERSON]
    expected = expected_score(last.rules, last.turns, cache)
    players, lines = [], [why_inexact(last.rules, last.turns, cache)] if expected is None else []
    lines += [_ONLY_TYPED] * bool(setup.scorepad)
    brief: list[str] = []
    mistakes: list[Mistake] = []
    for seat in people or range(1, len(setup.seats) + 1):
        name, score = setup.name(seat), last.cards[seat - 1].total
        decisions = [_weigh(*choice, cache) for choice in _choices(steps, seat)]
        report = (
            _in_part(name, decisions, score)
            if expected is None
            else _split(name, decisions, round(expected * _UNIT), score)
        )
        players.append({"seat": seat, "name": name, "score": score, **report.data})
        lines += [*([""] if lines else []), *report.lines]
        brief += report.brief
        mistakes += report.mistakes
    if len(brief) > _BRIEFS:  # a line each would crowd the score cards off the screen
        away = [f"{each['name']} {each['given_away']:.1f}" for each in players if each.get("best_share") is not None]
        brief = [f"Given away: {', '.join(away)}."] if away else []
    return Review({"exact": expected is not None, "players": players}, lines, brief, mistakes)
