"""War in words. With the pictures in `felt`, this is its view."""

import math
from collections.abc import Sequence

from cardcli.core.betting import holding, tell_settlement, tell_stake
from cardcli.core.cards import rank_name, read_card
from cardcli.core.options import SIDE_BET
from cardcli.core.setup import PublicSetup
from cardcli.core.view import STAKE_PROMPT, Answer, Highlight, Prompt, suggesting, with_suggestion
from cardcli.drawing.words import count, listing, whole_number
from cardcli.errors import MalformedMove
from cardcli.games.war import ROUNDS
from cardcli.games.war.board import beats as beats
from cardcli.games.war.board import draw as draw
from cardcli.games.war.board import taking
from cardcli.games.war.engine import Position, spell
from cardcli.games.war.events import Event, Result, Round
from cardcli.games.war.rules import Rules

BANNER = "*** WAR ***"
PACE = 0.14


def helps(setup: PublicSetup[Rules]) -> list[tuple[str, str]]:
    return [("Enter", "flip: play one round"), ("10", "play ten rounds"), ("auto", "play to the end")]


def prompt(position: Position, declined: bool) -> Prompt:
    if position.wallet:
        return STAKE_PROMPT
    keys = "Enter flips, a number plays that many rounds, auto finishes"
    return Prompt("Flip?", keys, (keys, "Enter, a number of rounds, or auto"))


def understand(position: Position, line: str, declined: bool, commands: Sequence[str]) -> Answer:
    with suggesting(line, commands):
        move = spell(position, line)
    if position.wallet or move in ("", "flip"):
        return Answer(move or "flip")
    if move == "auto":
        return Answer("flip", math.inf)
    if rounds := whole_number(move.removeprefix("flip")):
        return Answer("flip", rounds)
    raise MalformedMove(
        with_suggestion("Press Enter to flip, or type a number of rounds, or auto.", line, ["flip", "auto", *commands])
    )


def _standing(setup: PublicSetup[Rules], piles: Sequence[int]) -> str:
    if len(piles) == 2:
        return f"{setup.name(1)} has {piles[0]}, {setup.name(2)} {piles[1]}."
    return ", ".join(f"{setup.name(seat)} has {cards}" for seat, cards in enumerate(piles, 1) if cards) + "."


def _turned(setup: PublicSetup[Rules], event: Round) -> list[str]:
    """The cards that were face up together. Of more than two seats, each goes with its name."""
    ranks = [[rank_name(read_card(name).rank) for name in laid if name] for laid in event["laid"]]
    if len(ranks) == 2:
        return [f"{first} against {second}." for first, second in zip(*ranks, strict=True)]
    return [
        ", ".join(f"{setup.name(seat)} turns {own[nth]}" for seat, own in enumerate(ranks, 1) if nth < len(own)) + "."
        for nth in range(max(map(len, ranks)))
    ]


def _going_out(setup: PublicSetup[Rules], event: Round) -> str:
    seats = [seat for seat, laid in enumerate(event["laid"], 1) if laid and not event["piles"][seat - 1]]
    if not seats or len(setup.seats) == 2:
        return ""
    return f"{listing(map(setup.name, seats))} {'is' if len(seats) == 1 else 'are'} out."


def tell(setup: PublicSetup[Rules], event: Event) -> list[str]:
    if event["type"] == "deal":
        aside = f", with {event['aside']} set aside" if "aside" in event else ""
        return [f"The cards are dealt{aside}. {_standing(setup, event['piles'])}"]
    if event["type"] != "round":
        return tell_stake(event)
    turned, down = _turned(setup, event), sum(name is None for laid in event["laid"] for name in laid)
    fight = " War! Then ".join(turned) + " War!" * (event["wars"] >= len(turned))
    fight += f" {count(down, 'card')} lay face down." if down else ""
    told = [fight, taking(setup, event), _going_out(setup, event), _standing(setup, event["piles"])]
    return [f"Round {event['round']}: {' '.join(filter(None, told))}"]


def caption(setup: PublicSetup[Rules], event: Event) -> str:
    if event["type"] == "round" and (news := _going_out(setup, event)):
        return f"Round {event['round']}: {news}"
    return tell_stake(event)[0] if event["type"] == "bet" else ""


def highlight(setup: PublicSetup[Rules], event: Event) -> Highlight | None:
    if event["type"] != "round" or event["wars"] < 2:
        return None
    kind = {2: "double", 3: "triple"}.get(event["wars"], f"{event['wars']}-fold")
    return Highlight(f"{kind} war!".upper(), f"That was a {kind} war!")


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
    if result["outcome"] != "cycle" and result["rounds"] == setup.get(ROUNDS):
        ending += f" {_standing(setup, position.piles)}"
    return [ending, summary, *tell_settlement(setup.get(SIDE_BET), result.get("wallet"))]


def outcome(setup: PublicSetup[Rules], result: Result) -> str:
    if result["rounds"] is None:
        return "a cycle"
    ending = f"{setup.name(result['winner'])} won" if result["winner"] else "a draw"
    return f"{ending} in {count(result['rounds'], 'round')}"
