"""`champion` against `perfect`: how often it wins, and whether the chance that a hint states is true.

Counting wins would take a million games. So each game's luck is taken out: what every roll added to the chance to
win, or took from it. That is 0 on average however wrong the chances are, so the mean stays true and the noise goes.
"""

import math
import sys
from collections import defaultdict
from functools import partial
from statistics import fmean, stdev

from measure import report, scratch_home

from cardcli.core.setup import seat_for
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup
from cardcli.system.cache import Cache
from cardcli.system.folders import tables_folder
from cardcli.system.workers import Workers, cores

GAMES = int(sys.argv[1]) if sys.argv[1:] else 4000


def opening(rules, seed):
    """The seats alternate."""
    seats = [seat_for(level, level) for level in ("champion", "perfect")][:: -1 if seed % 2 else 1]
    return Match(new_setup(load_rules("yahtzee", rules), seed, seats, {}))


def play(rules, seed):
    """Champion's share of the win, and its luck; and at each turn's first roll, its chance and its luck to come."""
    from cardcli.games.yahtzee.solver.chances import odds

    match, cache, own = opening(rules, seed), Cache(tables_folder()), 1 + seed % 2
    luck, hoped, stated = 0, None, []
    while match.result is None:
        position, found = match.position, odds(match.position, cache)
        luck += (found.now - (found.at_first if hoped is None else hoped)) * (1 if position.seat == own else -1)
        if hoped is None and position.seat == own:
            stated.append((found.now, luck))
        move = match.game.strategy.player(match.mover.strategy, cache)(position)
        hoped = found.by_move[move] if move.startswith("reroll") else None
        match.play(move)
    share = (own in match.result["winners"]) / len(match.result["winners"])
    return share, luck, [(chance, luck - so_far) for chance, so_far in stated]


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
    for share, _, stated in games:
        for chance, luck in stated:
            tenths[min(9, int(10 * chance))].append((chance, share, share - luck))
    for tenth, turns in sorted(tenths.items()):
        chance, won, fair = (100 * fmean(column) for column in zip(*turns, strict=True))
        detail = f"(stated {chance:.1f}, won {won:.1f}, without luck {fair:.1f}; {len(turns):,} turns)"
        report(f"  stated chance off by, {10 * tenth} to {10 * tenth + 10}%", abs(chance - won), detail, at_most=4)


if __name__ == "__main__":
    with scratch_home():
        for rules in ("official", "house"):
            measure(rules)
