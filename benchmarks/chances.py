"""`champion` against `perfect`: how often it wins, and whether the chance that a hint states is true.

Counting wins would take a million games. So each game's luck is taken out: what every roll added to the chance to
win, or took from it. That is 0 on average however wrong the chances are, so the mean stays true and the noise goes.
"""

import math
import sys
from collections import defaultdict
from functools import partial
from statistics import fmean, stdev
from typing import NamedTuple

from measure import report, scratch_home

from cardcli.core.setup import seat_for
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup
from cardcli.system.cache import Cache
from cardcli.system.folders import tables_folder
from cardcli.system.workers import Workers, cores

GAMES = int(sys.argv[1]) if sys.argv[1:] else 4000


class Turn(NamedTuple):
    stated: float
    is_champions: bool
    won: float
    luck: float  # from here on


def opening(rules, seed):
    """The seats alternate."""
    seats = [seat_for(level, level) for level in ("champion", "perfect")][:: -1 if seed % 2 else 1]
    return Match(new_setup(load_rules("yahtzee", rules), seed, seats, {}))


def play(rules, seed):
    """Champion's share of the win and its luck; and at each turn's first roll, the same for the seat to move."""
    from cardcli.games.yahtzee.solver.chances import odds

    match, cache, own = opening(rules, seed), Cache(tables_folder()), 1 + seed % 2
    luck, hoped, stated = 0, None, []
    while match.result is None:
        position, found = match.position, odds(match.position, cache)
        side = 1 if position.seat == own else -1
        luck += (found.now - (found.before_first_roll if hoped is None else hoped)) * side
        if hoped is None:
            stated.append((found.now, side, luck))
        move = match.game.strategy.player(match.mover.strategy, cache)(position)
        hoped = found.by_move[move] if move.startswith("reroll") else None
        match.play(move)
    share = (own in match.result["winners"]) / len(match.result["winners"])
    turns = [
        Turn(chance, side > 0, 0.5 + side * (share - 0.5), side * (luck - so_far)) for chance, side, so_far in stated
    ]
    return share, luck, turns


def interval(values):
    return f"{100 * fmean(values):.2f} +- {196 * stdev(values) / math.sqrt(len(values)):.2f}"


def measure(rules):
    first = opening(rules, 0)
    first.game.prepare("champion", first.position, Cache(tables_folder(), parallel=True), True)
    with Workers(cores()) as workers:
        games = [game for _, game in workers.in_order(partial(play, rules), range(1, GAMES + 1))]
    fair = [share - luck for share, luck, _ in games]
    detail = f"({interval(fair)} without luck; {interval([share for share, _, _ in games])} as counted)"
    report(f"champion's wins, {rules}, %", 100 * fmean(fair), detail)
    tenths = defaultdict(list)
    for turn in (turn for *_, turns in games for turn in turns):
        tenths[min(9, int(10 * turn.stated))].append(turn)
    for tenth, turns in sorted(tenths.items()):
        span = f"{10 * tenth} to {10 * tenth + 10}%"
        gap = 100 * fmean(turn.won - turn.stated for turn in turns)
        report(f"  {span}, both seats, as counted: off by", abs(gap), f"({gap:+.1f}; {len(turns):,} turns)", at_most=4)
        gap = 100 * fmean(turn.won - turn.luck - turn.stated for turn in turns if turn.is_champions)
        report(f"  {span}, champion's, without luck: off by", abs(gap), f"({gap:+.1f})", at_most=4)


if __name__ == "__main__":
    with scratch_home():
        for rules in ("official", "house"):
            measure(rules)
