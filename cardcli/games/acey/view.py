"""This module is the view of Acey Ducey, as `cardcli.core.view.View` describes one.

It puts prompts, events and positions into words. The view's pictures, `frame_lengths` and `draw`, come from `board.py`.

Every game's view takes the same arguments, so some go unused here. One is `declined`, which says that the player has
turned down an earlier prompt. This game has no prompt that can be turned down.
"""

from collections.abc import Sequence

from cardcli.core.betting import BET_QUESTION, BROKE
from cardcli.core.cards import ACE, Card, rank_name, read_card
from cardcli.core.setup import PublicSetup
from cardcli.core.view import Answer, Highlight, Intro, Prompt, suggesting
from cardcli.drawing.card_faces import card_face
from cardcli.drawing.picture import beside
from cardcli.drawing.words import counted, join_list
from cardcli.games.acey import dealer
from cardcli.games.acey.board import draw as draw
from cardcli.games.acey.board import frame_lengths as frame_lengths
from cardcli.games.acey.events import Ace, Ante, Deal, Event, Hand, Leave, Pass, Result, Split, wallets_of
from cardcli.games.acey.notation import canonical_move
from cardcli.games.acey.position import Position
from cardcli.games.acey.rules import Rules

BANNER = "*** ACEY DUCEY : PYTHON ***"
PACE = 1.0  # This is the seconds in a beat, the unit of time in which `frame_lengths` measures an animation.

_SMALLEST_BIG_WIN = 10  # This is in dollars.


def help_entries(setup: PublicSetup[Rules]) -> list[tuple[str, str]]:
    """List what a player can type under these rules, and what each entry does."""
    entries = [("25", "bet 25 dollars that the third card falls between the two")]
    if setup.rules.ante:
        entries.append(("all, pot", "bet the whole pot, or all that you have"))
    else:
        entries.append(("all", "bet all that you have"))
    if setup.rules.ace == "choose":
        entries.append(("low, high", "call an ace that is dealt first"))
    entries.append(("pass", "let the hand go by, where the rules allow it"))
    if len(setup.seats) == 1:
        entries.append(("leave", "end the game with the wallet as it is"))
    else:
        entries.append(("leave", "end your game with the wallet as it is"))
    return entries


def intro() -> Intro:
    """Return the question that offers the rules before the first game, with a picture of an ace and a deuce."""
    cards = [Card(ACE, "S"), Card(2, "H"), None]
    faces = beside(map(card_face, cards), gap=2)
    return Intro("DO YOU WANT TO SEE THE RULES?", [[], *faces, []])


def prompt(position: Position, declined: bool) -> Prompt:
    """Ask for a bet, or for the call of an ace."""
    if position.calls_ace:
        return Prompt("IS THE ACE LOW OR HIGH?", keys="low OR high", tips=("low or high · l or h will do",))
    notes = []
    if position.pot:
        notes.append(f"UP TO {position.most_bet}")
    if position.rules.zero == "passes":
        notes.append("0 PASSES THE HAND")
    elif len(position.wallets) == 1:
        notes.append("0 ENDS THE GAME")
    else:
        notes.append("0 ENDS YOUR GAME")
    return Prompt(BET_QUESTION, keys="; ".join(notes))


def understand(position: Position, line: str, declined: bool, commands: Sequence[str]) -> Answer:
    """Read a typed line as a move, or raise IllegalMove. The refusal may suggest a word that was meant."""
    with suggesting(line, ["all", "leave", "pass", *commands]):
        move = canonical_move(position, line)
    if move != "bet 0" or position.rules.zero == "passes":
        return Answer(move)
    # People who know other rules bet 0 to pass a poor hand.
    if len(position.wallets) == 1:
        return Answer(move, confirmation="A BET OF 0 ENDS THE GAME. END IT?")
    return Answer(move, confirmation="A BET OF 0 ENDS YOUR GAME. END IT?")


