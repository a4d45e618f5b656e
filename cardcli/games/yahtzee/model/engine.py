"""Yahtzee: turns, rolls and the shared counter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple, TypeVar

from cardcli.core import chance
from cardcli.core.betting import Stake, least_and_greatest_bets
from cardcli.core.options import SIDE_BET
from cardcli.core.setup import PublicSetup, Setup
from cardcli.drawing.words import listing, spans
from cardcli.errors import BadInput, IllegalMove, MalformedMove
from cardcli.games.yahtzee import REAL_DICE, TARGET, TURNS
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.dice import digits, how_many, staying
from cardcli.games.yahtzee.model.events import Event, Result, Roll
from cardcli.games.yahtzee.model.patterns import Dice
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import ScoreCard

Value = TypeVar("Value")

_SCORE = re.compile("([^ ]+)(?: (0|[1-9][0-9]{0,5}))?")


class State(NamedTuple):
    setup: Setup[Rules]
    stake: Stake
    cards: tuple[ScoreCard, ...]
    counter: int  # turns left for the table, this one included
    begun: tuple[int, ...]  # turns that each seat has begun, free skips included
    banked: tuple[int, ...]  # rolls that each seat has from its earlier turns
    seat: int = 1
    dice: Dice = ()
    rolls_left: int = 0
    locked: tuple[int, ...] = ()
    to_roll: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    seat: int
    dice: Dice
    rolls_left: int
    locked: tuple[int, ...]  # positions, from 1
    cards: tuple[ScoreCard, ...]
    turns: int  # that each player began the game with
    turns_left: int  # this player's, this one included
    table_turns_left: int
    wallet: int | None = None  # only while a bet is due
    banked: tuple[int, ...] = (0,)  # each seat's rolls from its earlier turns; the mover's count among `rolls_left`
    real_dice: bool = False  # whether the mover's are
    to_roll: tuple[int, ...] = ()  # the positions whose real dice have yet to be told
    target: int | None = None  # the total that a lone player aims at
    over: bool = False

    @property
    def card(self) -> ScoreCard:
        return self.cards[self.seat - 1]

    @property
    def has_aim(self) -> bool:
        """Whether there is more to play for than points."""
        return len(self.cards) > 1 or self.target is not None

    @property
    def round(self) -> int:
        return min(self.turns, self.turns - self.turns_left + 1)

    @property
    def pays(self) -> dict[str, int]:
        """The boxes that the dice may go in, and their points."""
        return scoring.pays(self.rules, self.dice, self.card.filled) if self.dice and not self.to_roll else {}

    @property
    def rolls(self) -> int:
        """That this turn began with."""
        return self.rules.rolls + self.banked[self.seat - 1]

    @property
    def roll(self) -> int:
        return self.rolls - self.rolls_left


def turns_each(setup: PublicSetup[Rules]) -> int:
    return setup.get(TURNS) or setup.rules.turns_each(len(setup.seats))


def rolls_real_dice(setup: PublicSetup[Rules], seat: int) -> bool:
    """By its strategy, which a computer's seat keeps in a replay too."""
    return bool(setup.get(REAL_DICE)) and not setup.seats[seat - 1].strategy


def start(setup: Setup[Rules]) -> tuple[State, list[Event]]:
    players = len(setup.seats)
    if (wallet := setup.get(SIDE_BET)) and not SIDE_BET.suits(players):
        raise BadInput("A wallet needs an opponent to bet against. Add a player, or leave the wallet out.")
    if setup.get(TARGET) and not TARGET.suits(players):
        raise BadInput("A target is for a game alone. With rivals, hints aim at the win.")
    if not turns_each(setup):
        raise BadInput(
            f"turns = {setup.rules.turns} for the table leaves none each for {players}. Raise it, or give --turns."
        )
    if setup.get(REAL_DICE) and all(seat.strategy for seat in setup.seats):
        raise BadInput("Real dice need a person to roll them.")
    cards, zeros = tuple(ScoreCard() for _ in setup.seats), (0,) * players
    state = State(setup, Stake(wallet), cards, turns_each(setup) * players, zeros, zeros)
    return (state, [state.stake.offer()]) if state.stake.due else _begin_turn(state, [])


