"""This module asks people for their names, and suggests those that they have used before.

A lineup is one choice of game, rules and players, such as Yahtzee under the official rules for Ann and Bo. The menu
remembers the last lineup of each game.
"""

from collections.abc import Sequence

from cardcli import games
from cardcli.cli.menu.lineup import Lineup, last_lineup, remember_lineup, remembered_lineups
from cardcli.cli.screens import output
from cardcli.cli.screens.choices import Menus
from cardcli.config import Defaults
from cardcli.core.declaration import Declaration
from cardcli.core.names import check_new_name, name_key, visible_name
from cardcli.errors import BadInput
from cardcli.match.seating import seats_for


def ask_own_name(game: Declaration, defaults: Defaults, menus: Menus) -> str:
    """Return the name of the one person at this keyboard. It is asked for, unless exactly one name is known.

    If no name was known, the answer is saved in `menu.json`.
    """
    known_names = [*_chosen_names(remembered_lineups()), *defaults.names]
    known_people = {name_key(name) for name in known_names}
    if len(known_people) == 1:
        return visible_name(known_names[-1])

    last = last_lineup(game, defaults, keeps_score=False)
    (name,) = ask_names(game, defaults, menus, last, people=1)
    if not known_names:
        # Remembering the first name of all spares the question next time.
        remember_lineup(Lineup(game.name, last.rules, names=(name,)))
    return name


def ask_names(game: Declaration, defaults: Defaults, menus: Menus, last: Lineup, people: int) -> tuple[str, ...]:
    """Ask each person for a name that nobody else in the game has. Those of the last lineup are suggested first."""
    known_names = [*_chosen_names([last, *remembered_lineups()]), *defaults.names]
    placeholders = _placeholder_names(game, people)
    names: list[str] = []
    while len(names) < people:
        seats_named = len(names)
        taken = {name_key(name) for name in names}
        candidates = [*known_names, *placeholders[seats_named:], *placeholders]
        free_names = [name for name in candidates if name_key(name) not in taken]
        question = "What is your name?" if people == 1 else f"Who is player {seats_named + 1}?"
        try:
            name = check_new_name(menus.text(question, free_names[0]))
        except BadInput as error:
            output.say(str(error))
            continue

        if name_key(name) in taken:
            output.say(f"{name} has a seat already.")
        else:
            names.append(name)
    return tuple(names)


def _placeholder_names(game: Declaration, people: int) -> list[str]:
    """Return the names, such as "Player 2", that so many people get if they give none."""
    return [seat.name for seat in seats_for(game, (), people, (), None)]


def _chosen_names(lineups: Sequence[Lineup]) -> list[str]:
    """Return the names in the lineups that people chose for themselves, which leaves out the placeholders."""
    placeholders = set()
    for game in games.all_declarations():
        placeholders.update(_placeholder_names(game, people=1))
        placeholders.update(_placeholder_names(game, people=game.most_seats))

    names = []
    for lineup in lineups:
        names += [name for name in lineup.names if name not in placeholders]
    return names
