"""The menus: which game, and who is playing."""

from cardcli.cli.screens import output
from cardcli.cli.screens.terminal.prompts import select
from cardcli.games import GAMES
from cardcli.limits import MAX_PLAYERS
from cardcli.saves import store
from cardcli.saves.ids import saved_ids

_LOOK_BACK = 20  # games searched for an unfinished one, so that a long history doesn't slow the menu


def _described(name: str, about: str) -> str:
    both = f"{name}: {about}"
    return both if len(both) + 7 < output.width() else name


def main_menu() -> str | None:
    """The name of the command to run."""
    choices: dict[str, str | None] = {}
    recent = store.tables(lambda warning: None, finished=False, among=saved_ids()[:_LOOK_BACK])
    if table := next((table for _, table in recent), None):
        choices[_described("Continue", f"your unfinished game of {GAMES[table.setup.game].title}")] = "resume"
    choices |= {_described(game.title, game.about): name for name, game in GAMES.items()}
    return select("What shall we play?", choices | {"Quit": None})


def who_is_playing(alone: bool) -> tuple[int, tuple[str, ...]]:
    """How many people, and the levels of the computers."""
    ways = {"Against the computer": "computer", "Together": "together"} | ({"Alone": "alone"} if alone else {})
    way = select("Who is playing?", ways)
    if way == "together":
        return select("How many of you?", {f"{people} people": people for people in range(2, MAX_PLAYERS + 1)}), ()
    if way == "alone":
        return 1, ()
    levels = {"medium": "a strong player", "easy": "takes what comes", "perfect": "never gives a point away"}
    return 1, (select("How good?", {_described(name.capitalize(), about): name for name, about in levels.items()}),)
