"""A simulation plays the same games as the engine, however it is shared out, and sums them up rightly."""

import csv
import statistics
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardcli
from cardcli.analysis import distribution
from cardcli.analysis.simulator import plan_for, play_through_engine
from cardcli.core.chance import seed_after
from cardcli.games.war import batch
from cardcli.games.yahtzee.solver import batch as yahtzee_batch
from cardcli.match.new import load_rules
from tests.support import (
    NO_CACHE,
    examples,
    in_order,
    match_of,
    process,
    refusal,
    report,
    rule_sets,
    run,
    seeds,
    some,
)

BOT = """
def chance_first(position):
    return "chance" if "chance" in position.pays else "skip"
def raises(position):
    return 1 // (position.turns_left - 23) and "skip"
def cheats(position):
    return "score yahtzee"
def mumbles(position):
    return "flip"
def forgets(position):
    pass
def dies(position):
    import os
    os._exit(1)
"""


@pytest.fixture(autouse=True)
def bot(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)


def assert_batch_equals_engine(rules, strategy, seed, games, cache=NO_CACHE, **options):
    plan = plan_for(rules, seed, options, [strategy], games, cache)
    assert plan.fast_path(strategy)
    assert plan.play(range(games)) == [play_through_engine(plan.setup, strategy, plan.seeds(range(games)), cache)]


def quick_wars(rules, first):
    """Seeds and the engine's rows. Under a fixed pickup a cycle can take minutes to close, so those are left out."""
    for number in range(2000):
        match = match_of("war", rules, seed := seed_after(first, number))
        if any(step.result for step in islice(match.run([lambda position: "flip"]), 1100)):
            yield seed, match.game.figures.row(match.state, 1)


def assert_quick_wars_equal_the_engine(rules, first, games):
    numbers, rows = zip(*islice(quick_wars(rules, first), games), strict=True)
    assert len(rows) == games
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batch, "_LANES", 7)
        columns = batch.play_games(match_of("war", rules).setup, numbers)
    assert columns == {name: [row[name] for row in rows] for name in rows[0]}


@examples(40)
@given(rule_sets("war"), seeds)
def test_batches_of_war_equal_the_engine(rules, first):
    assert_quick_wars_equal_the_engine(rules, first, 12)


@pytest.mark.parametrize("pickup", ["winner-first", "player-first"])
@pytest.mark.parametrize("down", range(5))
def test_batches_of_small_wars_in_a_fixed_order_equal_the_engine(pickup, down):
    short = ["lose", "last-card", "draw"][down % 3]
    assert_quick_wars_equal_the_engine(load_rules("war", {"pickup": pickup, "down": down, "short": short}), 0, some(12))


@pytest.mark.parametrize("rules", ["house", "classic", "three-down", "bataille", {"down": 10, "short": "last-card"}])
def test_batches_of_war_equal_the_engine_under_the_presets(rules):
    assert_batch_equals_engine(load_rules("war", rules), "flip", 2**63 - some(30), some(60))


def test_batches_of_war_find_the_engines_cycles():
    rules = load_rules("war", {"pickup": "player-first"})
    assert_batch_equals_engine(rules, "flip", 1, 25)
    summary = cardcli.simulate("war", rules=rules.values(), seed=1, games=25)
    assert summary["cycles"] > 0
    assert summary["metrics"]["rounds"]["count"] == 25 - summary["cycles"]


