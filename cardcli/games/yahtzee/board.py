"""Yahtzee in pictures: the dice and the scoreboard."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardcli.core.betting import holding
from cardcli.core.view import Scene
from cardcli.drawing.picture import Line, Picture, Span, beside, cells, clip, faces, framed, left, right, spread
from cardcli.drawing.words import count
from cardcli.games.yahtzee import scoring
from cardcli.games.yahtzee.boxes import SHORT_LABELS, boxes_like
from cardcli.games.yahtzee.engine import PLACES, REROLLS, Position
from cardcli.games.yahtzee.events import Event, Result
from cardcli.games.yahtzee.rules import UPPER, Rules

_OFFER_WIDTH = 7
_LABELS_WIDTH = 39  # all of the scoreboard but the players' columns


def _abbreviated(name: str, width: int) -> str:
    if cells(name) > width and re.fullmatch(r".+ [0-9]", name):
        return name[0] + name[-1]
    return clip(name, width).rstrip()


class _Board:
    def __init__(self, scene: Scene[Rules, Position, Event, Result]) -> None:
        self.setup, event = scene.setup, scene.event
        self.position = scene.position
        # Once a box is taken, linger on the dice that filled it.
        self.live = event is not None and event["type"] == "roll"
        if event and (event["type"] == "score" or event["type"] == "skip"):
            self.position = replace(self.position, seat=event["seat"], dice=tuple(event["dice"]), locked=())
        self.rules = self.position.rules
        typed = scene.typed.strip()
        self.marked = set(map(int, re.findall("[1-5]", typed))) if re.fullmatch(r"[1-5, ]+", typed) else set()
        self.pointed = [] if self.marked else boxes_like(self.rules, typed.removeprefix("score"))
        self.marked_seats = scene.result["winners"] if scene.result else [self.position.seat]
        if event and event["type"] == "score" and not scene.result:
            self.pointed = [event["box"]]
        self.offers = scoring.judge(self.rules, self.position.dice, self.position.card.filled) if self.live else {}

    def die_mark(self, place: int) -> Span:
        if place in self.position.locked:
            return ("faint", "locked")
        return ("mark", "reroll") if place in self.marked and self.position.rolls_left else ("", "")

    def dice(self) -> Picture:
        if not self.position.dice:
            return [[], [], [("strong", holding(self.position.wallet or 0))], [], [], []]
        pictures = []
        for place, face in zip(PLACES, self.position.dice, strict=True):
            style, word = self.die_mark(place)
            label: Line = [(style or "faint", f"{place} {word}".strip().center(9))]
            pictures.append([*framed(faces("dice.txt")[str(face)], style or "strong", style), label])
        return beside(pictures)

    def dice_line(self) -> Line:
        if not self.position.dice:
            return [("strong", holding(self.position.wallet or 0))]
        line: Line = []
        for place, face in zip(PLACES, self.position.dice, strict=True):
            style, word = self.die_mark(place)
            shape = {"locked": "#{}#", "reroll": "({})"}.get(word, "[{}]")
            line += [("faint", f"{place}:"), (style or "strong", shape.format(face)), ("", " ")]
        return line

    def standings(self, width: int) -> Picture:
        rows: Picture = []
        for seat, card in enumerate(self.position.cards, 1):
            moving = seat in self.marked_seats
            name = left(f"{'►' if moving else ' '} {self.setup.name(seat)}", width - 5)
            rows.append([("mark" if moving else "", f"{name}{card.total:>5}")])
        roll = f"Roll {REROLLS + 1 - self.position.rolls_left} of {REROLLS + 1}, " if self.live else ""
        turns: Line = [("faint", f"  {roll}{count(self.position.table_turns_left, 'turn')} left")]
        return [*([[]] if len(rows) < 4 else []), *rows, [], turns]

    def offer(self, box: str, width: int) -> Span:
        """What the box would pay, or in a word why it can't be taken."""
        paid = self.offers.get(box, "")
        if isinstance(paid, int):
            return ("good" if paid else "faint", right(f"+{paid}", width))
        why = {"": "", scoring.USED: "used", scoring.NO_FIT: "no fit"}.get(paid, "joker")
        return ("faint", right(why, width))

    def box_name(self, box: str, width: int) -> Span:
        name = box.replace("-", " ").capitalize()
        name = name if len(name) < width else SHORT_LABELS.get(box, name)
        if box in self.pointed:
            return ("mark", left(f"►{name}", width))
        return ("faint" if isinstance(self.offers.get(box), str) else "", left(f" {name}", width))

    def scores(self, values: Sequence[object], width: int) -> Line:
        return [
            ("strong" if seat in self.marked_seats else "", right(str(value), width))
            for seat, value in enumerate(values, 1)
        ]

    def headings(self, width: int) -> list[str]:
        """Names cut to fit, or seat numbers where the cut ones would look alike."""
        names = [_abbreviated(seat.name, width - 1) for seat in self.setup.seats]
        return names if len(set(names)) == len(names) else [f"#{seat}" for seat in range(1, len(names) + 1)]

    def section(self, boxes: Sequence[str], name_width: int, width: int) -> Picture:
        heading = left("", name_width) + right("pays" if self.live else "", _OFFER_WIDTH)
        rows: Picture = [[("faint", heading), *self.scores(self.headings(width), width)]]
        for box in boxes:
            values = [card.filled.get(box, "·") for card in self.position.cards]
            rows.append([self.box_name(box, name_width), self.offer(box, _OFFER_WIDTH), *self.scores(values, width)])
        return rows

    def sum_row(self, label: str, name_width: int, values: Sequence[object], width: int) -> Line:
        return [("title", left(f" {label}", name_width + _OFFER_WIDTH)), *self.scores(values, width)]

    def scoreboard(self, total_width: int) -> Picture:
        cards, rules = self.position.cards, self.rules
        longest = max(cells(seat.name) for seat in self.setup.seats)
        width = max(5, min(max(6, longest + 1), 13, (total_width - _LABELS_WIDTH) // (2 * len(cards))))
        upper, lower = self.section(UPPER, 7, width), self.section(rules.boxes[len(UPPER) :], 16, width)
        upper.append(self.sum_row(f"Sum, of {rules.bonus_at}", 7, [card.upper for card in cards], width))
        upper.append(self.sum_row(f"Bonus {rules.bonus}", 7, [card.bonus or "·" for card in cards], width))
        if any(card.extra_bonus for card in cards):
            lower.append(self.sum_row("Yahtzee bonus", 16, [card.extra_bonus or "·" for card in cards], width))
        total = self.sum_row("Total", 16, [card.total for card in cards], width)
        return beside([upper, [*lower, total]], 2)

    def status(self, width: int) -> Line:
        card = self.position.card
        upper = "bonus" if card.bonus else f"{card.upper}/{self.rules.bonus_at}"
        facts = f"{upper}, {count(self.position.table_turns_left, 'turn')}"
        rival = max((other.total for other in self.position.cards if other is not card), default=None)
        totals = f"{card.total}" + ("" if rival is None else f" to {rival}")
        name = clip(self.setup.name(self.position.seat), max(4, width - len(facts) - len(totals) - 3))
        return spread([("mark", f"{name} {totals}")], [("faint", facts)], width)

    def own_boxes(self, width: int) -> Picture:
        """The mover's open boxes, in as many columns as fit."""
        filled = self.position.card.filled
        boxes = [box for box in self.rules.boxes if box not in filled or box in self.pointed]
        across = max(1, min(4, (width + 1) // 20))
        rows = [[self.box_name(box, 12), self.offer(box, _OFFER_WIDTH)] for box in boxes]
        down = max(1, -(-len(rows) // across))
        return beside(rows[start : start + down] for start in range(0, len(rows), down))

    def offers_line(self) -> Line:
        """Just the boxes that the player points at."""
        return [span for box in self.pointed for span in (self.box_name(box, 12), self.offer(box, _OFFER_WIDTH))]


def draw(scene: Scene[Rules, Position, Event, Result], width: int) -> Iterator[Picture]:
    board = _Board(scene)
    status = board.status(min(width, 49))
    dice, scoreboard = beside([board.dice(), board.standings(27)], 2), board.scoreboard(width)
    yield [*dice, [], *scoreboard]
    yield [*dice, *scoreboard]
    yield [status, board.dice_line(), *scoreboard]
    yield [status, board.dice_line(), *board.own_boxes(width)]
    yield [status, board.dice_line(), board.offers_line()]
    yield [board.dice_line()]
