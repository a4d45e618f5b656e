"""What `medium` reckons each open box is worth, with one turn for each: a little under what good play scores."""

import functools
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.patterns import FACES
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.lattice import Lattice
from cardcli.games.yahtzee.solver.payouts import payouts_of

# Both were fitted by simulation, over cards of 12 to 20 boxes and 2 to 4 rolls.
_TRIES = 0.1  # further tries at a box that may be missed, for each box on the card
_CHOICE = 1.36  # the dice that an upper box gets in a game, over those from one turn spent on it


class Pars(NamedTuple):
    dice: float  # that an upper box gets
    lower: tuple[float, ...]

    @property
    def upper(self) -> list[float]:
        return [max(self.dice * face - 1.5, self.dice * 2 / 3) for face in FACES]


# A strategy keeps its moves, so the rule sets of the first release keep the pars that it had.
_FIRST_RELEASED = {
    "yahtzee": Pars(3.0, (19.0, 10.5, 17.5, 26.0, 24.0, 13.0, 23.0)),
    "yatzy": Pars(3.0, (10.0, 16.5, 12.5, 10.0, 7.0, 9.5, 15.5, 23.0, 12.0)),
}


@functools.lru_cache(maxsize=8)
def pars_of(rules: Rules) -> Pars:
    """From one turn spent on each box alone: what that pays, and how often it pays at all."""
    if rules.plays_as_first_released:
        return _FIRST_RELEASED[rules.scoring]
    points = np.maximum(payouts_of(rules).points[0], 0)
    lattice = Lattice(2 * len(rules.boxes), rules.dice, rules.rolls - 1, rules.locks, priced=False, steady=True)
    lattice.stop[:] = np.hstack([points, points > 0])
    lattice.weigh_rerolls()
    means, chances = lattice.turn().reshape(2, -1).tolist()
    tries = 1 + _TRIES * len(rules.boxes)
    pars = [mean / chance * (1 - max(0, 1 - chance) ** tries) for mean, chance in zip(means, chances, strict=True)]
    # Rounded, so that no move hangs on how a system raises to a power.
    return Pars(round(min(_CHOICE * means[0], rules.dice), 2), tuple(round(par, 1) for par in pars[len(UPPER) :]))
