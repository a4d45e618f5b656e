from collections.abc import Iterator, Sequence

from cardcli.core.setup import PublicSetup
from cardcli.core.view import Answer, Prompt, Scene
from cardcli.drawing.picture import Picture
from tests.pig.engine import Event, Position, Result, Rules, moves, spell

BANNER = "*** PIG ***"
PACE = 0.3


def helps(setup: PublicSetup[Rules]) -> list[tuple[str, str]]:
    return [("roll", "roll the die"), ("hold", "bank your rolls")]


def prompt(position: Position, declined: bool) -> Prompt:
    return Prompt("Roll or hold?", choices=tuple(moves(position)))


def understand(position: Position, line: str, declined: bool, commands: Sequence[str]) -> Answer:
    return Answer(spell(position, line))


def caption(setup: PublicSetup[Rules], event: Event) -> str:
    return f"{setup.name(event['seat'])} rolls {event['die']}."


def tell(setup: PublicSetup[Rules], event: Event) -> list[str]:
    return [caption(setup, event)]


def outcome(setup: PublicSetup[Rules], result: Result) -> str:
    assert not hasattr(setup, "seed")
    return ", ".join(f"{seat.name} {score}" for seat, score in zip(setup.seats, result["scores"], strict=True))


def describe(setup: PublicSetup[Rules], position: Position) -> list[str]:
    return [outcome(setup, {"scores": list(position.scores)}), f"At risk: {position.at_risk}"]


recap = describe


def verdict(setup: PublicSetup[Rules], position: Position, result: Result) -> list[str]:
    return [f"{setup.name(result['scores'].index(max(result['scores'])) + 1)} wins."]


def beats(event: Event) -> list[float]:
    return [1.0]


def draw(scene: Scene[Rules, Position, Event, Result], width: int) -> Iterator[Picture]:
    yield [[("", line)] for line in describe(scene.setup, scene.position)]
