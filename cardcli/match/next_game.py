"""This module deals the game that follows another, when people play again or go on with a best-of series."""

from dataclasses import replace

from cardcli.core.chance import seed_after
from cardcli.core.game import Result
from cardcli.core.options import COACH
from cardcli.core.rules import Rules
from cardcli.core.series import Series
from cardcli.core.setup import Setup
from cardcli.match.match import Match
from cardcli.match.new import with_hidden_seed


def series_after(match: Match) -> Series | None:
    """Return the series that a game belongs to, if any, with that game counted in it once it is over."""
    series = match.setup.series
    if series is None or match.result is None:
        return series
    return series.after(winner_of(match))


def winner_of(match: Match) -> str | None:
    """Return the name of a game's winner, or None if it has none."""
    if match.game.figures is None or match.result is None:
        return None
    for seat, standing in enumerate(match.game.figures.standings(match.setup, match.result), 1):
        if standing.won:
            return match.setup.name(seat)
    return None


def next_of_series(last: Match) -> Match | None:
    """Deal the next game of a series, or return None unless `last` is over and its series is not."""
    series = series_after(last)
    if series is None or series.is_over or last.result is None:
        return None
    return next_game(last)


def next_game(last: Match, has_coach: bool | None = None) -> Match:
    """Deal the game after `last`, with the next seed. If `last` was left unfinished, nothing else changes.

    `has_coach` says whether the new game has the `--coach` option. With None, it has it if the last game did.
    """
    setup = replace(last.setup, seed=seed_after(last.setup.seed))
    if has_coach is not None:
        setup = _with_coach(setup, has_coach)
    if setup.hosted:  # Everybody has seen the last seed, so the next must not follow from it.
        setup = with_hidden_seed(setup, setup.hosted)

    if last.result is None:
        # Walking away from a game that is going badly would save the bet or the series, so it counts as help.
        had_something_to_lose = setup.is_staked or setup.series is not None
        is_assisted = had_something_to_lose and (last.assisted or len(last.moves) > 0)
    else:
        if series := series_after(last):
            setup = _with_series(setup, series)
        carried = _carried_options(setup, last.result)
        setup = _with_options(setup, carried)
        is_assisted = last.assisted and len(carried) > 0  # A wallet that was won with help stays so.

    match = Match(setup)
    if is_assisted:
        match.mark_assisted()
    return match


def _with_coach(setup: Setup[Rules], has_coach: bool) -> Setup[Rules]:
    options = dict(setup.options)
    if has_coach:
        options[COACH.name] = True
    else:
        options.pop(COACH.name, None)
    return replace(setup, options=tuple(options.items()))


def _with_series(setup: Setup[Rules], series: Series) -> Setup[Rules]:
    """Bring the series up to date, or begin a new one, and let the next player start."""
    if series.is_over:
        series = Series(series.best_of)
    seats = setup.seats
    if setup.declaration.has_decisions:  # Otherwise nobody moves first, as in War.
        seats = (*seats[1:], seats[0])
    return replace(setup, seats=seats, series=series)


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
