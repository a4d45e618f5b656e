"""This module draws War: the cards that each seat has laid, and the size of its pile.

A round with a war is shown in several moments: the tie, the cards face down, the next cards face up, and so on.
Cards are drawn either as a fan of whole faces that overlap, or as tags such as `[Q♠]`, which take one line.

A beat is the unit of time of an animation. The view's `PACE` gives its length in seconds.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardcli.core.betting import describe_wallet
from cardcli.core.cards import Card, read_card
from cardcli.core.setup import PublicSetup
from cardcli.core.view import Scene
from cardcli.drawing.card_faces import card_face, card_tag
from cardcli.drawing.charts import bar
from cardcli.drawing.picture import (
    Line,
    Picture,
    align_left,
    beside,
    clip_line,
    clip_text,
    line_width,
    padded,
    spread,
    text_width,
    wrap_span,
)
from cardcli.drawing.words import counted, join_list
from cardcli.games.war import ROUNDS
from cardcli.games.war.engine import Position
from cardcli.games.war.events import Event, Result, Round
from cardcli.games.war.rules import Rules

# Widths are in terminal cells.
_CARD_WIDTH = 11
_EDGE_WIDTH = 4  # This much of a covered card shows in a fan.
_TAG_WIDTH = 5
_PILE_WIDTH = 5  # In a seat's row, this holds the size of its pile and the spaces around that.
_GAP_BETWEEN_TWO_SEATS = 4
_ROOM_FOR_COUNTER = 6  # Each of two names leaves this much of its side free, for the round's number between them.
_SHORTEST_NAME = 8  # If the round's number would leave a name less room than this, it gets a line of its own.
_WIDEST_FOR_TWO_SEATS = 72
_WIDEST_FOR_MORE_SEATS = 120
_WIDEST_COLUMN = 24

# Each kind of moment stays on the screen for this many beats.
_BEATS_FOR_DEAL = 4.0
_BEATS_FOR_PLAIN_ROUND = 1.0
_BEATS_DURING_WAR = 3.5
_BEATS_AFTER_WAR = 5.0

_WAR_CRY = "WAR! "  # The last moment of a round repeats this for each war.
_MOST_WAR_CRIES = 3

_Scene = Scene[Rules, Position, Event, Result]
_LaidCards = list[Card | None]  # These are one seat's cards, with None for each that lies face down.


class _Moment(NamedTuple):
    """A _Moment is everything that the board shows at one time, whatever the size of the picture."""

    names: list[str]
    counter: str  # This gives the number of the round.
    laid: list[_LaidCards]
    piles: Sequence[int]
    news: Line
    round_winner: int | None = None


def frame_lengths(event: Event) -> list[float]:
    """Return how many beats each of an event's moments stays on the screen."""
    if event["type"] == "deal":
        return [_BEATS_FOR_DEAL]
    if event["type"] != "round":
        return [0.0]
    if event["wars"] == 0:
        return [_BEATS_FOR_PLAIN_ROUND]
    return [_BEATS_DURING_WAR] * len(_cards_laid_during_war(event)) + [_BEATS_AFTER_WAR]


def draw(scene: _Scene, width: int) -> Iterator[Picture]:
    """Yield the scene at each of its sizes, largest first."""
    moment = _moment_of(scene)
    if len(moment.names) == 2:
        return _draw_two_seats(moment, min(width, _WIDEST_FOR_TWO_SEATS))
    return _draw_more_seats(moment, min(width, _WIDEST_FOR_MORE_SEATS))


def announce_winner(setup: PublicSetup[Rules], event: Round) -> str:
    """Say who took the pot of a round, and who had too few cards for a war."""
    winner = event["winner"]
    if winner is None:
        return "There are too few cards for the war."
    if event["short"] and len(setup.seats) == 2:
        return f"{setup.name(_other_seat(winner))} has too few cards for the war."
    sentences = []
    if too_few := event.get("too_few"):
        sentences.append(f"{join_list(map(setup.name, too_few))} can't pay for the war.")
    sentences.append(f"{setup.name(winner)} takes {counted(event['pot'], 'card')}.")
    return " ".join(sentences)


def _other_seat(seat: int) -> int:
    return 2 if seat == 1 else 1


