"""This module holds the rules of Pig and plays it, as `cardcli.core.game.Engine` describes."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypedDict

from cardcli.core import chance, rules
from cardcli.core.setup import Setup
from cardcli.errors import MalformedMove
from tests.pig import DECLARATION, START

_FACES = 6
_LOSING_FACE = 1


@dataclass(frozen=True)
class Rules(rules.Rules):
    """A Rules is one rule set of Pig. Its fields are the keys of a rule file, such as `presets/house.toml`."""

    declaration = DECLARATION

    goal: int = rules.key("The score that wins.", numbers=range(60, 201))

    def explain(self) -> list[str]:
        """Explain these rules to a player, in paragraphs."""
        return [f"Roll, or hold to bank your rolls. A 1 loses them. The first to {self.goal} wins."]


class Event(TypedDict):
    """An Event says what a seat rolled. Records hold events, so they are plain JSON."""

    type: Literal["roll"]
    seat: int
    die: int


class Result(TypedDict):
    """A Result gives the final score of each seat."""

    scores: list[int]


@dataclass(frozen=True)
class Position:
    """A Position is what the player to move may see. It holds nothing that tells what the die will show."""

    scores: tuple[int, ...]
    seat: int = 1
    at_risk: int = 0  # This is the sum of the turn's rolls, which a hold would bank.


class State(NamedTuple):
    """A State is the whole of a game at one moment. The setup's seed and the number of rolls decide the next roll."""

    setup: Setup[Rules]
    position: Position
    rolls: int = 0


def start(setup: Setup[Rules]) -> tuple[State, list[Event]]:
    """Give every seat its starting score."""
    starting_score = setup.get(START) or 0
    scores = (starting_score,) * len(setup.seats)
    return State(setup, Position(scores)), []


def play(state: State, move: str) -> tuple[State, list[Event]]:
    """Make a move and return the next state with its events, or raise IllegalMove."""
    if move == "roll":
        return _roll(state)
    if move == "hold":
        return _hold(state)
    raise MalformedMove("Roll, or hold.")


def _roll(state: State) -> tuple[State, list[Event]]:
    before = state.position
    die = chance.number_below(chance.draw(state.setup.seed, chance.DICE, state.rolls), _FACES) + 1
    if die == _LOSING_FACE:
        after = Position(before.scores, _next_seat(before))
    else:
        after = Position(before.scores, before.seat, at_risk=before.at_risk + die)
    event: Event = {"type": "roll", "seat": before.seat, "die": die}
    return State(state.setup, after, rolls=state.rolls + 1), [event]


def _hold(state: State) -> tuple[State, list[Event]]:
    before = state.position
    scores = list(before.scores)
    scores[before.seat - 1] += before.at_risk
    after = Position(tuple(scores), _next_seat(before))
    return state._replace(position=after), []


def _next_seat(position: Position) -> int:
    if position.seat == len(position.scores):
        return 1
    return position.seat + 1


def observe(state: State) -> Position:
    """Return what the player to move may see."""
    return state.position


def result(state: State) -> Result | None:
    """Return the result, or None while the game goes on."""
    scores = state.position.scores
    if max(scores) < state.setup.rules.goal:
        return None
    return {"scores": list(scores)}


def moves(position: Position) -> list[str]:
    """Return the legal moves."""
    return ["roll", "hold"]


def canonical_move(position: Position, text: str) -> str:
    """Turn a move, as a person types it, into the one spelling that a record holds."""
    return text.strip().lower()
