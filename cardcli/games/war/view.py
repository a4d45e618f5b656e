"""War in words and pictures."""

import math
from collections.abc import Iterator, Sequence

from cardcli.core.betting import holding, tell_settlement, tell_stake
from cardcli.core.cards import Card, rank_name, read_card
from cardcli.core.options import SIDE_BET
from cardcli.core.setup import PublicSetup
from cardcli.core.view import STAKE_PROMPT, Answer, Moment, Prompt, Scene, pointing, with_pointer
from cardcli.drawing.card_faces import card_face, card_tag
from cardcli.drawing.picture import Line, Picture, beside, clip, clipped, padded, spread, width_of
from cardcli.drawing.words import count, whole_number
from cardcli.errors import MalformedMove
from cardcli.games.war.engine import Position, spell
from cardcli.games.war.events import Event, Result, Round
from cardcli.games.war.rules import Rules

BANNER = "*** WAR ***"
PACE = 0.14
_CARD_WIDTH = 11
_EDGE = 4  # how much of a covered card shows


def helps(setup: PublicSetup[Rules]) -> list[tuple[str, str]]:
    return [("Enter", "flip: play one round"), ("10", "play ten rounds"), ("auto", "play to the end")]


def prompt(position: Position, declined: bool) -> Prompt:
    if position.wallet:
        return STAKE_PROMPT
    keys = "Enter flips, a number plays that many rounds, auto finishes"
    return Prompt("Flip?", keys, (keys, "Enter, a number of rounds, or auto"))


def understand(position: Position, line: str, declined: bool) -> Answer:
    with pointing(line):
        move = spell(position, line)
    if position.wallet or move in ("", "flip"):
        return Answer(move or "flip")
    if move == "auto":
        return Answer("flip", math.inf)
    if rounds := whole_number(move.removeprefix("flip")):
        return Answer("flip", rounds)
    raise MalformedMove(with_pointer("Press Enter to flip, or type a number of rounds, or auto.", line, "flip", "auto"))


def _standing(setup: PublicSetup[Rules], piles: Sequence[int]) -> str:
    return f"{setup.name(1)} has {piles[0]}, {setup.name(2)} {piles[1]}."


def _taking(setup: PublicSetup[Rules], event: Round) -> str:
    if event["winner"] is None:
        return "There are too few cards for the war."
    if event["short"]:
        return f"{setup.name(3 - event['winner'])} has too few cards for the war."
    return f"{setup.name(event['winner'])} takes {count(event['pot'], 'card')}."


def tell(setup: PublicSetup[Rules], event: Event) -> list[str]:
    if event["type"] == "deal":
        return [f"The cards are dealt. {_standing(setup, event['piles'])}"]
    if event["type"] != "round":
        return tell_stake(event)
    face_up = ([rank_name(read_card(name).rank) for name in laid if name] for laid in event["laid"])
    pairs = [f"{first} against {second}." for first, second in zip(*face_up, strict=True)]
    down = sum(name is None for laid in event["laid"] for name in laid)
    fight = " War! Then ".join(pairs) + (" War!" if event["short"] else "")
    fight += f" {count(down, 'card')} lay face down." if down else ""
    return [f"Round {event['round']}: {fight} {_taking(setup, event)} {_standing(setup, event['piles'])}"]


def caption(setup: PublicSetup[Rules], event: Event) -> str:
    return tell_stake(event)[0] if event["type"] == "bet" else ""


def moment(setup: PublicSetup[Rules], event: Event) -> Moment | None:
    if event["type"] != "round" or event["wars"] < 2:
        return None
    kind = {2: "double", 3: "triple"}.get(event["wars"], f"{event['wars']}-fold")
    return Moment(f"{kind} war!".upper(), f"That was a {kind} war!")


def describe(setup: PublicSetup[Rules], position: Position) -> list[str]:
    wallet = [holding(position.wallet)] if position.wallet else []
    return [f"After {count(position.rounds, 'round')}, {_standing(setup, position.piles)}", *wallet]


def recap(setup: PublicSetup[Rules], position: Position) -> list[str]:
    return []