def _moment_of(scene: _Scene) -> _Moment:
    names = _seat_names(scene)
    counter = round_counter(scene)
    event = scene.event
    if event is None or event["type"] != "round":
        wallet = scene.position.wallet
        news: Line = [("strong", describe_wallet(wallet))] if wallet else []
        face_down: list[_LaidCards] = [[None] for _ in names]
        return _Moment(names, counter, face_down, scene.position.piles, news)

    laid = [_read_laid_cards(card_names) for card_names in event["laid"]]
    if scene.frames_left:
        cards_so_far = _cards_laid_during_war(event)[-scene.frames_left]
        laid_so_far = [cards[:cards_so_far] for cards in laid]
        return _Moment(names, counter, laid_so_far, _piles_before(event), news=[("bad", "WAR!")])
    war_cries = _WAR_CRY * min(_MOST_WAR_CRIES, event["wars"])
    news = [("bad", war_cries), ("", announce_winner(scene.setup, event))]
    return _Moment(names, counter, laid, event["piles"], news, round_winner=event["winner"])


def _seat_names(scene: _Scene) -> list[str]:
    """Return the name of each seat, with a star before that of the game's winner."""
    names = [player.name for player in scene.setup.seats]
    winner = scene.result["winner"] if scene.result else None
    if winner is not None:
        names[winner - 1] = f"★ {names[winner - 1]}"
    return names


def round_counter(scene: _Scene) -> str:
    """Give the number of the latest round, or nothing before the first."""
    rounds = scene.position.rounds
    if rounds == 0:
        return ""
    if limit := scene.setup.get(ROUNDS):
        return f"Round {rounds} of {limit}"
    return f"Round {rounds}"


def _read_laid_cards(card_names: list[str | None]) -> _LaidCards:
    return [read_card(name) if name else None for name in card_names]


def _cards_laid_during_war(event: Round) -> list[int]:
    """Return how many cards a seat has laid at each moment before the last: just before and after each face-up one."""
    longest = max(event["laid"], key=len)
    card_counts = []
    for laid in range(1, len(longest)):
        is_last_face_up = longest[laid - 1] is not None
        is_next_face_up = longest[laid] is not None
        if is_last_face_up or is_next_face_up:
            card_counts.append(laid)
    return card_counts


def _piles_before(event: Round) -> list[int]:
    """Work out the sizes that the piles had before the round."""
    winner = event["winner"]
    if winner is None:
        return event["piles"]  # In a draw, no card changes hands.
    piles = [size + len(laid) for size, laid in zip(event["piles"], event["laid"], strict=True)]
    piles[winner - 1] -= event["pot"]
    if event["short"]:
        # The event gives only the sum of the cards that were forfeited unseen, so they all count as the first loser's.
        loser = event["too_few"][0] if "too_few" in event else _other_seat(winner)
        forfeited = sum(event["piles"]) - sum(piles)
        piles[loser - 1] += forfeited
    return piles


def _draw_two_seats(moment: _Moment, width: int) -> Iterator[Picture]:
    """Yield pictures of two seats that face each other, largest first."""
    side_width = (width - _GAP_BETWEEN_TWO_SEATS) // 2
    heading = _names_and_counter(moment, side_width, width)
    balance = _balance_bar(moment.piles, width)
    news = [_centred(line, width) for line in _news_lines(moment, width)]
    first_cards, second_cards = moment.laid

    fans = []
    for first_row, second_row in zip(_fan(first_cards, side_width), _fan(second_cards, side_width), strict=True):
        indent = " " * (side_width - line_width(first_row))
        fans.append([("", indent), *first_row, ("", " " * _GAP_BETWEEN_TWO_SEATS), *second_row])
    yield [[], *heading, balance, [], *fans, *news, []]

    tags = spread(_tags(first_cards, side_width), _tags(second_cards, side_width), width)
    yield [*heading, balance, tags, *news]
    yield [balance, tags, *news]
    yield [balance, tags]
    yield [balance]


def _news_lines(moment: _Moment, width: int) -> Picture:
    """Return the news on one line, or on several if the window is too narrow for it."""
    if line_width(moment.news) <= width:
        return [moment.news]
    lines: Picture = []
    for style, text in moment.news:
        if text:
            lines += wrap_span((style, text.strip()), width)
    return lines


