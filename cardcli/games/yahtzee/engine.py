"""Yahtzee: turns, rolls and the shared counter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from cardcli.core import chance
from cardcli.core.betting import Stake, least_and_greatest_bets
from cardcli.core.options import SIDE_BET
from cardcli.core.setup import PublicSetup, Setup
from cardcli.drawing.words import listing
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.games.yahtzee import TURNS, scoring
from cardcli.games.yahtzee.events import Event, Result
from cardcli.games.yahtzee.rules import Rules
from cardcli.games.yahtzee.scoring import Dice, ScoreCard

PLACES = (1, 2, 3, 4, 5)
REROLLS = 2


class State(NamedTuple):
    setup: Setup[Rules]
    stake: Stake
    cards: tuple[ScoreCard, ...]
    counter: int  # turns left for the table, this one included
    begun: tuple[int, ...]  # turns that each seat has begun, free skips included
    seat: int = 1
    dice: Dice = ()
    rolls_left: int = 0
    locked: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    seat: int
    dice: Dice
    rolls_left: int
    locked: tuple[int, ...]  # positions, 1 to 5
    cards: tuple[ScoreCard, ...]
    turns: int  # that each player began the game with
    turns_left: int  # this player's, this one included
    table_turns_left: int
    wallet: int | None = None  # only while a bet is due

    @property
    def card(self) -> ScoreCard:
        return self.cards[self.seat - 1]

    @property
    def round(self) -> int:
        return min(self.turns, self.turns - self.turns_left + 1)

    @property
    def pays(self) -> dict[str, int]:
        """The boxes that the dice may go in, and their points."""
        return scoring.pays(self.rules, self.dice, self.card.filled) if self.dice else {}


def turns_each(setup: PublicSetup[Rules]) -> int:
    return setup.get(TURNS) or setup.rules.turns_each(len(setup.seats))


def start(setup: Setup[Rules]) -> tuple[State, list[Event]]:
    players = len(setup.seats)
    if (wallet := setup.get(SIDE_BET)) and not SIDE_BET.suits(players):
        raise BadInput("A wallet needs an opponent to bet against. Add a player, or leave the wallet out.")
    cards = tuple(ScoreCard() for _ in setup.seats)
    state = State(setup, Stake(wallet), cards, turns_each(setup) * players, (0,) * players)
    return (state, [state.stake.offer()]) if state.stake.due else _begin_turn(state, [])


def play(state: State, move: str) -> tuple[State, list[Event]]:
    if _over(state):
        raise IllegalMove("The game is over.")
    if state.stake.due:
        stake, event = state.stake.place(move)
        return _begin_turn(state._replace(stake=stake), [event])
    verb, _, rest = move.partition(" ")
    if verb == "score" and rest in state.setup.rules.boxes:
        return _score(state, rest)
    if verb == "reroll" and rest and re.fullmatch("1?2?3?4?5?", rest):
        return _reroll(state, tuple(map(int, rest)))
    if move == "skip":
        return _skip(state)
    raise MalformedMove("A move is reroll and positions, score and a box, or skip.")


def observe(state: State) -> Position:
    return Position(
        state.setup.rules,
        state.seat,
        state.dice,
        state.rolls_left,
        state.locked,
        state.cards,
        turns_each(state.setup),
        -(-state.counter // len(state.cards)),
        state.counter,
        state.stake.due,
    )


def result(state: State) -> Result | None:
    if not _over(state):
        return None
    totals = [card.total for card in state.cards]
    winners = [seat for seat, total in enumerate(totals, 1) if total == max(totals)]
    ending: Result = {"totals": totals, "winners": winners}
    if (wallet := state.stake.settled(winners)) is not None:
        ending["wallet"] = wallet
    return ending


def moves(position: Position) -> list[str]:
    if position.wallet:
        return least_and_greatest_bets(position.wallet)
    free = [str(place) for place in PLACES if position.rolls_left and place not in position.locked]
    rerolls = [f"reroll {''.join(places)}" for size in PLACES for places in combinations(free, size)]
    return [*(f"score {box}" for box in position.pays), *(["skip"] if position.rules.skip != "never" else []), *rerolls]


def roll_key(seed: chance.Bits, seat: int, turn: object, roll: int) -> chance.Bits:
    return chance.draw(seed, chance.DICE, seat, turn, roll)


def die(key: chance.Bits, place: int) -> chance.Bits:
    face: chance.Bits = chance.below(chance.branch(key, place), 6) + 1
    return face


def _full(state: State, card: ScoreCard) -> bool:
    return len(card.entries) == len(state.setup.rules.boxes)


def _over(state: State) -> bool:
    return state.counter == 0 or all(_full(state, card) for card in state.cards)


def _begin_turn(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    begun = tuple(turns + (seat == state.seat) for seat, turns in enumerate(state.begun, 1))
    return _roll(state._replace(begun=begun, rolls_left=REROLLS, locked=()), PLACES, events)


def check_reroll(rolls_left: int, locked: Sequence[int], places: Sequence[int]) -> None:
    if not rolls_left:
        raise IllegalMove("There are no rerolls left.")
    if stuck := [place for place in places if place in locked]:
        which = f"Die {stuck[0]} is" if len(stuck) == 1 else f"Dice {listing(stuck)} are"
        raise IllegalMove(f"{which} locked: only dice that were just rerolled may go again.")


def _reroll(state: State, places: tuple[int, ...]) -> tuple[State, list[Event]]:
    check_reroll(state.rolls_left, state.locked, places)
    locks = state.setup.rules.reroll == "rerolled" and state.rolls_left > 1
    locked = tuple(place for place in PLACES if place not in places) if locks else ()
    return _roll(state._replace(rolls_left=state.rolls_left - 1, locked=locked), places, [])


def _roll(state: State, places: tuple[int, ...], events: list[Event]) -> tuple[State, list[Event]]:
    key = roll_key(state.setup.seed, state.seat, state.begun[state.seat - 1], REROLLS - state.rolls_left)
    dice = tuple(die(key, place) if place in places else state.dice[place - 1] for place in PLACES)
    event: Event = {
        "type": "roll",
        "seat": state.seat,
        "dice": list(dice),
        "rolled": list(places),
        "rolls_left": state.rolls_left,
        "locked": list(state.locked),
        "table_turns_left": state.counter,
        "pays": scoring.pays(state.setup.rules, dice, state.cards[state.seat - 1].filled),
    }
    return state._replace(dice=dice), [*events, event]


def _score(state: State, box: str) -> tuple[State, list[Event]]:
    before = state.cards[state.seat - 1]
    paid = scoring.judge(state.setup.rules, state.dice, before.filled)[box]
    if isinstance(paid, str):
        raise IllegalMove(paid)
    after = scoring.fill(state.setup.rules, before, box, paid, state.dice)
    event: Event = {
        "type": "score",
        "seat": state.seat,
        "dice": list(state.dice),
        "box": box,
        "points": paid,
        "bonus": after.bonus - before.bonus,
        "extra_bonus": after.extra_bonus - before.extra_bonus,
        "total": after.total,
    }
    cards = tuple(after if seat == state.seat else card for seat, card in enumerate(state.cards, 1))
    return _end_turn(state._replace(cards=cards), [event])


def _skip(state: State) -> tuple[State, list[Event]]:
    if state.setup.rules.skip == "never":
        raise IllegalMove("These rules have no skip: fill a box, even with 0.")
    events: list[Event] = [{"type": "skip", "seat": state.seat, "dice": list(state.dice)}]
    return _begin_turn(state, events) if state.setup.rules.skip == "free" else _end_turn(state, events)


def _end_turn(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    while True:
        state = state._replace(counter=state.counter - 1)
        if _over(state):
            return state._replace(rolls_left=0, locked=()), events
        state = state._replace(seat=state.seat % len(state.cards) + 1)
        if not _full(state, state.cards[state.seat - 1]):
            return _begin_turn(state, events)
        events = [*events, {"type": "passed-over", "seat": state.seat}]
