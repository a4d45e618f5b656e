"""A hint with its reason beside one without, and `odds` beside `score`, all as whole processes."""

import subprocess
import sys
import time
from functools import partial

from measure import CARDCLI, compare, in_turns, scratch_home, seconds_of

WITH_REASON = "from cardcli.games.yahtzee.coach import hints; from cardcli.cli import main; main()"
WITHOUT_REASON = WITH_REASON.replace("main()", "hints.reason_in_words = lambda *args: ''; main()")
# A reason for a keep follows the turn forwards. One for a box may also work out the odds of a whole turn.
TYPED = {"a keep": "hint\n", "a box": "keep none\nkeep none\nhint\n"}


def hint(program, rules, typed):
    command = [sys.executable, "-P", "-c", program, "yahtzee", "--rules", rules, "--seed", "1", "--players", "1"]
    start = time.perf_counter()
    shown = subprocess.run([*command, "--no-save"], input=typed, text=True, capture_output=True).stdout
    assert "Best: " in shown
    return time.perf_counter() - start


with scratch_home():
    for rules in ("official", "house"):
        seconds_of(CARDCLI, "solve", "--rules", rules)
        for move, typed in TYPED.items():
            took = in_turns(
                15, bare=partial(hint, WITHOUT_REASON, rules, typed), full=partial(hint, WITH_REASON, rules, typed)
            )
            compare(f"hint for {move}, with / without reason, {rules}", took["full"], took["bare"], at_most=2)

    for rules, dice in (("house", "23346"), ("official", "23346"), ("maxi", "233461")):
        for output in ((), ("--json",)):
            run = partial(partial, seconds_of, CARDCLI)
            took = in_turns(
                15,
                score=run("score", dice, "--rules", rules, *output),
                turn=run("odds", "yahtzee", "--rules", rules, *output),
                dice=run("odds", "yahtzee", dice, "--rules", rules, *output),
            )
            for case in ("turn", "dice"):
                compare(" ".join([f"odds for {case} / score, {rules}", *output]), took[case], took["score"], at_most=2)

    took = in_turns(
        15,
        score=partial(seconds_of, CARDCLI, "score", "23346"),
        acey=partial(seconds_of, CARDCLI, "odds", "acey"),
        openings=partial(seconds_of, CARDCLI, "odds", "yahtzee", "--openings"),
    )
    for case in ("acey", "openings"):
        compare(f"odds, {case} / score", took[case], took["score"], at_most=2)
