"""This module has the computer play many games and reports on them, for `cardcli simulate`."""

import contextlib
import sys
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardcli import config, games
from cardcli.analysis import rows
from cardcli.analysis.simulator import Plan, Simulation, plan_for
from cardcli.cli.actions.export import STANDARD_OUTPUT, Export, choose_target
from cardcli.cli.actions.rerun_command import rerun_command
from cardcli.cli.actions.rule_comparison import RuleResults, print_rule_comparison
from cardcli.cli.actions.simulation_report import print_simulation_report
from cardcli.cli.screens import output, progress_bars
from cardcli.core.figures import Columns, Report
from cardcli.drawing.words import counted
from cardcli.errors import BadInput
from cardcli.limits import MAX_JOBS
from cardcli.match import new
from cardcli.system import workers


class SimulateOptions(NamedTuple):
    """SimulateOptions holds the argument and the options of `cardcli simulate`."""

    game: str
    games: int
    seed: int | None
    rules: str | None
    other_rules: Sequence[str]  # Each `--compare-rules` gives one.
    strategies: Sequence[str]
    rivals: Sequence[str]  # Each `--vs` gives one.
    players: int | None
    game_options: Mapping[str, int | None]  # These are the options that any of the games declares for itself.
    jobs: int | None
    csv_path: str | None
    xlsx_path: str | None
    as_json: bool


def run_simulation(options: SimulateOptions) -> None:
    """Play the games and print the report. Ctrl-C, or a failure to write the rows, is raised only after the report."""
    defaults = config.defaults_for(games.declaration_of(options.game.lower()))
    rules_source = defaults.rules if options.rules is None else options.rules
    if options.other_rules:
        _compare_rules(options, defaults, [rules_source, *options.other_rules])
    else:
        _simulate_one_rule_set(options, defaults, rules_source)


def _plan(options: SimulateOptions, rules_source: str, seed: int | None) -> Plan:
    return plan_for(
        new.load_rules(options.game.lower(), rules_source),
        seed,
        options.game_options,
        options.strategies,
        options.games,
        progress_bars.table_cache(),
        options.rivals,
        options.players,
    )


def _simulate_one_rule_set(options: SimulateOptions, defaults: config.Defaults, rules_source: str) -> None:
    plan = _plan(options, rules_source, options.seed)
    target = choose_target(options.csv_path, options.xlsx_path)
    if target and target.is_workbook:
        from cardcli.cli.actions.workbook import check_row_count  # This is slow to load.

        check_row_count(plan.games * len(plan.strategies))
    simulation = Simulation(plan)
    simulation.prepare()

    export = None
    if target:
        export = Export(target, rules_source, keep_if_interrupted=True)

    interruption = None
    try:
        _play_games(simulation, options.jobs, export)
    except KeyboardInterrupt as error:
        interruption = error
        progress = f"{simulation.finished:,} of {counted(plan.games, 'game')}"
        if export and export.replaces_file:
            output.note(f"Stopped after {progress}. {export.name} is left as it was.")
        else:
            output.note(f"Stopped after {progress}.")

    if simulation.finished:
        # When the rows go to standard output, it holds nothing else.
        report_stream = sys.stderr if options.csv_path == STANDARD_OUTPUT else sys.stdout
        with contextlib.redirect_stdout(report_stream):
            _report(simulation, defaults, rules_source, options.as_json)

    if interruption:
        raise interruption
    if export and export.failure:
        raise export.failure


def _compare_rules(options: SimulateOptions, defaults: config.Defaults, sources: list[str]) -> None:
    """Play the same seeds under each rule set in turn. After Ctrl-C, report those that were begun."""
    if options.csv_path or options.xlsx_path:
        raise BadInput("--csv and --xlsx hold the games of one rule set, so they don't go with --compare-rules.")
    # Every plan is made before any is played, so that a slip in the last name costs no waiting.
    first_plan = _plan(options, sources[0], options.seed)
    plans = [first_plan, *(_plan(options, source, first_plan.setup.seed) for source in sources[1:])]
    simulations = [Simulation(plan) for plan in plans]

    interruption = None
    try:
        for simulation in simulations:
            simulation.prepare()
            _play_games(simulation, options.jobs, export=None)
    except KeyboardInterrupt as error:
        interruption = error
        output.note("Stopped before every game was played.")

    all_results = []
    for source, simulation in zip(sources, simulations, strict=True):
        if simulation.finished:
            summary = simulation.summary(_reports_with_commands(simulation, defaults, source))
            all_results.append(RuleResults(source, simulation, summary))
    if all_results and options.as_json:
        first, *others = [results.summary for results in all_results]
        output.say_json(first | {"compared_rules": others})
    elif all_results:
        print_rule_comparison(all_results)
    if interruption:
        raise interruption


def _play_games(simulation: Simulation, jobs: int | None, export: Export | None) -> None:
    """Run the simulation under a progress bar, and export each batch of games as it finishes."""
    with export or contextlib.nullcontext(), progress_bars.progress("Playing") as report_progress:

        def on_batch(seeds: Sequence[int], batch: list[Columns]) -> None:
            if export:
                export.write(rows.batch_as_columns(simulation.plan, seeds, batch))
            report_progress(simulation.finished / simulation.plan.games)

        simulation.run(jobs or min(workers.cores(), MAX_JOBS), on_batch)


def _report(simulation: Simulation, defaults: config.Defaults, rules_source: str, as_json: bool) -> None:
    reports = _reports_with_commands(simulation, defaults, rules_source)
    summary = simulation.summary(reports)
    if as_json:
        output.say_json(summary)
    else:
        print_simulation_report(simulation, reports, summary)


def _reports_with_commands(simulation: Simulation, defaults: config.Defaults, rules_source: str) -> list[Report]:
    """Return each strategy's figures, with the commands that play its lowest and its highest game again."""
    reports = simulation.reports()
    main_metric = simulation.figures.metrics[0]
    for report in reports:
        figures = report.data["metrics"][main_metric]
        commands = {}
        if figures["count"]:
            strategy = report.data["strategy"]
            commands["min"] = rerun_command(simulation.plan, strategy, figures["min_seed"], rules_source, defaults)
            commands["max"] = rerun_command(simulation.plan, strategy, figures["max_seed"], rules_source, defaults)
        report.data["commands"] = commands
    return reports
