"""This module is the contract for how a game looks and reads. Start with `View`, at the end.

A view returns words and pictures, and never prints them. There are two kinds of screen that show them. A terminal
draws a picture and redraws it as keys are pressed. Plain mode only prints lines, for pipes and screen readers.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, Protocol, TypeVar

from cardcli.core.betting import BET_QUESTION
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup
from cardcli.drawing.picture import Picture
from cardcli.drawing.words import did_you_mean
from cardcli.errors import MalformedMove

# These stand for a game's own types. A Scene only holds them, so for it they are covariant.
RulesT_co = TypeVar("RulesT_co", bound=Rules, covariant=True)
PositionT_co = TypeVar("PositionT_co", covariant=True)
EventT_co = TypeVar("EventT_co", covariant=True)
ResultT_co = TypeVar("ResultT_co", covariant=True)

# A View only takes them as arguments, so for it they are contravariant.
RulesT_contra = TypeVar("RulesT_contra", bound=Rules, contravariant=True)
PositionT_contra = TypeVar("PositionT_contra", contravariant=True)
EventT_contra = TypeVar("EventT_contra", contravariant=True)
ResultT_contra = TypeVar("ResultT_contra", contravariant=True)

# A click on a part of a picture that has this target acts like the Enter key.
ENTER = "\n"


def with_suggestion(refusal: str, line: str, words: Sequence[str]) -> str:
    """Return the refusal of a typed line, and below it any of the words that the line may be a misspelling of."""
    if line.strip().lower() in words:
        return refusal
    suggestion = did_you_mean(line, words)
    return f"{refusal}\n{suggestion}".strip()


@contextlib.contextmanager
def suggesting(line: str, words: Sequence[str]) -> Iterator[None]:
    """Add a suggestion from the words to any MalformedMove that is raised while the block reads this typed line."""
    try:
        yield
    except MalformedMove as refusal:
        raise MalformedMove(with_suggestion(str(refusal), line, words)) from None


class Prompt(NamedTuple):
    """A Prompt is a question for a person, with what a screen needs in order to help them answer it."""

    # This is the question itself, such as "Which box?".
    question: str

    # These few words say what may be answered.
    keys: str = ""

    # A terminal has more keys to tell of, so it shows one of these in place of `keys`: the first that fits its width.
    tips: tuple[str, ...] = ()

    # The arrow keys step through these answers, and a click can pick one.
    choices: tuple[str, ...] = ()

    # A click can pick these answers too, but the arrow keys pass them by.
    clickable: tuple[str, ...] = ()

    # Each of these characters is a key that marks something, such as a die. A second press unmarks it.
    toggles: str = ""

    # Plain mode prints these lines before the question. They say what a terminal shows in its picture.
    preamble: tuple[str, ...] = ()

    # The picture points at this answer to begin with. If it is a choice and there are no toggles, Enter takes it.
    cursor: str = ""

    # Each of these is a set of toggles. Space marks one set after another.
    toggle_sets: tuple[str, ...] = ()

    # Each pair is a key and the answer that it gives at once, without Enter.
    shortcuts: tuple[tuple[str, str], ...] = ()

    # If this is true, commands such as "help" may be typed in place of an answer.
    takes_commands: bool = True

    # This names the person who is asked, where there are several.
    player_name: str = ""

    # An idle prompt wants no answer. It only says what is being waited for, and takes commands meanwhile.
    is_idle: bool = False


# This prompt asks for the side bet.
STAKE_PROMPT = Prompt(BET_QUESTION, keys="even money that you win; 0 plays for nothing")


class Scene(NamedTuple, Generic[RulesT_co, PositionT_co, EventT_co, ResultT_co]):
    """A Scene holds everything that a view needs in order to draw one frame."""

    setup: PublicSetup[RulesT_co]  # The game has these rules, seats and options.
    position: PositionT_co  # This is the position after the latest move.
    event: EventT_co | None  # This event is being shown. It is None if the deal or the latest move gave no event.
    typed: str = ""  # This much of an answer has been typed, so the picture can mark what it names.
    result: ResultT_co | None = None  # This is None until the last move of the game has been shown.
    frames_left: int = 0  # This many frames of the event are still to come after this one.


class Intro(NamedTuple):
    """An Intro offers to show the rules before the first game."""

    question: str  # It is answered with yes or no.
    picture: Picture  # A terminal draws this above the question.


@dataclass(frozen=True)
class FollowUp:
    """A FollowUp is a further question, which is asked when a typed line leaves its move in doubt."""

    BACK: ClassVar[str] = "back"  # This answer, or Enter alone, drops the line and returns to the first question.

    prompt: Prompt

    # understand(line) returns what the answer means, which may be another follow-up, or raises IllegalMove.
    understand: Callable[[str], "Answer"]


class Answer(NamedTuple):
    """An Answer is what a view understood a typed line to mean.

    An answer with no move, reply or follow-up declines the prompt, as Enter alone declines to reroll in Yahtzee. The
    view is then asked for another prompt in the same position.
    """

    # This is the move to make, in its canonical spelling, or None if the line was not a move.
    move: str | None

    # The move is made this many times over. With infinity, it is made until the game ends.
    times: float = 1

    # If the line was a question about the position, these lines answer it.
    reply: tuple[str, ...] = ()

    # If the move may well be a slip, a terminal asks this question before making it.
    confirmation: str = ""

    # This note is shown as the move is made.
    note: str = ""

    # This is the rest of the typed line, which answers the next prompt.
    rest_of_line: str = ""

    # If the line doesn't settle the move, this question is asked next.
    follow_up: FollowUp | None = None


class Highlight(NamedTuple):
    """A Highlight celebrates a special event, such as a big win."""

    headline: str  # A terminal animates these few words.
    sentence: str  # This says what happened in full.


class View(Protocol[RulesT_contra, PositionT_contra, EventT_contra, ResultT_contra]):
    """A View puts one game into words and pictures, and reads what people type. A module usually serves as one."""

    @property
    def BANNER(self) -> str:
        """Return the title that is shown above the game."""

    @property
    def PACE(self) -> float:
        """Return how many seconds one beat of animation lasts, unless the player has set a delay."""

    def help_entries(self, setup: PublicSetup[RulesT_contra], /) -> Sequence[tuple[str, str]]:
        """List the game's own entries in the help. Each is something to type, and what it does."""

    def prompt(self, position: PositionT_contra, declined: bool, /) -> Prompt:
        """Return the question for the player to move.

        `declined` is true if they have already declined a prompt in this position: see `Answer`.
        """

    def understand(self, position: PositionT_contra, line: str, declined: bool, commands: Sequence[str], /) -> Answer:
        """Work out what a typed line means, or raise IllegalMove.

        `declined` is as it was for the prompt. `commands` are the other words that the prompt takes, such as "undo",
        so that a refusal can suggest one of them.
        """

    def describe_event(self, setup: PublicSetup[RulesT_contra], event: EventT_contra, /) -> list[str]:
        """Describe an event in whole sentences, for plain mode."""

    def caption(self, setup: PublicSetup[RulesT_contra], event: EventT_contra, /) -> str:
        """Return a line about an event for a terminal to keep under its picture, or "" if it needs none."""

    def describe_position(self, setup: PublicSetup[RulesT_contra], position: PositionT_contra, /) -> list[str]:
        """Describe the whole position in sentences. This is plain mode's board."""

    def recap(self, setup: PublicSetup[RulesT_contra], position: PositionT_contra, /) -> list[str]:
        """Return what plain mode says about the last position of a game, just before the verdict."""

    def verdict(
        self, setup: PublicSetup[RulesT_contra], position: PositionT_contra, result: ResultT_contra, /
    ) -> list[str]:
        """Announce how the game ended, given its last position and its result."""

    def outcome(self, setup: PublicSetup[RulesT_contra], result: ResultT_contra, /) -> str:
        """Put a result in a few words, for a list of games."""

    def frame_lengths(self, event: EventT_contra, /) -> list[float]:
        """Return one number for each frame in which an event is shown: how many beats that frame lasts."""

    def draw(
        self, scene: Scene[RulesT_contra, PositionT_contra, EventT_contra, ResultT_contra], width: int, /
    ) -> Iterator[Picture]:
        """Yield pictures of the scene for a window `width` cells wide, from the largest to the smallest.

        The screen shows the first picture that fits.
        """
