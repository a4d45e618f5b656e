"""Finding saved games: one record for each, in one folder."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from cardcli import games
from cardcli.core.rules import Rules
from cardcli.core.setup import Setup
from cardcli.drawing.words import listing, quoted
from cardcli.errors import BadInput
from cardcli.match.match import Match
from cardcli.match.new import load_rules
from cardcli.saves import record
from cardcli.saves.ids import SUFFIX, path_of, saved_ids
from cardcli.system.files import names_a_file, user_path
from cardcli.system.folders import games_folder

Warn = Callable[[str], None]


class Filter:
    """Which saved games are wanted."""

    def __init__(self, game: str | None = None, rules: str | None = None, player: str | None = None) -> None:
        self.game, self.player = game and game.lower(), player
        if self.game is not None:
            games.declared(self.game)
        self.rule_sets = None if rules is None else self._rule_sets(rules)

    def _rule_sets(self, source: str) -> list[Rules]:
        """What the name stands for in each game that has it."""
        found, errors = [], []
        for game in [self.game] if self.game else games.GAMES:
            try:
                found.append(load_rules(game, source))
            except BadInput as error:
                errors.append(error)
        if not found:
            raise errors[-1]
        return found

    def accepts(self, setup: Setup[Rules]) -> bool:
        return (
            self.game in (None, setup.rules.game)
            and (self.rule_sets is None or setup.rules in self.rule_sets)
            and (self.player is None or any(seat.goes_by(self.player) for seat in setup.seats))
        )

    @property
    def narrows(self) -> bool:
        return any(each is not None for each in (self.game, self.rule_sets, self.player))


def matches(
    warn: Warn,
    finished: bool | None = None,
    wanted: Filter | None = None,
    among: Iterable[str] | None = None,
) -> Iterator[tuple[str, Match]]:
    """The saved games, latest first, each checked against the engine. A damaged one is named and skipped."""
    for game_id in saved_ids() if among is None else among:
        path = path_of(game_id)
        try:
            if finished is False and record.ends_in_result(path):
                continue
            if wanted and wanted.narrows and not wanted.accepts(record.peek(path)):
                continue
            match = record.load(path)
        except BadInput as error:
            warn(f"Skipped {error}")
        else:
            if finished in (None, match.result is not None):
                yield game_id, match


def full_id(start: str) -> str:
    known = saved_ids()
    fitting = [start] if start in known else [each for each in known if start and each.startswith(start.lower())]
    if not fitting:
        raise BadInput(f"No saved game or file goes by {quoted(start)}. cardcli history lists the ids.")
    if len(fitting) > 1:
        shown = [*fitting[:3], *(["more"] if len(fitting) > 3 else [])]
        raise BadInput(f"{quoted(start)} could be {listing(shown, 'or')}. Type more of the id.")
    return fitting[0]


def find(which: str | None, warn: Warn, finished: bool | None = None) -> Path:
    """The record that an id, its start, a path or a game's name stands for. None is the latest that fits."""
    if which is not None and which.lower() not in games.GAMES:
        return user_path(which) if names_a_file(which) else path_of(full_id(which))
    name = which and which.lower()
    for game_id, _ in matches(warn, finished, Filter(name)):
        return path_of(game_id)
    state = {None: "saved", True: "finished", False: "unfinished"}[finished]
    raise BadInput(f"There is no {state} game{f' of {name}' if name else ''}.")


def holds(path: Path) -> bool:
    return path.suffix == SUFFIX and path.resolve().parent == games_folder().resolve()
