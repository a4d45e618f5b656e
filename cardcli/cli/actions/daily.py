"""This module plays the daily game, whose seed is the date, for `cardcli daily`.

Only a player's first try at a day's game counts. Any later try is practice, and is marked as assisted, which keeps it
out of the high scores.
"""

from dataclasses import replace
from datetime import date
from enum import Enum, auto
from functools import partial

from cardcli import config, games
from cardcli.analysis.first_tries import seed_of
from cardcli.cli.actions.solo_game import open_play_loop, solo_seats
from cardcli.cli.menu.player_names import ask_daily_name, ask_other_name
from cardcli.cli.menu.steps import Steps
from cardcli.cli.modes.daily import DailyMode, tries_of
from cardcli.cli.screens import display_settings, output, screen
from cardcli.cli.screens.choices import Choice
from cardcli.core.declaration import Declaration
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup
from cardcli.match import new
from cardcli.match.match import Match
from cardcli.saves import ids, record


class _Next(Enum):
    """These are the things to do once the day's game has been played."""

    LEAVE = auto()
    PRACTISE = auto()
    SOMEBODY_ELSE = auto()


def play_daily_game(day: date | None, player: str | None) -> None:
    """Play the game of a day, by default today's. An unfinished first try is resumed, and a later try is practice."""
    (game,) = [declaration for declaration in games.all_declarations() if declaration.daily_rules]
    defaults = config.defaults_for(game)
    display_settings.use_defaults(defaults)
    if player is None and output.is_person_at_keyboard():
        player = Steps(screen.open_menus()).run(partial(ask_daily_name, game, defaults))
    setup = _daily_setup(game, defaults, day or date.today(), player)

    first_try = tries_of(setup).get(setup.seed)
    if first_try is None:
        greeting = "Everybody gets these dice for the day. Your first try counts."
        open_play_loop(game, defaults).begin(Match(setup), [greeting])
        return
    saved = record.read(ids.path_of(first_try.game_id))
    if first_try.status.result is None:
        open_play_loop(game, defaults).resume(saved)
        return

    # A pipe is not asked, because its next line is a move.
    answer = _show_result_and_ask(saved.match) if output.is_person_at_keyboard() else _Next.PRACTISE
    if answer is _Next.PRACTISE:
        practice = Match(setup)
        practice.mark_assisted()
        greeting = f"This is practice. The first try counts: {first_try.status.outcome}."
        open_play_loop(game, defaults).begin(practice, [greeting])
    elif answer is _Next.SOMEBODY_ELSE:
        ask_name = partial(ask_other_name, game, defaults, not_these=[setup.name(1)])
        play_daily_game(day, Steps(screen.open_menus()).run(ask_name))


def _daily_setup(game: Declaration, defaults: config.Defaults, day: date, player: str | None) -> Setup[Rules]:
    rules = new.load_rules(game.name, game.daily_rules)
    seats = solo_seats(game, defaults, player)
    return replace(new.new_setup(rules, seed_of(day), seats, {}), is_daily=True)


def _show_result_and_ask(first_try: Match) -> _Next:
    output.say(f"{first_try.setup.name(1)}, you have played this day's game.")
    DailyMode(first_try).sign_off()
    output.say("")
    choices = [
        Choice(_Next.LEAVE, "Done"),
        Choice(_Next.PRACTISE, "Practise", "it won't count"),
        Choice(_Next.SOMEBODY_ELSE, "Somebody else plays"),
    ]
    return screen.open_menus().select("What now?", choices)
