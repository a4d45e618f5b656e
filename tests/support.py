"""Ways to run the product, and generated rule sets."""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from decimal import Decimal
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings
from hypothesis import strategies as st

from cardcli import games
from cardcli.cli import cli
from cardcli.core.presets import preset_names
from cardcli.core.setup import Seat, seat_for
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup
from cardcli.saves import ids, record
from cardcli.system.cache import Cache
from tests import warm
from tests.running import WINDOWS

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "cardcli"]
PRESETS = [(game, name) for game in games.GAMES for name in preset_names(games.declaration_of(game))]
NO_CACHE = Cache(Path(os.devnull), writable=False)
# The solver sums float32, and each of OpenBLAS's kernels rounds those sums in its own way.
SOLVER_ERROR = 2e-4

needs_links = pytest.mark.skipif(WINDOWS, reason="a symbolic link takes a privilege on Windows")

seeds = st.integers(0, 2**63 - 1)


def some(thorough):
    """So many under the thorough profile, and fewer in proportion under the quick one."""
    return thorough * settings().max_examples // settings.get_profile("thorough").max_examples


def examples(thorough):
    return settings(max_examples=some(thorough))


def run(args, typed="", status=0):
    """The command line, in this process."""
    args = shlex.split(args) if isinstance(args, str) else [str(arg) for arg in args]
    done = CliRunner().invoke(cli, args, input=typed, catch_exceptions=False, prog_name="cardcli")
    assert status is None or done.exit_code == status, done.output
    return done


def report(args, typed=""):
    return json.loads(run(f"{args} --json", typed).stdout.splitlines()[-1])


def refusal(args, typed=""):
    return run(args, typed, status=2).stderr


def process(args, typed=b"", **env):
    """The command line, as a process of its own."""
    if WINDOWS:  # which can't fork
        return cold_process(args, typed, **env)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("in", "out", "err")]
        for path, data in zip(paths, (typed, b"", b""), strict=True):
            path.write_bytes(data)
        child = warm.start(shlex.split(args), paths, os.environ | env)
        child.join()
        return subprocess.CompletedProcess(args, child.exitcode, paths[1].read_bytes(), paths[2].read_bytes())


def cold_process(args, typed=b"", **env):
    """The same from a new interpreter, for what is settled as Python starts."""
    return subprocess.run(COMMAND + shlex.split(args), input=typed, capture_output=True, env=os.environ | env)


def in_order(text, *parts):
    rest = " ".join(text.split())
    for part in parts:
        _, found, rest = rest.partition(part)
        assert found, f"{part!r} is missing or out of order in:\n{text}"


def within_last_digit(text, wanted):
    """`text`, with each of the solver's figures that rounded the other way put as it stands in `wanted`."""
    figures = [Decimal(each) for each in re.findall(r"\d+\.\d+", wanted)]

    def settled(match):
        found = Decimal(match[0])
        alike = [each for each in figures if each.same_quantum(found)]
        nearest = min(alike, key=lambda each: abs(each - found), default=found)
        return str(nearest if nearest != 0 and abs(nearest - found).scaleb(-found.as_tuple().exponent) <= 1 else found)

    return re.sub(r"\d+\.\d+", settled, text)


def latest():
    return ids.path_of(ids.saved_ids()[0])


def saved():
    return record.read(latest()).match


def match_of(game, rules="house", seed=1, people=1, vs=(), **options):
    seats = [Seat(f"P{number}") for number in range(1, people + 1)] + [seat_for(name, name) for name in vs]
    chosen = load_rules(game, rules) if isinstance(rules, str | dict) else rules
    return Match(new_setup(chosen, seed, seats, {name: value for name, value in options.items() if value}))


def play_out(match, strategy=None, cache=NO_CACHE):
    player = match.game.strategy.player(strategy or match.setup.declaration.default_strategy, cache)
    return list(match.run([player] * len(match.setup.seats)))


def parsed(data):
    Path("record").write_bytes(data)
    return record.read(Path("record")).match


def _pattern(dice):
    sets = st.lists(st.sampled_from("aaabbc"), min_size=1, max_size=dice)
    return (sets | st.lists(st.sampled_from("123456ab"), min_size=1, max_size=dice)).map("".join)


@st.composite
def lower_cards(draw, dice, most, may_be_served=False):
    """Some of their names mean something else at a prompt or in a CSV, or did in a built-in card."""
    names = ["run", "low-run", "yahtzee", "chance", "full-house", "bonus", "skip", "hint", "21", "holdem", "größe"]
    names += ["run-4", "3-of-a-kind", "score", "run1", "1-3", "dice-off", "fix", "redo", "turn", "served"]
    card = []
    for name in draw(st.lists(st.sampled_from(names), min_size=1, max_size=most, unique=True)):
        needs = draw(st.lists(_pattern(dice), max_size=3))
        pays = draw(st.integers(1, 100) | st.sampled_from(["all", "matched"] if needs else ["all"]))
        plus = draw(st.sampled_from([0, 0, 7]))
        box = {"name": name, "pays": pays, "plus": plus}
        if needs:
            box["needs"] = needs
        if may_be_served:
            box["served"] = draw(st.sampled_from([0, 0, 9, "wins"] if needs else [0, 9]))
        card.append(box)
    return card


@st.composite
def _yahtzee(draw, drawn, most_boxes):
    """Put right what the keys forbid together. Half the time, with a card of its own."""
    drawn |= {"must_fit": False} if drawn["skip"] == "never" else {}
    drawn |= {"reroll": "any"} if drawn["rolls"] > 3 or drawn["bank_rolls"] else {}
    drawn |= {"dice": 6} if drawn["scoring"] == "maxi" else {}
    drawn |= {"rolls": 2} if drawn["scoring"] == "generala" and drawn["rolls"] == 1 else {}
    drawn["bonus_at"] = min(drawn["bonus_at"], 21 * drawn["dice"])
    if draw(st.booleans()):
        boxes = draw(lower_cards(drawn["dice"], most_boxes, may_be_served=drawn["rolls"] > 1))
        drawn |= {"scoring": "yahtzee", "boxes": boxes}
        drawn["labels"] = draw(
            st.sampled_from([{}, {"ones": "Rollers", "twos": "2", drawn["boxes"][0]["name"]: "五つ"}])
        )
    if drawn["scoring"] != "yahtzee" or drawn["dice"] != 5 or "boxes" in drawn:
        drawn |= {"joker": "none", "extra_bonus": 0}
    return drawn


def rule_sets(game, most_boxes=14, **fixed):
    """Every kind of rule set that the game accepts, drawn from its own keys."""

    def values(key):
        numbers = [st.integers(key.numbers[0], key.numbers[-1])] if key.numbers else []
        return st.one_of(*[st.just(key.absent)] * (not key.required), *numbers, *map(st.just, key.choices))

    keys = games.load_game(games.declaration_of(game)).rules.keys()
    drawn = st.fixed_dictionaries({name: values(key) for name, key in keys.items() if not key.shape} | fixed)
    if game == "yahtzee":
        drawn = drawn.flatmap(lambda each: _yahtzee(each, most_boxes))
    if game == "acey":
        drawn = drawn.map(lambda each: each | ({} if each["deck"] == "standard" else {"ace": "high"}))
    return drawn.map(lambda each: load_rules(game, each))
