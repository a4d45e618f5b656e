"""This module draws Acey Ducey: the cards of the current hand and, if there are several seats, every wallet.

A beat is the unit of time of an animation. The view's `PACE` gives its length in seconds. A hand is one deal of three
cards to one seat, with its bet.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardcli.core.cards import Card, read_card
from cardcli.core.view import Scene
from cardcli.drawing.card_faces import card_face, card_tag
from cardcli.drawing.picture import Line, Picture, beside, clip_text, line_width, spread, text_width, wrap_span
from cardcli.games.acey import HANDS, dealer
from cardcli.games.acey.events import Event, Hand, Pass, Result
from cardcli.games.acey.position import Position
from cardcli.games.acey.rules import CARDS_IN_A_HAND, Rules

# Widths are in terminal cells.
_CARD_WIDTH = 11
_CARD_GAP = 2
_HAND_WIDTH = CARDS_IN_A_HAND * _CARD_WIDTH + (CARDS_IN_A_HAND - 1) * _CARD_GAP
_WALLETS_GAP = 3  # This lies between the cards and the list of wallets.
_NARROWEST_WALLETS = 20  # With less room than this, the list of wallets is not drawn beside the cards.
_NARROWEST_NAME = 6
_MARKER_WIDTH = 3  # This holds the marker before a name, the space after the marker, and a cell to spare.

_BEATS_BY_EVENT = {"ace": 0.6, "deal": 1.0, "hand": 1.3, "pass": 0.6}

_Scene = Scene[Rules, Position, Event, Result]


class ShownHand(NamedTuple):
    """A ShownHand is the hand that a scene shows. After a bet or a pass, the position has already moved past it."""

    seat: int
    wallet: int
    cards: Sequence[Card] = ()  # These are the cards that are face up.
    ranks: Sequence[int] = ()  # These are named under the cards.
    ending: Hand | Pass | None = None  # This is the event that ended the hand, once it has been played.


def frame_lengths(event: Event) -> list[float]:
    """Return how many beats each of an event's moments stays on the screen. Every event has just one moment."""
    return [_BEATS_BY_EVENT.get(event["type"], 0.0)]


def draw(scene: _Scene, width: int) -> Iterator[Picture]:
    """Yield the scene at each of its sizes, largest first."""
    hand = shown_hand(scene)
    if len(scene.position.wallets) == 1:
        yield _large_picture(scene, hand, _card_faces(hand))
    else:
        yield from _pictures_of_several_seats(scene, hand, width)
    yield _small_picture(scene, hand, width)
    wallet_lines = _wrapped(_wallet_line(scene, hand), width)
    yield [*wallet_lines, _card_tags(hand)]
    if len(wallet_lines) > 1:
        yield _cards_and_dollars(hand, width)


def shown_hand(scene: _Scene) -> ShownHand:
    """Return the hand that the scene's event is about. An event such as a shuffle has one with no cards."""
    position = scene.position
    event = scene.event
    if event is None or event["type"] == "shuffle" or event["type"] == "ante" or event["type"] == "split":
        return ShownHand(position.seat, position.wallet)

    seat = event.get("seat", 1)
    wallet = position.wallets[seat - 1]
    cards = [read_card(name) for name in event["cards"]]
    ranks = [card.rank for card in cards]
    if event["type"] == "deal":
        return ShownHand(seat, wallet, cards, event["ranks"])  # Only this event says that an ace was called low.
    if event["type"] == "hand":
        return ShownHand(seat, event["wallet"], cards, ranks, ending=event)
    if event["type"] == "pass":
        return ShownHand(seat, wallet, cards, ranks, ending=event)
    return ShownHand(seat, wallet, cards, ranks)


def _pictures_of_several_seats(scene: _Scene, hand: ShownHand, width: int) -> Iterator[Picture]:
    """Yield the pictures that only a game with several seats has, largest first."""
    wanted_width = _full_width_of_wallets(scene)
    width_alone = min(width, wanted_width)
    width_beside_cards = min(width - _HAND_WIDTH - _WALLETS_GAP, max(_NARROWEST_WALLETS, wanted_width))
    if scene.result and not hand.cards:
        yield [[], *_wallet_list(scene, hand.seat, width_alone), []]
    elif width_beside_cards >= _NARROWEST_WALLETS:
        wallets = _wallet_list(scene, hand.seat, width_beside_cards)
        yield _large_picture(scene, hand, beside([_card_faces(hand), wallets], gap=_WALLETS_GAP))

    wallets = _wallet_list(scene, hand.seat, width_alone)
    if scene.result:
        yield wallets
    else:
        yield [*wallets, *_small_picture(scene, hand, width)]
        yield [*wallets, _card_tags(hand)]

    cards_and_pot = _card_tags(hand)
    if scene.position.pot:
        cards_and_pot.append(("second", f"  POT ${scene.position.pot:,}"))
    yield [*_wrapped(_wallet_line(scene, hand), width), cards_and_pot, *_wrapped(_outcome_line(scene, hand), width)]


def _large_picture(scene: _Scene, hand: ShownHand, middle: Picture) -> Picture:
    """Put the player's wallet above the middle of a picture, and the outcome and the hand's number below it."""
    footer = spread(_outcome_line(scene, hand), [("faint", counter(scene, hand))], _HAND_WIDTH)
    return [[], _wallet_line(scene, hand), *middle, footer, []]


