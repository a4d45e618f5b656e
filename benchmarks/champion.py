"""What `champion` costs: its tables beside `perfect`'s, the time of a move, and memory."""

import os
import shutil
import time
from functools import partial
from statistics import median, quantiles

from measure import CARDCLI, compare, in_turns, peak_megabytes, report, scratch_home, seconds_of

import cardcli

GAMES = 100


def afresh(home, measure, rules, level):
    shutil.rmtree(home / "tables", ignore_errors=True)
    return measure(CARDCLI, "solve", "--rules", rules, "--strategy", level)


def megabytes_on_disk(*command):
    seconds_of(*command)
    return sum(table.stat().st_size for table in os.scandir(home / "tables")) / 1e6


def moves(rules, seats):
    """The seconds that each of champion's moves takes, with `perfect` in the other seats."""
    champion, perfect = (cardcli.player("yahtzee", level) for level in ("champion", "perfect"))
    for seed in range(GAMES):
        state = cardcli.start("yahtzee", rules=rules, seed=seed, players=seats)
        while cardcli.result(state) is None:
            position, start = cardcli.observe(state), time.perf_counter()
            if position.seat == 1 + seed % seats:
                move = champion(position)
                yield time.perf_counter() - start
            else:
                move = perfect(position)
            state, _ = cardcli.play(state, move)


with scratch_home() as home:
    for rules in ("official", "house"):
        for what, measure, rounds, unit in (("time", seconds_of, 3, "s"), ("size", megabytes_on_disk, 1, "MB")):
            cases = {level: partial(afresh, home, measure, rules, level) for level in ("perfect", "champion")}
            took = in_turns(rounds, **cases)
            compare(f"tables' {what} / perfect's, {rules}", took["champion"], took["perfect"], unit, at_most=3.5)
        report(f"peak memory building, {rules}, MB", afresh(home, peak_megabytes, rules, "champion"), at_most=300)
        playing = CARDCLI, "simulate", "yahtzee", "--rules", rules, "--strategy", "champion", "--vs", "perfect"
        peak = peak_megabytes(*playing, "--games", str(GAMES), "--seed", "1", "--jobs", "1")
        report(f"peak memory playing, {rules}, MB", peak, at_most=300)
        for seats in (2, 8):
            took = list(moves(rules, seats))
            detail = f"(median {median(took):.4f}, longest {max(took):.3f}; {len(took):,} moves)"
            report(f"99th percentile of a move, {rules}, {seats} seats, s", quantiles(took, n=100)[-1], detail, 0.2)
