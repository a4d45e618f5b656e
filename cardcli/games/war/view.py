"""This module is the view of War, as `cardcli.core.view.View` describes one.

It puts prompts, events and positions into words. The view's pictures, `frame_lengths` and `draw`, come from `board.py`.

Every game's view takes the same arguments, so some go unused here. One is `declined`, which says that the player has
turned down an earlier prompt. This game has no prompt that can be turned down.
"""

import math
from collections.abc import Sequence

from cardcli.core.betting import describe_settlement, describe_stake_event, describe_wallet
from cardcli.core.cards import rank_name, read_card
from cardcli.core.options import SIDE_BET
from cardcli.core.setup import PublicSetup
from cardcli.core.view import STAKE_PROMPT, Answer, Highlight, Prompt, suggesting, with_suggestion
from cardcli.drawing.words import counted, join_list, read_whole_number
from cardcli.errors import MalformedMove
from cardcli.games.war import ROUNDS
from cardcli.games.war.board import announce_winner
from cardcli.games.war.board import draw as draw
from cardcli.games.war.board import frame_lengths as frame_lengths
from cardcli.games.war.engine import Position, canonical_move
from cardcli.games.war.events import Deal, Event, Result, Round
from cardcli.games.war.rules import Rules

BANNER = "*** WAR ***"
PACE = 0.14  # This is the seconds in a beat, the unit of time in which `frame_lengths` measures an animation.


def help_entries(setup: PublicSetup[Rules]) -> list[tuple[str, str]]:
    """List what a player can type, and what each entry does."""
    return [("Enter", "flip: play one round"), ("10", "play ten rounds"), ("auto", "play to the end")]


def prompt(position: Position, declined: bool) -> Prompt:
    """Ask for the side bet if that is due, or else for the next flip."""
    if _is_side_bet_due(position):
        return STAKE_PROMPT
    keys = "Enter flips, a number plays that many rounds, auto finishes"
    return Prompt("Flip?", keys=keys, tips=(keys, "Enter, a number of rounds, or auto"))


def _is_side_bet_due(position: Position) -> bool:
    """Tell whether the side bet has yet to be placed. A position has a wallet only until then."""
    return bool(position.wallet)


def understand(position: Position, line: str, declined: bool, commands: Sequence[str]) -> Answer:
    """Read a typed line as a side bet or as a number of flips, or raise IllegalMove."""
    with suggesting(line, commands):
        move = canonical_move(position, line)
    if _is_side_bet_due(position):
        return Answer(move)
    if move in ("", "flip"):
        return Answer("flip")
    if move == "auto":
        return Answer("flip", times=math.inf)
    if rounds := read_whole_number(move.removeprefix("flip")):
        return Answer("flip", times=rounds)
    refusal = "Press Enter to flip, or type a number of rounds, or auto."
    raise MalformedMove(with_suggestion(refusal, line, ["flip", "auto", *commands]))


def describe_event(setup: PublicSetup[Rules], event: Event) -> list[str]:
    """Tell an event in whole sentences, for plain text."""
    if event["type"] == "deal":
        return [_tell_deal(setup, event)]
    if event["type"] == "round":
        return [_tell_round(setup, event)]
    return describe_stake_event(event)


def _tell_deal(setup: PublicSetup[Rules], event: Deal) -> str:
    piles = _list_piles(setup, event["piles"])
    if "aside" in event:
        return f"The cards are dealt, with {event['aside']} set aside. {piles}."
    return f"The cards are dealt. {piles}."


def _tell_round(setup: PublicSetup[Rules], event: Round) -> str:
    first_turn, *later_turns = _list_turned_cards(setup, event)
    sentences = [f"Round {event['round']}: {first_turn}."]
    for turn in later_turns:
        sentences.append(f"War! Then {turn}.")
    if event["wars"] > len(later_turns):  # A seat had too few cards for a war, so nobody turned a card in it.
        sentences.append("War!")
    if face_down := sum(laid.count(None) for laid in event["laid"]):
        sentences.append(f"{counted(face_down, 'card')} lay face down.")
    sentences.append(announce_winner(setup, event))
    if seats_out := _announce_seats_out(setup, event):
        sentences.append(seats_out)
    sentences.append(f"{_list_piles(setup, event['piles'])}.")
    return " ".join(sentences)