def describe_event(setup: PublicSetup[Rules], event: Event) -> list[str]:
    """Tell an event in whole sentences, for plain text."""
    match event["type"]:
        case "ace":
            return _tell_new_hand(setup, event, [ACE])
        case "deal":
            return _tell_deal(setup, event)
        case "hand":
            return _tell_bet(setup, event)
        case "pass":
            return [dealer.announce_outcome(setup, event)]
        case "leave":
            return _tell_leave(setup, event)
        case "shuffle":
            return ["THE DECK IS SHUFFLED."]
        case "ante":
            return _tell_ante(setup, event)
        case "split":
            return _tell_split(setup, event)


def _tell_new_hand(setup: PublicSetup[Rules], event: Ace | Deal, ranks: Sequence[int]) -> list[str]:
    seat = event.get("seat", 1)
    return ["", _describe_money(setup, seat, event["wallet"], event.get("pot")), _describe_cards(setup, seat, ranks)]


def _tell_deal(setup: PublicSetup[Rules], event: Deal) -> list[str]:
    first_card = read_card(event["cards"][0])
    if setup.rules.ace == "choose" and first_card.rank == ACE:
        # The hand was already begun by the event that showed the ace.
        return [_describe_cards(setup, event.get("seat", 1), event["ranks"])]
    return _tell_new_hand(setup, event, event["ranks"])


def _describe_money(setup: PublicSetup[Rules], seat: int, dollars: int, pot: int | None) -> str:
    wallet = dealer.announce_wallet(setup, seat, dollars)
    if pot:
        return f"{wallet} THE POT HOLDS {pot}."
    return wallet


def _describe_cards(setup: PublicSetup[Rules], seat: int, ranks: Sequence[int]) -> str:
    is_spoken_to = dealer.is_spoken_to(setup, seat)
    is_ace_waiting_for_call = len(ranks) != 2  # The second card is shown only once the ace is called low or high.
    if is_ace_waiting_for_call:
        return "YOUR FIRST CARD IS AN ACE." if is_spoken_to else "THE FIRST CARD IS AN ACE."
    first, second = map(dealer.spoken_rank, ranks)
    if is_spoken_to:
        return f"YOUR CARDS ARE {first} AND {second}."
    return f"THE CARDS ARE {first} AND {second}."


def _tell_bet(setup: PublicSetup[Rules], event: Hand) -> list[str]:
    bet = dealer.announce_bet(setup, event.get("seat", 1), event["bet"])
    third_card = read_card(event["cards"][2])
    lines = [f"{bet} THE THIRD CARD IS {rank_name(third_card.rank)}.", dealer.announce_outcome(setup, event)]
    lost = -event["won"]
    if lost > event["bet"]:  # Only a third card with the rank of a face-up card, the "post", costs so much.
        lines.append(f"HITTING THE POST COSTS {lost} DOLLARS.")
    return lines + _tell_if_broke(setup, event)


def _tell_if_broke(setup: PublicSetup[Rules], event: Hand) -> list[str]:
    """Say so if the bet left one of several seats broke. A player who is alone learns that from the verdict."""
    has_several_seats = "seat" in event  # An event names its seat only if there are several.
    if has_several_seats and event["wallet"] == 0:
        return [dealer.announce_broke(setup, event["seat"])]
    return []


def _tell_leave(setup: PublicSetup[Rules], event: Leave) -> list[str]:
    """Say that one of several seats has left. For a player who is alone, the verdict follows at once."""
    has_several_seats = "seat" in event
    if has_several_seats:
        return [f"{setup.name(event['seat'])} LEAVES THE GAME."]
    return []


def _tell_ante(setup: PublicSetup[Rules], event: Ante) -> list[str]:
    lines = [f"THE ANTE IS {setup.rules.ante}. THE POT HOLDS {event['pot']}."]
    for seat, paid in enumerate(event["paid"], 1):
        if paid > 0 and event["wallets"][seat - 1] == 0:
            lines.append(dealer.announce_broke(setup, seat))
    return lines


