"""This module sets simulations of several rule sets side by side, for `cardcli simulate --compare-rules`."""

from collections.abc import Sequence
from typing import NamedTuple

from cardcli.analysis.simulator import Simulation
from cardcli.cli.actions.simulation_report import as_figure
from cardcli.cli.screens import output
from cardcli.core.figures import WIN_COLUMN, Json
from cardcli.drawing.words import counted, join_list


class RuleResults(NamedTuple):
    """RuleResults holds what came of simulating one rule set."""

    name: str  # The player gave this preset or file.
    simulation: Simulation
    summary: Json  # This is what `--json` prints for the simulation.


def print_rule_comparison(all_results: Sequence[RuleResults]) -> None:
    """Print a table for each strategy, with a column for each rule set."""
    first = all_results[0]
    setup = first.simulation.plan.setup
    output.say(f"{setup.declaration.title}: {counted(first.summary['games'], 'game')} from seed {setup.seed}")
    for place in range(len(first.simulation.plan.strategies)):
        output.say("")
        if setup.declaration.has_decisions:  # War has none, and so no strategy to name.
            output.say(f"Strategy {_strategy_figures(first, place)['strategy']}")
        _print_table(all_results, place)
    _print_conditions(all_results)


def _print_conditions(all_results: Sequence[RuleResults]) -> None:
    """Say how the games were played: once if that is the same under every rule set, and otherwise for each."""
    conditions = {results.name: _conditions_of(results) for results in all_results}
    different_conditions = set(conditions.values())
    if len(different_conditions) > 1:
        output.say("", *(f"{name}: {text}." for name, text in conditions.items() if text))
    elif text := different_conditions.pop():
        output.say("", f"Each game: {text}.")


def _conditions_of(results: RuleResults) -> str:
    """Return what a rule set's column doesn't show, such as `from $100, 20 hands`. That may be nothing."""
    simulation = results.simulation
    conditions = []
    if terms := simulation.figures.terms(simulation.plan.setup):
        conditions.append(terms)
    if "vs" in results.summary:
        conditions.append(f"against {join_list(results.summary['vs'])}")
    if simulation.finished < simulation.plan.games:
        conditions.append(f"stopped after {counted(simulation.finished, 'game')}")
    return ", ".join(conditions)


def _strategy_figures(results: RuleResults, place: int) -> Json:
    """Return the figures of the strategy at this place in the list. The first one's are at the top of the summary."""
    all_figures: list[Json] = [results.summary, *results.summary["compared"]]
    return all_figures[place]


def _print_table(all_results: Sequence[RuleResults], place: int) -> None:
    from cardcli.cli.screens import columns  # This loads rich, which other simulations do without.

    all_cells = [_cells(results, _strategy_figures(results, place)) for results in all_results]
    # A row may apply to only some of the rule sets, as the bonus does.
    labels = dict.fromkeys(label for cells in all_cells for label in cells)
    rows = [[label, *(cells.get(label, "-") for cells in all_cells)] for label in labels]
    names = [results.name for results in all_results]
    columns.say(["", *names], rows, numbers=names)


def _cells(results: RuleResults, figures: Json) -> dict[str, str]:
    """Return one rule set's column, by the label of each row."""
    simulation = results.simulation
    setup = simulation.plan.setup
    cells = {}
    if "vs" in results.summary:
        cells["Wins"] = f"{figures['metrics'][WIN_COLUMN]['mean']:.1%}"

    metric = simulation.figures.metrics[0]
    main = figures["metrics"][metric]
    if main["count"]:
        cells[f"Median {metric}"] = as_figure(main["median"])
        cells["Lowest 5%, up to"] = as_figure(main["percentiles"]["5"])
        cells["Highest 5%, from"] = as_figure(main["percentiles"]["95"])
        cells[f"Mean {metric}"] = as_figure(main["mean"])
    if main["ci95"]:
        cells["  give or take"] = as_figure(main["ci95"][1] - main["mean"])
    return cells | simulation.figures.comparison_cells(setup, figures)
