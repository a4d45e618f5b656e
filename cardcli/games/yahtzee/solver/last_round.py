"""This module works out the mover's exact share of the win in a game's last round.

A share is 1 for winning alone, and 1/n for each of n seats that tie for the win. Each rival who is still to move plays
its one turn for its own share. All that it needs to know of the earlier seats is the leading total, and how many
leaders have it. So one array, `leader_share[total, leaders]`, holds what each of those leaders can expect. It starts as
it stands when the game is over, and is worked backwards through the rivals' turns to the end of the mover's.

The mover is the seat whose turn it is. A prospect is one seat's card between turns: its state, its total and its turns
left. A lattice is the set of arrays that works out a turn's best rerolls, for a separate problem in each column.
A roll is served if it is a turn's first. Some boxes then pay more, or win the game at once.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver.arrays import Doubles, Flags, Indices, Values
from cardcli.games.yahtzee.solver.endings import endings_of
from cardcli.games.yahtzee.solver.lattice import lattice_for
from cardcli.games.yahtzee.solver.prospects import Prospect

_LATTICE_WIDTH = 64


class _LastTurn(NamedTuple):
    """A _LastTurn says how a rival's game ends on each roll. The rival always takes the most points, or the win."""

    totals: Indices
    totals_if_served: Indices
    wins_if_served: Flags

    @property
    def possible_totals(self) -> Indices:
        return np.union1d(self.totals, self.totals_if_served)


def _last_turn_of(rival: Prospect) -> _LastTurn:
    endings = endings_of(rival.rules, rival.state)
    return _LastTurn(
        totals=rival.total + endings.best_gains(served=False),
        totals_if_served=rival.total + endings.best_gains(served=True),
        wins_if_served=np.logical_or.reduce(endings.wins_if_served, axis=0),
    )


def win_shares(mover_totals: Sequence[int], rivals: Sequence[Prospect]) -> Doubles:
    """Return the mover's share of the win for ending at each of these totals. The rivals are in the order of play."""
    finished_totals = [rival.total for rival in rivals if not rival.turns_left]
    turns_to_come = [_last_turn_of(rival) for rival in rivals if rival.turns_left]
    lowest_winning_total = max(rival.total for rival in rivals)
    highest_total = max([*mover_totals, *finished_totals, *(turn.possible_totals.max() for turn in turns_to_come)])

    seats = len(rivals) + 1
    leader_share = np.zeros((highest_total + 1, seats + 1))
    leader_share[lowest_winning_total:, 1:] = 1 / np.arange(1, seats + 1)

    # Only the leads that can come about are solved. So before each rival's turn, count the seats that may have a total.
    most_leaders = [np.bincount([*set(mover_totals), *finished_totals], minlength=highest_total + 1)]
    for turn in turns_to_come[:-1]:
        most_leaders.append(most_leaders[-1] + np.bincount(turn.possible_totals, minlength=highest_total + 1))

    for place in reversed(range(len(turns_to_come))):
        turn = turns_to_come[place]
        # Only leads that this rival could tie or pass are solved again. A higher lead keeps its share. A lead that is
        # below some rival's points so far can't win, so its share stays 0.
        highest_in_reach = highest_total if turn.wins_if_served.any() else turn.possible_totals.max()
        leads_in_reach = np.arange(lowest_winning_total, highest_in_reach + 1)
        _step_back_over_turn(rivals[0].rules, leader_share, turn, leads_in_reach, most_leaders[place])

    return np.array([leader_share[total, finished_totals.count(total) + 1] for total in mover_totals])


def _step_back_over_turn(
    rules: Rules, leader_share: Doubles, turn: _LastTurn, leads_in_reach: Indices, most_leaders: Indices
) -> None:
    """Change `leader_share` from how it stands after a rival's turn to how it stands before it.

    `most_leaders[total]` is how many seats may have that total.
    """
    # Each case is a leading total with a count of leaders, and gets one column of the lattice.
    counts = np.arange(1, leader_share.shape[1] - 1)
    lead_places, count_places = np.nonzero(counts <= most_leaders[leads_in_reach, None])
    leads = leads_in_reach[lead_places]
    leaders = counts[count_places]

    stop_shares = _shares_on_stopping(leader_share, turn.totals, leads, leaders)
    served_shares = None
    if rules.served_boxes:
        served_shares = _shares_on_stopping(leader_share, turn.totals_if_served, leads, leaders)
        served_shares[turn.wins_if_served] = 1

    lattice = lattice_for(rules, _LATTICE_WIDTH, fixed_order=True, paired=True)
    leader_share[leads, leaders] = lattice.solve_columns(stop_shares, served_shares).imag


def _shares_on_stopping(leader_share: Doubles, rival_totals: Indices, leads: Indices, leaders: Indices) -> Values:
    """Return `[roll, case]`: two shares of the win, if the rival stops with that roll and ends at its total.

    They are packed into a complex number. The real part is the rival's own share, which the lattice maximises. The
    imaginary part is each earlier leader's share, which is only averaged under the rival's play.
    """
    totals = rival_totals[:, None]
    if_ahead = leader_share[totals, 1]
    if_level = leader_share[leads, leaders + 1] * (1 + 1j)
    if_behind = leader_share[leads, leaders] * 1j
    shares = np.where(totals == leads, if_level, if_behind)
    shares = np.where(totals > leads, if_ahead, shares)
    packed: Values = shares.astype(np.complex64)
    return packed
