"""Yahtzee in pictures: the dice and the scoreboard."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardcli.core.betting import holding
from cardcli.core.view import ENTER, Scene
from cardcli.drawing import headings
from cardcli.drawing.picture import Line, Picture, Span, aimed, beside, cells, clip, faces, framed, left, right, spread
from cardcli.drawing.words import count
from cardcli.errors import IllegalMove
from cardcli.games.yahtzee import scoring
from cardcli.games.yahtzee.boxes import boxes_like, label
from cardcli.games.yahtzee.engine import PLACES, REROLLS, Position
from cardcli.games.yahtzee.events import Event, Result
from cardcli.games.yahtzee.rules import UPPER, Rules
from cardcli.games.yahtzee.spelling import read_move

_OFFER_WIDTH = 7
_UPPER_WIDTH, _LOWER_WIDTH = 7, 16  # of the boxes' labels
_LABELS_WIDTH = _UPPER_WIDTH + _LOWER_WIDTH + 2 * _OFFER_WIDTH + 2  # all of the scoreboard but the players' columns
_DICE_WIDTH = 51


def _meant(position: Position, typed: str) -> str:
    """The move that has been typed so far, if it is one yet."""
    with contextlib.suppress(IllegalMove):
        return (read_move(position, typed) or "") if typed else ""
    return ""


class _Board:
    def __init__(self, scene: Scene[Rules, Position, Event, Result]) -> None:
        self.setup, self.result, event = scene.setup, scene.result, scene.event
        self.position, self.rules = scene.position, scene.position.rules
        self.round = self.position.round
        # Once a box is taken, linger on the dice that filled it.
        self.live = event is not None and event["type"] == "roll" and self.result is None
        if event and (event["type"] == "score" or event["type"] == "skip"):
            self.round -= event["seat"] >= self.position.seat and self.position.turns_left > 0
            self.position = replace(self.position, seat=event["seat"], dice=tuple(event["dice"]), locked=())
        typed = scene.typed.strip() if self.live else ""
        verb, _, rest = _meant(self.position, typed).partition(" ")
        self.marked = set(map(int, rest)) if verb == "reroll" and self.position.rolls_left else set()
        self.pointed = [rest or verb] if verb in ("score", "skip") else [] if verb else boxes_like(self.rules, typed)
        self.marked_seats = self.result["winners"] if self.result else [self.position.seat]
        if event and event["type"] == "score" and not self.result:
            self.pointed = [event["box"]]
        self.offers = scoring.judge(self.rules, self.position.dice, self.position.card.filled) if self.live else {}

    def die_mark(self, place: int) -> Span:
        if place in self.position.locked:
            return ("faint", "locked")
        return ("mark", "reroll") if place in self.marked else ("", "")

    def dice(self) -> Picture:
        if not self.position.dice:
            return [[], [], [("strong", holding(self.position.wallet or 0))], [], [], []]
        pictures = []
        for place, face in zip(PLACES, self.position.dice, strict=True):
            style, word = self.die_mark(place)
            under: Line = [(style or "faint", f"{place} {word}".strip().center(9))]
            rows = [*framed(faces("dice.txt")[str(face)], style or "strong", style), under]
            pictures.append([aimed(row, str(place)) for row in rows])
        return beside(pictures)

    def dice_line(self, width: int) -> Line:
        if not self.position.dice:
            return [("strong", holding(self.position.wallet or 0))]
        line: Line = []
        for place, face in zip(PLACES, self.position.dice, strict=True):
            style, word = self.die_mark(place)
            shape = {"locked": "#{}#", "reroll": "({})"}.get(word, "[{}]")
            line += [*aimed([("faint", f"{place}:"), (style or "strong", shape.format(face))], str(place)), ("", " ")]
        counter = self.counter().replace(" left", "")
        return spread(line, [("faint", counter)], width) if counter and width >= 40 else line

    def counter(self) -> str:
        shares_turns = self.rules.turns != "card" and not self.result
        return f"{count(self.position.table_turns_left, 'turn')} left" if shares_turns else ""

    def rounds(self) -> str:
        return f"Round {max(1, self.round)} of {self.position.turns}"

    def standings(self, width: int) -> Picture:
        rows: Picture = []
        for seat, card in enumerate(self.position.cards, 1):
            style, sign = ("good", "★") if self.result else ("mark", "►")
            style, sign = (style, sign) if seat in self.marked_seats else ("", " ")
            rows.append([(style, f"{left(f'{sign} {self.setup.name(seat)}', width - 5)}{card.total:>5}")])
        return rows

    def panel(self, width: int) -> Picture:
        """What stands beside the dice."""
        rows = self.standings(width)
        rows = [*[[]] * (len(rows) < 4), *rows, *[[]] * (len(rows) < 3)]
        if self.result:
            return rows
        roll = f", roll {REROLLS + 1 - self.position.rolls_left} of {REROLLS + 1}" if self.live else ""
        return [*rows, [("faint", f" {self.rounds()}{roll}")], self.buttons()]

    def buttons(self) -> Line:
        line: Line = []
        if self.live and self.rules.skip != "never":
            line += aimed([("mark", "►[Skip]") if "skip" in self.pointed else ("faint", " [Skip]")], "skip")
        return line + (aimed([("mark", " [Reroll]")], ENTER) if self.marked else [])

    def offer(self, box: str, width: int) -> Span:
        """What the box would pay, or in a word why it can't be taken."""
        paid = self.offers.get(box, "")
        if isinstance(paid, int):
            return ("good" if paid else "faint", right(f"+{paid}", width))
        why = {"": "", scoring.USED: "used", scoring.NO_FIT: "no fit"}.get(paid, "joker")
        return ("faint", right(why if len(why) < width else "-", width))

    def box(self, box: str, width: int, offer_width: int = _OFFER_WIDTH) -> Line:
        style = "faint" if isinstance(self.offers.get(box), str) else ""
        style, sign = ("mark", "►") if box in self.pointed else (style, " ")
        return aimed([(style, left(sign + label(box, width - 1), width)), self.offer(box, offer_width)], box)

    def styles(self) -> list[str]:
        style = "good" if self.result else "strong"
        return [style * (seat in self.marked_seats) for seat in range(1, len(self.setup.seats) + 1)]

    def scoreboard(self, total_width: int) -> Picture:
        cards, rules, styles = self.position.cards, self.rules, self.styles()
        names = [seat.name for seat in self.setup.seats]
        widths = headings.column_widths(names, (total_width - _LABELS_WIDTH) // 2)

        def scores(values: Sequence[object]) -> Line:
            return [(style, right(str(each), width)) for style, each, width in zip(styles, values, widths, strict=True)]

        def section(boxes: Sequence[str], width: int, corner: str) -> Picture:
            corner = left(f" {corner}", width) + right("pays" if self.live else "", _OFFER_WIDTH)
            rows = [self.box(box, width) + scores([card.filled.get(box, "·") for card in cards]) for box in boxes]
            return headings.over_columns(("faint", corner), names, styles, widths) + rows

        def sums(title: str, width: int, values: Sequence[object]) -> Line:
            return [("title", left(f" {title}", width + _OFFER_WIDTH)), *scores(values)]

        upper, lower = (
            section(UPPER, _UPPER_WIDTH, ""),
            section(rules.boxes[len(UPPER) :], _LOWER_WIDTH, self.counter()),
        )
        upper.append(sums(f"Sum, of {rules.bonus_at}", _UPPER_WIDTH, [card.upper for card in cards]))
        upper.append(sums(f"Bonus {rules.bonus}", _UPPER_WIDTH, [card.bonus or "·" for card in cards]))
        if any(card.extra_bonus for card in cards):
            lower.append(sums("Yahtzee bonus", _LOWER_WIDTH, [card.extra_bonus or "·" for card in cards]))
        return beside([upper, [*lower, sums("Total", _LOWER_WIDTH, [card.total for card in cards])]], 2)

    def status(self, width: int) -> Line:
        card = self.position.card
        facts = f"{'bonus' if card.bonus else f'{card.upper}/{self.rules.bonus_at}'}, {self.rounds()}"
        rival = max((other.total for other in self.position.cards if other is not card), default=None)
        totals = f"{card.total}" + ("" if rival is None else f" to {rival}")
        name = clip(self.setup.name(self.position.seat), max(4, width - len(facts) - len(totals) - 3))
        return spread([("mark", f"{name} {totals}")], [("faint", facts)], width)

    def own_boxes(self, width: int, label_width: int, offer_width: int) -> Picture:
        """The mover's open boxes, in as many columns as fit."""
        filled = self.position.card.filled
        boxes = [box for box in self.rules.boxes if box not in filled or box in self.pointed]
        across = max(1, min(4, (width + 1) // (label_width + offer_width + 1)))
        rows = [self.box(box, label_width, offer_width) for box in boxes]
        down = max(1, -(-len(rows) // across))
        return beside(rows[start : start + down] for start in range(0, len(rows), down))

    def offers_line(self) -> Line:
        """Just the boxes that the player points at."""
        return [span for box in self.pointed if box in self.rules.boxes for span in self.box(box, 12)]


def draw(scene: Scene[Rules, Position, Event, Result], width: int) -> Iterator[Picture]:
    board, longest = _Board(scene), max(cells(seat.name) for seat in scene.setup.seats)
    panel = board.panel(max(28, min(longest + 8, width - _DICE_WIDTH)))
    dice, scoreboard = beside([board.dice(), panel], 2), board.scoreboard(width)
    yield [*dice, [], *scoreboard]
    yield [*dice, *scoreboard]
    if scene.result:
        standings = board.standings(min(width, longest + 8))
        yield from ([*standings, *scoreboard], scoreboard, standings, [])
        return
    status, dice_line = board.status(min(width, 49)), board.dice_line(min(width, 49))
    yield [status, dice_line, *scoreboard]
    yield [status, dice_line, *board.own_boxes(width, 12, _OFFER_WIDTH)]
    tiny = board.own_boxes(width, 8, 4)
    yield from ([status, dice_line, *tiny], [dice_line, *tiny], [status, dice_line, board.offers_line()], [dice_line])
