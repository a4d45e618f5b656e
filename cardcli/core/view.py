"""How a game looks and reads. A view returns words and pictures, and never prints them."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

from cardcli.core.betting import BET_QUESTION
from cardcli.core.game import Event, Result, Setup
from cardcli.drawing.picture import Picture


class Prompt(NamedTuple):
    question: str
    keys: str = ""  # what may be answered, in a few words
    tips: tuple[str, ...] = ()  # said instead on a terminal, where there are more keys: the first that fits
    choices: tuple[str, ...] = ()  # answers that the arrow keys step through
    toggles: str = ""  # keys that a second press takes back
    preamble: tuple[str, ...] = ()  # what the picture shows, said in plain mode instead


STAKE_PROMPT = Prompt(BET_QUESTION, "even money that you win; 0 plays for nothing")


class Scene(NamedTuple):
    """A moment to draw."""

    setup: Setup
    position: Any
    event: Event  # the latest
    typed: str = ""  # the answer so far
    result: Result | None = None  # once the last move has been shown


class Intro(NamedTuple):
    question: str
    picture: Picture


class Answer(NamedTuple):
    """What a person's line means: a move, so many times over. No move at all leads to the next prompt."""

    move: str | None
    times: float = 1


class View(Protocol):
    @property
    def BANNER(self) -> str: ...

    @property
    def HELP(self) -> tuple[tuple[str, str], ...]:
        """What to type, and what it does."""

    @property
    def PACE(self) -> float:
        """Seconds to a beat."""

    def intro(self) -> Intro | None:
        """A yes or no question that offers the rules before the first game."""

    def prompt(self, position: Any, declined: bool, /) -> Prompt: ...

    def understand(self, position: Any, line: str, declined: bool, /) -> Answer:
        """Raises IllegalMove."""

    def tell(self, setup: Setup, event: Event, /) -> list[str]:
        """An event in whole sentences, for plain mode."""

    def caption(self, setup: Setup, event: Event, /) -> str:
        """A line to keep under the picture, or nothing."""

    def describe(self, setup: Setup, position: Any, /) -> list[str]:
        """The whole position in sentences."""

    def recap(self, setup: Setup, position: Any, /) -> list[str]:
        """What plain mode says of the last position, before the verdict."""

    def verdict(self, setup: Setup, position: Any, result: Result, /) -> list[str]: ...

    def outcome(self, setup: Setup, result: Result, /) -> str:
        """A result in a few words, for a listing."""

    def beats(self, event: Event, /) -> list[tuple[Event, float]]:
        """The moments to draw for an event, and how many beats each lasts."""

    def draw(self, scene: Scene, width: int, /) -> Iterator[Picture]:
        """The scene at each of its sizes, largest first. The screen shows the first that fits."""
