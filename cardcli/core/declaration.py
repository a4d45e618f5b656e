"""This module defines how a game describes itself: its title, seats, strategies and options.

The menus, `--help` and Tab completion read only these descriptions and load no game, so this module must import next
to nothing.
"""

from collections.abc import Container, Mapping
from typing import NamedTuple

from cardcli.core.options import Number, Option, Scorepad


class Release(NamedTuple):
    """A Release lists what one released version of cardcli knew of a game. Once written, it is never edited.

    It lets a later version tell which records that release can read, and keep the names that it gave to rule sets.
    """

    format: int  # The release wrote its records with this format number.
    presets: tuple[str, ...]  # It shipped these named rule sets.
    rules: Mapping[str, Container[object]]  # This maps each rule key to the values that it accepted.
    seats: range  # It accepted these numbers of players.
    options: tuple[str, ...]  # The game had these options.
    strategies: tuple[str, ...]  # The game had these built-in strategies.
    events: Mapping[str, tuple[str, ...]]  # This maps each type of event to its keys other than "type".
    result: tuple[str, ...]  # A result could have these keys.

    def accepts(self, rules: Mapping[str, object]) -> bool:
        """Tell whether this release accepted every one of these rule keys, with the value given for it."""
        return all(value in self.rules.get(key, ()) for key, value in rules.items())


class BoxedGame(NamedTuple):
    """A BoxedGame is a preset that people know as a game in its own right, and may own a score pad for."""

    preset: str
    title: str
    about: str


class OddsSheet(NamedTuple):
    """An OddsSheet is one of the reports that `cardcli odds GAME` prints."""

    title: str
    about: str
    flags: tuple[str, ...] = ()  # The command needs these flags for it, named without their dashes.


class Declaration(NamedTuple):
    """A Declaration describes one game. Its command, its config keys and its records' header all follow from this."""

    # This is the name of the game's package. The package holds a folder `presets/`, and a module `game` in which the
    # game's parts are gathered as `GAME`.
    package: str

    # People know the game by this name, such as "Acey Ducey".
    title: str

    # The menu shows these few words beside the title.
    about: str

    # `--help` describes the game with this line.
    summary: str

    # `--help` shows these examples. Each is the arguments that follow the game's command.
    examples: tuple[str, ...]

    # The game can have these numbers of players. Computers fill the seats that a game is short of.
    seats: range

    # This maps the name of each built-in strategy to a few words about it, for the menu.
    strategies: Mapping[str, str]

    # A computer plays this strategy unless another is chosen.
    default_strategy: str

    # The game has these options of its own, such as a wallet or a number of turns.
    options: tuple[Option[object], ...] = ()

    # This many people play when nobody is named. If it is more than one, a terminal asks who is playing.
    usual_people: int = 1

    # This is false for War, a game of pure chance, in which there is no strategy to choose.
    has_decisions: bool = True

    # This line warns a player of what may surprise them in the default rules, which are called "house".
    house_note: str = ""

    # This line follows that warning, and says how to get the rules that most people know.
    usual_rules_note: str = ""

    # The daily game is played under this preset. Only one game has it.
    daily_rules: str = ""

    # These presets are small variations on another. The menu has them under "Other rules".
    variant_presets: tuple[str, ...] = ()

    # The menu offers these first to people who want to keep score.
    boxed_games: tuple[BoxedGame, ...] = ()

    # The menu offers these under "The odds".
    odds_sheets: tuple[OddsSheet, ...] = ()

    # These say what each released version knew of the game. The oldest comes first.
    releases: tuple[Release, ...] = ()

    @property
    def name(self) -> str:
        """Return the name of the game in commands and records, such as "acey"."""
        return self.package.rpartition(".")[2]

    @property
    def strategy_names(self) -> tuple[str, ...]:
        """Return the names of the built-in strategies, with the default first."""
        others = [name for name in self.strategies if name != self.default_strategy]
        return (self.default_strategy, *others)

    @property
    def fewest_seats(self) -> int:
        """Return the fewest players that the game takes."""
        return self.seats[0]

    @property
    def most_seats(self) -> int:
        """Return the most players that the game takes."""
        return self.seats[-1]

    @property
    def has_choice_of_seats(self) -> bool:
        """Tell whether the number of players can be chosen."""
        return len(self.seats) > 1

    @property
    def usually_solo(self) -> bool:
        """Tell whether only one person plays when nobody is named."""
        return self.usual_people == 1

    @property
    def scorepad(self) -> Scorepad | None:
        """Return the option for playing with real pieces, such as Yahtzee's --real-dice, or None if there is none."""
        for option in self.options:
            if isinstance(option, Scorepad):
                return option
        return None

    @property
    def length_option(self) -> Number | None:
        """Return the option by which the menu offers a shorter game, if the game has one."""
        for option in self.options:
            if isinstance(option, Number) and option.menu_lengths:
                return option
        return None

    @property
    def config_options(self) -> list[Number]:
        """Return the options that `config.toml` may give a default for."""
        return [option for option in self.options if isinstance(option, Number) and option.in_config]

    @property
    def simulation_options(self) -> list[Number]:
        """Return the options that `cardcli simulate` takes."""
        return [option for option in self.options if isinstance(option, Number) and option.simulate_help]
