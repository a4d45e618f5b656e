"""Yahtzee: turns, rolls and the shared counter."""

import re
from dataclasses import dataclass
from typing import NamedTuple, cast

from cardcli.core import chance
from cardcli.core.betting import Stake
from cardcli.core.game import Event, Result, Setup, check_number
from cardcli.drawing.words import listing
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.games.yahtzee import scoring
from cardcli.games.yahtzee.rules import Rules
from cardcli.games.yahtzee.scoring import Dice, ScoreCard
from cardcli.limits import MAX_PLAYERS, MAX_TURNS

PLACES = (1, 2, 3, 4, 5)
REROLLS = 2


class State(NamedTuple):
    setup: Setup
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
    def pays(self) -> dict[str, int]:
        """The boxes that the dice may go in, and their points."""
        return scoring.pays(self.rules, self.dice, self.card.filled) if self.dice else {}


def turns_each(setup: Setup) -> int:
    return setup.limit or cast(Rules, setup.rules).turns_each(len(setup.seats))


def start(setup: Setup) -> tuple[State, list[Event]]:
    players = len(setup.seats)
    check_number("The number of players", players, 1, MAX_PLAYERS)
    if setup.limit is not None:
        check_number("The number of turns", setup.limit, 1, MAX_TURNS)
    if setup.deal is not None:
        raise BadInput("Yahtzee takes no given deal.")
    if setup.wallet is not None and players == 1:
        raise BadInput("A wallet needs an opponent to bet against. Add a player, or leave the wallet out.")
    cards = tuple(ScoreCard() for _ in setup.seats)
    state = State(setup, Stake(setup.wallet), cards, turns_each(setup) * players, (0,) * players)
    return (state, [state.stake.offer()]) if state.stake.due else _begin_turn(state, [])


def play(state: State, move: str) -> tuple[State, list[Event]]:
    if _over(state):
        raise IllegalMove("The game is over.")
    if state.stake.due:
        stake, event = state.stake.place(move)
        return _begin_turn(state._replace(stake=stake), [event])
    verb, _, rest = move.partition(" ")
    if verb == "score" and rest in _rules(state).boxes:
        return _score(state, rest)
    if verb == "reroll" and rest and re.fullmatch("1?2?3?4?5?", rest):
        return _reroll(state, tuple(map(int, rest)))
    if move == "skip":
        return _skip(state)
    raise MalformedMove("A move is reroll and positions, score and a box, or skip.")


def observe(state: State) -> Position:
    return Position(
        _rules(state),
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
    return {"totals": totals, "winners": winners, **state.stake.settled(winners)}


def roll_key(seed: chance.Number, seat: int, turn: object, roll: int) -> chance.Number:
    return chance.draw(seed, chance.DICE, seat, turn, roll)


def die(key: chance.Number, place: int) -> chance.Number:
    face: chance.Number = chance.below(chance.branch(key, place), 6) + 1
    return face


def _rules(state: State) -> Rules:
    return cast(Rules, state.setup.rules)


def _full(state: State, card: ScoreCard) -> bool:
    return len(card.entries) == len(_rules(state).boxes)


def _over(state: State) -> bool:
    return state.counter == 0 or all(_full(state, card) for card in state.cards)


def _begin_turn(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    begun = tuple(turns + (seat == state.seat) for seat, turns in enumerate(state.begun, 1))
    return _roll(state._replace(begun=begun, rolls_left=REROLLS, locked=()), PLACES, events)


def _reroll(state: State, places: tuple[int, ...]) -> tuple[State, list[Event]]:
    if not state.rolls_left:
        raise IllegalMove("There are no rerolls left.")
    if stuck := [place for place in places if place in state.locked]:
        which = f"Die {stuck[0]} is" if len(stuck) == 1 else f"Dice {listing(stuck)} are"
        raise IllegalMove(f"{which} locked: only dice that were just rerolled may go again.")
    locks = _rules(state).reroll == "rerolled" and state.rolls_left > 1
    locked = tuple(place for place in PLACES if place not in places) if locks else ()
    return _roll(state._replace(rolls_left=state.rolls_left - 1, locked=locked), places, [])


def _roll(state: State, places: tuple[int, ...], events: list[Event]) -> tuple[State, list[Event]]:
    key = roll_key(state.setup.seed, state.seat, state.begun[state.seat - 1], REROLLS - state.rolls_left)
    dice = tuple(die(key, place) if place in places else state.dice[place - 1] for place in PLACES)
    event = {
        "type": "roll",
        "seat": state.seat,
        "dice": list(dice),
        "rolled": list(places),
        "rolls_left": state.rolls_left,
        "locked": list(state.locked),
        "table_turns_left": state.counter,
        "pays": scoring.pays(_rules(state), dice, state.cards[state.seat - 1].filled),
    }
    return state._replace(dice=dice), [*events, event]


def _score(state: State, box: str) -> tuple[State, list[Event]]:
    before = state.cards[state.seat - 1]
    paid = scoring.judge(_rules(state), state.dice, before.filled)[box]
    if isinstance(paid, str):
        raise IllegalMove(paid)
    after = scoring.fill(_rules(state), before, box, paid, state.dice)
    event = {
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
    if _rules(state).skip == "never":
        raise IllegalMove("These rules have no skip: fill a box, even with 0.")
    events = [{"type": "skip", "seat": state.seat, "dice": list(state.dice)}]
    return _begin_turn(state, events) if _rules(state).skip == "free" else _end_turn(state, events)


def _end_turn(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    while True:
        state = state._replace(counter=state.counter - 1)
        if _over(state):
            return state._replace(rolls_left=0, locked=()), events
        state = state._replace(seat=state.seat % len(state.cards) + 1)
        if not _full(state, state.cards[state.seat - 1]):
            return _begin_turn(state, events)
        events = [*events, {"type": "passed-over", "seat": state.seat}]
