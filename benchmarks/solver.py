"""The solver beside yatzy-solver, one thread each; its peak memory; and the time of a hint."""

import json
import os
import subprocess
from functools import partial
from statistics import median

from measure import CARDCLI, compare, in_turns, peak_megabytes, report, scratch_home, seconds_in

OURS = """
from cardcli.match.new import load_rules
from cardcli.games.yahtzee.solver.exact import solve
"""
HINT = """
import cardcli, numpy
from cardcli.system.cache import Cache
from cardcli.system.folders import tables_folder
from cardcli.games.yahtzee.strategy import hint
import cardcli.games.yahtzee.solver.advice, zipfile
cache = Cache(tables_folder())
state = cardcli.start("yahtzee", rules={rules!r}, seed=1)
first, second = cardcli.observe(state), cardcli.observe(cardcli.play(state, "score chance")[0])
"""
PRESETS = ("house", "official", "free-joker", "yatzy")
TURNS_OF_OTHER_CARDS = {"generala": 10, "yatzy-forced": 15, "kniffel-joker": 13}


def peer(variant):
    return seconds_in("from yatzy_solver import Solver, Variant", f"Solver.build(Variant({variant!r}))")


def ours(rules, turns, jobs=1):
    return seconds_in(OURS, f"solve(load_rules('yahtzee', {rules!r}), {turns}, {jobs})")


with scratch_home():
    took = in_turns(
        3,
        official=partial(ours, "official", 13),
        peer_official=partial(peer, "american+forced-joker"),
        house=partial(ours, "house", 24),
        house_on_all_cores=partial(ours, "house", 24, os.cpu_count()),
        peer_yatzy=partial(peer, "yatzy-scandinavian"),
        yatzy=partial(ours, "yatzy", 15),
    )
    for name, other, target in (
        ("official", "peer_official", 1 / 8),
        ("yatzy", "peer_yatzy", 1 / 6),
        ("house", "peer_official", 1.5),
        ("house_on_all_cores", "house", None),
    ):
        compare(f"{name} / {other}".replace("_", " "), took[name], took[other], at_most=target)
    other_cards = {rules: partial(ours, rules, turns) for rules, turns in TURNS_OF_OTHER_CARDS.items()}
    took = in_turns(7, official=partial(ours, "official", 13), **other_cards)
    for rules in other_cards:
        compare(f"{rules} / official", took[rules], took["official"], at_most=1.5)
    took = in_turns(1, maxi=partial(ours, "maxi", 20), peer=partial(peer, "american+forced-joker"))
    compare("maxi / peer official", took["maxi"], took["peer"], at_most=50)
    report("peak memory, maxi, MB", peak_megabytes(CARDCLI, "solve", "--rules", "maxi"), at_most=1000)
    expected = json.loads(subprocess.check_output([CARDCLI, "solve", "--rules", "maxi", "--json"]))["expected"]
    report("maxi's score, off 394.5575 by", abs(expected - 394.5575), f"({expected})", at_most=0.0002)
    for rules in PRESETS:
        report(f"peak memory, {rules}, MB", peak_megabytes(CARDCLI, "solve", "--rules", rules), at_most=200)
    for rules in PRESETS:
        setup = HINT.format(rules=rules)
        took = in_turns(
            15,
            first=partial(seconds_in, setup, "hint(first, cache)"),
            later=partial(seconds_in, setup + "hint(first, cache)", "hint(second, cache)"),
        )
        first, later = (median(took[name]) * 1000 for name in ("first", "later"))
        report(f"first hint, {rules}, ms", first, f"(later: {later:.1f})", at_most=20)
