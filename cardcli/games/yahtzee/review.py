"""Looking back on a game of Yahtzee with the solver watching."""

from typing import NamedTuple

from cardcli.core.figures import Json
from cardcli.core.game import Mistake, Past, Review
from cardcli.core.setup import Kind
from cardcli.drawing.words import count, listing
from cardcli.games.yahtzee.dice import digits
from cardcli.games.yahtzee.engine import Position
from cardcli.games.yahtzee.events import Event, Result
from cardcli.games.yahtzee.rules import Rules
from cardcli.games.yahtzee.strategy import NO_ODDS, by_face, distinct_options
from cardcli.system.cache import Cache

_UNIT = 10_000  # points are counted in whole ten-thousandths, so that the split sums exactly
_SLIGHT = 50  # a move that gives away less would show as 0.00, and counts as best
_SHOWN = 5
_FEW = 3  # so few filled boxes are quicker told than the open ones


class _Decision(NamedTuple):
    after: int  # so many moves
    position: Position
    played: str
    best: str
    best_worth: int  # the expected final total
    played_worth: int

    @property
    def cost(self) -> int:
        return self.best_worth - self.played_worth

    @property
    def open_boxes(self) -> list[str]:
        return [box for box in self.position.rules.boxes if box not in self.position.card.filled]

    def as_data(self) -> Json:
        dice, rolls_left = list(self.position.dice), self.position.rolls_left
        moves = {"played": self.played, "better": self.best}
        return {"turn": self.position.round, "dice": dice, "rolls_left": rolls_left, "open": self.open_boxes, **moves}

    def told(self, verdict: str) -> list[str]:
        """With all that is needed to think it through again."""
        position, filled = self.position, list(self.position.card.filled)
        boxes = ", ".join(self.open_boxes)
        if len(filled) <= _FEW:
            boxes = f"all but {listing(filled)}" if filled else "every box"
        rerolls = count(position.rolls_left, "reroll") if position.rolls_left else "No reroll"
        return [f"  Turn {position.round}, {digits(position.dice)}: {verdict}", f"    {rerolls} left. Open: {boxes}."]


def _weigh(after: int, position: Position, move: str, cache: Cache) -> _Decision:
    worth = {
        by_face(position, option): round((position.card.total + expected) * _UNIT)
        for option, expected in distinct_options(position, cache)
    }
    played, best = by_face(position, move), next(iter(worth))
    return _Decision(after, position, played, best, worth[best], worth[played])


def _with_mistakes(data: Json, lines: list[str], verdicts: list[tuple[_Decision, str]]) -> Review:
    told = [line for decision, verdict in verdicts[:_SHOWN] for line in decision.told(verdict)]
    mistakes = [Mistake(each.after, each.best, [lines[0], f"Here, {verdict}"]) for each, verdict in verdicts]
    return Review(data, lines + told, lines[:1], mistakes)


def _compare_with_medium(name: str, decisions: list[_Decision]) -> Review:
    others = [each for each in decisions if each.cost >= _SLIGHT]
    lines = [f"{name}: medium agrees with {len(decisions) - len(others)} of {count(len(decisions), 'move')}."]
    verdicts = [(each, f"{each.played}. Medium: {each.best}.") for each in sorted(others, key=lambda each: -each.cost)]
    data = {"decisions": len(decisions), "differences": [each.as_data() for each in others]}
    return _with_mistakes(data, lines, verdicts)


def _split(name: str, decisions: list[_Decision], expectation: int, score: int) -> Review:
    # Luck is every step from what a move was expected to bring to what the dice then offered.
    hoped = [expectation, *(each.played_worth for each in decisions)]
    offered = [*(each.best_worth for each in decisions), score * _UNIT]
    luck = sum(got - hope for hope, got in zip(hoped, offered, strict=True))
    given_away = sum(each.cost for each in decisions)
    errors = sorted((each for each in decisions if each.cost >= _SLIGHT), key=lambda each: -each.cost)
    best = len(decisions) - len(errors)
    # Shown in tenths, with the rounding left in the luck, so that the line adds up as printed.
    expected_tenths, away_tenths = (round(units * 10 / _UNIT) for units in (expectation, given_away))
    luck_tenths = score * 10 - expected_tenths + away_tenths
    lines = [
        f"{name}: {score} = {expected_tenths / 10:.1f} expected {'-' if luck_tenths < 0 else '+'}"
        f" {abs(luck_tenths) / 10:.1f} luck - {away_tenths / 10:.1f} given away",
        f"  Best moves: {best} of {len(decisions)} ({best / len(decisions):.0%})",
    ]
    verdicts = [(each, f"{each.played} cost {each.cost / _UNIT:.2f}. Better: {each.best}.") for each in errors]
    data = {
        "expectation": expectation / _UNIT,
        "luck": luck / _UNIT,
        "given_away": given_away / _UNIT,
        "decisions": len(decisions),
        "best_share": round(best / len(decisions), 4),
        "mistakes": [each.as_data() | {"cost": each.cost / _UNIT} for each in errors],
    }
    return _with_mistakes(data, lines, verdicts)


def review(past: Past[Rules, Position, Event, Result], cache: Cache, width: int) -> Review:
    from cardcli.games.yahtzee.solver.advice import expected_score

    setup, steps, last = past.setup, list(past.steps), past.last
    people = [seat for seat, who in enumerate(setup.seats, 1) if who.kind is Kind.PERSON]
    free = last.rules.skip == "free"
    players, lines = [], [NO_ODDS] if free else []
    brief: list[str] = []
    mistakes: list[Mistake] = []
    for seat in people or range(1, len(setup.seats) + 1):
        name, score = setup.name(seat), last.cards[seat - 1].total
        decisions = [
            _weigh(after, position, step.move, cache)
            for after, (position, step) in enumerate(steps)
            if step.seat == seat and not position.wallet
        ]
        if free:
            report = _compare_with_medium(name, decisions)
        else:
            report = _split(name, decisions, round(expected_score(last.rules, last.turns, cache) * _UNIT), score)
        players.append({"seat": seat, "name": name, "score": score, **report.data})
        lines += [*([""] if lines else []), *report.lines]
        brief += report.brief
        mistakes += report.mistakes
    return Review({"exact": not free, "players": players}, lines, brief, mistakes)
