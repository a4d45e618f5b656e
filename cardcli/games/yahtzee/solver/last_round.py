"""The last round, exactly: each seat to come plays its one turn for its own share of the win."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from cardcli.games.yahtzee.solver.endings import endings_of
from cardcli.games.yahtzee.solver.fitted import Chances
from cardcli.games.yahtzee.solver.prospects import Prospect
from cardcli.games.yahtzee.solver.turn import kept_lattice, turns_worth

_WIDTH = 64


def shares(totals: Sequence[int], rivals: Sequence[Prospect]) -> Chances:
    """The mover's share of the win for ending at each of these totals. The rivals come in the order of their seats."""
    done = Counter(rival.total for rival in rivals if not rival.left)
    to_come = [rival for rival in rivals if rival.left]
    finals = [rival.total + endings_of(rival.rules, rival.state).richest for rival in to_come]  # by roll
    floor, top = max(rival.total for rival in rivals), max([*totals, *done, *(each.max() for each in finals)])
    # How many seats may hold each total, before each rival's turn.
    holders = [np.bincount([*set(totals), *done.elements()], minlength=top + 1)]
    for each in finals[:-1]:
        holders.append(holders[-1] + np.bincount(np.unique(each), minlength=top + 1))
    # `held[total, n]`: the share of each of n seats that lead with that total, given the seats still to come.
    held = np.zeros((top + 1, len(rivals) + 2))
    held[floor:, 1:] = 1 / np.arange(1, len(rivals) + 2)
    for rival, final, most in reversed(list(zip(to_come, finals, holders, strict=False))):
        leads, others = np.nonzero(np.arange(len(rivals)) < most[: final.max() + 1, None])
        lead, ties, final = leads[leads >= floor], others[leads >= floor] + 1, final[:, None]
        # The rival's share is the real part, and a leader's the imaginary one.
        level = held[lead, ties + 1] * (1 + 1j)
        stops = np.where(final > lead, held[final, 1], np.where(final == lead, level, held[lead, ties] * 1j))
        lattice = kept_lattice(rival.rules, _WIDTH, steady=True, paired=True)
        held[lead, ties] = turns_worth(lattice, stops.astype(np.complex64)).imag
    return np.array([held[total, done[total] + 1] for total in totals])