def play(state: State, move: str) -> tuple[State, list[Event]]:
    if _over(state):
        raise IllegalMove("The game is over.")
    if state.stake.due:
        stake, event = state.stake.place(move)
        return _begin_turn(state._replace(stake=stake), [event])
    verb, _, rest = move.partition(" ")
    rules = state.setup.rules
    if verb == "dice" and re.fullmatch("[1-6]+", rest):
        return _told(state, tuple(map(int, rest)))
    if verb == "score" and (scored := _SCORE.fullmatch(rest)) and scored[1] in rules.boxes:
        return _score(state, scored[1]) if scored[2] is None else _score_points(state, scored[1], int(scored[2]))
    if verb == "reroll" and rest and re.fullmatch("1?2?3?4?5?6?"[: 2 * rules.dice], rest):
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
        state.banked,
        rolls_real_dice(state.setup, state.seat),
        state.to_roll,
        state.setup.get(TARGET),
        _over(state),
    )


def result(state: State) -> Result | None:
    if not _over(state):
        return None
    ending = result_for(state.cards)
    if (wallet := state.stake.settled(ending["winners"])) is not None:
        ending["wallet"] = wallet
    return ending


def result_for(cards: Sequence[ScoreCard]) -> Result:
    totals = [card.total for card in cards]
    return {"totals": totals, "winners": [seat for seat, total in enumerate(totals, 1) if total == max(totals)]}


def moves(position: Position) -> list[str]:
    if position.wallet:
        return least_and_greatest_bets(position.wallet)
    rules, skips = position.rules, ["skip"] * (position.rules.skip != "never")
    if position.to_roll:
        told = [f"dice {digits(dice)}" for dice in scoring.rolls(len(position.to_roll))]
        possible = scoring.possible_points(rules, position.card.filled)
        scores = [f"score {box} {paid}" for box in possible for paid in possible[box]]
        return told if position.dice else [*told, *scores, *skips]
    free = [place for place in rules.places if position.rolls_left and place not in position.locked]
    rerolls = [f"reroll {digits(places)}" for size in rules.places for places in combinations(free, size)]
    return [*(f"score {box}" for box in position.pays), *skips, *rerolls]


def roll_key(seed: chance.Bits, seat: int, turn: object, roll: int) -> chance.Bits:
    return chance.draw(seed, chance.DICE, seat, turn, roll)


def die(key: chance.Bits, place: int) -> chance.Bits:
    face: chance.Bits = chance.below(chance.branch(key, place), 6) + 1
    return face


def _full(state: State, card: ScoreCard) -> bool:
    return len(card.entries) == len(state.setup.rules.boxes)


def _over(state: State) -> bool:
    return state.counter == 0 or all(_full(state, card) for card in state.cards)


def _for_mover(state: State, values: tuple[Value, ...], value: Value) -> tuple[Value, ...]:
    return (*values[: state.seat - 1], value, *values[state.seat :])


def _rerolls(state: State) -> int:
    """That the mover's turn begins with."""
    return state.setup.rules.rolls - 1 + state.banked[state.seat - 1]


