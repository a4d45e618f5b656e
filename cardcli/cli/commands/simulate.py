"""The command that plays many games."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from cardcli.cli.commands import options, tab_completion
from cardcli.cli.commands.options import examples, number
from cardcli.cli.deferring import deferred
from cardcli.drawing.words import count, listing
from cardcli.games import GAMES, all_declared, declared
from cardcli.limits import MAX_GAMES, MAX_JOBS

with deferred():
    from cardcli import config
    from cardcli.analysis import rows, simulator
    from cardcli.cli.commands import export
    from cardcli.cli.screens import output, progress_bars
    from cardcli.core import chance, presets, rule_files
    from cardcli.core import figures as core_figures
    from cardcli.drawing import charts
    from cardcli.match import new
    from cardcli.system import windows, workers

if TYPE_CHECKING:
    from cardcli.core.figures import Columns, Json, Report


def _own_options(command: options.Command) -> options.Command:
    """What any game declares for its simulations. Games may share a name, and each checks its own limit."""
    owned = [(game.title, option) for game in all_declared() for option in game.simulated]
    for flag in reversed(dict.fromkeys(option.flag for _, option in owned)):
        alike = [(title, option) for title, option in owned if option.flag == flag]
        help = " ".join(f"{title}: {option.simulated}" for title, option in alike)
        command = number(flag, 1, max(option.most_simulated for _, option in alike), help)(command)
    return command


@click.command(
    help=f"Play many games of {listing(GAMES, 'or')}, and report.",
    epilog=examples(
        "cardcli simulate war --games 100000",
        "cardcli simulate acey --strategy kelly --strategy flat --hands 50",
        "cardcli simulate yahtzee --rules official --strategy bot.py:move",
        "cardcli simulate yahtzee --strategy champion --vs perfect --games 200",
    ),
)
@click.argument("game", shell_complete=tab_completion.game_names)
@number("--games", 1, MAX_GAMES, "How many to play (10,000).", default=10_000)
@options.seed("The first game's seed. Each next game adds 1.")
@options.rules(None)
@click.option(
    "--strategy",
    "strategies",
    metavar="NAME",
    multiple=True,
    shell_complete=tab_completion.strategies(None),
    help="A built-in, or file.py:function. Repeat to compare.",
)
@click.option(
    "--vs",
    "rivals",
    metavar="NAME",
    multiple=True,
    shell_complete=tab_completion.strategies(None),
    help="Seat a rival strategy, and count the wins. Repeat for more.",
)
@number("--players", 1, max(game.seats[-1] for game in all_declared()), "Seats in all, with the default in the rest.")
@_own_options
@number("--jobs", 1, MAX_JOBS, "Processes to use (one for each core).")
@options.csv("Write a row for each game. - is standard output.")
@options.display_options
@options.as_json()
def simulate(
    game: str,
    games: int,
    seed: int | None,
    rules: str | None,
    strategies: Sequence[str],
    rivals: Sequence[str],
    players: int | None,
    jobs: int | None,
    target: str | None,
    as_json: bool,
    **given: int | None,
) -> None:
    game = game.lower()
    defaults = config.defaults_for(declared(game))
    source = defaults.rules if rules is None else rules
    plan = simulator.plan_for(
        new.load_rules(game, source), seed, given, strategies, games, progress_bars.table_cache(), rivals, players
    )
    simulation = simulator.Simulation(plan)
    simulation.prepare()
    sheet = None if target is None else export.Export(target, source, keeps_part=True)
    stopped = _run(simulation, jobs or min(workers.cores(), MAX_JOBS), sheet)
    if stopped:
        kept = f" {target} is left as it was." if sheet and sheet.replaces else ""
        output.note(f"Stopped after {simulation.finished:,} of {count(plan.games, 'game')}.{kept}")
    if simulation.finished:
        with contextlib.redirect_stdout(sys.stderr if target == export.STANDARD_OUTPUT else sys.stdout):
            _report(simulation, defaults, source, as_json)
    if fault := stopped or (sheet and sheet.failure):
        raise fault


def _run(simulation: simulator.Simulation, jobs: int, sheet: export.Export | None) -> KeyboardInterrupt | None:
    try:
        with sheet or contextlib.nullcontext(), progress_bars.progress("Playing") as report:

            def each(seeds: Sequence[int], batch: list[Columns]) -> None:
                if sheet:
                    sheet.write(rows.as_csv(simulation.plan, seeds, batch))
                report(simulation.finished / simulation.plan.games)

            simulation.run(jobs, each)
    except KeyboardInterrupt as stopped:
        return stopped
    return None


def _command(plan: simulator.Plan, defaults: config.Defaults, source: str, strategy: str, seed: int) -> str:
    """The command that plays one of the games again. It spells out what a default would otherwise decide."""
    setup, game = plan.setup, plan.setup.declared
    strategy, *rivals = simulator.rotated([strategy, *map(str, plan.rivals)], chance.games_after(setup.seed, seed))
    unnamed = len(setup.seats) - len(rivals)
    settings = {
        "--seed": seed,
        "--rules": None if source == defaults.rules == presets.DEFAULT else source,
        "--strategy": strategy if game.has_decisions and strategy != game.default_strategy else None,
        "--players": None if game.usually_solo and unnamed == game.seats[0] else unnamed,
        **{
            option.flag: setup.get(option)
            for option in game.simulated
            if option.name in defaults.options or setup.get(option) != option.default(unattended=True)
        },
    }
    given = [*settings.items(), *(("--vs", rival) for rival in rivals)]
    words = [word for flag, value in given if value is not None for word in (flag, _as_value(value))]
    return windows.command_line(["cardcli", game.name, "--auto", *words])


def _as_value(value: object) -> str:
    """Only a file's name can begin with a dash, and it would be taken for an option."""
    return f"./{value}" if str(value).startswith("-") else str(value)


