"""`simulate --compare-rules` sets rule sets side by side."""

import re

import pytest

from cardcli.analysis.simulator import Simulation
from tests.support import refusal, report, run


def table(args, status=0):
    rows = [re.split(r"  +", line.strip()) for line in run(f"simulate {args}", status=status).stdout.splitlines()]
    return {row[0]: row[1:] for row in rows}


@pytest.mark.parametrize(
    ("game", "others"), [("war", ["classic", "bataille"]), ("acey", ["pot"]), ("yahtzee", ["yacht"])]
)
def test_each_rule_set_gets_the_figures_that_it_gets_alone_on_the_same_seeds(game, others):
    flags = " ".join(f"--compare-rules {name}" for name in others)
    together = report(f"simulate {game} --games 30 {flags}")
    compared = together.pop("compared_rules")
    alone = [
        report(f"simulate {game} --games 30 --seed {together['seed']} --rules {name}") for name in ["house", *others]
    ]
    assert [together, *compared] == alone


def test_acey_ducey_gives_the_median_the_growth_and_the_ruin():
    args = "acey --games 200 --seed 1 --hands 10 --compare-rules ahl"
    summary = report(f"simulate {args}")
    both = [summary, *summary["compared_rules"]]
    medians = [each["metrics"]["wallet"]["median"] for each in both]
    assert [100 * (1 + each["growth_per_hand"]) ** 10 for each in both] == pytest.approx(medians)
    rows = table(args)
    assert rows["Median wallet"] == [str(median) for median in medians]
    assert rows["Median growth a hand"] == [f"{each['growth_per_hand']:+.2%}" for each in both]

    ruined = table(f"{args} --strategy all-in")
    assert (ruined["Chance of ruin"], ruined["Median growth a hand"]) == (["100.0%"] * 2, ["-100.00%"] * 2)


def test_a_wallet_too_large_for_plain_figures_still_has_a_growth():
    assert 0 < report("simulate acey --games 3 --seed 1 --hands 5000")["growth_per_hand"] < 0.1


def test_a_row_that_a_rule_set_lacks_is_a_dash_and_different_games_are_told_apart():
    rows = table("yahtzee --games 20 --seed 1 --rules yatzy --compare-rules yacht")
    assert rows["Upper bonus"][1] == "-"
    assert {"yatzy: 15 turns.", "yacht: 12 turns."} <= set(rows)


def test_each_strategy_gets_a_table():
    shown = run("simulate acey --games 20 --strategy kelly --strategy flat --compare-rules ahl").stdout
    assert re.findall("Strategy (.*)", shown) == ["kelly", "flat"]


@pytest.mark.parametrize(
    ("args", "named"), [("--compare-rules clasic", "clasic"), ("--compare-rules classic --csv -", "--csv")]
)
def test_bad_input_is_refused_before_any_game_is_played(monkeypatch, args, named):
    monkeypatch.delattr(Simulation, "run")
    assert named in refusal(f"simulate war {args}")


def test_ctrl_c_reports_the_rule_sets_that_were_played(monkeypatch):
    real_run = Simulation.run

    def run_only_house(simulation, *args):
        if simulation.plan.setup.rules.down != 2:
            raise KeyboardInterrupt
        real_run(simulation, *args)

    monkeypatch.setattr(Simulation, "run", run_only_house)
    assert len(table("war --games 10 --compare-rules classic", status=130)["Mean rounds"]) == 1
