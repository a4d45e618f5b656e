"""This module reviews finished games, for `cardcli review`.

It shows either the mistakes of one game, or a player's habits: the kinds of mistake that recur over many games.

`which` is the command's argument: a saved game's id or the start of one, a record's path, or a game's name.
"""

import shlex
import sys
from collections.abc import Sequence
from typing import NamedTuple

from cardcli import config, games
from cardcli.analysis import lessons
from cardcli.cli.screens import output, progress_bars, screen
from cardcli.cli.study import looking_back, saved_games
from cardcli.cli.study.habit_report import habit_lines
from cardcli.core import rule_names
from cardcli.core.game import Mistake
from cardcli.errors import BadInput
from cardcli.match.match import Match
from cardcli.saves import own_rules, store


class ReviewOptions(NamedTuple):
    """ReviewOptions holds the argument and the options of `cardcli review`."""

    which: str | None
    step: bool
    last: int | None
    player: str | None
    as_json: bool


def show_review(options: ReviewOptions) -> None:
    """Review one game, or many if the options say how many or whose."""
    if options.last or options.player is not None:
        _show_habits(options)
    else:
        _review_one_game(options)


def _review_one_game(options: ReviewOptions) -> None:
    match = store.find(options.which, output.note, finished=True).match
    review = looking_back.review_of(match, progress_bars.table_cache(), output.chart_width())
    if options.as_json:
        about_game = {
            "game": match.setup.rules.game,
            "rules": rule_names.label(match.setup.rules),
            "seed": match.setup.seed,
            "assisted": match.assisted,
        }
        output.say_json(about_game | review.data)
        return

    can_step = bool(review.mistakes) and screen.uses_terminal()
    if can_step and options.step:
        _step_through(match, review.mistakes)
    heading = [_heading(match), ""]
    footer = []
    if can_step and not options.step:
        footer = ["", "Add --step to see each mistake on the board."]
    lines = [*heading, *review.lines, *footer]
    for shorter_lines in review.abridged:
        if can_step and _would_scroll_away(lines):
            lines = [*heading, *shorter_lines, *footer]
    output.say(*lines)


def _would_scroll_away(lines: Sequence[str]) -> bool:
    """Tell whether standard output is a terminal too low to show all these lines above the shell's next prompt."""
    return output.is_tty(sys.stdout) and len(output.wrap_lines(lines, output.width())) >= output.height()


def _heading(match: Match) -> str:
    setup = match.setup
    facts = [own_rules.heading(setup.rules)]
    if setup.scorepad:  # The people rolled real dice, so the seed means nothing.
        facts.append(setup.scorepad.title)
    else:
        facts.append(f"seed {setup.seed}")
    if match.assisted:
        facts.append("assisted")
    return ", ".join(facts)


def _step_through(match: Match, mistakes: Sequence[Mistake]) -> None:
    """Show each mistake on the board, as it then stood."""
    game = match.setup.declaration
    defaults = config.defaults_for(game)
    game_screen = screen.open_screen(game, defaults, delay=0, watching=False)
    with game_screen.opened(match.game.view.BANNER, None, leaves_picture=False):
        looking_back.step_through(match, mistakes, game_screen, defaults.sort)


def _drill_command(options: ReviewOptions) -> str:
    """Return the command that drills the same player's same games."""
    words = ["cardcli", "drill"]
    if options.player is not None:
        words += ["--player", options.player]
    if options.last and options.last != lessons.USUAL_GAMES:
        words += ["--last", str(options.last)]
    return shlex.join(words)


def _show_habits(options: ReviewOptions) -> None:
    names_one_record = options.which is not None and options.which.lower() not in games.GAMES
    if options.step or names_one_record:
        raise BadInput("--last and --player go through many games, so they take no id, file or --step.")

    recent_lessons = saved_games.latest_lessons(options.which, options.player, options.last)
    if options.as_json:
        output.say_json(lessons.habits_as_data(recent_lessons))
        return

    # Every habit gets its lesson if there is room. In any case the costliest does.
    habit_count = max(1, len(lessons.habits_of(recent_lessons)))
    for examples in range(habit_count, 0, -1):
        lines = habit_lines(recent_lessons, examples, _drill_command(options))
        if not _would_scroll_away(lines):
            break
    output.say(*lines)
