"""Acey Ducey in words. With the pictures in `felt`, this is its view."""

from collections.abc import Sequence

from cardcli.core.betting import BET_QUESTION, BROKE
from cardcli.core.cards import ACE, Card, rank_name, read_card
from cardcli.core.setup import PublicSetup
from cardcli.core.view import Answer, Highlight, Intro, Prompt, suggesting
from cardcli.drawing.card_faces import card_face
from cardcli.drawing.picture import beside
from cardcli.drawing.words import count, listing
from cardcli.games.acey import dealer
from cardcli.games.acey.board import beats as beats
from cardcli.games.acey.board import draw as draw
from cardcli.games.acey.engine import Position, spell
from cardcli.games.acey.events import Ante, Event, Hand, Result, wallets_of
from cardcli.games.acey.rules import Rules

BANNER = "*** ACEY DUCEY : PYTHON ***"
PACE = 1.0
_BIG = 10  # dollars, at the least


def helps(setup: PublicSetup[Rules]) -> list[tuple[str, str]]:
    return [
        ("25", "bet 25 dollars that the third card falls between the two"),
        *[("pot", "bet the whole pot, or all that you have")] * bool(setup.rules.ante),
        *[("low, high", "call an ace that is dealt first")] * (setup.rules.ace == "choose"),
        ("pass", "let the hand go by, where the rules allow it"),
        ("leave", f"end {'the' if len(setup.seats) == 1 else 'your'} game with the wallet as it is"),
    ]


def intro() -> Intro:
    cards = [Card(ACE, "S"), Card(2, "H"), None]
    return Intro("DO YOU WANT TO SEE THE RULES?", [[], *beside(map(card_face, cards), 2), []])


def prompt(position: Position, declined: bool) -> Prompt:
    if position.calls_ace:
        return Prompt("IS THE ACE LOW OR HIGH?", "low OR high", ("low or high · l or h will do",))
    ends = "0 ENDS THE GAME" if len(position.wallets) == 1 else "0 ENDS YOUR GAME"
    zero = ends if position.rules.zero == "ends" else "0 PASSES THE HAND"
    return Prompt(BET_QUESTION, f"UP TO {position.most_bet}; {zero}" if position.pot else zero)


def understand(position: Position, line: str, declined: bool, commands: Sequence[str]) -> Answer:
    with suggesting(line, ["leave", "pass", *commands]):
        return Answer(spell(position, line))


def _show_hand(setup: PublicSetup[Rules], seat: int, wallet: int, pot: int | None, ranks: Sequence[int]) -> list[str]:
    held, cards = dealer.wallet(setup, seat, wallet), " AND ".join(map(dealer.called, ranks))
    whose = "YOUR" if dealer.is_spoken_to(setup, seat) else "THE"
    shown = f"{whose} CARDS ARE {cards}." if len(ranks) == 2 else f"{whose} FIRST CARD IS AN ACE."
    return [f"{held} THE POT HOLDS {pot}." if pot else held, shown]


def _tell_hand(setup: PublicSetup[Rules], event: Hand) -> list[str]:
    seat, third = event.get("seat", 1), rank_name(read_card(event["cards"][2]).rank)
    bet = dealer.said(setup, seat, f"YOU BET {event['bet']}.", f"BETS {event['bet']}.")
    post = [f"HITTING THE POST COSTS {-event['won']} DOLLARS."] * (-event["won"] > event["bet"])
    return [f"{bet} THE THIRD CARD IS {third}.", dealer.fate(setup, event), *post, *_broke(setup, event)]


def _broke(setup: PublicSetup[Rules], event: Hand | Ante) -> list[str]:
    """Alone, the verdict says so."""
    if event["type"] == "hand":
        return [dealer.broke(setup, event["seat"])] if "seat" in event and not event["wallet"] else []
    paying = enumerate(zip(event["paid"], event["wallets"], strict=True), 1)
    return [dealer.broke(setup, seat) for seat, (paid, wallet) in paying if paid and not wallet]


