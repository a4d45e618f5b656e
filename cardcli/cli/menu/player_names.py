"""This module asks people for their names, and suggests those that they have used before.

A lineup is one choice of game, rules and players, such as Yahtzee under the official rules for Ann and Bo. The menu
remembers the last lineup of each game.
"""

from collections.abc import Iterable, Sequence
from functools import partial

from cardcli import games
from cardcli.cli.menu.lineup import Lineup, remembered_lineups
from cardcli.cli.menu.steps import Steps
from cardcli.cli.screens.choices import Choice
from cardcli.config import Defaults
from cardcli.core.declaration import Declaration
from cardcli.core.names import check_new_name, name_key, visible_name
from cardcli.errors import BadInput
from cardcli.match.seating import seats_for
from cardcli.saves.latest import latest_setups

_GAMES_SEARCHED = 100  # Names are looked for in this many of the latest saved games.
_SOMEBODY_ELSE = ""  # No player can have this name.


def ask_own_name(game: Declaration, defaults: Defaults, steps: Steps) -> str:
    """Return the name of the one person at this keyboard. It is asked for, unless exactly one name is known."""
    known_names = _known_names(defaults)
    if len(known_names) == 1:
        return known_names[0]
    return _ask_name("What is your name?", [*known_names, *_placeholder_names(game, people=1)], steps, taken=())


def ask_daily_name(game: Declaration, defaults: Defaults, steps: Steps) -> str:
    """Return who plays the daily game. That is whoever played it before, and if several did, the player picks."""
    regulars = _without_repeats(setup.name(1) for setup in latest_setups(_GAMES_SEARCHED) if setup.is_daily)
    if not regulars:
        return ask_own_name(game, defaults, steps)
    if len(regulars) == 1:
        return regulars[0]
    choices = [Choice(name, name) for name in regulars]
    name = steps.select("Who is playing?", [*choices, Choice(_SOMEBODY_ELSE, "Somebody else")])
    if name == _SOMEBODY_ELSE:
        return ask_other_name(game, defaults, steps, not_these=regulars)
    return name


def ask_other_name(game: Declaration, defaults: Defaults, steps: Steps, not_these: Sequence[str]) -> str:
    """Ask one person for their name, and suggest one that is none of these."""
    candidates = [*_known_names(defaults), *_placeholder_names(game, people=game.most_seats)]
    suggestions = [name for name in candidates if not _is_among(name, not_these)]
    return _ask_name("What is your name?", suggestions or candidates, steps, taken=())


def ask_names(game: Declaration, defaults: Defaults, steps: Steps, last: Lineup, people: int) -> tuple[str, ...]:
    """Ask each person for a name that nobody else in the game has. Those of the last lineup are suggested first."""
    known_names = [*_chosen_names(last.names), *_chosen_names(_known_names(defaults))]
    placeholders = _placeholder_names(game, people)
    names: list[str] = []
    for seat in range(people):
        question = "What is your name?" if people == 1 else f"Who is player {seat + 1}?"
        suggestions = [*known_names, *placeholders[seat:], *placeholders]
        names.append(_ask_name(question, suggestions, steps, taken=names))
    return tuple(names)


def _ask_name(question: str, suggestions: Sequence[str], steps: Steps, taken: Sequence[str]) -> str:
    """Ask for a name that isn't taken. Enter gives the first of the suggestions that is free."""
    free_names = [name for name in suggestions if not _is_among(name, taken)]
    return steps.text(question, free_names[0], partial(_check_free_name, taken=taken))


def _check_free_name(text: str, taken: Sequence[str]) -> str:
    name = check_new_name(text)
    if _is_among(name, taken):
        raise BadInput(f"{name} has a seat already.")
    return name


def _known_names(defaults: Defaults) -> list[str]:
    """Return the names that people have used at this keyboard, or have put in `config.toml`."""
    names = _names_shown_to_friends()
    for lineup in remembered_lineups():
        names += _chosen_names(lineup.names)
    names += [visible_name(name) for name in defaults.names]
    return _without_repeats(name for name in names if name)


def _names_shown_to_friends() -> list[str]:
    """Return the names under which people here have played daily games and duels, or have hosted, latest first."""
    names = []
    for setup in latest_setups(_GAMES_SEARCHED):
        people = [setup.name(seat) for seat in setup.people_seats]
        if setup.is_one_off:
            names += people
        elif setup.hosted:
            names += [name for name in people if name not in setup.hosted.guests]
    return names


def _placeholder_names(game: Declaration, people: int) -> list[str]:
    """Return the names, such as "Player 2", that this many people get if they give none."""
    return [seat.name for seat in seats_for(game, (), people, (), None)]


def _chosen_names(names: Sequence[str]) -> list[str]:
    """Return the names that people chose for themselves, which leaves out the placeholders."""
    placeholders = set()
    for game in games.all_declarations():
        placeholders.update(_placeholder_names(game, people=1))
        placeholders.update(_placeholder_names(game, people=game.most_seats))
    return [name for name in names if name not in placeholders]


def _is_among(name: str, names: Iterable[str]) -> bool:
    """Tell whether a name is one of these, whatever its case."""
    return name_key(name) in map(name_key, names)


def _without_repeats(names: Iterable[str]) -> list[str]:
    different_names: list[str] = []
    for name in names:
        if not _is_among(name, different_names):
            different_names.append(name)
    return different_names
