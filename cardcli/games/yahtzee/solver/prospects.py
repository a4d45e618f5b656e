"""This module finds what one seat's card can still expect, from a table or by solving its last boxes on the spot.

A card's worth is the points that it can still expect. A layer holds the worth of every state of a card, for one number
of turns left. A table of layers is used if it exists or there is time to build it. Otherwise a card with few open
boxes is solved on the spot, and one with more raises NoTable or WouldWait.

A state is a score card between turns, reduced to what matters for the points still to come. A table is all the layers
of a game, solved once and kept on disk. There are three kinds of table: one for the mean score, and two for players who
dislike risk, whose caution is above 0.
"""

from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position
from cardcli.games.yahtzee.solver import endgame
from cardcli.games.yahtzee.solver.caution import TableKind, caution_of
from cardcli.games.yahtzee.solver.exact import Task, solve_states
from cardcli.games.yahtzee.solver.layers import Layer
from cardcli.games.yahtzee.solver.space import space_of
from cardcli.games.yahtzee.solver.table import exact_table
from cardcli.system.cache import Cache, WouldWait


class NoTable(Exception):
    """The table is too large to be built unasked, and too many boxes are open to do without it."""


class Prospect(NamedTuple):
    """A Prospect is one seat's card between its turns, with all that decides how it may end."""

    rules: Rules
    game_turns: int  # Each seat began the game with this many turns.
    state: int
    turns_left: int  # This is 0 if the card is full.
    total: int  # These are the points on the card so far.

    def next_layer(self, kind: TableKind, cache: Cache) -> Layer:
        """Return the layer that follows this card's coming turn."""
        layer = self._layer_from_table(self.turns_left - 1, kind, cache)
        if layer is not None:
            return layer
        return endgame.solve_next_layer(self.rules, self.state, self.turns_left, caution_of(self.rules, kind), cache)

    def worth(self, kind: TableKind, cache: Cache) -> float:
        """Return what the rest of the game is worth to the player of this kind of table."""
        if not self.turns_left:
            return 0
        states = np.array([self.state])
        layer = self._layer_from_table(self.turns_left, kind, cache)
        if layer is not None:
            return float(layer.take(states, mode="clip")[0])
        task = Task(self.next_layer(kind, cache), states)
        return float(solve_states(self.rules, caution_of(self.rules, kind), task)[0])

    def _layer_from_table(self, turns_left: int, kind: TableKind, cache: Cache) -> Layer | None:
        """Return a layer of the table, or None if the card is to be solved on the spot instead."""
        space = space_of(self.rules)
        # The rule must_fit forbids putting a roll in a box that it doesn't fit. People with real dice may break it, and
        # their cards then need a table that also holds the upper totals that the rule makes impossible.
        any_upper = self.rules.must_fit and not space.is_reachable(self.state)
        table = exact_table(self.rules, self.game_turns, cache, any_upper, kind)
        needs_table = space.open_count(self.state) > endgame.MOST_OPEN_BOXES
        if not table.is_available(turns_left, cache):
            if needs_table:
                raise NoTable
            return None
        try:
            return table.layer(turns_left, cache)
        except WouldWait:
            if needs_table:
                raise
            return None


def prospect_of(position: Position, seat: int) -> Prospect:
    """Return a seat's prospect. That of the mover is as it was when this turn began."""
    rules = position.rules
    card = position.cards[seat - 1]
    open_boxes = len(rules.boxes) - len(card.entries)
    turns_left = position.seating.turns_left_of(seat)
    if rules.skip == "never" or not open_boxes:
        turns_left = min(turns_left, open_boxes)
    return Prospect(rules, position.turns, space_of(rules).state_of(card), turns_left, card.total)
