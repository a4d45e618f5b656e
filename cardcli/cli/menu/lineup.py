"""This module defines a lineup, and remembers the last one of each game in `menu.json`.

A lineup is one choice of game, rules and players, such as Yahtzee under the official rules for Ann and Bo. A level is
the strategy that a computer plays by, such as "easy".
"""

from typing import Any, NamedTuple

from cardcli import games
from cardcli.config import Defaults
from cardcli.core.declaration import Declaration
from cardcli.core.names import check_new_name
from cardcli.core.options import as_int
from cardcli.drawing.words import counted, join_list
from cardcli.saves import own_rules
from cardcli.system.folders import menu_file
from cardcli.system.json_notes import read_notes, write_notes


class Lineup(NamedTuple):
    """A Lineup says who plays a game, and under which rules. The names of its fields are the keys of `menu.json`."""

    game: str
    rules: str  # This is the name of a preset, or the path of a rule file.
    names: tuple[str, ...] = ()  # Each person has one.
    levels: tuple[str, ...] = ()  # Each computer has one.
    keeps_score: bool = False  # The people roll real dice, and cardcli only keeps their score.
    length: int | None = None  # This is the value of the option that shortens the game, such as War's `--rounds`.
    best_of: int | None = None
    has_coach: bool = False

    def description(self) -> str:
        """Return a line such as "Yahtzee, official, Ann against Easy, best of 3"."""
        game = games.declaration_of(self.game)
        title = game.title
        if self.keeps_score and game.scorepad:
            title = game.scorepad.about
        facts = [title, own_rules.name_of_file(self.rules), self._describe_players(game)]
        if self.best_of:
            facts.append(f"best of {self.best_of}")
        if self.has_coach:
            facts.append("with the coach")
        return ", ".join(facts)

    def _describe_players(self, game: Declaration) -> str:
        people = join_list(self.names)
        if not self.levels:
            return people
        if game.has_decisions:
            computers = join_list(level.capitalize() for level in self.levels)
        else:  # In War all computers play alike, so their level isn't worth naming.
            computers = counted(len(self.levels), "computer")
        return f"{people} against {computers}"


def remembered_lineups() -> list[Lineup]:
    """Return the remembered lineups, latest first. They are only a convenience, so a damaged file gives none."""
    lineups = read_notes(menu_file(), _lineup_from_json)
    return [lineup for lineup in lineups if lineup.game in games.GAMES and lineup.names]


def _lineup_from_json(entry: dict[str, Any]) -> Lineup:
    return Lineup(
        game=str(entry["game"]),
        rules=str(entry["rules"]),
        names=tuple(check_new_name(name) for name in entry["names"]),
        levels=tuple(str(level) for level in entry["levels"]),
        keeps_score=entry.get("keeps_score") is True,
        length=as_int(entry.get("length")),
        best_of=as_int(entry.get("best_of")),
        has_coach=entry.get("has_coach") is True,
    )


def last_lineup(game: Declaration, defaults: Defaults, *, keeps_score: bool) -> Lineup:
    """Return the game's last lineup, or one with only the default rules. Real dice have a lineup of their own."""
    for lineup in remembered_lineups():
        if lineup.game == game.name and lineup.keeps_score == keeps_score:
            return lineup
    return Lineup(game.name, defaults.rules)


def remember_lineup(latest: Lineup) -> None:
    """Remember a lineup in place of the last one of its kind. If the file can't be written, it is forgotten."""
    lineups = [latest]
    for lineup in remembered_lineups():
        if lineup.game != latest.game or lineup.keeps_score != latest.keeps_score:
            lineups.append(lineup)
    write_notes(menu_file(), [lineup._asdict() for lineup in lineups])
