"""This module is the contract for how a game looks in a browser. Start with `Page`, at the end.

A game's package has a module `page`, and beside it the Jinja template `page.html`. The module says what to show and
which moves to offer, as plain data, and the template turns that into HTML. The browser knows no rule: each button holds
the message that it sends back.

A shared pad is a game with real dice in which anybody who has a seat may write on any card.
"""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from cardcli.core.cards import Card, rank_letter, rank_name, read_card
from cardcli.core.figures import Json
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup

RulesT_co = TypeVar("RulesT_co", bound=Rules, covariant=True)
PositionT_co = TypeVar("PositionT_co", covariant=True)
EventT_co = TypeVar("EventT_co", covariant=True)
ResultT_co = TypeVar("ResultT_co", covariant=True)

# A move may hold this mark. It is replaced by what was typed in the button's field, or by the dice that are not kept.
VALUE = "{}"

_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_USUAL_BETS = (1, 5, 10, 25)


class Button(NamedTuple):
    """A Button is something to tap, with the message that it sends."""

    text: str
    message: Json
    name: str = ""  # A screen reader says this in place of the text, if it is given.
    is_main: bool = False  # The page sets it off, as the likeliest thing to tap.


def making(*moves: str) -> Json:
    """Return the message that makes a move. On a shared pad, a few that belong together can be made at once."""
    return {"do": "move", "moves": list(moves)}


def repeating(move: str, times: int | None) -> Json:
    """Return the message that makes a move so many times, or with None until the game is over."""
    return {"do": "repeat", "move": move, "times": times}


def changing_next_game(move: str) -> Json:
    """Return the message that makes a move such as `join Cy` for the next game, and not for the finished one."""
    return {"do": "change", "move": move}


def opening(*words: object) -> Json:
    """Return the message that opens a sheet. The game's `sheet` function is then given these words, as text."""
    return {"do": "sheet", "words": [str(word) for word in words]}


class Field(NamedTuple):
    """A Field is a place to type a short text, with the buttons that send it. Enter presses the first."""

    label: str
    buttons: Sequence[Button]
    is_digits: bool = False  # A phone shows its keys for numbers.
    least: int | None = None  # If this is given, the browser sends nothing but a number that is at least this.


class Sheet(NamedTuple):
    """A Sheet is a dialog: a question that covers the game until it is answered or closed."""

    title: str
    buttons: Sequence[Button] = ()
    field: Field | None = None
    wide_buttons: Sequence[Button] = ()  # These come last, each on a row of its own.


class Betting(NamedTuple):
    """Betting is the ways to place a bet: a few amounts to tap, or any other to type."""

    question: str
    buttons: Sequence[Button]
    field: Field


def betting(question: str, most: int, zero_text: str | None) -> Betting:
    """Offer bets of up to `most` dollars. `zero_text` is the text of a button that bets 0, if one is wanted."""
    buttons = []
    if zero_text is not None:
        buttons.append(Button(zero_text, making("bet 0")))
    amounts = {amount for amount in (*_USUAL_BETS, most // 2, most) if 1 <= amount <= most}
    buttons += [Button(f"${amount:,}", making(f"bet {amount}"), name=f"Bet ${amount:,}") for amount in sorted(amounts)]
    field = Field("Another amount", [Button("Bet", making(f"bet {VALUE}"), is_main=True)], is_digits=True, least=1)
    return Betting(question, buttons, field)


def side_bet(wallet: int) -> Betting:
    """Offer the bet that seat 1 may place on winning the game."""
    return betting(f"You have ${wallet:,}. How much do you bet that you win?", wallet, zero_text="None")


class CardFace(NamedTuple):
    """A CardFace is what a template needs in order to draw a card that is face up."""

    rank: str
    suit: str  # This is a symbol such as ♥. It is empty in a deal that was given without suits.
    name: str  # A screen reader says this, such as "queen of hearts".
    is_red: bool


def face_of(card: Card | str | None) -> CardFace | None:
    """Return the face of a card, which may be written as in an event. A card that lies face down is None."""
    if card is None:
        return None
    if isinstance(card, str):
        card = read_card(card)
    rank = rank_letter(card.rank)
    name = rank_name(card.rank).lower()
    if card.suit:
        name = f"{name} of {_SUIT_NAMES[card.suit]}"
    return CardFace(rank, card.label.removeprefix(rank), name, is_red=card.suit in ("H", "D"))


class PageScene(NamedTuple, Generic[RulesT_co, PositionT_co, EventT_co, ResultT_co]):
    """A PageScene is a game at one moment, with what the person who looks at it may do."""

    setup: PublicSetup[RulesT_co]
    position: PositionT_co
    events: Sequence[EventT_co]  # These came of the latest move. The last is the one that is being shown.
    result: ResultT_co | None
    may_move: bool  # This person may make the next move.
    may_correct: bool  # The game is a shared pad, and this person may write on any of its cards.

    @property
    def event(self) -> EventT_co | None:
        """Return the event that is being shown, if the latest move had any."""
        return self.events[-1] if self.events else None


class Page(Protocol):
    """A Page says what a game shows in a browser. A game's module `page` serves as one."""

    def board(self, scene: PageScene[Rules, object, object, object], /) -> Mapping[str, object]:
        """Return the variables for the game's template."""

    def sheet(self, scene: PageScene[Rules, object, object, object], words: Sequence[str], /) -> Sheet | None:
        """Return the sheet that some words from `opening` ask for, or None if there is no such sheet now.

        The words come from a browser, so they may be anything.
        """

    def reword_hint(self, line: str, /) -> str:
        """Return a line of a hint without whatever makes sense only to somebody who types their moves."""

    def lingers_on(self, event: object, /) -> bool:
        """Tell whether an event gets a moment on the screen to itself, even if the same move has later ones."""
