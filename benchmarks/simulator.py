"""The simulator beside a plain loop and yatzy-solver, one thread each; its scaling; and its memory."""

from functools import partial

from measure import CARDCLI, best_of, peak_megabytes, report, scratch_home, seconds_in, seconds_of

PEER = "from yatzy_solver import Solver, Variant\nsolver = Solver.build(Variant('american+forced-joker'))"
PERFECT = "cardcli.simulate('yahtzee', 'perfect', rules='official', seed=1, games={})"


def per_game(games, setup, statement):
    return lambda: seconds_in(setup, statement.format(games)) / games


def simulate(game, games, jobs, *more):
    return CARDCLI, "simulate", game, "--games", str(games), "--seed", "1", "--jobs", str(jobs), *more


with scratch_home():
    took = best_of(
        5,
        loop=per_game(5000, "from plain_war import rounds_of", "[rounds_of(seed) for seed in range({})]"),
        war=per_game(100_000, "import cardcli, numpy", "cardcli.simulate('war', seed=1, games={})"),
    )
    took |= best_of(
        3,
        peer=per_game(20_000, PEER, "solver.simulate({}, seed=1)"),
        perfect=per_game(20_000, f"import cardcli\n{PERFECT.format(1)}", PERFECT),
    )
    for name, ours, other, target in (
        ("War / plain loop, games a second", "war", "loop", 15),
        ("perfect Yahtzee / yatzy-solver, games a second", "perfect", "peer", 1),
    ):
        detail = f"{1 / took[ours]:,.0f} / {1 / took[other]:,.0f}"
        report(name, took[other] / took[ours], detail, at_least=target)
    for game, games, *more in (("war", 1_000_000), ("yahtzee", 200_000, "--rules", "official")):
        runs = {
            name: partial(seconds_of, *simulate(game, games, jobs, *more)) for name, jobs in (("one", 1), ("two", 2))
        }
        took = best_of(3, **runs)
        detail = f"{took['one']:.1f} s / {took['two']:.1f} s"
        report(f"two jobs / one, {game}, games a second", took["one"] / took["two"], detail, at_least=1.6)
        few, many = (peak_megabytes(*simulate(game, games, 1, *more)) for games in (100_000, 1_000_000))
        report(f"memory, 1,000,000 / 100,000 games of {game}", many / few, f"{many:.0f} MB / {few:.0f} MB", at_most=1.2)
