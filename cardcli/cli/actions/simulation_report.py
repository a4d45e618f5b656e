"""This module prints the figures of a simulation in words, with a histogram.

A metric is something that is measured in every game, such as the score. Its figures are its mean, its median and so on.
"""

from collections.abc import Sequence

from cardcli.analysis.simulator import Simulation
from cardcli.cli.screens import output
from cardcli.core import rule_names
from cardcli.core.figures import WIN_COLUMN, Json, Report
from cardcli.drawing import charts
from cardcli.drawing.words import counted, join_list

_TOO_LARGE_TO_SPELL_OUT = 1e15
_WIDEST_HISTOGRAM = 80
_SHORTEST_BAR = 5
_WIDTH_BESIDE_BAR = 9  # A line needs this much for its percentage and spaces, apart from its label.


def print_simulation_report(simulation: Simulation, reports: Sequence[Report], summary: Json) -> None:
    """Print the report on each strategy, and then how each of the later ones compares with the first."""
    main_metric = simulation.figures.metrics[0]
    output.say(_heading(simulation, summary["games"]))
    for report in reports:
        output.say("")
        if simulation.plan.setup.declaration.has_decisions:  # War has none, and so no strategy to name.
            output.say(_strategy_heading(report, summary))
        _print_strategy_figures(report, main_metric)
    for report in reports[1:]:
        _print_comparison(report, summary, main_metric)


def _heading(simulation: Simulation, games_played: int) -> str:
    setup = simulation.plan.setup
    conditions = [rule_names.title(setup.rules)]
    if terms := simulation.figures.terms(setup):
        conditions.append(terms)
    return (
        f"{setup.declaration.title} ({', '.join(conditions)}): {counted(games_played, 'game')} from seed {setup.seed}"
    )


def _strategy_heading(report: Report, summary: Json) -> str:
    strategy = report.data["strategy"]
    if "vs" in summary:
        return f"Strategy {strategy}, against {join_list(summary['vs'])}"
    return f"Strategy {strategy}"


def _print_strategy_figures(report: Report, main_metric: str) -> None:
    metrics = report.data["metrics"]
    for name, figures in metrics.items():
        if name == WIN_COLUMN:
            output.say(f"Wins, with a tie shared: {_mean_as_percentage(figures)}")
        elif figures["count"]:
            output.say(_metric_line(name, figures))

    figures = metrics[main_metric]
    if figures["count"]:
        percentiles = ", ".join(f"{share}%: {as_figure(value)}" for share, value in figures["percentiles"].items())
        output.say(f"Percentiles of {main_metric}: {percentiles}", "", *_histogram(figures["histogram"]), "")
    output.say(*report.lines)

    if commands := report.data["commands"]:
        output.say(f"Lowest, {as_figure(figures['min'])}: {commands['min']}", wrap=False)
        output.say(f"Highest, {as_figure(figures['max'])}: {commands['max']}", wrap=False)


def _metric_line(name: str, figures: Json) -> str:
    facts = [f"mean {_mean(figures)}"]
    if figures["sd"] is not None:
        facts.append(f"deviation {as_figure(figures['sd'])}")
    facts.append(f"median {as_figure(figures['median'])}")
    return f"{name.capitalize()}: {', '.join(facts)}"


def _print_comparison(report: Report, summary: Json, main_metric: str) -> None:
    """Print how much better a strategy did than the first one."""
    strategy = report.data["strategy"]
    first_strategy = summary["strategy"]
    difference = _mean(report.data["difference"], sign="+")
    output.say("", f"{strategy} against {first_strategy}, on the same seeds: {difference} in {main_metric}.")
    if "vs" in summary:
        win_difference = _mean_as_percentage(report.data["win_difference"], sign="+")
        output.say(f"In wins: {win_difference}.")


def as_figure(value: float, sign: str = "") -> str:
    """Format a figure. A `sign` of "+" gives positive figures a sign too, as in a format specification."""
    if abs(value) >= _TOO_LARGE_TO_SPELL_OUT:
        return f"{value:{sign}.3g}"
    if isinstance(value, int):
        return f"{value:{sign},.0f}"
    return f"{value:{sign},.1f}"


def _mean(figures: Json, sign: str = "") -> str:
    """Format a mean, with its confidence interval if it has one."""
    mean = as_figure(figures["mean"] or 0.0, sign)
    if not figures["ci95"]:
        return mean
    low, high = figures["ci95"]
    return f"{mean} (95% interval {as_figure(low, sign)} to {as_figure(high, sign)})"


def _mean_as_percentage(figures: Json, sign: str = "") -> str:
    """Format a mean that is a share of the games, with its confidence interval if it has one."""
    mean = f"{figures['mean']:{sign}.1%}"
    if not figures["ci95"]:
        return mean
    low, high = figures["ci95"]
    return f"{mean} (95% interval {low:{sign}.1%} to {high:{sign}.1%})"


def _histogram(bins: list[dict[str, int]]) -> list[str]:
    """Return a line for each bin, with its range, its share of the games and a bar."""
    labels = [_range_label(bucket["from"], bucket["to"]) for bucket in bins]
    game_counts = [bucket["games"] for bucket in bins]
    label_width = max(len(label) for label in labels)
    bar_width = _bar_width(label_width)

    lines = []
    for label, game_count in zip(labels, game_counts, strict=True):
        share = game_count / sum(game_counts)
        bar = charts.bar(game_count, max(game_counts), bar_width)
        lines.append(f"{label:>{label_width}} {share:6.1%} {bar}".rstrip())
    return lines


def _range_label(low: int, high: int) -> str:
    low_text = as_figure(low)
    high_text = as_figure(high)
    if low_text == high_text:
        return low_text
    return f"{low_text}-{high_text}"


def _bar_width(label_width: int) -> int:
    """Return the width of the longest bar. It is 0 in plain mode, which draws no charts."""
    if not output.chart_width():
        return 0
    line_width = min(output.width(), _WIDEST_HISTOGRAM)
    return max(_SHORTEST_BAR, line_width - label_width - _WIDTH_BESIDE_BAR)
