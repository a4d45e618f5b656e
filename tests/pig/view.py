"""This module is the view of Pig, as `cardcli.core.view.View` describes one.

A view returns words and pictures, and never prints them.
"""

from collections.abc import Iterator, Sequence

from cardcli.core.setup import PublicSetup
from cardcli.core.view import Answer, Prompt, Scene
from cardcli.drawing.picture import Picture
from tests.pig.engine import Event, Position, Result, Rules, canonical_move, moves

BANNER = "*** PIG ***"
PACE = 0.3  # A beat lasts this many seconds.


def help_entries(setup: PublicSetup[Rules]) -> list[tuple[str, str]]:
    """List what a player can type, and what each entry does."""
    return [("roll", "roll the die"), ("hold", "bank your rolls")]


def prompt(position: Position, declined: bool) -> Prompt:
    """Ask for a move. The arrow keys step through the choices."""
    return Prompt("Roll or hold?", choices=tuple(moves(position)))


def understand(position: Position, line: str, declined: bool, commands: Sequence[str]) -> Answer:
    """Read a typed line as a move. The engine judges whether it is legal."""
    return Answer(canonical_move(position, line))


def caption(setup: PublicSetup[Rules], event: Event) -> str:
    """Return a line about the event to keep under the picture."""
    return f"{setup.name(event['seat'])} rolls {event['die']}."


def describe_event(setup: PublicSetup[Rules], event: Event) -> list[str]:
    """Tell an event in whole sentences, for plain text."""
    return [caption(setup, event)]


def describe_position(setup: PublicSetup[Rules], position: Position) -> list[str]:
    """Describe the whole position in words."""
    return [_list_scores(setup, position.scores), f"At risk: {position.at_risk}"]


def recap(setup: PublicSetup[Rules], position: Position) -> list[str]:
    """Describe the last position, which plain text does before the verdict."""
    return describe_position(setup, position)


def verdict(setup: PublicSetup[Rules], position: Position, result: Result) -> list[str]:
    """Announce the winner."""
    scores = result["scores"]
    winner = scores.index(max(scores)) + 1
    return [f"{setup.name(winner)} wins."]


def outcome(setup: PublicSetup[Rules], result: Result) -> str:
    """Put a result into a few words, for a list of games."""
    return _list_scores(setup, result["scores"])


def _list_scores(setup: PublicSetup[Rules], scores: Sequence[int]) -> str:
    assert not hasattr(setup, "seed")  # This checks, for the tests, that shared code never hands a view the seed.
    return ", ".join(f"{seat.name} {score}" for seat, score in zip(setup.seats, scores, strict=True))


def frame_lengths(event: Event) -> list[float]:
    """Return how many beats each of an event's moments stays on the screen. A roll has just one moment."""
    return [1.0]


def draw(scene: Scene[Rules, Position, Event, Result], width: int) -> Iterator[Picture]:
    """Yield the scene at each of its sizes, largest first. Pig has one size, which is its description."""
    no_style = ""
    yield [[(no_style, line)] for line in describe_position(scene.setup, scene.position)]
