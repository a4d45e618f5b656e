"""From a game's options to a seated table, played in the mode that they ask for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import click

from cardcli import games
from cardcli.cli.commands.options import SHOW_RULES, chosen_rules
from cardcli.cli.screens import output
from cardcli.cli.screens.screen import open_screen
from cardcli.cli.sitting.sitting import Sitting
from cardcli.config import defaults_for
from cardcli.core.cards import Pile
from cardcli.core.game import MAX_NAME, Seat
from cardcli.drawing import picture
from cardcli.drawing.words import count, quoted, unknown
from cardcli.errors import BadInput
from cardcli.match.match import Table
from cardcli.match.new import load_rules, new_setup


@dataclass
class Launch:
    game: str
    seed: int | None
    wallet: int | None
    rules: str | None
    auto: bool
    delay: float | None
    plain: bool
    as_json: bool
    no_save: bool
    strategy: str | None = None

    def __post_init__(self) -> None:
        self._defaults = defaults_for(self.game)
        self._rules = load_rules(self.game, chosen_rules(self.game, self.rules))
        if self.rules == SHOW_RULES:
            output.say_paragraphs(self._rules.explain())
            raise click.exceptions.Exit(0)
        if self.strategy is not None and not self.auto:
            raise BadInput("--strategy says who plays under --auto. Add --auto, or leave it out.")

    def may_ask(self) -> bool:
        return output.is_terminal() and not (self.auto or self.plain or self.as_json or self._defaults.plain)

    def play(
        self,
        names: Sequence[str] = (),
        people: int | None = None,
        levels: Sequence[str] = (),
        deal: tuple[Pile, ...] | None = None,
        limit: int | None = None,
    ) -> None:
        parts = games.find(self.game)
        seats = self._seats([_as_typed(name) for name in names], people, levels)
        # A default wallet waits for a game in which there is something to bet on.
        can_bet = parts.wallet or len(seats) + len(parts.opponents) > 1
        wallet = self.wallet or (self._defaults.wallet if can_bet else None)
        table = Table(new_setup(self._rules, self.seed, seats, wallet, deal, limit))
        if self.as_json:
            from cardcli.cli.sitting.pipe import play_over_pipe

            play_over_pipe(table, self.delay or 0, writable=not self.no_save)
            return
        screen = open_screen(self.game, self.plain, self.delay, watching=self.auto)
        sitting = Sitting(screen, writable=not self.no_save)
        if self.auto:
            sitting.watch(table)
        else:
            sitting.begin(table)

    def _seats(self, names: list[str], people: int | None, levels: Sequence[str]) -> list[Seat]:
        """People sit first. Under --auto, the strategy plays for them."""
        listed = games.GAMES[self.game]
        people = people or max(1, len(names))
        if len(names) > people:
            raise BadInput(f"--players {people} seats too few for {count(len(names), 'name')}.")
        if stray := next((level for level in levels if level.lower() not in listed.strategies), None):
            raise BadInput(unknown("level", stray, listed.strategies))
        strategy = (self.strategy or listed.default) if self.auto else None
        if listed.most_players == 1:
            return [Seat(next(iter(self._defaults.names), "Player"), strategy)]
        spare = [] if self.auto else [name for name in self._defaults.names if name not in names]
        names = [*names, *spare][:people]
        seats = [Seat(name, strategy) for name in names]
        unnamed = [strategy] * (people - len(names)) + [level.lower() for level in levels]
        return seats + _named(unnamed, len(seats), set(names))


def _as_typed(name: str) -> str:
    """Under an ASCII locale, Python leaves the UTF-8 of an argument undecoded."""
    try:
        return name.encode("utf-8", "surrogateescape").decode().strip()
    except UnicodeError:
        raise BadInput(f"The name {quoted(name)} is not UTF-8.") from None


def _named(strategies: list[str | None], seated: int, taken: set[str]) -> list[Seat]:
    """Player 2 for a person, Medium for a computer, and Medium 1 and Medium 2 for two."""
    seats, alike = [], Counter(strategies)
    for seat, strategy in enumerate(strategies, seated + 1):
        stem = picture.clip(strategy.rpartition(":")[2].capitalize(), MAX_NAME - 2) if strategy else "Player"
        numbers = range(1 if strategy else seat, 10)
        options = [*([stem] if strategy and alike[strategy] == 1 else []), *(f"{stem} {n}" for n in numbers)]
        name = next((each for each in options if each not in taken), stem)
        taken.add(name)
        seats.append(Seat(name or "Computer", strategy))
    return seats
