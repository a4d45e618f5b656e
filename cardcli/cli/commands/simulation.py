"""Running a simulation from the command line: its progress, its rows and its report."""

import contextlib
import csv
import shlex
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from cardcli.analysis.simulator import Plan, Simulation, name_of
from cardcli.cli.screens import output, waiting
from cardcli.config import defaults_for
from cardcli.core.game import Columns, Report
from cardcli.drawing import charts
from cardcli.drawing.words import count
from cardcli.errors import BadInput
from cardcli.games import GAMES
from cardcli.limits import MAX_JOBS
from cardcli.system.workers import cores

Rows = Callable[[Sequence[int], list[Columns]], None]


def run(plan: Plan, rules_source: str, jobs: int | None, csv_path: str | None, as_json: bool) -> None:
    simulation = Simulation(plan)
    simulation.prepare()
    try:
        with _csv_rows(plan, csv_path) as write, waiting.progress("Playing") as report:

            def each(seeds: Sequence[int], rows: list[Columns]) -> None:
                write(seeds, rows)
                report(simulation.finished / plan.games)

            simulation.run(jobs or min(cores(), MAX_JOBS), each)
    except KeyboardInterrupt:
        output.note(f"Stopped after {simulation.finished:,} of {count(plan.games, 'game')}.")
        if simulation.finished:
            _report(simulation, rules_source, as_json)
        raise
    _report(simulation, rules_source, as_json)


@contextlib.contextmanager
def _csv_rows(plan: Plan, path: str | None) -> Iterator[Rows]:
    if path is None:
        yield lambda seeds, rows: None
        return
    try:
        file = open(path, "w", newline="", encoding="utf-8", errors="replace")  # noqa: SIM115 - closed below
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: {getattr(error, 'strerror', error)}.") from None
    writer = csv.writer(file)

    def write(seeds: Sequence[int], rows: list[Columns]) -> None:
        if seeds[0] == plan.setup.seed:
            writer.writerow(["seed", "strategy", *rows[0]])
        for strategy, columns in zip(plan.strategies, rows, strict=True):
            writer.writerows(zip(seeds, [name_of(strategy)] * len(seeds), *columns.values(), strict=True))

    with file:
        yield write


def _command(simulation: Simulation, rules_source: str, strategy: str, seed: int) -> str:
    """The command that plays one of the games again."""
    setup, game = simulation.plan.setup, simulation.game
    listed, defaults = GAMES[setup.game], defaults_for(setup.game)
    settings = {
        "seed": seed,
        "rules": None if rules_source == defaults.rules == "house" else rules_source,
        "strategy": None if strategy == listed.default else strategy,
        "players": 1 if listed.most_players > 1 else None,
        "wallet": None if setup.wallet == game.wallet and defaults.wallet is None else setup.wallet,
        game.limit_name: None if setup.limit == game.auto_limit else setup.limit,
    }
    words = [word for name, value in settings.items() if value is not None for word in (f"--{name}", str(value))]
    return shlex.join(["cardcli", setup.game, "--auto", *words])


def _report(simulation: Simulation, rules_source: str, as_json: bool) -> None:
    reports = simulation.reports()
    headline = simulation.game.study.METRICS[0]
    for data, _ in reports:
        figures = data["metrics"][headline]
        data["commands"] = {
            end: _command(simulation, rules_source, data["strategy"], figures[f"{end}_seed"])
            for end in ("min", "max")
            if figures["count"]
        }
    summary = simulation.summary(reports)
    if as_json:
        output.say_json(summary)
        return
    setup = simulation.plan.setup
    terms = ", ".join(filter(None, [summary["rules"], simulation.game.study.terms(setup)]))
    output.say(f"{GAMES[setup.game].title} ({terms}): {count(summary['games'], 'game')} from seed {setup.seed}")
    for report in reports:
        output.say("", *([f"Strategy {report.data['strategy']}"] if len(GAMES[setup.game].strategies) > 1 else []))
        _describe(report, headline)
    for report in reports[1:]:
        gap = report.data["difference"]
        against = f"{report.data['strategy']} against {summary['strategy']}"
        output.say("", f"{against}, on the same seeds: {_interval(gap, '+')} in {headline}.")


def _figure(value: float, sign: str = "") -> str:
    return f"{value:{sign}.3g}" if abs(value) >= 1e15 else f"{value:{sign},.{0 if isinstance(value, int) else 1}f}"


def _interval(figures: dict[str, Any], sign: str = "") -> str:
    ends = " to ".join(_figure(end, sign) for end in figures["ci95"] or ())
    return _figure(figures["mean"] or 0.0, sign) + (f" (95% interval {ends})" if ends else "")


def _describe(report: Report, headline: str) -> None:
    metrics = report.data["metrics"]
    for name, figures in metrics.items():
        if figures["count"]:
            spread = "" if figures["sd"] is None else f", deviation {_figure(figures['sd'])}"
            output.say(f"{name.capitalize()}: mean {_interval(figures)}{spread}, median {_figure(figures['median'])}")
    figures = metrics[headline]
    if figures["count"]:
        shares = ", ".join(f"{share}%: {_figure(value)}" for share, value in figures["percentiles"].items())
        output.say(f"Percentiles of {headline}: {shares}", "", *_histogram(figures["histogram"]), "")
    output.say(*report.lines)
    for end, command in report.data["commands"].items():
        output.say(f"{'Lowest' if end == 'min' else 'Highest'}, {_figure(figures[end])}: {command}", wrap=False)


def _histogram(bins: list[dict[str, int]]) -> list[str]:
    labels = ["-".join(dict.fromkeys(_figure(each[end]) for end in ("from", "to"))) for each in bins]
    games = [each["games"] for each in bins]
    margin = max(map(len, labels))
    room = max(5, min(output.width(), 80) - margin - 9)
    return [
        f"{label:>{margin}} {number / sum(games):6.1%} {charts.bar(number, max(games), room)}".rstrip()
        for label, number in zip(labels, games, strict=True)
    ]