def _tell_split(setup: PublicSetup[Rules], event: Split) -> list[str]:
    shares = [f"{share} TO {setup.name(seat)}" for seat, share in enumerate(event["shares"], 1) if share > 0]
    return [f"THE POT PAYS {join_list(shares, 'AND')}."]


def caption(setup: PublicSetup[Rules], event: Event) -> str:
    """Return a line about the event to keep under the picture, or nothing if the picture says it all."""
    if event["type"] == "ace" or event["type"] == "deal":
        return ""
    if event["type"] == "hand" or event["type"] == "pass":
        return _caption_of_hand(setup, event)
    return " ".join(describe_event(setup, event))


def _caption_of_hand(setup: PublicSetup[Rules], event: Hand | Pass) -> str:
    labels = [read_card(name).label for name in event["cards"]]
    result = dealer.announce_outcome_and_amount(setup, event)
    if event["type"] == "pass":
        first, second = labels
        return f"{first} {second}: {result}"
    first, second, third = labels
    return " ".join([f"{first} {second} then {third}: {result}", *_tell_if_broke(setup, event)])


def highlight(setup: PublicSetup[Rules], event: Event) -> Highlight | None:
    """Cheer a big win, which is one that adds at least half to the wallet and is not a trifle."""
    if event["type"] != "hand":
        return None
    after = event["wallet"]
    before = after - event["won"]
    is_big = event["won"] >= _SMALLEST_BIG_WIN and 2 * event["won"] >= before
    if not is_big:
        return None
    has_several_seats = "seat" in event
    if has_several_seats:
        return Highlight("BIG WIN!", f"A BIG WIN FOR {setup.name(event['seat'])}: FROM {before} DOLLARS TO {after}!")
    return Highlight("BIG WIN!", f"A BIG WIN: FROM {before} DOLLARS TO {after}!")


def describe_position(setup: PublicSetup[Rules], position: Position) -> list[str]:
    """Describe the whole position in sentences."""
    lines = recap(setup, position)
    if position.over and len(setup.seats) > 1:
        return lines
    lines.append(_describe_money(setup, position.seat, position.wallet, position.pot))
    lines.append(_describe_cards(setup, position.seat, position.cards))
    return lines


def recap(setup: PublicSetup[Rules], position: Position) -> list[str]:
    """List every seat's wallet, if there are several seats."""
    if len(position.wallets) <= 1:
        return []
    wallets = []
    for seat, dollars in enumerate(position.wallets, 1):
        if seat in position.seats_in or position.over:
            wallets.append(f"{setup.name(seat)} {dollars}")
        else:
            wallets.append(f"{setup.name(seat)} {dollars} (OUT)")
    return [f"THE WALLETS: {', '.join(wallets)}."]


def verdict(setup: PublicSetup[Rules], position: Position, result: Result) -> list[str]:
    """Announce how the game ended."""
    dollars = max(wallets_of(result))
    is_alone = "winners" not in result  # A result lists winners only if there are several seats.
    if is_alone:
        if dollars == 0:
            return [BROKE]
        hands = counted(result["hands"], "hand").upper()
        return [f"YOU LEAVE WITH {dollars} DOLLARS AFTER {hands}."]

    if dollars == 0:
        return ["EVERYBODY IS BROKE."]
    names = [setup.name(seat) for seat in result["winners"]]
    if len(names) == 1:
        return [f"{names[0]} WINS WITH {dollars} DOLLARS."]
    return [f"{join_list(names, 'AND')} TIE WITH {dollars} DOLLARS."]


def outcome(setup: PublicSetup[Rules], result: Result) -> str:
    """Put a result into a few words, for a list of games."""
    amounts = [f"${wallet:,}" if wallet else "broke" for wallet in wallets_of(result)]
    if len(amounts) == 1:
        return f"{amounts[0]} after {counted(result['hands'], 'hand')}"
    return ", ".join(f"{player.name} {amount}" for player, amount in zip(setup.seats, amounts, strict=True))
