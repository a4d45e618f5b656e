"""The menus: which game, and who is playing."""

import contextlib

from cardcli import games
from cardcli.cli.screens import output
from cardcli.cli.screens.terminal.prompts import select
from cardcli.core.declaration import Declaration
from cardcli.saves import store
from cardcli.saves.ids import saved_ids

_LOOK_BACK = 20  # games searched for an unfinished one, so that a long history doesn't slow the menu


def _described(name: str, about: str) -> str:
    both = f"{name}: {about}"
    return both if len(both) + 7 < output.width() else name


def main_menu() -> str | None:
    """The name of the command to run."""
    choices: dict[str, str | None] = {}
    recent = store.summaries(store.Filter(finished=False), lambda warning: None, saved_ids()[:_LOOK_BACK])
    with contextlib.closing(recent):
        latest = next(recent, None)
    if latest:
        title = games.declared(latest.heading.game).title
        choices[_described("Continue", f"your unfinished game of {title}")] = "resume"
    choices |= {_described(game.title, game.about): game.name for game in games.all_declared()}
    return select("What shall we play?", choices | {"Quit": None})


def who_is_playing(game: Declaration, alone: bool) -> tuple[int, tuple[str, ...]]:
    """How many people, and the levels of the computers. `alone`: whether the options allow a game for one."""
    ways = {"Against the computer": "computer", "Together": "together"}
    way = select("Who is playing?", ways | ({"Alone": "alone"} if alone and 1 in game.seats else {}))
    if way == "together":
        return select("How many of you?", {f"{people} people": people for people in range(2, game.seats.stop)}), ()
    if way == "alone":
        return 1, ()
    levels = {_described(name.capitalize(), game.strategies[name]): name for name in game.strategy_names}
    return 1, (select("How good?", levels) if len(levels) > 1 else game.default_strategy,)