def _names_and_counter(moment: _Moment, side_width: int, width: int) -> Picture:
    """Put the two names at the ends of a line, and the round's number between them or, in a narrow window, above."""
    counter = [("faint", moment.counter)]
    is_narrow = side_width < _ROOM_FOR_COUNTER + _SHORTEST_NAME
    name_width = side_width if is_narrow else side_width - _ROOM_FOR_COUNTER
    first_name = [("first", clip_text(moment.names[0], name_width))]
    second_name = [("second", clip_text(moment.names[1], name_width))]
    if is_narrow:
        return [_centred(counter, width), spread(first_name, second_name, width)]
    before_counter = padded(first_name, (width - line_width(counter)) // 2)
    return [spread([*before_counter, *counter], second_name, width)]


def _balance_bar(piles: Sequence[int], width: int) -> Line:
    """Draw a bar that is divided as the cards are between two piles, with the size of each pile at its end."""
    first, second = piles
    total = first + second
    digits = len(str(total))
    bar_width = width - 2 * (digits + 1)
    first_share = round(bar_width * first / total)
    return [
        ("strong", f"{first:>{digits}} "),
        ("first", "█" * first_share),
        ("second", "▒" * (bar_width - first_share)),
        ("strong", f" {second:<{digits}}"),
    ]


def _draw_more_seats(moment: _Moment, width: int) -> Iterator[Picture]:
    """Yield pictures of three or more seats, largest first: a column for each, a row for each, and just the piles."""
    seats = range(1, len(moment.names) + 1)
    counter = [("faint", moment.counter)]
    gaps = len(seats) - 1
    column_width = min(_WIDEST_COLUMN, (width - gaps) // len(seats))
    if column_width >= _CARD_WIDTH:
        total_width = column_width * len(seats) + gaps
        columns = beside(_seat_column(moment, seat, column_width) for seat in seats)
        yield [_centred(counter, total_width), *columns, _centred(moment.news, total_width), []]

    longest_name = max(text_width(name) for name in moment.names)
    name_width = min(longest_name, width // 3)
    tags_width = min(width // 2, width - name_width - _PILE_WIDTH)
    rows = [_seat_row(moment, seat, name_width, tags_width) for seat in seats]
    news = _news_lines(moment, width)
    yield [counter, *rows, *news]
    yield [*rows, *news]
    yield rows
    yield [[("strong", " ".join(map(str, moment.piles)))]]


def _seat_column(moment: _Moment, seat: int, width: int) -> Picture:
    """Draw a seat's name, the size of its pile, and its cards. Cards that don't fit in the fan go on a line below."""
    cards = moment.laid[seat - 1]
    pile = moment.piles[seat - 1]
    style = _name_style(moment, seat) if cards else "faint"
    name = padded([(style, clip_text(moment.names[seat - 1], width))], width)
    size = f"{pile:>2} " if pile or cards else "out"
    size_and_bar: Line = [("", size), ("first", bar(pile, sum(moment.piles), width - len(size)))]
    if cards:
        fan = _fan(cards, width)
    else:
        fan = [[] for _ in card_face(None)]  # Blank rows keep the column as tall as the others.
    cards_not_in_fan = cards[: -_cards_that_fit_in_fan(width)]
    return [name, size_and_bar, *fan, _tags(cards_not_in_fan, width)]


def _seat_row(moment: _Moment, seat: int, name_width: int, tags_width: int) -> Line:
    """Draw a seat's name, the size of its pile, and its cards, all on one line."""
    return [
        (_name_style(moment, seat), align_left(moment.names[seat - 1], name_width)),
        ("", f"{moment.piles[seat - 1]} ".rjust(_PILE_WIDTH)),
        *_tags(moment.laid[seat - 1], tags_width),
    ]


def _name_style(moment: _Moment, seat: int) -> str:
    return "good" if seat == moment.round_winner else "strong"


def _fan(cards: _LaidCards, width: int) -> Picture:
    """Draw as many of the last cards as fit, each covering all but the edge of the one before."""
    *covered_cards, top_card = cards[-_cards_that_fit_in_fan(width) :]
    edges = []
    for card in covered_cards:
        edges.append([clip_line(row, _EDGE_WIDTH) for row in card_face(card)])
    return beside([*edges, card_face(top_card)], gap=0)


def _cards_that_fit_in_fan(width: int) -> int:
    return 1 + max(0, width - _CARD_WIDTH) // _EDGE_WIDTH


def _tags(cards: _LaidCards, width: int) -> Line:
    """Draw as many of the last cards as fit on one line."""
    cards_that_fit = max(1, width // _TAG_WIDTH)
    line: Line = []
    for card in cards[-cards_that_fit:]:
        line += card_tag(card)
    return line


def _centred(line: Line, width: int) -> Line:
    indent = " " * ((width - line_width(line)) // 2)
    return clip_line([("", indent), *line], width)
