"""This module plays the daily game, whose seed is the date, for `cardcli daily`.

Only a player's first try at a day's game counts. Any later try is practice, and is marked as assisted, which keeps it
out of the high scores.
"""

from dataclasses import replace
from datetime import date

from cardcli import config, games
from cardcli.analysis.first_tries import seed_of
from cardcli.cli.actions.solo_game import ask_name_on_terminal, open_play_loop, solo_seats
from cardcli.cli.modes.daily import tries_of
from cardcli.cli.screens import display_settings
from cardcli.match import new
from cardcli.match.match import Match
from cardcli.saves import ids, record


def play_daily_game(day: date | None, player: str | None) -> None:
    """Play the game of a day, by default today's. An unfinished first try is resumed, and a later try is practice."""
    (game,) = [declaration for declaration in games.all_declarations() if declaration.daily_rules]
    defaults = config.defaults_for(game)
    display_settings.use_defaults(defaults)
    rules = new.load_rules(game.name, game.daily_rules)
    seed = seed_of(day or date.today())

    if player is None:
        player = ask_name_on_terminal(game, defaults)
    seats = solo_seats(game, defaults, player)
    setup = replace(new.new_setup(rules, seed, seats, {}), is_daily=True)

    first_try = tries_of(setup).get(seed)
    play_loop = open_play_loop(game, defaults)
    if first_try is None:
        play_loop.begin(Match(setup), ["Everybody gets these dice for the day. Your first try counts."])
    elif first_try.status.result is None:
        play_loop.resume(record.read(ids.path_of(first_try.game_id)))
    else:
        practice = Match(setup)
        practice.mark_assisted()
        play_loop.begin(practice, [f"This is practice. The first try counts: {first_try.status.outcome}."])
