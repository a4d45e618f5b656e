"""This module defines the three imagined players for whom a table can be solved.

The first plays for the mean score. The other two are cautious: with a caution of c, they value x points as
-exp(-c * x), so the more a card's score may stray, the less the card is worth to them. Comparing the three tables
tells how far a score may stray, which `fitted` needs for the chance to win.

A table holds the worth of every possible score card to one of these players. For the first, that is the mean of the
points to come. For a cautious one, it is the guaranteed points that they would like just as much as playing on.
"""

import functools
from typing import NamedTuple

from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.payouts import payouts_of


class TableKind(NamedTuple):
    """A TableKind says how cautious a table's player is."""

    # This is divided by the points on a card to give the caution, so that it suits a card of any size.
    relative_caution: float
    progress_label: str


# Under `official` the cautions come to 0, 0.005 and 0.02.
MEAN = TableKind(0, "Solving these rules, once")
WARY = TableKind(2.375, "Weighing the risks, once (1 of 2)")
TIMID = TableKind(9.5, "Weighing the risks, once (2 of 2)")
KINDS = (MEAN, WARY, TIMID)


@functools.lru_cache(maxsize=32)
def caution_of(rules: Rules, kind: TableKind) -> float:
    """Return the caution with which this kind of table is solved under these rules."""
    points_on_a_card = float(payouts_of(rules).box_maximums.sum()) + rules.bonus + rules.extra_bonus
    return kind.relative_caution / points_on_a_card
