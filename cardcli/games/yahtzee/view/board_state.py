"""What a scene of Yahtzee shows: whose dice, and what the answer so far marks or points at."""

import contextlib
from dataclasses import replace

from cardcli.core.view import Scene
from cardcli.drawing.words import count
from cardcli.errors import IllegalMove
from cardcli.games.yahtzee.input.boxes import boxes_like
from cardcli.games.yahtzee.input.notation import read_answer
from cardcli.games.yahtzee.input.real_dice import dice_and_rest
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.model.events import Event, Result
from cardcli.games.yahtzee.model.rules import Rules

UNTOLD = 0  # the face of a real die that has yet to be typed


def _meant(position: Position, typed: str) -> tuple[str, str]:
    """The verb and the rest of the move that has been typed so far, if it is one yet."""
    move = None
    with contextlib.suppress(IllegalMove):
        move = typed and read_answer(position, typed)
    verb, _, rest = (move or "").partition(" ")
    return verb, rest


def _as_told(position: Position, typed: str) -> tuple[Position, str]:
    """With the real dice that have been typed so far, and the rest of the answer."""
    told, rest = dice_and_rest(position, typed)
    verb, faces = _meant(position, told)
    dice = list(position.dice or position.rules.places)
    new = [*map(int, faces if verb == "dice" else ""), *[UNTOLD] * len(dice)]
    for place, face in zip(position.to_roll, new, strict=False):
        dice[place - 1] = face
    waiting = position.to_roll if UNTOLD in dice else ()
    return replace(position, dice=tuple(dice), to_roll=waiting), rest if verb == "dice" else typed


class BoardState:
    def __init__(self, scene: Scene[Rules, Position, Event, Result]) -> None:
        self.setup, self.result, event = scene.setup, scene.result, scene.event
        self.position, self.rules = scene.position, scene.position.rules
        self.round = self.position.round
        self.live = event is not None and event["type"] in ("roll", "turn", "keep") and self.result is None
        typed = scene.typed.strip() if self.live else ""
        if event and (event["type"] == "score" or event["type"] == "skip"):  # linger on the dice that filled the box
            self.round -= event["seat"] >= self.position.seat and self.position.turns_left > 0
            dice = tuple(event["dice"]) or (UNTOLD,) * self.rules.dice
            self.position = replace(self.position, seat=event["seat"], dice=dice, locked=())
        elif self.position.to_roll:
            self.position, typed = _as_told(self.position, typed)
        verb, rest = _meant(self.position, typed)
        box, _, points = rest.partition(" ")
        self.marked = set(map(int, rest)) if verb == "reroll" and self.position.rolls_left else set()
        self.pointed = [box or verb] if verb in ("score", "skip") else [] if verb else boxes_like(self.rules, typed)
        if event and event["type"] == "score" and not self.result:
            self.pointed = [event["box"]]
        self.marked_seats = self.result["winners"] if self.result else [self.position.seat]
        self.offers = self._offers({box: int(points)} if points else {}) if self.live else {}

    def _offers(self, typed: dict[str, int]) -> dict[str, int | str]:
        position = self.position
        if not position.to_roll:
            return scoring.judge(self.rules, position.dice, position.card.filled)
        possible = scoring.possible_points(self.rules, position.card.filled) if typed else {}
        offered = {box: paid if paid in possible.get(box, ()) else scoring.NO_FIT for box, paid in typed.items()}
        return offered | dict.fromkeys(position.card.filled, scoring.USED)

    @property
    def counter(self) -> str:
        shares_turns = self.rules.turns != "card" and not self.result
        return f"{count(self.position.table_turns_left, 'turn')} left" if shares_turns else ""

    @property
    def rounds(self) -> str:
        return f"Round {max(1, self.round)} of {self.position.turns}"

    @property
    def rolls(self) -> str:
        """Nothing at the first of real dice, which may be a turn's last."""
        is_known = self.live and not (self.position.real_dice and self.position.roll == 1)
        return f"roll {self.position.roll} of {self.position.rolls}" if is_known else ""
