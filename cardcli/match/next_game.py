"""This module deals the game that follows another, when people play again or go on with a best-of series."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from cardcli.core.chance import seed_after
from cardcli.core.game import Result, State
from cardcli.core.options import COACH
from cardcli.core.rules import Rules
from cardcli.core.series import Series
from cardcli.core.setup import Seat, Setup
from cardcli.errors import IllegalMove
from cardcli.match.match import Match
from cardcli.match.new import with_hidden_seed


def series_after(match: Match) -> Series | None:
    """Return the series that a game belongs to, if any, with that game counted in it once it is over."""
    series = match.setup.series
    if series is None:
        return None
    # Somebody who was renamed in this game keeps their earlier wins.
    new_names = _new_names(match)
    series = series._replace(winners=tuple(new_names.get(name, name) if name else None for name in series.winners))
    if match.result is None:
        return series
    return series.after(winner_of(match))


def winner_of(match: Match) -> str | None:
    """Return the name of a game's winner, or None if it has none."""
    if match.game.figures is None or match.result is None:
        return None
    for seat, standing in enumerate(match.game.figures.standings(match.setup, match.result), 1):
        if standing.won:
            return match.public.name(seat)
    return None


def next_of_series(last: Match) -> Match | None:
    """Deal the next game of a series, or return None unless `last` is over and its series is not."""
    series = series_after(last)
    if series is None or series.is_over or last.result is None:
        return None
    return next_game(last)


def next_game(last: Match, has_coach: bool | None = None, changes: Sequence[str] = ()) -> Match:
    """Deal the game after `last`, with the next seed. If `last` was left unfinished, nothing else changes.

    `has_coach` says whether the new game has the `--coach` option. With None, it has it if the last game did.
    `changes` are moves such as `join Cy`, which people who keep score have made for the next game alone.
    """
    seats = next_seats(last, changes)
    setup = replace(last.setup, seats=seats, series=_next_series(last), seed=seed_after(last.setup.seed))
    if has_coach is not None:
        setup = _with_coach(setup, has_coach)
    if setup.hosted:  # Everybody has seen the last seed, so the next must not follow from it.
        names = [seat.name for seat in seats]
        guests = tuple(guest for guest in guests_now(last) if guest in names)
        setup = with_hidden_seed(setup, setup.hosted._replace(guests=guests))

    if last.result is None:
        # Walking away from a game that is going badly would save the bet or the series, so it counts as help.
        had_something_to_lose = setup.is_staked or setup.series is not None
        is_assisted = had_something_to_lose and (last.assisted or len(last.moves) > 0)
    else:
        carried = _carried_options(setup, last.result)
        setup = _with_options(setup, carried)
        is_assisted = last.assisted and len(carried) > 0  # A wallet that was won with help stays so.

    match = Match(setup)
    if is_assisted:
        match.mark_assisted()
    return match


def guests_now(match: Match) -> tuple[str, ...]:
    """Return the guests of a hosted game by their present names, since a seat can be renamed with real dice."""
    assert match.setup.hosted
    new_names = _new_names(match)
    return tuple(new_names[guest] for guest in match.setup.hosted.guests)


def _new_names(match: Match) -> dict[str, str]:
    """Return each seat's present name, by the name with which it began the game."""
    return {first.name: last.name for first, last in zip(match.setup.seats, match.public.seats, strict=False)}


def _with_coach(setup: Setup[Rules], has_coach: bool) -> Setup[Rules]:
    options = dict(setup.options)
    if has_coach:
        options[COACH.name] = True
    else:
        options.pop(COACH.name, None)
    return replace(setup, options=tuple(options.items()))


def _next_series(last: Match) -> Series | None:
    """Return the series brought up to date, or a new one if it is over."""
    series = series_after(last)
    if series and series.is_over:
        return Series(series.best_of)
    return series


def players_can_change(setup: Setup[Rules]) -> bool:
    """Tell whether those who join or leave this game are in or out of the next one too.

    A side bet is on seat 1, so with one the seats stay as they are.
    """
    return setup.scorepad is not None and not setup.is_staked


def next_seats(last: Match, changes: Sequence[str]) -> tuple[Seat, ...]:
    """Return who plays the next game, and in what order."""
    next_player_starts = _does_next_player_start(last)
    if players_can_change(last.setup):
        assert last.game.scorekeeping is not None
        still_here = last.game.scorekeeping.next_seats(_state_after_changes(last, changes), next_player_starts)
        if len(still_here) > 1 or not last.setup.series:  # A series can't go on without a rival.
            return still_here
    seats = last.public.seats
    if next_player_starts:
        return (*seats[1:], seats[0])
    return seats


def _does_next_player_start(last: Match) -> bool:
    setup = last.setup
    if last.result is None:
        return False
    if setup.is_staked:  # A side bet is on seat 1, which must therefore stay with its player.
        return False
    if not setup.declaration.has_decisions:  # In War, nobody moves first.
        return False
    return setup.series is not None or setup.scorepad is not None


def with_further_change(last: Match, changes: Sequence[str], move: str) -> list[str]:
    """Return the changes to the next game's players with one more, such as `join Cy`, or raise IllegalMove."""
    scorekeeping = last.game.scorekeeping
    if scorekeeping is None or not scorekeeping.changes_who_plays(move) or not players_can_change(last.setup):
        raise IllegalMove("That can't be changed for the next game.")
    # This only checks that the move is legal. The finished game stays as it is.
    last.game.engine.play(_state_after_changes(last, changes), move)
    return [*changes, move]


def _state_after_changes(last: Match, changes: Sequence[str]) -> State:
    """Return the state that a game would be in after these further moves, without any that are no longer legal."""
    state = last.state
    for move in changes:
        with contextlib.suppress(IllegalMove):
            state, _ = last.game.engine.play(state, move)
    return state


def _carried_options(setup: Setup[Rules], result: Result) -> dict[str, object]:
    """Return the options that a game with this result hands on, such as a wallet."""
    carried = {}
    for option in setup.declaration.options:
        value = option.carried_over(result)
        if value is not None:
            carried[option.name] = value
    return carried


def _with_options(setup: Setup[Rules], carried: dict[str, object]) -> Setup[Rules]:
    """Set the options that are carried on, and put every other back to what the very first game had."""
    first = dict(setup.options) | dict(setup.first_game_options)
    first_game_options = [(name, value) for name, value in first.items() if name in carried and carried[name] != value]
    options = first | carried
    return replace(setup, options=tuple(options.items()), first_game_options=tuple(first_game_options))
