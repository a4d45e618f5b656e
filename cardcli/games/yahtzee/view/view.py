"""Yahtzee in words. With the prompts and the pictures, this is its view."""

from cardcli.core.betting import holding, tell_settlement, tell_stake
from cardcli.core.options import SIDE_BET
from cardcli.core.setup import PublicSetup, SeatKind
from cardcli.core.view import Highlight
from cardcli.drawing.words import count, listing
from cardcli.games.yahtzee.input.prompts import helps as helps
from cardcli.games.yahtzee.input.prompts import prompt as prompt
from cardcli.games.yahtzee.input.prompts import understand as understand
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.dice import spoken, staying
from cardcli.games.yahtzee.model.engine import Position, rolls_real_dice, turns_each
from cardcli.games.yahtzee.model.events import Event, Result, Roll, Turn
from cardcli.games.yahtzee.model.patterns import NUMBERS
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.view.board import draw as draw

BANNER = "*** YAHTZEE ***"
PACE = 0.5


def highlight(setup: PublicSetup[Rules], event: Event) -> Highlight | None:
    rules = setup.rules
    if event["type"] == "roll" and len(set(event["dice"])) == 1:
        top, number = rules.top_box, NUMBERS[rules.dice]
        name = rules.label(top.name) if top else f"{number.capitalize()} of a kind"
        return Highlight(
            f"{name}!".upper(), f"{name}! {setup.name(event['seat'])} rolls {number} {UPPER[event['dice'][0] - 1]}."
        )
    if event["type"] == "score" and (points := event["bonus"] + event["extra_bonus"]):
        return Highlight("BONUS!", f"Bonus! {setup.name(event['seat'])} earns {points} more points.")
    return None


def caption(setup: PublicSetup[Rules], event: Event) -> str:
    match event["type"]:
        case "score":
            extras = [(event["bonus"], "the upper bonus"), (event["extra_bonus"], "a Yahtzee bonus")]
            bonuses = "".join(f", and {what} of {points}" for points, what in extras if points)
            scored = f"scores {event['points']} in {setup.rules.called(event['box'])}"
            scored += f" with {spoken(event['dice'])}" if event["dice"] else ""
            return f"{setup.name(event['seat'])} {scored}{bonuses}."
        case "skip":
            return f"{setup.name(event['seat'])} skips."
        case "passed-over":
            return f"{setup.name(event['seat'])} has a full card, and is passed over."
        case "bet":
            return tell_stake(event)[0]
    return ""


def _new_turn(setup: PublicSetup[Rules], event: Roll | Turn) -> str:
    turns, left = turns_each(setup), event["table_turns_left"]
    counter = f", with {count(left, 'turn')} left in the game" if setup.rules.turns != "card" else ""
    return f"Round {turns - (left - 1) // len(setup.seats)} of {turns}. {setup.name(event['seat'])} rolls{counter}."


def _keeps(name: str, kept: list[int]) -> str:
    return f"{name} keeps {spoken(kept)}, and rerolls the rest." if kept else f"{name} rerolls them all."


def _tell_roll(setup: PublicSetup[Rules], event: Roll) -> list[str]:
    seat = setup.seats[event["seat"] - 1]
    # A person hears the dice with the question about them.
    dice = f" Dice: {spoken(event['dice'])}." if seat.kind is not SeatKind.PERSON else ""
    if rolls_real_dice(setup, event["seat"]):
        return [dice.strip()] if dice else []
    if event["rolls_left"] == setup.rules.rolls - 1 + event.get("banked", 0):
        return ["", _new_turn(setup, event) + dice]
    kept = sorted(staying(event["dice"], event["rolled"]))
    return [_keeps(seat.name, kept) + dice]


def tell(setup: PublicSetup[Rules], event: Event) -> list[str]:
    match event["type"]:
        case "wallet":
            return tell_stake(event)
        case "roll":
            return _tell_roll(setup, event)
        case "turn":
            return ["", _new_turn(setup, event)]
        case "keep":
            return [_keeps(setup.name(event["seat"]), event["kept"])]
    return [caption(setup, event) + (f" Total: {event['total']}." if event["type"] == "score" else "")]


def _card_in_words(rules: Rules, name: str, card: ScoreCard, banked: int) -> list[str]:
    filled = ", ".join(f"{rules.called(box)} {card.filled[box]}" for box in rules.boxes if box in card.filled)
    open_boxes = ", ".join(rules.called(box) for box in rules.boxes if box not in card.filled)
    bonus = f" Upper bonus {card.bonus}." if card.bonus else f" Upper total {card.upper} of {rules.bonus_at}."
    extra = f" Yahtzee bonus {card.extra_bonus}." if card.extra_bonus else ""
    bank = f" {count(banked, 'roll')} banked." if banked and open_boxes else ""
    lists = [f"  {label}: {boxes}." for label, boxes in (("Filled", filled), ("Open", open_boxes)) if boxes]
    return [f"{name} has {count(card.total, 'point')}.{bonus * bool(rules.bonus)}{extra}{bank}", *lists]


def describe(setup: PublicSetup[Rules], position: Position) -> list[str]:
    if position.wallet:
        return [holding(position.wallet)]
    cards = zip(setup.seats, position.cards, position.banked, strict=True)
    lines = [line for seat, card, bank in cards for line in _card_in_words(position.rules, seat.name, card, bank)]
    if position.table_turns_left and len(position.card.filled) < len(position.rules.boxes):
        turns, rerolls = count(position.table_turns_left, "turn"), count(position.rolls_left, "reroll")
        lines.append(f"{setup.name(position.seat)} is to move, with {rerolls} left, and {turns} in the game.")
    return lines


recap = describe


def verdict(setup: PublicSetup[Rules], position: Position, result: Result) -> list[str]:
    names, best = [setup.name(seat) for seat in result["winners"]], max(result["totals"])
    if len(setup.seats) == 1:
        return [f"{names[0]} finishes with {count(best, 'point')}."]
    others = [total for seat, total in enumerate(result["totals"], 1) if seat not in result["winners"]]
    against = f", to {listing(sorted(others, reverse=True))}" if others else ""
    ending = f"{listing(names)} {'wins' if len(names) == 1 else 'tie'} with {count(best, 'point')}{against}."
    return [ending, *tell_settlement(setup.get(SIDE_BET), result.get("wallet"))]


def outcome(setup: PublicSetup[Rules], result: Result) -> str:
    return ", ".join(f"{seat.name} {total}" for seat, total in zip(setup.seats, result["totals"], strict=True))


def beats(event: Event) -> list[float]:
    return [{"roll": 1.0, "score": 1.2, "skip": 0.8}.get(event["type"], 0.0)]
