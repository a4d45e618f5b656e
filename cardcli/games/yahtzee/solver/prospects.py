"""What a card has to come: from a table if there is one, or else solved on the spot if few boxes are open."""

from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver import endgame
from cardcli.games.yahtzee.solver.exact import solve_states
from cardcli.games.yahtzee.solver.space import Layer, space_of
from cardcli.games.yahtzee.solver.table import caution_of, exact_table
from cardcli.system.cache import Cache, WouldWait


class NoTable(Exception):
    """The table is too large to be built unasked, and too many boxes are open to do without it."""


class Prospect(NamedTuple):
    """One seat's card between its turns. What it is worth may raise NoTable or WouldWait."""

    rules: Rules
    turns: int  # that the game began with
    state: int
    left: int  # turns, or 0 if the card is full
    total: int

    def layer_after(self, kind: int, cache: Cache) -> Layer:
        """The layer that follows its next turn."""
        layer = self._from_table(self.left - 1, kind, cache)
        if layer is None:
            return endgame.layer_after(self.rules, self.state, self.left, caution_of(self.rules, kind), cache)
        return layer

    def worth(self, kind: int, cache: Cache) -> float:
        states = np.array([self.state])
        if not self.left:
            return 0
        if (layer := self._from_table(self.left, kind, cache)) is not None:
            return float(layer.take(states, mode="clip")[0])
        after = self.layer_after(kind, cache)
        return float(solve_states(self.rules, caution_of(self.rules, kind), (after, states))[0])

    def _from_table(self, left: int, kind: int, cache: Cache) -> Layer | None:
        """None where it is to be solved on the spot."""
        space = space_of(self.rules)
        any_upper = self.rules.must_fit and not space.in_play[self.state % space.shape[1]]
        table = exact_table(self.rules, self.turns, cache, any_upper, kind)
        try:
            if table.serves(left, cache):
                return table.layer(left, cache)
            raise NoTable
        except (NoTable, WouldWait):
            if space.open_boxes(self.state) > endgame.OPEN_BOXES:
                raise
        return None


def prospect_of(position: Position, seat: int) -> Prospect:
    """The mover's is as its turn began."""
    rules, card = position.rules, position.cards[seat - 1]
    left, boxes = position.turns_left - (seat < position.seat), len(rules.boxes) - len(card.entries)
    left = min(left, boxes) if rules.skip == "never" or not boxes else left
    return Prospect(rules, position.turns, space_of(rules).number(card), left, card.total)