def _list_turned_cards(setup: PublicSetup[Rules], event: Round) -> list[str]:
    """Name the cards that were turned face up together: the top cards, and then those of each war."""
    ranks_by_seat = [_face_up_ranks(laid) for laid in event["laid"]]
    if len(ranks_by_seat) == 2:
        return [f"{first} against {second}" for first, second in zip(*ranks_by_seat, strict=True)]

    turns = []
    for turn in range(max(map(len, ranks_by_seat))):
        cards = []
        for seat, ranks in enumerate(ranks_by_seat, 1):
            if turn < len(ranks):
                cards.append(f"{setup.name(seat)} turns {ranks[turn]}")
        turns.append(", ".join(cards))
    return turns


def _face_up_ranks(laid: list[str | None]) -> list[str]:
    return [rank_name(read_card(name).rank) for name in laid if name is not None]


def _list_piles(setup: PublicSetup[Rules], piles: Sequence[int]) -> str:
    """List how many cards each seat has. Of more than two seats, those that are out are not listed."""
    if len(piles) == 2:
        return f"{setup.name(1)} has {piles[0]}, {setup.name(2)} {piles[1]}"
    return ", ".join(f"{setup.name(seat)} has {size}" for seat, size in enumerate(piles, 1) if size > 0)


def _announce_seats_out(setup: PublicSetup[Rules], event: Round) -> str:
    """Say who lost their last card in this round, if anybody did. Of two seats, the verdict says so instead."""
    if len(setup.seats) == 2:
        return ""
    names = []
    for seat, laid in enumerate(event["laid"], 1):
        if laid and event["piles"][seat - 1] == 0:
            names.append(setup.name(seat))
    if not names:
        return ""
    if len(names) == 1:
        return f"{names[0]} is out."
    return f"{join_list(names)} are out."


def caption(setup: PublicSetup[Rules], event: Event) -> str:
    """Return a line about the event to keep under the picture, or nothing if the picture says it all."""
    if event["type"] == "bet":
        return describe_stake_event(event)[0]
    if event["type"] == "round":
        if seats_out := _announce_seats_out(setup, event):
            return f"Round {event['round']}: {seats_out}"
    return ""


def highlight(setup: PublicSetup[Rules], event: Event) -> Highlight | None:
    """Cheer a round that had two wars or more."""
    if event["type"] != "round" or event["wars"] < 2:
        return None
    if event["wars"] == 2:
        return Highlight("DOUBLE WAR!", "That was a double war!")
    if event["wars"] == 3:
        return Highlight("TRIPLE WAR!", "That was a triple war!")
    return Highlight(f"{event['wars']}-FOLD WAR!", f"That was a {event['wars']}-fold war!")


def describe_position(setup: PublicSetup[Rules], position: Position) -> list[str]:
    """Describe the whole position in sentences."""
    lines = [f"After {counted(position.rounds, 'round')}, {_list_piles(setup, position.piles)}."]
    if position.wallet:
        lines.append(describe_wallet(position.wallet))
    return lines


def recap(setup: PublicSetup[Rules], position: Position) -> list[str]:
    """Add nothing before the verdict, because the last round has already given the piles."""
    return []


def verdict(setup: PublicSetup[Rules], position: Position, result: Result) -> list[str]:
    """Announce how the game ended, how long it took, and what came of any side bet."""
    totals = [counted(position.rounds, "round"), counted(position.wars, "war")]
    if position.biggest_pot:
        totals.append(f"biggest pot {position.biggest_pot}")
    side_bet = describe_settlement(setup.get(SIDE_BET), result.get("wallet"))
    return [_announce_ending(setup, position, result), f"{', '.join(totals)}.", *side_bet]


def _announce_ending(setup: PublicSetup[Rules], position: Position, result: Result) -> str:
    if result["outcome"] == "cycle":
        return "This position has come up before: the game is a cycle, and nobody wins."
    if result["winner"]:
        ending = f"{setup.name(result['winner'])} wins the game!"
    else:
        ending = "The game is a draw."
    if result["rounds"] == setup.get(ROUNDS):  # At the limit of rounds, the sizes of the piles decide.
        return f"{ending} {_list_piles(setup, position.piles)}."
    return ending


def outcome(setup: PublicSetup[Rules], result: Result) -> str:
    """Put a result into a few words, for a list of games."""
    if result["rounds"] is None:  # Only a cycle, which is a game that could never end, has no count of rounds.
        return "a cycle"
    rounds = counted(result["rounds"], "round")
    if result["winner"]:
        return f"{setup.name(result['winner'])} won in {rounds}"
    return f"a draw in {rounds}"