def tell(setup: PublicSetup[Rules], event: Event) -> list[str]:
    match event["type"]:
        case "ace":
            return ["", *_show_hand(setup, event.get("seat", 1), event["wallet"], event.get("pot"), [ACE])]
        case "deal":
            lines = _show_hand(setup, event.get("seat", 1), event["wallet"], event.get("pot"), event["ranks"])
            was_called = setup.rules.ace == "choose" and read_card(event["cards"][0]).rank == ACE
            return lines[1:] if was_called else ["", *lines]
        case "hand":
            return _tell_hand(setup, event)
        case "pass":
            return [dealer.fate(setup, event)]
        case "leave":
            return [f"{setup.name(event['seat'])} LEAVES THE GAME."] if "seat" in event else []
        case "shuffle":
            return ["THE DECK IS SHUFFLED."]
        case "ante":
            return [f"THE ANTE IS {setup.rules.ante}. THE POT HOLDS {event['pot']}.", *_broke(setup, event)]
    shares = [f"{share} TO {setup.name(seat)}" for seat, share in enumerate(event["shares"], 1) if share]
    return [f"THE POT PAYS {listing(shares, 'AND')}."]


def caption(setup: PublicSetup[Rules], event: Event) -> str:
    if event["type"] != "hand" and event["type"] != "pass":
        return "" if event["type"] in ("ace", "deal") else " ".join(tell(setup, event))
    first, second, *third = (read_card(name).label for name in event["cards"])
    told = f"{first} {second}{f' then {third[0]}' if third else ''}: {dealer.fate_and_sum(setup, event)}"
    return " ".join([told, *(_broke(setup, event) if event["type"] == "hand" else ())])


def highlight(setup: PublicSetup[Rules], event: Event) -> Highlight | None:
    """A win is big when it adds half to the wallet."""
    if event["type"] != "hand" or 3 * event["won"] < event["wallet"] or event["won"] < _BIG:
        return None
    whose = f" FOR {setup.name(event['seat'])}" if "seat" in event else ""
    return Highlight(
        "BIG WIN!", f"A BIG WIN{whose}: FROM {event['wallet'] - event['won']} DOLLARS TO {event['wallet']}!"
    )


def _standing(setup: PublicSetup[Rules], position: Position) -> list[str]:
    held = [
        f"{setup.name(seat)} {wallet}" + " (OUT)" * (seat not in position.seats_in and not position.over)
        for seat, wallet in enumerate(position.wallets, 1)
    ]
    return [f"THE WALLETS: {', '.join(held)}."] if len(held) > 1 else []


def describe(setup: PublicSetup[Rules], position: Position) -> list[str]:
    if position.over and len(setup.seats) > 1:
        return _standing(setup, position)
    return _standing(setup, position) + _show_hand(setup, position.seat, position.wallet, position.pot, position.cards)


recap = _standing


def verdict(setup: PublicSetup[Rules], position: Position, result: Result) -> list[str]:
    hands, best = count(result["hands"], "hand").upper(), max(wallets_of(result))
    if "winners" not in result:
        return [f"YOU LEAVE WITH {best} DOLLARS AFTER {hands}." if best else BROKE]
    names = [setup.name(seat) for seat in result["winners"]]
    ending = f"{listing(names, 'AND')} {'WINS' if len(names) == 1 else 'TIE'} WITH {best} DOLLARS."
    return [ending if best else "EVERYBODY IS BROKE."]


def outcome(setup: PublicSetup[Rules], result: Result) -> str:
    money = [f"${wallet:,}" if wallet else "broke" for wallet in wallets_of(result)]
    if len(money) == 1:
        return f"{money[0]} after {count(result['hands'], 'hand')}"
    return ", ".join(f"{seat.name} {held}" for seat, held in zip(setup.seats, money, strict=True))
