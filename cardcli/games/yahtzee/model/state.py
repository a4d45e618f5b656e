"""This module holds the two pictures of a game in progress: the engine's `State`, and a player's `Position`.

The mover is the player whose turn it is. Seats are counted from 1, and so are the places of the dice in their row.
The table, as in `table_turns_left`, is all the players together.

With real dice, people roll dice of their own and type the faces. A turn is then in one of three phases:

- It awaits its first dice: `dice` is empty, and `to_roll` has every place.
- It awaits rerolled dice: `dice` still has the old faces, and `to_roll` has the rerolled places.
- All its dice are known: `to_roll` is empty. Dice that come from the seed are always in this phase.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from cardcli.core.betting import Stake
from cardcli.core.setup import PublicSetup, Setup
from cardcli.games.yahtzee import REAL_DICE, TURNS
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.patterns import Dice
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.model.seating import Seating


class State(NamedTuple):
    """A State is all that the engine knows of a game, including the seed in its setup."""

    setup: Setup[Rules]  # With real dice, its seats change when somebody joins or is renamed.
    stake: Stake
    cards: tuple[ScoreCard, ...]
    seating: Seating
    turns_begun: tuple[int, ...]  # This counts the turns that each seat has begun, including free skips.
    banked: tuple[int, ...]  # This counts the rolls that each seat has saved from its earlier turns.
    seat: int = 1
    dice: Dice = ()  # This is empty until the turn's first dice are known.
    rolls_left: int = 0
    locked: tuple[int, ...] = ()  # The dice at these places may not be rerolled.
    to_roll: tuple[int, ...] = ()  # The real dice at these places have yet to be typed.

    @property
    def card(self) -> ScoreCard:
        """Return the mover's score card."""
        return self.cards[self.seat - 1]


class Scorepad(NamedTuple):
    """A Scorepad is what a position holds besides in a game with real dice, where people may come and go."""

    names: tuple[str, ...]
    people: frozenset[int]  # These seats roll real dice. The others are computers.
    seating: Seating


@dataclass(frozen=True, slots=True)
class Position:
    """A Position is what the mover may see of a game. Strategies, hints and screens all work from it."""

    rules: Rules
    seat: int
    dice: Dice
    rolls_left: int  # This includes the mover's banked rolls.
    locked: tuple[int, ...]  # The dice at these places may not be rerolled.
    cards: tuple[ScoreCard, ...]
    turns: int  # Each player began the game with this many turns.
    turns_left: int  # This counts the mover's turns, including the current one.
    table_turns_left: int
    wallet: int | None = None  # This is set only while a bet is due.
    banked: tuple[int, ...] = (0,)  # This counts the rolls that each seat has saved from its earlier turns.
    real_dice: bool = False  # This tells whether the mover rolls real dice.
    to_roll: tuple[int, ...] = ()  # The real dice at these places have yet to be typed.
    target: int | None = None  # A lone player may aim at this total.
    over: bool = False
    scorepad: Scorepad | None = field(default=None, repr=False)  # This is None if all the dice come from the seed.

    @property
    def seating(self) -> Seating:
        """Return who is in the game, in what order, and with how many turns left."""
        if self.scorepad:
            return self.scorepad.seating
        return Seating.usual(len(self.cards), self.turns, self.turns_left, mover=self.seat)

    @property
    def card(self) -> ScoreCard:
        """Return the mover's score card."""
        return self.cards[self.seat - 1]

    @property
    def has_aim(self) -> bool:
        """Tell whether there is more to play for than points: a win over rivals, or a target."""
        return self.has_rivals or self.target is not None

    @property
    def has_rivals(self) -> bool:
        """Tell whether anybody else is in the game."""
        return len(self.seating.in_play) > 1

    @property
    def round(self) -> int:
        """Return the number of the mover's current turn, counted from 1."""
        return min(self.turns, self.turns - self.turns_left + 1)

    @property
    def pays(self) -> dict[str, int]:
        """Return the boxes that the dice may go in, and their points. There are none until all the dice are known."""
        if not self.dice or are_dice_due(self):
            return {}
        return scoring.pays(self.rules, self.dice, self.card.filled, served=self.roll == 1)

    @property
    def winning_boxes(self) -> list[str]:
        """Return the boxes in which the dice would win the game at once, because they are served."""
        if not self.rules.served_boxes or self.roll > 1 or not self.has_rivals:
            return []
        return [box for box, points in self.pays.items() if points and scoring.wins_if_served(self.rules, box)]

    @property
    def rolls(self) -> int:
        """Return how many rolls this turn began with, including banked ones."""
        return self.rules.rolls + self.banked[self.seat - 1]

    @property
    def roll(self) -> int:
        """Return the number of the current roll within the turn, counted from 1."""
        return self.rolls - self.rolls_left


def is_bet_due(position: Position) -> bool:
    """Tell whether the game is waiting for the side bet, which comes before the first roll."""
    return bool(position.wallet)


def wallet_if_bet_due(position: Position) -> int | None:
    """Return the money that may be staked while the game is waiting for the side bet, and otherwise None."""
    return position.wallet


def are_dice_due(game: State | Position) -> bool:
    """Tell whether the game is waiting for real dice to be typed: a turn's first dice, or rerolled ones."""
    return bool(game.to_roll)


def awaits_first_dice(game: State | Position) -> bool:
    """Tell whether a turn with real dice has begun, and none of its dice have been typed."""
    return are_dice_due(game) and not game.dice


def awaits_rerolled_dice(game: State | Position) -> bool:
    """Tell whether some real dice have been rerolled, and their new faces have yet to be typed."""
    return are_dice_due(game) and bool(game.dice)


def turns_each(setup: PublicSetup[Rules]) -> int:
    """Return how many turns each player begins with: those of `--turns`, or else those of the rules."""
    return setup.get(TURNS) or setup.rules.turns_each(len(setup.seats))


def rolls_real_dice(setup: PublicSetup[Rules], seat: int) -> bool:
    """Tell whether the seat rolls real dice, which a computer never does."""
    # A computer's seat is recognised by having a strategy, because the seat still has one when a game is replayed.
    return bool(setup.get(REAL_DICE)) and not setup.seats[seat - 1].strategy
