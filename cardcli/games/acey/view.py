"""Acey Ducey in words and pictures."""

from collections.abc import Iterator

from cardcli.core.betting import BET_QUESTION, BROKE, LOST, WON, holding
from cardcli.core.cards import ACE, Card, rank_name, read_card
from cardcli.core.setup import PublicSetup
from cardcli.core.view import Answer, Intro, Moment, Prompt, Scene, pointing
from cardcli.drawing.card_faces import card_face, card_tag
from cardcli.drawing.picture import Line, Picture, beside, spread
from cardcli.drawing.words import count
from cardcli.games.acey import HANDS
from cardcli.games.acey.engine import Position, spell
from cardcli.games.acey.events import Event, Hand, Pass, Result
from cardcli.games.acey.rules import Rules

BANNER = "*** ACEY DUCEY : PYTHON ***"
PACE = 1.0
_CHICKEN = "CHICKEN!!"
_BIG = 10  # dollars, at the least


def helps(setup: PublicSetup[Rules]) -> list[tuple[str, str]]:
    return [
        ("25", "bet 25 dollars that the third card falls between the two"),
        ("pass", "let the hand go by, where the rules allow it"),
        ("leave", "end the game with the wallet as it is"),
    ]


def intro() -> Intro:
    cards = [Card(ACE, "S"), Card(2, "H"), None]
    return Intro("DO YOU WANT TO SEE THE RULES?", [[], *beside(map(card_face, cards), 2), []])


def prompt(position: Position, declined: bool) -> Prompt:
    return Prompt(BET_QUESTION, "0 ENDS THE GAME" if position.rules.zero == "ends" else "0 PASSES THE HAND")


def understand(position: Position, line: str, declined: bool) -> Answer:
    with pointing(line, "leave", "pass"):
        return Answer(spell(position, line))


def _show_hand(wallet: int, first: int, second: int) -> list[str]:
    return [holding(wallet), f"YOUR CARDS ARE {rank_name(first)} AND {rank_name(second)}."]


def _fate(event: Hand | Pass) -> str:
    return _CHICKEN if event["type"] == "pass" else WON if event["won"] > 0 else LOST


def _fate_and_sum(event: Hand | Pass) -> str:
    return _fate(event) + (f" {event['won']:+,}" if event["type"] == "hand" else "")


def tell(setup: PublicSetup[Rules], event: Event) -> list[str]:
    match event["type"]:
        case "deal":
            return ["", *_show_hand(event["wallet"], *event["ranks"])]
        case "hand":
            third = rank_name(read_card(event["cards"][2]).rank)
            lines = [f"YOU BET {event['bet']}. THE THIRD CARD IS {third}.", _fate(event)]
            if -event["won"] > event["bet"]:
                lines.append(f"HITTING THE POST COSTS {-event['won']} DOLLARS.")
            return lines
        case "pass":
            return [_CHICKEN]
        case "shuffle":
            return ["THE DECK IS SHUFFLED."]
    return []


def caption(setup: PublicSetup[Rules], event: Event) -> str:
    if event["type"] != "hand" and event["type"] != "pass":
        return "".join(tell(setup, event)) if event["type"] == "shuffle" else ""
    first, second, *third = (read_card(name).label for name in event["cards"])
    return f"{first} {second}{f' then {third[0]}' if third else ''}: {_fate_and_sum(event)}"


def moment(setup: PublicSetup[Rules], event: Event) -> Moment | None:
    """A win is big when it adds half to the wallet."""
    if event["type"] != "hand" or 3 * event["won"] < event["wallet"] or event["won"] < _BIG:
        return None
    return Moment("BIG WIN!", f"A BIG WIN: FROM {event['wallet'] - event['won']} DOLLARS TO {event['wallet']}!")


def describe(setup: PublicSetup[Rules], position: Position) -> list[str]:
    return _show_hand(position.wallet, *position.cards)


def recap(setup: PublicSetup[Rules], position: Position) -> list[str]:
    return []


def verdict(setup: PublicSetup[Rules], position: Position, result: Result) -> list[str]:
    if result["wallet"] < 1:
        return [BROKE]
    return [f"YOU LEAVE WITH {result['wallet']} DOLLARS AFTER {count(result['hands'], 'hand').upper()}."]


def outcome(setup: PublicSetup[Rules], result: Result) -> str:
    money = f"${result['wallet']:,}" if result["wallet"] else "broke"
    return f"{money} after {count(result['hands'], 'hand')}"


def beats(event: Event) -> list[float]:
    return [{"deal": 1.0, "hand": 1.3, "pass": 0.6}.get(event["type"], 0.0)]


def draw(scene: Scene[Rules, Position, Event, Result], width: int) -> Iterator[Picture]:
    position, event, hands = scene.position, scene.event, scene.setup.get(HANDS)
    shown = event["cards"] if event and event["type"] != "shuffle" else []
    cards = [*map(read_card, shown), None, None, None][:3]
    fate: Line = []
    if event and (event["type"] == "hand" or event["type"] == "pass"):
        fate = [("good" if event["type"] == "hand" and event["won"] > 0 else "bad", _fate_and_sum(event))]
    counter = f"hand {position.hands + (not fate)}" + (f" of {hands}" if hands else "")
    if position.rules.deck == "standard" and event and event["type"] == "deal":
        counter += f", {len(position.unseen)} unseen"
    wallet: Line = [("strong", holding(position.wallet))]
    faces = beside(map(card_face, cards), 2)
    names = [rank_name(card.rank) if card else "" for card in cards]
    yield [
        [],
        wallet,
        *faces,
        [("", "  ".join(name.center(11) for name in names))],
        spread(fate, [("faint", counter)], 37),
        [],
    ]
    tags = beside([card_tag(card)] for card in cards)[0]
    yield [wallet, [*tags, ("faint", f"  {counter}")], [("", ", ".join(filter(None, names)))], fate]
    yield [wallet, tags]
