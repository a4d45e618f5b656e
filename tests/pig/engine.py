from dataclasses import dataclass
from typing import Literal, NamedTuple, TypedDict

from cardcli.core import chance, rules
from cardcli.core.setup import Setup
from cardcli.errors import MalformedMove
from tests.pig import DECLARED, START


@dataclass(frozen=True)
class Rules(rules.Rules):
    declared = DECLARED

    goal: int = rules.key("The score that wins.", numbers=range(60, 201))

    def explain(self) -> list[str]:
        return [f"Roll, or hold to bank your rolls. A 1 loses them. The first to {self.goal} wins."]


class Event(TypedDict):
    type: Literal["roll"]
    seat: int
    die: int


class Result(TypedDict):
    scores: list[int]


@dataclass(frozen=True)
class Position:
    scores: tuple[int, ...]
    seat: int = 1
    at_risk: int = 0


class State(NamedTuple):
    setup: Setup[Rules]
    position: Position
    rolls: int = 0


def start(setup: Setup[Rules]) -> tuple[State, list[Event]]:
    return State(setup, Position((setup.get(START) or 0,) * len(setup.seats))), []


def play(state: State, move: str) -> tuple[State, list[Event]]:
    now = state.position
    next_seat = now.seat % len(now.scores) + 1
    if move == "hold":
        scores = tuple(score + now.at_risk * (seat == now.seat) for seat, score in enumerate(now.scores, 1))
        return state._replace(position=Position(scores, next_seat)), []
    if move != "roll":
        raise MalformedMove("Roll, or hold.")
    die = chance.below(chance.draw(state.setup.seed, chance.DICE, state.rolls), 6) + 1
    then = Position(now.scores, next_seat) if die == 1 else Position(now.scores, now.seat, now.at_risk + die)
    return State(state.setup, then, state.rolls + 1), [{"type": "roll", "seat": now.seat, "die": die}]


def observe(state: State) -> Position:
    return state.position


def result(state: State) -> Result | None:
    scores = state.position.scores
    return {"scores": list(scores)} if max(scores) >= state.setup.rules.goal else None


def moves(position: Position) -> list[str]:
    return ["roll", "hold"]


def spell(position: Position, text: str) -> str:
    return text.strip().lower()