def verdict(setup: PublicSetup[Rules], position: Position, result: Result) -> list[str]:
    if result["outcome"] == "cycle":
        ending = "This position has come up before: the game is a cycle, and nobody wins."
    else:
        ending = f"{setup.name(result['winner'])} wins the game!" if result["winner"] else "The game is a draw."
    summary = f"{count(position.rounds, 'round')}, {count(position.wars, 'war')}"
    summary += f", biggest pot {position.biggest_pot}." if position.biggest_pot else "."
    return [ending, summary, *tell_settlement(setup.get(SIDE_BET), result.get("wallet"))]


def outcome(setup: PublicSetup[Rules], result: Result) -> str:
    if result["rounds"] is None:
        return "a cycle"
    ending = f"{setup.name(result['winner'])} won" if result["winner"] else "a draw"
    return f"{ending} in {count(result['rounds'], 'round')}"


def _build_up(event: Round) -> list[int]:
    """How many cards are down at each moment before the last: the tie, the cards face down, and so on."""
    longest = max(event["laid"], key=len)
    ties = [place + 1 for place, name in enumerate(longest) if name]
    return sorted({cut for tie in ties for cut in (tie - 1, tie) if 0 < cut < len(longest)})


def beats(event: Event) -> list[float]:
    if event["type"] != "round":
        return [4.0 if event["type"] == "deal" else 0.0]
    return [3.5] * len(_build_up(event)) + [5.0] if event["wars"] else [1.0]


def _piles_before(event: Round) -> list[int]:
    piles = list(event["piles"])
    if winner := event["winner"]:
        lost = event["pot"] - len(event["laid"][winner - 1])
        piles[winner - 1] -= lost
        piles[2 - winner] += lost
    return piles


def _moment(scene: Scene[Rules, Position, Event, Result]) -> tuple[list[list[str | None]], Sequence[int], Line]:
    """The cards laid, the sizes of the piles, and the news."""
    event, wallet = scene.event, scene.position.wallet
    if not event or event["type"] != "round":
        return [[None], [None]], scene.position.piles, [("strong", holding(wallet))] if wallet else []
    if scene.to_come:
        cut = _build_up(event)[-scene.to_come]
        return [laid[:cut] for laid in event["laid"]], _piles_before(event), [("bad", "WAR!")]
    return event["laid"], event["piles"], [("bad", "WAR! " * min(3, event["wars"])), ("", _taking(scene.setup, event))]


def _fan(cards: list[Card | None], width: int) -> Picture:
    """The cards of one seat, the last on top, as many as fit."""
    shown = cards[-(1 + max(0, width - _CARD_WIDTH) // _EDGE) :]
    edges = [[clipped(row, _EDGE) for row in card_face(card)] for card in shown[:-1]]
    return beside([*edges, card_face(shown[-1])], 0)


def _bar(piles: Sequence[int], width: int) -> Line:
    room = width - 2 * len(f"{sum(piles)} ")
    share = round(room * piles[0] / sum(piles))
    digits = len(str(sum(piles)))
    bar = [("first", "█" * share), ("second", "▒" * (room - share))]
    return [("strong", f"{piles[0]:>{digits}} "), *bar, ("strong", f" {piles[1]:<{digits}}")]


def draw(scene: Scene[Rules, Position, Event, Result], width: int) -> Iterator[Picture]:
    position = scene.position
    width = min(width, 72)
    half = width // 2 - 2
    down, piles, news = _moment(scene)
    laid = [[read_card(name) if name else None for name in names] for names in down]
    winner = scene.result["winner"] if scene.result else None
    names: list[Line] = [
        [(style, clip("★ " * (seat == winner) + scene.setup.name(seat), half - 6))]
        for seat, style in ((1, "first"), (2, "second"))
    ]
    counter: Line = [("faint", f"Round {position.rounds}" if position.rounds else "")]
    heading = spread([*padded(names[0], (width - width_of(counter)) // 2), *counter], names[1], width)
    bar = _bar(piles, width)
    news = [("", " " * ((width - width_of(news)) // 2)), *news]
    fans = [_fan(cards, half) for cards in laid]
    felt = [
        [("", " " * (half - width_of(ours))), *ours, ("", " " * 4), *theirs] for ours, theirs in zip(*fans, strict=True)
    ]
    yield [[], heading, bar, [], *felt, news, []]
    tags = [beside(([card_tag(card)] for card in cards[-max(1, half // 5) :]), 0)[0] for cards in laid]
    yield [heading, bar, spread(tags[0], tags[1], width), news]
    yield [bar]
