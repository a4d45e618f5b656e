"""This module has the computer play many games and reports on them, for `cardcli simulate`."""

import contextlib
import sys
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardcli import config, games
from cardcli.analysis import rows
from cardcli.analysis.simulator import Simulation, plan_for
from cardcli.cli.actions.export import STANDARD_OUTPUT, Export, choose_target
from cardcli.cli.actions.rerun_command import rerun_command
from cardcli.cli.actions.simulation_report import print_simulation_report
from cardcli.cli.screens import output, progress_bars
from cardcli.core.figures import Columns
from cardcli.drawing.words import counted
from cardcli.limits import MAX_JOBS
from cardcli.match import new
from cardcli.system import workers


class SimulateOptions(NamedTuple):
    """SimulateOptions holds the argument and the options of `cardcli simulate`."""

    game: str
    games: int
    seed: int | None
    rules: str | None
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
    game = games.declaration_of(options.game.lower())
    defaults = config.defaults_for(game)
    rules_source = defaults.rules if options.rules is None else options.rules
    rules = new.load_rules(game.name, rules_source)
    cache = progress_bars.table_cache()
    plan = plan_for(
        rules,
        options.seed,
        options.game_options,
        options.strategies,
        options.games,
        cache,
        options.rivals,
        options.players,
    )
    target = choose_target(options.csv_path, options.xlsx_path)
    if target and target.is_workbook:
        from cardcli.cli.actions.workbook import check_row_count  # This is slow to load.

        check_row_count(plan.games * len(plan.strategies))
    simulation = Simulation(plan)
    simulation.prepare()

    export = None
    if target:
        export = Export(target, rules_source, keep_if_interrupted=True)
    jobs = options.jobs or min(workers.cores(), MAX_JOBS)

    interruption = None
    try:
        _play_games(simulation, jobs, export)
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


def _play_games(simulation: Simulation, jobs: int, export: Export | None) -> None:
    """Run the simulation under a progress bar, and export each batch of games as it finishes."""
    with export or contextlib.nullcontext(), progress_bars.progress("Playing") as report_progress:

        def on_batch(seeds: Sequence[int], batch: list[Columns]) -> None:
            if export:
                export.write(rows.batch_as_columns(simulation.plan, seeds, batch))
            report_progress(simulation.finished / simulation.plan.games)

        simulation.run(jobs, on_batch)


def _report(simulation: Simulation, defaults: config.Defaults, rules_source: str, as_json: bool) -> None:
    """Print each strategy's figures, with the commands that play its lowest and its highest game again."""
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

    summary = simulation.summary(reports)
    if as_json:
        output.say_json(summary)
    else:
        print_simulation_report(simulation, reports, summary)
