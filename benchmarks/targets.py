"""The stated chance of a target from an empty card, beside the exact one."""

from dataclasses import replace

from measure import report, scratch_home

import cardcli
from cardcli.system.cache import Cache
from cardcli.system.folders import tables_folder

# These percentages come from a separate solver in C, which works out exact curves for the whole game.
EXACT = {
    ("official", 13): {200: 91.08, 250: 54.19, 300: 17.60, 400: 4.93},
    ("yatzy", 15): {200: 94.57, 250: 56.03, 300: 13.73},
    ("yacht", 12): {150: 73.91, 200: 21.81},
    ("yatzy-forced", 15): {100: 86.89, 150: 56.33, 200: 10.66},
    ("official", 5): {100: 91.30, 150: 10.55, 200: 1.91},
    # The estimate's constants were not fitted to the rest.
    ("kniffel", 13): {200: 90.99, 250: 53.54, 300: 12.55},
    ("kniffel-joker", 13): {200: 91.00, 250: 54.11, 300: 17.12, 400: 1.41},
    ("house", 6): {100: 98.74, 150: 45.54},
}
HELD_TO_A_TARGET = ("official", 13)

with scratch_home():
    from cardcli.games.yahtzee.solver.chances import odds

    cache = Cache(tables_folder())
    for (rules, turns), exact in EXACT.items():
        opening = cardcli.observe(cardcli.start("yahtzee", rules=rules, seed=1, turns=turns))
        stated = {target: 100 * odds(replace(opening, target=target), cache).before_first_roll for target in exact}
        detail = ", ".join(f"{target}: {stated[target]:.1f} for {exact[target]:.1f}" for target in exact)
        points = max(abs(stated[target] - exact[target]) for target in exact)
        factor = max(max(stated[target] / exact[target], exact[target] / stated[target]) for target in exact)
        is_held = (rules, turns) == HELD_TO_A_TARGET
        report(f"{rules}, {turns} turns: off by points", points, f"({detail})", at_most=2.5 if is_held else None)
        report(f"{rules}, {turns} turns: off by a factor of", factor, at_most=1.5 if is_held else None)
