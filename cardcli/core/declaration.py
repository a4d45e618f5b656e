"""What a game says of itself. Menus, `--help` and Tab read this alone, so it imports next to nothing."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from cardcli.core.options import Number, Option, Scorepad


class Release(NamedTuple):
    """A game as a released cardcli knew it. This is history, and is never edited."""

    format: int  # of the records that it wrote
    presets: tuple[str, ...]
    rules: Mapping[str, Container[object]]  # each key, and the values that it took
    seats: range
    options: tuple[str, ...]
    strategies: tuple[str, ...]
    events: Mapping[str, tuple[str, ...]]  # each type, and its other keys
    result: tuple[str, ...]

    def knows(self, rules: Mapping[str, object]) -> bool:
        return all(value in self.rules.get(key, ()) for key, value in rules.items())


class Declaration(NamedTuple):
    package: str  # which holds `presets/`, and a module `game` with the parts gathered as `GAME`
    title: str
    about: str  # a few words, for the menu
    summary: str  # a line, for `--help`
    examples: tuple[str, ...]
    seats: range  # computers fill those that a game lacks
    strategies: Mapping[str, str]  # the built-in ones, each with a few words for the menu
    default_strategy: str
    options: tuple[Option[object], ...] = ()
    usual_people: int = 1  # when nobody is named; with more, a terminal asks who is playing
    has_decisions: bool = True  # without them, there is no choosing a strategy
    house_note: str = ""  # a line on what may surprise in the default rules
    daily_rules: str = ""  # the preset of the daily game, in the one game that has it
    releases: tuple[Release, ...] = ()  # oldest first

    @property
    def name(self) -> str:
        return self.package.rpartition(".")[2]

    @property
    def strategy_names(self) -> tuple[str, ...]:
        """The default first."""
        return tuple(sorted(self.strategies, key=lambda name: name != self.default_strategy))

    @property
    def chooses_seats(self) -> bool:
        return len(self.seats) > 1

    @property
    def usually_solo(self) -> bool:
        return self.usual_people == 1

    @property
    def scorepad(self) -> Scorepad | None:
        return next((option for option in self.options if isinstance(option, Scorepad)), None)

    @property
    def length(self) -> Number | None:
        return next((option for option in self.options if isinstance(option, Number) and option.lengths), None)

    @property
    def in_config(self) -> list[Number]:
        return [option for option in self.options if isinstance(option, Number) and option.in_config]

    @property
    def simulated(self) -> list[Number]:
        return [option for option in self.options if isinstance(option, Number) and option.simulated]
