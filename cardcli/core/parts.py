"""The parts that a game's folder provides, as its `GAME`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardcli.core.cards import Pile
from cardcli.core.game import Engine, Reviewer, Seat, Strategy, Study
from cardcli.core.rules import Rules
from cardcli.core.view import View


@dataclass(frozen=True)
class Game:
    rules: type[Rules]
    engine: Engine
    spell: Callable[[Any, str], str]  # a move as people write it, to its one spelling in a record
    view: View
    strategy: Strategy
    review: Reviewer
    study: Study
    read_deal: Callable[[str], tuple[Pile, ...]] | None = None  # if the game takes a given deal
    opponents: tuple[Seat, ...] = ()  # seats that the game fills itself
    wallet: int | None = None  # the default
    limit_name: str | None = None  # what `Setup.limit` counts, which also names its option
    auto_limit: int | None = None  # ends a computer's game that would otherwise go on for ever
