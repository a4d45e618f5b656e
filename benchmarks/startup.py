"""Start-up beside a bare click program and a bare questionary prompt, and a first hint beside the first prompt."""

import os
import shutil
import sys
import time
from functools import partial

import pexpect
from measure import CARDCLI, compare, in_turns, scratch_home, seconds_of

BARE_CLICK = """
import click
@click.group()
def bare(): pass
@bare.command()
def acey(): pass
bare(prog_name="cardcli")
"""
BARE_PROMPT = "import questionary; questionary.text('READY?').unsafe_ask()"


def tab(line):
    return {"_CARDCLI_COMPLETE": "bash_complete", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}


def until(shown, program, *args, asking=None):
    """`asking` is a question, and the answer to type at it."""
    env = os.environ | {"TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1"}
    start = time.perf_counter()
    child = pexpect.spawn(program, list(args), env=env, encoding="utf-8")
    child.delaybeforesend = None
    if asking:
        child.expect_exact(asking[0])
        child.send(asking[1] + "\r")
    child.expect_exact(shown)
    taken = time.perf_counter() - start
    child.close(force=True)
    return taken


def first_hint(home, level):
    """From the start of the command, with no table."""
    shutil.rmtree(home / "tables", ignore_errors=True)
    return until("estimate", CARDCLI, "yahtzee", "--vs", level, asking=("Reroll", "hint"))


with scratch_home() as home:
    bare = (sys.executable, "-c", BARE_CLICK)
    took = in_turns(
        60,
        bare_help=partial(seconds_of, *bare, "--help"),
        help=partial(seconds_of, CARDCLI, "--help"),
        bare_tab=partial(seconds_of, *bare, **tab("cardcli a")),
        tab_for_a_command=partial(seconds_of, CARDCLI, **tab("cardcli a")),
        tab_for_a_rule_set=partial(seconds_of, CARDCLI, **tab("cardcli war --rules c")),
        tab_for_an_id=partial(seconds_of, CARDCLI, **tab("cardcli resume 1")),
        bare_prompt=partial(until, "READY?", sys.executable, "-c", BARE_PROMPT),
        prompt_of_acey=partial(until, "RULES?", CARDCLI, "acey"),
        prompt_of_war=partial(until, "Flip?", CARDCLI, "war"),
        prompt_of_yahtzee=partial(until, "Reroll", CARDCLI, "yahtzee", "--vs", "medium"),
        prompt_against_champion=partial(until, "Reroll", CARDCLI, "yahtzee", "--vs", "champion"),
    )
    for name, seconds in took.items():
        if not name.startswith("bare"):
            other = took["bare_" + name.partition("_")[0]]
            compare(f"{name.replace('_', ' ')} / bare", seconds, other, at_most=1.5)
    for level in ("medium", "champion"):
        prompt = partial(until, "Reroll", CARDCLI, "yahtzee", "--vs", level)
        took = in_turns(15, prompt=prompt, hint=partial(first_hint, home, level))
        compare(f"first hint / first prompt, against {level}", took["hint"], took["prompt"], at_most=3)