def _begin_turn(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    begun, places = _for_mover(state, state.begun, state.begun[state.seat - 1] + 1), state.setup.rules.places
    state = state._replace(begun=begun, rolls_left=_rerolls(state), locked=())
    if rolls_real_dice(state.setup, state.seat):
        turn: Event = {"type": "turn", "seat": state.seat, "table_turns_left": state.counter}
        return state._replace(dice=(), to_roll=places), [*events, turn]
    return _roll(state, places, events)


def check_reroll(rolls_left: int, locked: Sequence[int], places: Sequence[int]) -> None:
    if not rolls_left:
        raise IllegalMove("There are no rerolls left.")
    if stuck := [place for place in places if place in locked]:
        which = f"Die {stuck[0]} is" if len(stuck) == 1 else f"Dice {listing(stuck)} are"
        raise IllegalMove(f"{which} locked: only dice that were just rerolled may go again.")


def _dice_due(state: State) -> str:
    return how_many(len(state.to_roll), "new" if state.dice else "")


def _need_dice(state: State) -> None:
    if state.to_roll:
        raise IllegalMove(f"Type the {_dice_due(state)} first.")


def _reroll(state: State, places: tuple[int, ...]) -> tuple[State, list[Event]]:
    _need_dice(state)
    check_reroll(state.rolls_left, state.locked, places)
    rules = state.setup.rules
    kept = tuple(place for place in rules.places if place not in places)
    state = state._replace(rolls_left=state.rolls_left - 1, locked=kept if rules.locks and state.rolls_left > 1 else ())
    if rolls_real_dice(state.setup, state.seat):
        faces = sorted(staying(state.dice, places))
        return state._replace(to_roll=places), [{"type": "keep", "seat": state.seat, "kept": faces}]
    return _roll(state, places, [])


def _roll(state: State, places: tuple[int, ...], events: list[Event]) -> tuple[State, list[Event]]:
    key = roll_key(state.setup.seed, state.seat, state.begun[state.seat - 1], _rerolls(state) - state.rolls_left)
    return _land(state, {place: die(key, place) for place in places}, events)


def _told(state: State, faces: Dice) -> tuple[State, list[Event]]:
    if not rolls_real_dice(state.setup, state.seat):
        raise IllegalMove("These dice come from the seed. To type your own, start a game with --real-dice.")
    if not state.to_roll:
        raise IllegalMove("The dice are in. Name a box or a reroll, or undo to type them again.")
    if len(faces) != len(state.to_roll):
        raise IllegalMove(f"Type the {_dice_due(state)}, not {len(faces)}.")
    return _land(state, dict(zip(state.to_roll, faces, strict=True)), [])


def _land(state: State, faces: dict[int, int], events: list[Event]) -> tuple[State, list[Event]]:
    dice = tuple(faces.get(place) or state.dice[place - 1] for place in state.setup.rules.places)
    event: Roll = {
        "type": "roll",
        "seat": state.seat,
        "dice": list(dice),
        "rolled": list(faces),
        "rolls_left": state.rolls_left,
        "locked": list(state.locked),
        "table_turns_left": state.counter,
        "pays": scoring.pays(state.setup.rules, dice, state.cards[state.seat - 1].filled),
    }
    if state.setup.rules.bank_rolls:
        event["banked"] = state.banked[state.seat - 1]
    return state._replace(dice=dice, to_roll=()), [*events, event]


def _score(state: State, box: str) -> tuple[State, list[Event]]:
    if state.to_roll and not state.dice:
        return _score_points(state, box, None)
    _need_dice(state)
    paid = scoring.judge(state.setup.rules, state.dice, state.cards[state.seat - 1].filled)[box]
    if isinstance(paid, str):
        raise IllegalMove(paid)
    return _fill(state, box, paid)


def _score_points(state: State, box: str, paid: int | None) -> tuple[State, list[Event]]:
    """In place of a turn's dice."""
    if state.dice:
        _need_dice(state)
        raise IllegalMove("The dice decide the points. Name the box alone.")
    rules = state.setup.rules
    if (possible := scoring.possible_points(rules, state.cards[state.seat - 1].filled).get(box)) is None:
        raise IllegalMove(scoring.USED)
    if paid is None or paid not in possible:
        fault = (
            f"Add the points for {rules.called(box)}" if paid is None else f"No dice pay {paid} in {rules.called(box)}"
        )
        fault = "These rules take no 0, so skip" if paid == 0 and rules.must_fit else fault
        raise IllegalMove(f"{fault}. It can take {spans(possible)}.")
    return _fill(state, box, paid)


def _fill(state: State, box: str, paid: int) -> tuple[State, list[Event]]:
    before = state.cards[state.seat - 1]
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
    return _end_turn(state._replace(cards=_for_mover(state, state.cards, after)), [event])


def _skip(state: State) -> tuple[State, list[Event]]:
    if state.setup.rules.skip == "never":
        raise IllegalMove("These rules have no skip: fill a box, even with 0.")
    if state.dice:
        _need_dice(state)
    events: list[Event] = [{"type": "skip", "seat": state.seat, "dice": list(state.dice)}]
    if state.setup.rules.skip != "free":
        return _end_turn(state, events)
    # A free skip banks nothing, or rolls would be free too.
    banked = min(state.banked[state.seat - 1], state.rolls_left)
    return _begin_turn(state._replace(banked=_for_mover(state, state.banked, banked)), events)


def _end_turn(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    if state.setup.rules.bank_rolls:
        state = state._replace(banked=_for_mover(state, state.banked, state.rolls_left))
    while True:
        state = state._replace(counter=state.counter - 1)
        if _over(state):
            return state._replace(rolls_left=0, locked=(), to_roll=()), events
        state = state._replace(seat=state.seat % len(state.cards) + 1)
        if not _full(state, state.cards[state.seat - 1]):
            return _begin_turn(state, events)
        events = [*events, {"type": "passed-over", "seat": state.seat}]
