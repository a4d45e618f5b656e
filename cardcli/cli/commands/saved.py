"""The commands that open saved games."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from cardcli import games
from cardcli.cli.commands import options, tab_completion
from cardcli.cli.commands.options import examples
from cardcli.cli.deferring import deferred
from cardcli.errors import BadInput
from cardcli.limits import MAX_GAMES

with deferred():
    from cardcli import config
    from cardcli.analysis import lessons
    from cardcli.cli.playing import play_loop
    from cardcli.cli.screens import output, perspective, progress_bars, screen
    from cardcli.cli.study import drill as drilling
    from cardcli.cli.study import looking_back, reports, saved_games
    from cardcli.core import rule_files
    from cardcli.saves import drills, record, store

if TYPE_CHECKING:
    from cardcli.core.declaration import Declaration
    from cardcli.core.game import Mistake
    from cardcli.match.match import Match


def _which(finished: bool | None) -> options.Decorator:
    return click.argument("which", required=False, shell_complete=tab_completion.saved_games(finished))


def _recent(help: str) -> options.Decorator:
    last = options.number("--last", 1, MAX_GAMES, help)
    player = click.option(
        "--player",
        metavar="NAME",
        shell_complete=tab_completion.players(None),
        help="Whose games (the latest player's).",
    )
    return lambda command: last(player(command))


def _sitting(declared: Declaration, delay: float | None, watching: bool) -> play_loop.PlayLoop:
    defaults = config.defaults_for(declared)
    return play_loop.PlayLoop(screen.open_screen(declared, defaults, delay, watching), not watching, defaults.sort)


@click.command(epilog=examples("cardcli resume", "cardcli resume yahtzee", "cardcli resume --vs bot.py:move"))
@_which(finished=False)
@click.option(
    "--vs",
    "bots",
    metavar="FILE:FUNCTION",
    multiple=True,
    type=click.Path(),
    help="Each bot that the game was against.",
)
@options.delay
@options.display_options
def resume(which: str | None, bots: Sequence[str], delay: float | None) -> None:
    """Go on with an unfinished game.

    WHICH is an id from history or its start, a record's path, or a game's name. By default, the latest.
    """
    found = store.find(which, output.note, finished=False)
    _sitting(found.match.setup.declared, delay, watching=False).resume(found, bots)


@click.command(epilog=examples("cardcli replay", "cardcli replay war --delay 0", "cardcli replay friend.jsonl"))
@_which(finished=None)
@options.delay
@options.display_options
@options.as_json("Print the checked record, to pass on.")
def replay(which: str | None, delay: float | None, as_json: bool) -> None:
    """Check a game's record, and show the game again.

    WHICH is an id from history or its start, a record's path, or a game's name. By default, the latest.
    """
    recorded = store.find(which, output.note).match
    if as_json:
        for text in record.rewrite(recorded):
            output.write(text)
    else:
        _sitting(recorded.setup.declared, delay, watching=True).replay(recorded)


@click.command(
    epilog=examples("cardcli review", "cardcli review acey", "cardcli review --step", "cardcli review --last 20")
)
@_which(finished=True)
@click.option("--step", is_flag=True, help="On a terminal, show each mistake on the board.")
@_recent("In place of one game, the leaks that recur over so many.")
@options.display_options
@options.as_json()
def review(which: str | None, step: bool, last: int | None, player: str | None, as_json: bool) -> None:
    """Find a finished game's costliest moves, and its luck.

    WHICH is an id from history or its start, a record's path, or a game's name. By default, the latest.
    """
    if last or player is not None:
        _show_leaks(which, step, last, player, as_json)
        return
    match = store.find(which, output.note, finished=True).match
    setup, label = match.setup, rule_files.label(match.setup.rules)
    report = looking_back.reviewed(match, progress_bars.table_cache(), output.chart_width())
    if as_json:
        about = {"game": setup.rules.game, "rules": label, "seed": setup.seed, "assisted": match.assisted}
        output.say_json(about | report.data)
    else:
        if step and report.mistakes and screen.redraws():
            _step_through(match, report.mistakes)
        rules, assisted = rule_files.title(setup.rules), ", assisted" if match.assisted else ""
        chance = setup.scorepad.title if setup.scorepad else f"seed {setup.seed}"
        output.say(f"{setup.declared.title} ({rules}), {chance}{assisted}", "", *report.lines)
        if report.mistakes and screen.redraws() and not step:
            output.say("", "Add --step to see each on the board.")


def _step_through(match: Match, mistakes: Sequence[Mistake]) -> None:
    declared = match.setup.declared
    defaults = config.defaults_for(declared)
    at_screen = screen.open_screen(declared, defaults, 0, watching=False)
    with at_screen.opened(match.game.view.BANNER, None, leaves_picture=False):
        looking_back.step_through(perspective.Perspective(match, defaults.sort), mistakes, at_screen)


def _show_leaks(which: str | None, step: bool, last: int | None, player: str | None, as_json: bool) -> None:
    if step or (which is not None and which.lower() not in games.GAMES):
        raise BadInput("--last and --player go through many games, so they take no id, file or --step.")
    found = lessons.leaks_of(saved_games.latest_lessons(which, player, last or lessons.USUAL_GAMES))
    if as_json:
        output.say_json(found)
    else:
        output.say(*reports.leaks(found))


@click.command(epilog=examples("cardcli drill", "cardcli drill --player Ann --last 50"))
@_recent("Take the positions from so many games (20).")
@options.display_options
def drill(last: int | None, player: str | None) -> None:
    """Play your costliest positions again."""
    learnt, so_far = saved_games.latest_lessons(None, player, last or lessons.USUAL_GAMES), drills.Drills()
    if not (due := drilling.questions(learnt, so_far)):
        output.say(f"{learnt.player} has no costly position left to drill in those games.")
        return
    declared = games.declared(learnt.game)
    defaults = config.defaults_for(declared)
    at_screen = screen.open_screen(declared, defaults, 0, watching=False)
    running = drilling.Drill(at_screen, so_far, defaults.sort)
    with at_screen.opened(games.parts(declared).view.BANNER, None, leaves_picture=False):
        running.run(due)
    output.say(running.summary)
