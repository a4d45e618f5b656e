"""War in pictures: the cards on the felt, and the piles."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardcli.core.betting import holding
from cardcli.core.cards import Card, read_card
from cardcli.core.setup import PublicSetup
from cardcli.core.view import Scene
from cardcli.drawing.card_faces import card_face, card_tag
from cardcli.drawing.charts import bar
from cardcli.drawing.picture import Line, Picture, beside, cells, clip, clipped, left, padded, spread, width_of
from cardcli.drawing.words import count, listing
from cardcli.games.war import ROUNDS
from cardcli.games.war.engine import Position
from cardcli.games.war.events import Event, Result, Round
from cardcli.games.war.rules import Rules

_CARD_WIDTH = 11
_EDGE = 4  # how much of a covered card shows
_TAG_WIDTH = 5


class _Felt(NamedTuple):
    """One moment of a round."""

    names: list[str]
    laid: list[list[Card | None]]
    piles: Sequence[int]
    news: Line
    counter: str
    taker: int | None = None


def taking(setup: PublicSetup[Rules], event: Round) -> str:
    if (winner := event["winner"]) is None:
        return "There are too few cards for the war."
    if event["short"] and len(setup.seats) == 2:
        return f"{setup.name(3 - winner)} has too few cards for the war."
    names = [setup.name(seat) for seat in event.get("too_few", ())]
    short = f"{listing(names)} can't pay for the war. " if names else ""
    return f"{short}{setup.name(winner)} takes {count(event['pot'], 'card')}."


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
    """Of the cards that seats forfeited unseen, only the sum is told, so they count as the first such seat's."""
    if not (winner := event["winner"]):
        return event["piles"]
    piles = [cards + len(laid) for cards, laid in zip(event["piles"], event["laid"], strict=True)]
    piles[winner - 1] -= event["pot"]
    if event["short"]:
        piles[event.get("too_few", [3 - winner])[0] - 1] += sum(event["piles"]) - sum(piles)
    return piles


def _felt(scene: Scene[Rules, Position, Event, Result]) -> _Felt:
    setup, position, event = scene.setup, scene.position, scene.event
    winner, limit = scene.result["winner"] if scene.result else None, setup.get(ROUNDS)
    names = ["★ " * (seat == winner) + who.name for seat, who in enumerate(setup.seats, 1)]
    counter = f"Round {position.rounds}{f' of {limit}' if limit else ''}" if position.rounds else ""
    if not event or event["type"] != "round":
        news: Line = [("strong", holding(position.wallet))] if position.wallet else []
        return _Felt(names, [[None]] * len(names), position.piles, news, counter)
    laid = [[read_card(name) if name else None for name in cards] for cards in event["laid"]]
    if scene.frames_left:
        cut = _build_up(event)[-scene.frames_left]
        return _Felt(names, [cards[:cut] for cards in laid], _piles_before(event), [("bad", "WAR!")], counter)
    news = [("bad", "WAR! " * min(3, event["wars"])), ("", taking(setup, event))]
    return _Felt(names, laid, event["piles"], news, counter, event["winner"])


def _centred(line: Line, width: int) -> Line:
    return clipped([("", " " * ((width - width_of(line)) // 2)), *line], width)


def _tags(cards: list[Card | None], width: int) -> Line:
    """The last of one seat's cards on a line, as many as fit."""
    return [span for card in cards[-max(1, width // _TAG_WIDTH) :] for span in card_tag(card)]


def _fan(cards: list[Card | None], width: int) -> Picture:
    """The cards of one seat, the last on top, as many as fit."""
    shown = cards[-(1 + max(0, width - _CARD_WIDTH) // _EDGE) :]
    edges = [[clipped(row, _EDGE) for row in card_face(card)] for card in shown[:-1]]
    return beside([*edges, card_face(shown[-1])], 0)


def _bar(piles: Sequence[int], width: int) -> Line:
    room = width - 2 * len(f"{sum(piles)} ")
    share = round(room * piles[0] / sum(piles))
    digits = len(str(sum(piles)))
    parts = [("first", "█" * share), ("second", "▒" * (room - share))]
    return [("strong", f"{piles[0]:>{digits}} "), *parts, ("strong", f" {piles[1]:<{digits}}")]


def _face_to_face(felt: _Felt, width: int) -> Iterator[Picture]:
    half, counter = width // 2 - 2, [("faint", felt.counter)]
    first, second = (
        [(style, clip(name, half - 6))] for style, name in zip(("first", "second"), felt.names, strict=True)
    )
    heading = spread([*padded(first, (width - width_of(counter)) // 2), *counter], second, width)
    split, news, fans = _bar(felt.piles, width), _centred(felt.news, width), [_fan(cards, half) for cards in felt.laid]
    cards = [
        [("", " " * (half - width_of(ours))), *ours, ("", " " * 4), *theirs] for ours, theirs in zip(*fans, strict=True)
    ]
    yield [[], heading, split, [], *cards, news, []]
    yield [heading, split, spread(_tags(felt.laid[0], half), _tags(felt.laid[1], half), width), news]
    yield [split]


def _place(felt: _Felt, seat: int, width: int) -> Picture:
    """One seat of several: its name, its pile, and its cards. Any that the last covers go on a line below."""
    cards, pile, style = felt.laid[seat - 1], felt.piles[seat - 1], "good" if seat == felt.taker else "strong"
    size = f"{pile:>2} " if pile or cards else "out"
    fan = _fan(cards, width) if cards else [[] for _ in card_face(None)]
    covered = cards[: -1 - (width - _CARD_WIDTH) // _EDGE]
    held: Line = [("", size), ("first", bar(pile, sum(felt.piles), width - len(size)))]
    name = padded([(style if cards else "faint", clip(felt.names[seat - 1], width))], width)
    return [name, held, *fan, _tags(covered, width)]


def _round_a_table(felt: _Felt, width: int) -> Iterator[Picture]:
    seats, counter = range(1, len(felt.names) + 1), [("faint", felt.counter)]
    if (each := min(24, (width + 1) // len(seats) - 1)) >= _CARD_WIDTH:
        across = (each + 1) * len(seats) - 1
        places = beside(_place(felt, seat, each) for seat in seats)
        yield [_centred(counter, across), *places, _centred(felt.news, across), []]
    longest = min(max(map(cells, felt.names)), width // 3)
    rows = [
        [
            ("good" if seat == felt.taker else "strong", left(name, longest)),
            ("", f"{pile:>4} "),
            *_tags(cards, width // 2),
        ]
        for seat, name, pile, cards in zip(seats, felt.names, felt.piles, felt.laid, strict=True)
    ]
    news = clipped(felt.news, width)
    yield from ([counter, *rows, news], [*rows, news], rows)
    yield [[("strong", " ".join(map(str, felt.piles)))]]


def draw(scene: Scene[Rules, Position, Event, Result], width: int) -> Iterator[Picture]:
    felt = _felt(scene)
    return _face_to_face(felt, min(width, 72)) if len(felt.names) == 2 else _round_a_table(felt, min(width, 120))
