"""This module opens a new or a saved game to guests, who join in a browser or with ssh, for `cardcli host`.

A table is a hosted game together with the people who have joined it. A level is the strategy that a computer plays by,
such as "easy".

`--players` usually counts the people at the host's keyboard. In War, where nobody decides anything (`has_decisions` is
false), it counts all the seats, and computers fill those that are left.
"""

import contextlib
import sys
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardcli import config
from cardcli.cli.actions.new_game import NewGame, load_rules_or_default, make_seats, read_game_options
from cardcli.cli.hosting.hosted_table import Terms
from cardcli.cli.hosting.hosting import Hosting
from cardcli.cli.screens import display_settings, output, progress_bars
from cardcli.core.declaration import Declaration
from cardcli.core.hosted import Hosted
from cardcli.core.setup import check_seats
from cardcli.drawing.words import counted
from cardcli.errors import BadInput
from cardcli.host import addresses, extra
from cardcli.match import computers, new, seating
from cardcli.match.match import Match
from cardcli.saves import own_rules, store


class TableOptions(NamedTuple):
    """TableOptions holds the options that set up the table, whether its game is new or resumed."""

    listen: str | None
    web: str | None  # A bare `--web` gives an empty string.
    hints: bool
    undo: bool
    delay: float | None


class HostOptions(NamedTuple):
    """HostOptions holds the options that describe a new hosted game."""

    guests: int | None  # With `--web` this may be None, and guests may then take every spare seat.
    seed: int | None
    rules: str | None
    raw_game_options: Mapping[str, int | str | None]  # These are the game's own, such as `--wallet`, still unchecked.
    names: Sequence[str]  # Each `--player` gives one.
    players: int | None
    best_of: int | None
    levels: Sequence[str] = ()  # Each `--vs` gives one. War lacks that option.


def host_saved_game(which: str | None, bots: Sequence[str], table: TableOptions) -> None:
    """Open an unfinished game to its guests again. With `which` None, it is the latest that had guests."""
    extra.require_libraries(extra.FOR_EVERY_HOST)
    saved = store.find(
        which, output.note, finished=False, predicate=lambda setup: bool(setup.hosted), description="with guests"
    )
    if not saved.match.setup.hosted:
        raise BadInput(f"{saved.path}: That game has no guests. cardcli resume goes on with it.")
    if saved.match.setup.hosted.phones and table.web is None and table.listen is None:
        table = table._replace(web="")
    terms = _read_terms(table)

    bot_sources = computers.bot_sources_for_resuming(saved.match, bots, saved.path, progress_bars.table_cache())
    defaults = config.defaults_for(saved.match.setup.declaration)
    Hosting(saved.match, terms, defaults, bot_sources).resume(saved)


def host_new_game(game: Declaration, options: HostOptions, table: TableOptions) -> None:
    """Open a table, and deal a new game once its guests have arrived."""
    terms = _read_terms(table)._replace(takes_any_guests=options.guests is None)
    defaults = config.defaults_for(game)
    display_settings.use_defaults(defaults)
    rules = load_rules_or_default(game, defaults, options.rules)
    option_values = read_game_options(game, options.raw_game_options)
    new_game = NewGame(rules, defaults, options.seed, option_values, options.best_of)

    local_names, levels = _local_players(game, defaults, options)
    own_seats = len(local_names) + len(levels)
    guests = options.guests or max(1, _most_seats(game, options, new_game) - own_seats)
    seat_count = own_seats + guests
    check_seats(game, seat_count, fewest=1)
    if options.players and not game.has_decisions and options.players < seat_count:
        raise BadInput(f"--players {options.players} seats too few for {seat_count} people.")
    # Computers fill any seats that guests were expected in. With no number of guests, only those who came are dealt in.
    fewest_seats = max(own_seats + (options.guests or 0), options.players or 0)

    def deal(guest_names: Sequence[str], added_levels: Sequence[str]) -> Match:
        """Deal the game for the guests who came, and for any computers that the host added while waiting."""
        names = [*local_names, *guest_names]
        seats = seating.seats_for(game, names, len(names), [*levels, *added_levels], None)
        hosted = Hosted(tuple(guest_names), table.hints, table.undo, phones=table.web is not None)
        return Match(new.with_hidden_seed(new_game.setup(seats, fewest_seats), hosted, options.seed))

    # The real game can't be dealt until the guests' names are known. Until then, one with made-up names stands in.
    sample_match = deal(_made_up_names(guests, taken=local_names), added_levels=())
    own_rules.remember(rules, options.rules or defaults.rules)
    Hosting(sample_match, terms, defaults).begin(deal)


def _read_terms(table: TableOptions) -> Terms:
    """Work out where guests come in, and check that the libraries for that are installed."""
    usual_address = addresses.ListenAddress()
    web_address = None
    if table.web is not None:
        extra.require_libraries(extra.FOR_WEB)
        web_address = addresses.read_address(table.web, "--web") if table.web else usual_address

    ssh_address = None
    if table.listen is not None or table.web is None:
        extra.require_libraries(extra.FOR_SSH)
        ssh_address = usual_address if table.listen is None else addresses.read_address(table.listen)
    return Terms(ssh_address, web_address, table.hints, table.undo, table.delay)


def _most_seats(game: Declaration, options: HostOptions, new_game: NewGame) -> int:
    """Return the most seats that a game can be dealt for. Some rules and options allow fewer than the game does."""
    most = options.players if options.players and not game.has_decisions else game.most_seats
    for count in range(most, 1, -1):
        with contextlib.suppress(BadInput):
            Match(new_game.setup(seating.seats_for(game, (), count, (), None), count))
            return count
    return 1


def _local_players(game: Declaration, defaults: config.Defaults, options: HostOptions) -> tuple[list[str], list[str]]:
    """Return the names of the people at the host's keyboard, and the levels of the computers."""
    people = _count_local_people(game, options)
    if options.names and not people:
        raise BadInput(f"--players 0 seats too few for {counted(len(options.names), 'name')}.")

    # `make_seats` always seats somebody, so the seat of a host who only watches is dropped afterwards.
    default_names = [*defaults.names, "Host"]
    seats = make_seats(game, options.names, people=max(1, people), default_names=default_names, levels=options.levels)
    names = [seat.name for seat in seats[:people]]
    levels = [seat.strategy for seat in seats if seat.strategy]
    return names, levels


def _count_local_people(game: Declaration, options: HostOptions) -> int:
    """Return how many people play at the host's keyboard."""
    if options.players is not None and game.has_decisions:
        return options.players
    if options.names:
        return len(options.names)

    # Unless they say otherwise, whoever hosts from a terminal plays, if there is a seat.
    most_seats = options.players or game.most_seats
    has_free_seat = (options.guests or 1) + len(options.levels) < most_seats
    if has_free_seat and output.is_tty(sys.stdin):
        return 1
    return 0


def _made_up_names(how_many: int, taken: Sequence[str]) -> list[str]:
    candidates = [f"Guest {number}" for number in range(how_many + len(taken))]
    return [name for name in candidates if name not in taken][:how_many]