def _report(simulation: simulator.Simulation, defaults: config.Defaults, source: str, as_json: bool) -> None:
    setup, reports, headline = simulation.plan.setup, simulation.reports(), simulation.figures.metrics[0]
    for data, _ in reports:
        figures = data["metrics"][headline]
        data["commands"] = {
            end: _command(simulation.plan, defaults, source, data["strategy"], figures[f"{end}_seed"])
            for end in ("min", "max")
            if figures["count"]
        }
    summary = simulation.summary(reports)
    if as_json:
        output.say_json(summary)
        return
    terms = ", ".join(filter(None, [rule_files.title(setup.rules), simulation.figures.terms(setup)]))
    output.say(f"{setup.declared.title} ({terms}): {count(summary['games'], 'game')} from seed {setup.seed}")
    rivals = f", against {listing(summary['vs'])}" if "vs" in summary else ""
    for report in reports:
        output.say("", *([f"Strategy {report.data['strategy']}{rivals}"] if setup.declared.has_decisions else []))
        _describe(report, headline)
    for report in reports[1:]:
        gap = report.data["difference"]
        against = f"{report.data['strategy']} against {summary['strategy']}"
        output.say("", f"{against}, on the same seeds: {_interval(gap, '+')} in {headline}.")
        output.say(*([f"In wins: {_share(report.data['win_difference'], '+')}."] if rivals else []))


def _figure(value: float, sign: str = "") -> str:
    return f"{value:{sign}.3g}" if abs(value) >= 1e15 else f"{value:{sign},.{0 if isinstance(value, int) else 1}f}"


def _interval(figures: Json, sign: str = "") -> str:
    ends = " to ".join(_figure(end, sign) for end in figures["ci95"] or ())
    return _figure(figures["mean"] or 0.0, sign) + (f" (95% interval {ends})" if ends else "")


def _share(figures: Json, sign: str = "") -> str:
    ends = " to ".join(f"{end:{sign}.1%}" for end in figures["ci95"] or ())
    return f"{figures['mean']:{sign}.1%}" + (f" (95% interval {ends})" if ends else "")


def _describe(report: Report, headline: str) -> None:
    metrics = report.data["metrics"]
    for name, figures in metrics.items():
        if name == core_figures.WIN:
            output.say(f"Wins, with a tie shared: {_share(figures)}")
        elif figures["count"]:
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
    room = output.chart_width() and max(5, min(output.width(), 80) - margin - 9)
    return [
        f"{label:>{margin}} {number / sum(games):6.1%} {charts.bar(number, max(games), room)}".rstrip()
        for label, number in zip(labels, games, strict=True)
    ]