def _small_picture(scene: _Scene, hand: ShownHand, width: int) -> Picture:
    """Draw the hand with all its cards on one line. That takes four lines, or more in a narrow window."""
    count = ("faint", counter(scene, hand))
    cards_and_counter = [[*_card_tags(hand), ("", "  "), count]]
    if line_width(cards_and_counter[0]) > width:
        cards_and_counter = [*wrap_span(count, width), _card_tags(hand)]
    rank_names = ", ".join(dealer.spoken_rank(rank) for rank in hand.ranks)
    return [
        *_wrapped(_wallet_line(scene, hand), width),
        *cards_and_counter,
        *wrap_span(("", rank_names), width),
        *_wrapped(_outcome_line(scene, hand), width),
    ]


def _wrapped(sentence: Line, width: int) -> Picture:
    """Break a line that holds one sentence, or none, to fit the width."""
    if not sentence:
        return [sentence]
    return wrap_span(sentence[0], width)


def _cards_and_dollars(hand: ShownHand, width: int) -> Picture:
    """Draw the cards and the wallet as a bare figure, on one line if they fit. This is for the very smallest window."""
    dollars = ("strong", f"${hand.wallet:,}")
    line = [*_card_tags(hand), ("", " "), dollars]
    if line_width(line) <= width:
        return [line]
    return [_card_tags(hand), [dollars]]


def three_cards(hand: ShownHand) -> list[Card | None]:
    """Return all the cards of the hand, with None for each that lies face down."""
    face_down = [None] * (CARDS_IN_A_HAND - len(hand.cards))
    return [*hand.cards, *face_down]


def _card_faces(hand: ShownHand) -> Picture:
    """Draw the three cards side by side, with the name of its rank under each that is face up."""
    faces = beside(map(card_face, three_cards(hand)), gap=_CARD_GAP)
    names = [dealer.spoken_rank(rank) for rank in hand.ranks]
    names += [""] * (CARDS_IN_A_HAND - len(names))
    gap = " " * _CARD_GAP
    labels = gap.join(name.center(_CARD_WIDTH) for name in names)
    return [*faces, [("", labels)]]


def _card_tags(hand: ShownHand) -> Line:
    """Draw the three cards on one line."""
    (line,) = beside([card_tag(card)] for card in three_cards(hand))
    return line


def _wallet_line(scene: _Scene, hand: ShownHand) -> Line:
    if _is_over_for_several_seats(scene):
        return []
    return [("strong", dealer.announce_wallet(scene.setup, hand.seat, hand.wallet))]


def _outcome_line(scene: _Scene, hand: ShownHand) -> Line:
    if hand.ending is None:
        return []
    is_won = hand.ending["type"] == "hand" and hand.ending["won"] > 0
    style = "good" if is_won else "bad"
    return [(style, dealer.announce_outcome_and_amount(scene.setup, hand.ending))]


def _is_over_for_several_seats(scene: _Scene) -> bool:
    return scene.result is not None and len(scene.position.wallets) > 1


def counter(scene: _Scene, hand: ShownHand) -> str:
    """Give the number of the hand and, while a bet is due, how many cards of a standard deck are unseen."""
    if _is_over_for_several_seats(scene):
        return ""
    position = scene.position
    number = _hand_number(position, hand)
    limit = scene.setup.get(HANDS)
    counts = [f"hand {number} of {limit}" if limit else f"hand {number}"]
    if position.rules.deck == "standard" and hand.ending is None:
        counts.append(f"{len(position.unseen)} unseen")
    return ", ".join(counts)


def _hand_number(position: Position, hand: ShownHand) -> int:
    """Return the number of the shown hand. The position only counts the hands that the next seat has finished."""
    if hand.ending is None:
        return position.hands + 1
    if not position.over and position.seat > hand.seat:
        return position.hands + 1  # The next seat has yet to play its own hand with this number.
    return position.hands


def _full_width_of_wallets(scene: _Scene) -> int:
    """Return the width in which no row of the list of wallets is cut short, even if its seat leaves."""
    players_and_wallets = zip(scene.setup.seats, scene.position.wallets, strict=True)
    longest = max(text_width(f"{player.name} left, ${wallet:,}") for player, wallet in players_and_wallets)
    return longest + _MARKER_WIDTH


def _wallet_list(scene: _Scene, playing_seat: int, width: int) -> Picture:
    """List every seat with its money, and then any pot. Mark the seat that is playing or, at the end, the winners."""
    position = scene.position
    marked_seats = scene.result["winners"] if scene.result else [playing_seat]
    rows = []
    for seat in range(1, len(position.wallets) + 1):
        if seat in marked_seats:
            style = "mark"
            marker = "★" if scene.result else "►"
        else:
            style = "" if seat in position.seats_in else "faint"
            marker = " "
        money = money_label(scene, seat)
        name = clip_text(f"{marker} {scene.setup.name(seat)}", max(_NARROWEST_NAME, width - len(money) - 1))
        rows.append(spread([(style, name)], [(style, money)], width))
    if position.pot:
        rows.append(spread([("second", "  POT")], [("second", f"${position.pot:,}")], width))
    return rows


def money_label(scene: _Scene, seat: int) -> str:
    """Return a seat's money as a list of wallets gives it, such as `$120` or `broke`."""
    dollars = scene.position.wallets[seat - 1]
    if seat in scene.position.seats_in:
        return f"${dollars:,}"
    if dollars == 0:
        return "broke"
    if scene.result:
        return f"${dollars:,}"
    return f"left, ${dollars:,}"
