"""The simulator beside a plain loop and yatzy-solver, one thread each; its scaling; and its memory."""

from functools import partial
from itertools import product

from measure import CARDCLI, compare, in_turns, peak_megabytes, scratch_home, seconds_in, seconds_of

PEER = "from yatzy_solver import Solver, Variant\nsolver = Solver.build(Variant('american+forced-joker'))"
PERFECT = "cardcli.simulate('yahtzee', 'perfect', rules='official', seed=1, games={})"

ACEY = """
import cardcli, numpy
from cardcli.analysis.simulator import plan_for, play_through_engine
from cardcli.match.new import load_rules
plan = plan_for(load_rules("acey", {rules!r}), 1, {{}}, [{strategy!r}], 1, None)
batch = lambda games: plan.play(range(games))[0]
engine = lambda games: play_through_engine(plan.setup, {strategy!r}, range(1, games + 1), None)
assert batch(500) == engine(500)
"""


def games_a_second(games, setup, statement):
    return lambda: games / seconds_in(setup, statement.format(games))


def simulate(game, games, jobs, *more):
    return CARDCLI, "simulate", game, "--games", str(games), "--seed", "1", "--jobs", str(jobs), *more


with scratch_home():
    rates = in_turns(
        9,
        loop=games_a_second(5000, "from plain_war import rounds_of", "[rounds_of(seed) for seed in range({})]"),
        war=games_a_second(100_000, "import cardcli, numpy", "cardcli.simulate('war', seed=1, games={})"),
    )
    compare("War / plain loop", rates["war"], rates["loop"], "games a second", at_least=15)
    rates = in_turns(
        3,
        peer=games_a_second(20_000, PEER, "solver.simulate({}, seed=1)"),
        perfect=games_a_second(20_000, f"import cardcli\n{PERFECT.format(1)}", PERFECT),
    )
    compare("perfect Yahtzee / yatzy-solver", rates["perfect"], rates["peer"], "games a second", at_least=1)
    for rules, strategy in product(("house", "in-between"), ("kelly", "flat", "all-in")):
        setup = ACEY.format(rules=rules, strategy=strategy)
        rates = in_turns(
            3, engine=games_a_second(2000, setup, "engine({})"), batch=games_a_second(20_000, setup, "batch({})")
        )
        compare(
            f"Acey Ducey / engine, {rules}, {strategy}", rates["batch"], rates["engine"], "games a second", at_least=20
        )
    for game, games, *more in (("war", 2_000_000), ("yahtzee", 300_000, "--rules", "official")):
        one, two = (partial(seconds_of, *simulate(game, games, jobs, *more)) for jobs in (1, 2))
        took = in_turns(5, one=one, two=two)
        compare(f"speed of two jobs / one, {game}", took["one"], took["two"], at_least=1.6)
        few, many = (peak_megabytes(*simulate(game, games, 1, *more)) for games in (100_000, 1_000_000))
        compare(f"memory, 1,000,000 / 100,000 games of {game}", [many], [few], "MB", at_most=1.2)
