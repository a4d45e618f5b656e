"""How a game looks and reads. A view returns words and pictures, and never prints them."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from cardcli.core.betting import BET_QUESTION
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup
from cardcli.drawing.picture import Picture
from cardcli.drawing.words import did_you_mean
from cardcli.errors import MalformedMove

# A game's Rules, Position, Event and Result: a scene holds them, and a view takes them.
R_co = TypeVar("R_co", bound=Rules, covariant=True)
P_co = TypeVar("P_co", covariant=True)
E_co = TypeVar("E_co", covariant=True)
X_co = TypeVar("X_co", covariant=True)
R_contra = TypeVar("R_contra", bound=Rules, contravariant=True)
P_contra = TypeVar("P_contra", contravariant=True)
E_contra = TypeVar("E_contra", contravariant=True)
X_contra = TypeVar("X_contra", contravariant=True)

ENTER = "\n"  # as the target of a click


def with_suggestion(refusal: str, line: str, words: Sequence[str]) -> str:
    """Return the refusal, and below it whichever of the words the line may be a slip for."""
    if line.strip().lower() in words:
        return refusal
    return f"{refusal}\n{did_you_mean(line, words, likeness=0.7)}".strip()


@contextlib.contextmanager
def suggesting(line: str, words: Sequence[str]) -> Iterator[None]:
    try:
        yield
    except MalformedMove as refusal:
        raise MalformedMove(with_suggestion(str(refusal), line, words)) from None


class Prompt(NamedTuple):
    question: str
    keys: str = ""  # what may be answered, in a few words
    tips: tuple[str, ...] = ()  # said instead on a terminal, where there are more keys: the first that fits
    choices: tuple[str, ...] = ()  # answers that the arrow keys step through
    toggles: str = ""  # keys that a second press takes back
    preamble: tuple[str, ...] = ()  # what the picture shows, said in plain mode instead
    cursor: str = ""  # what the picture points at first. If it is a choice and there are no toggles, Enter takes it.
    marks: tuple[str, ...] = ()  # sets of toggles that Space steps through
    shortcuts: tuple[tuple[str, str], ...] = ()  # keys that answer at once, each with its answer
    takes_commands: bool = True
    who: str = ""  # is asked
    is_idle: bool = False  # it only tells what is awaited, and takes commands meanwhile


STAKE_PROMPT = Prompt(BET_QUESTION, "even money that you win; 0 plays for nothing")


class Scene(NamedTuple, Generic[R_co, P_co, E_co, X_co]):
    """A moment to draw."""

    setup: PublicSetup[R_co]
    position: P_co
    event: E_co | None  # the latest, unless the deal or the move gave none
    typed: str = ""  # the answer so far
    result: X_co | None = None  # once the last move has been shown
    frames_left: int = 0  # how many of the event's moments follow this one


class Intro(NamedTuple):
    """A yes or no question that offers the rules before the first game."""

    question: str
    picture: Picture


class Answer(NamedTuple):
    """What a person's line means: a move, so many times over. No move and no reply leads to the next prompt."""

    move: str | None
    times: float = 1
    reply: tuple[str, ...] = ()  # to a question about the position
    doubt: str = ""  # for a move that may well be a slip: what a terminal asks first
    aside: str = ""  # said as the move is made
    then: str = ""  # the rest of the line, which answers the next prompt


class Highlight(NamedTuple):
    """Something to cheer."""

    headline: str
    sentence: str


class View(Protocol[R_contra, P_contra, E_contra, X_contra]):
    @property
    def BANNER(self) -> str: ...

    @property
    def PACE(self) -> float:
        """Seconds to a beat."""

    def helps(self, setup: PublicSetup[R_contra], /) -> Sequence[tuple[str, str]]:
        """What to type, and what it does."""

    def prompt(self, position: P_contra, declined: bool, /) -> Prompt: ...

    def understand(self, position: P_contra, line: str, declined: bool, commands: Sequence[str], /) -> Answer:
        """Read a typed line, or raise IllegalMove. The refusal may suggest one of the prompt's `commands`."""

    def tell(self, setup: PublicSetup[R_contra], event: E_contra, /) -> list[str]:
        """An event in whole sentences, for plain mode."""

    def caption(self, setup: PublicSetup[R_contra], event: E_contra, /) -> str:
        """A line to keep under the picture, or nothing."""

    def describe(self, setup: PublicSetup[R_contra], position: P_contra, /) -> list[str]:
        """The whole position in sentences."""

    def recap(self, setup: PublicSetup[R_contra], position: P_contra, /) -> list[str]:
        """What plain mode says of the last position, before the verdict."""

    def verdict(self, setup: PublicSetup[R_contra], position: P_contra, result: X_contra, /) -> list[str]: ...

    def outcome(self, setup: PublicSetup[R_contra], result: X_contra, /) -> str:
        """A result in a few words, for a listing."""

    def beats(self, event: E_contra, /) -> list[float]:
        """How many beats each of an event's moments lasts."""

    def draw(self, scene: Scene[R_contra, P_contra, E_contra, X_contra], width: int, /) -> Iterator[Picture]:
        """The scene at each of its sizes, largest first. The screen shows the first that fits."""