@examples(20)
@given(rule_sets("yahtzee", turns=st.just("card") | st.integers(4, 40)), seeds)
def test_batches_of_medium_equal_the_engine(rules, seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(yahtzee_batch, "BLOCK", 3)  # or nearly all the work would be padding
        assert_batch_equals_engine(rules, "medium", seed, 4)


@pytest.mark.parametrize("rules", ["yacht", "maxi", "maxi-banked", "generala", "yatzy-forced", "kniffel-joker"])
def test_batches_of_medium_equal_the_engine_under_the_presets(rules):
    assert_batch_equals_engine(load_rules("yahtzee", rules), "medium", 1, some(12))


@examples(12)
@given(rule_sets("yahtzee", most_boxes=6, scoring=st.sampled_from(["yahtzee", "yatzy"])), seeds, st.integers(1, 4))
def test_batches_of_perfect_equal_the_engine(rules, seed, turns):
    assert_batch_equals_engine(rules, "perfect", seed, 12, turns=turns)


@pytest.mark.parametrize("rules", ["official", "generala", "yatzy-forced", "kniffel-joker"])
def test_batches_of_perfect_equal_the_engine_under_the_presets(cache, rules):
    assert_batch_equals_engine(load_rules("yahtzee", rules), "perfect", 1, some(100), cache=cache)


@given(
    rule_sets("acey", ante=st.just(0), ace=st.just("high")),
    st.sampled_from(["kelly", "flat", "all-in"]),
    seeds,
    st.integers(1, 10**12),
    st.integers(1, 60),
)
def test_batches_of_acey_ducey_equal_the_engine(rules, strategy, seed, wallet, hands):
    assert_batch_equals_engine(rules, strategy, seed, 20, wallet=wallet, hands=hands)


@pytest.mark.parametrize("rules", ["house", "ahl", "in-between"])
@pytest.mark.parametrize("wallet", [3, 10**12], ids=["going broke", "past 64 bits"])
def test_long_batches_of_acey_ducey_equal_the_engine(rules, wallet):
    assert_batch_equals_engine(load_rules("acey", rules), "kelly", 2**63 - 3, 6, wallet=wallet, hands=500)


@pytest.mark.parametrize(
    ("rules", "mean", "sd", "median", "wars"),
    [("house", 322.1, 262, 243, 20.25), ("classic", 440.5, 362, 332, 27.65), ("three-down", 269.7, 221, 204, 17.0)],
)
def test_simulated_war_gives_the_known_figures(rules, mean, sd, median, wars):
    summary = report(f"simulate war --rules {rules} --games 30000 --seed 1")
    rounds = summary["metrics"]["rounds"]
    found = (rounds["mean"], rounds["sd"], rounds["median"], summary["metrics"]["wars"]["mean"])
    assert found == pytest.approx((mean, sd, median, wars), rel=0.025)
    assert sum(summary["wins"]) + summary["draws"] == 30_000
    if rules == "house":
        assert list(summary["win_rate_by_aces"].values()) == pytest.approx([0.17, 0.33, 0.5, 0.67, 0.83], abs=0.025)


def test_simulated_perfect_yahtzee_gives_the_known_figures(shared_tables):
    summary = report("simulate yahtzee --rules free-joker --strategy perfect --games 10000 --seed 1 --jobs 1")
    score = summary["metrics"]["score"]
    assert (score["mean"], score["sd"], score["median"]) == pytest.approx((254.59, 59.61, 248), abs=2)
    assert (summary["bonus_rate"], summary["yahtzee_rate"]) == pytest.approx((0.6812, 0.3374), abs=0.015)
    assert summary["boxes"]["yahtzee"] == pytest.approx(50 * summary["yahtzee_rate"])


@pytest.mark.parametrize(
    ("args", "key"),
    [
        ("war --rules three-down", "rounds"),
        ("acey --rules ahl --wallet 77 --hands 9 --strategy flat", "wallet"),
        ("acey", "wallet"),
        ("yahtzee --rules yatzy --turns 4", "totals"),
        ("yahtzee --strategy bot.py:chance_first", "totals"),
    ],
)
def test_the_commands_in_a_report_play_its_extreme_games(args, key):
    summary = report(f"simulate {args} --games 30 --seed 100")
    figures = next(iter(summary["metrics"].values()))
    shown = run(f"simulate {args} --games 30 --seed 100").stdout
    for end, command in summary["commands"].items():
        assert report(command.removeprefix("cardcli"))["result"][key] in (figures[end], [figures[end]])
        assert command in shown


@pytest.mark.parametrize(
    "args",
    [
        "acey --games 450 --hands 3",
        "yahtzee --games 450 --turns 1 --strategy bot.py:chance_first",
        "yahtzee --games 70 --turns 1 --vs easy --vs bot.py:chance_first",
    ],
)
def test_jobs_do_not_change_the_results(args):
    one, three = (process(f"simulate {args} --seed 1 --json --jobs {jobs} --csv {jobs}.csv") for jobs in (1, 3))
    assert (one.returncode, three.stderr, three.stdout) == (0, b"", one.stdout)
    assert Path("1.csv").read_text() == Path("3.csv").read_text()


def test_the_summary_agrees_with_the_rows():
    summary = report(
        "simulate acey --games 401 --hands 4 --seed 7 --strategy kelly --strategy flat --jobs 1 --csv rows.csv"
    )
    with open("rows.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    kelly, flat = ([int(row["wallet"]) for row in rows if row["strategy"] == name] for name in ("kelly", "flat"))
    assert [int(row["seed"]) for row in rows if row["strategy"] == "flat"] == list(range(7, 408))
    wallet, gaps = summary["metrics"]["wallet"], [second - first for first, second in zip(kelly, flat, strict=True)]
    assert [wallet[key] for key in ("mean", "sd", "median", "min", "max")] == pytest.approx(
        [each(kelly) for each in (statistics.mean, statistics.stdev, statistics.median, min, max)]
    )
    assert summary["broke"] == kelly.count(0) / 401
    margin = 1.96 * statistics.stdev(gaps) / 401**0.5
    wanted = [statistics.mean(gaps) - margin, statistics.mean(gaps) + margin]
    assert summary["compared"][0]["difference"]["ci95"] == pytest.approx(wanted, rel=1e-4)


def test_rivals_take_each_seat_in_turn_and_share_a_tie():
    args = "simulate yahtzee --strategy easy --vs easy --vs bot.py:chance_first --turns 1 --games 90 --seed 7 --jobs 1"
    summary = report(f"{args} --csv rows.csv")
    with open("rows.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    shares = [float(row["win"]) for row in rows]
    assert ([row["seat"] for row in rows], set(shares) >= {0, 0.5, 1}) == (["1", "2", "3"] * 30, True)
    assert summary["metrics"]["win"]["mean"] == pytest.approx(statistics.mean(shares))
    for row in rows:
        score, rival = int(row["score"]), int(row["rival_score"])
        assert (float(row["win"]) > 0, float(row["win"]) == 1) == (score >= rival, score > rival)
    for end, command in summary["commands"].items():
        figures = summary["metrics"]["score"]
        totals = report(command.removeprefix("cardcli"))["result"]["totals"]
        assert totals[(figures[f"{end}_seed"] - 7) % 3] == figures[end]
    in_order(run(args).stdout, "against easy and bot.py:chance_first", "Wins, with a tie shared:", "95% interval")


def test_the_report_shows_its_sections_in_order_and_one_game_has_no_interval():
    shown = run("simulate acey --games 50 --seed 1 --strategy kelly --strategy flat").stdout
    in_order(shown, "50 games", "95% interval", "median", "Percentiles", "█", "Went broke", "flat against kelly")
    assert report("simulate war --games 1")["metrics"]["rounds"]["ci95"] is None


@given(st.lists(st.integers(-(10**6), 10**9), min_size=1, max_size=80), st.integers(0, 80), st.sampled_from([5, 100]))
def test_a_distribution_does_not_depend_on_its_batches(values, cut, exact):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(distribution, "_MAX_EXACT_VALUES", exact)
        whole, split, numbers = distribution.Distribution(), distribution.Distribution(), range(len(values))
        whole.add(values, numbers)
        split.add(values[:cut], numbers[:cut])
        split.add(values[cut:], numbers[cut:])
    summary = whole.summary()
    assert summary == split.summary()
    assert summary["median"] == pytest.approx(statistics.median_low(values), rel=0.005 if exact == 5 else 0)
    assert sum(each["games"] for each in summary["histogram"]) == len(values)
    assert len(summary["histogram"]) <= 17


@pytest.mark.parametrize(
    ("name", "cause"),
    [("raises", "ZeroDivisionError"), ("cheats", "don't fit"), ("mumbles", '"flip"'), ("forgets", "returned None")],
)
@pytest.mark.parametrize("command", ["simulate yahtzee", "yahtzee --auto", "yahtzee --auto --json"])
def test_a_faulty_strategy_is_reported_with_seed_and_position(command, name, cause):
    in_order(
        refusal(f"{command} --seed 41 --strategy bot.py:{name} {'--jobs 1' * ('sim' in command)}"),
        "seed 41",
        name,
        cause,
        "dice=(",
    )


@pytest.mark.parametrize(("name", "cause"), [("raises", b"seed 1"), ("dies", b"worker process died")])
def test_a_fault_in_a_worker_is_reported(name, cause):
    done = process(f"simulate yahtzee --seed 1 --jobs 2 --strategy bot.py:{name}")
    assert (done.returncode, cause in done.stderr, b"Traceback" in done.stderr) == (2, True, False)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("poker", "no game"),
        ("acey --strategy kely", 'Did you mean "kelly"'),
        ("acey --strategy bot.py", "file.py:function"),
        ("acey --strategy bot.py:nobody", "no function"),
        ("acey --strategy gone.py:move", "gone.py"),
        ("war --turns 3", "no turns"),
        ("war --wallet 3", "no wallet"),
        ("war --vs flip", "no rivals"),
        ("yahtzee --vs prefect", 'Did you mean "perfect"'),
        ("yahtzee" + " --vs easy" * 8, "8"),
        ("war --games 0", "--games"),
        ("war --csv nowhere/rows.csv", "No such file"),
    ],
)
def test_a_bad_plan_is_refused(args, cause):
    assert cause in refusal(f"simulate {args}")


def test_a_bot_that_never_ends_its_turn_is_stopped(monkeypatch):
    monkeypatch.setattr("cardcli.match.match.MAX_IDLE_MOVES", 50)
    Path("idle.py").write_text("def move(position): return 'reroll 1' if position.rolls_left else 'skip'")
    args = "simulate yahtzee --seed 3 --games 60 --jobs 1 --strategy idle.py:move"
    in_order(refusal(f"{args} --rules free-skip"), "seed 3", "idle.py:move", "limit of 50 moves in one turn")
    assert report(f"{args} --turns 1")["games"] == report(args)["games"] == 60


def test_a_printed_command_works_for_a_file_named_like_an_option():
    Path("-x.toml").write_text("down = 1")
    summary = report("simulate war --games 1 --rules=-x.toml")
    result = report(summary["commands"]["min"].removeprefix("cardcli"))["result"]
    assert result["rounds"] == summary["metrics"]["rounds"]["min"]


@pytest.mark.parametrize(
    ("options", "is_lifted"),
    [
        ("--strategy all-in", False),
        ("--strategy flat", False),
        ("--strategy kelly --games 1", False),
        ("--strategy kelly", True),
        ("--strategy all-in --hands 2", True),
    ],
)
def test_lucky_games_are_said_to_lift_the_mean_only_when_they_do(options, is_lifted):
    assert ("lucky games lift" in run(f"simulate acey --seed 1 --games 100 {options}").stdout) == is_lifted


def test_a_share_of_the_games_is_not_rounded_to_none_or_all():
    args = "simulate acey --strategy all-in --hands 8 --seed 1 --games 10000 --jobs 1"
    assert 0 < report(args)["ahead"] < 0.0005
    assert "Went broke in over 99.9% of games, and finished ahead in under 0.1%." in run(args).stdout
