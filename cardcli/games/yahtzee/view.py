"""Yahtzee in words: prompts and narration."""

from cardcli.core.betting import holding, tell_settlement, tell_stake
from cardcli.core.options import SIDE_BET
from cardcli.core.setup import Kind, PublicSetup
from cardcli.core.view import COMMAND_WORDS, STAKE_PROMPT, Answer, Moment, Prompt, pointing
from cardcli.drawing.words import count, listing
from cardcli.errors import MalformedMove
from cardcli.games.yahtzee.board import draw as draw
from cardcli.games.yahtzee.dice import digits
from cardcli.games.yahtzee.engine import PLACES, REROLLS, Position, moves, turns_each
from cardcli.games.yahtzee.events import Event, Result
from cardcli.games.yahtzee.rules import UPPER, Rules
from cardcli.games.yahtzee.scoring import ScoreCard
from cardcli.games.yahtzee.shortcuts import richest_box, usual_rerolls
from cardcli.games.yahtzee.spelling import read_move, spell

BANNER = "*** YAHTZEE ***"
PACE = 0.5
HELP = (
    ("135", "reroll the dice in positions 1, 3 and 5"),
    ("Space", "on a terminal, mark all but a set or a run; again for the next"),
    ("keep 66", "keep two sixes and reroll the rest"),
    ("Enter", "keep all five, and go on to the boxes"),
    ("full house", "fill that box; the start of its name will do"),
    ("skip", "take no box, where the rules allow it"),
    ("dice, pays", "tell the dice again, or what each box pays"),
    ("sort", "show the dice in order, or as they fell"),
)
_REROLL_TIPS = (
    "1-5 or Space mark dice, Enter rerolls · arrows pick a box",
    "1-5 or Space mark dice · ↑↓ box · ? help",
)
_BOX_TIPS = ("Enter takes it · arrows or a name pick another", "Enter takes it · arrows move")


def _spoken(dice: tuple[int, ...] | list[int]) -> str:
    return " ".join(map(str, dice))


def _offers(position: Position) -> str:
    if offers := ", ".join(f"{box} {points}" for box, points in position.pays.items() if points):
        return f"The boxes pay: {offers}."
    return (
        f"No box pays. A 0 may go in {listing(position.pays, 'or')}." if position.pays else "The dice fit no open box."
    )


def _dice_in_words(position: Position) -> str:
    locked = f" Locked positions: {_spoken(position.locked)}." if position.locked else ""
    return f"Dice: {_spoken(position.dice)}.{locked}"


_QUESTIONS = {"dice": _dice_in_words, "pays": _offers}


def prompt(position: Position, declined: bool) -> Prompt:
    if position.wallet:
        return STAKE_PROMPT
    choices = tuple(move.removeprefix("score ") for move in moves(position) if not move.startswith("reroll"))
    said = (_dice_in_words(position), _offers(position))
    asked = Prompt("", choices=choices, preamble=said, cursor=richest_box(position))
    if position.rolls_left and not declined:
        return asked._replace(
            question="Reroll which dice?" if position.rolls_left == REROLLS else "Last reroll: which dice?",
            keys="positions 1 to 5; Enter alone keeps all",
            tips=_REROLL_TIPS,
            toggles=digits(place for place in PLACES if place not in position.locked),
            marks=usual_rerolls(position),
        )
    keys = "a name or its start" + (", or skip" if "skip" in choices else "")
    return asked._replace(question="Which box?", keys=keys, tips=_BOX_TIPS)


def understand(position: Position, line: str, declined: bool) -> Answer:
    if position.wallet:
        with pointing(line):
            return Answer(spell(position, line))
    if question := _QUESTIONS.get(line.strip().lower()):
        return Answer(None, reply=(question(position),))
    move = read_move(position, line, [*COMMAND_WORDS, *_QUESTIONS, "sort"])
    if move is None and (declined or not position.rolls_left):
        raise MalformedMove("Name a box" + (", or skip." if position.rules.skip != "never" else "."))
    return Answer(move, doubt=_doubt(position, line, move or ""))


def _doubt(position: Position, line: str, move: str) -> str:
    box = move.removeprefix("score ")
    if (paid := position.pays.get(box)) == 0 and position.rolls_left:
        return f"Take 0 in {box}, with {count(position.rolls_left, 'reroll')} left?"
    return f"Take {paid} in {box}?" if paid is not None and len(line.strip()) == 1 else ""


def moment(setup: PublicSetup[Rules], event: Event) -> Moment | None:
    if event["type"] == "roll" and len(set(event["dice"])) == 1:
        five = setup.rules.scoring.capitalize()  # that box is named after the game
        return Moment(
            f"{five}!".upper(), f"{five}! {setup.name(event['seat'])} rolls five {UPPER[event['dice'][0] - 1]}."
        )
    if event["type"] == "score" and (points := event["bonus"] + event["extra_bonus"]):
        return Moment("BONUS!", f"Bonus! {setup.name(event['seat'])} earns {points} more points.")
    return None


def caption(setup: PublicSetup[Rules], event: Event) -> str:
    match event["type"]:
        case "score":
            extras = [(event["bonus"], "the upper bonus"), (event["extra_bonus"], "a Yahtzee bonus")]
            bonuses = "".join(f", and {what} of {points}" for points, what in extras if points)
            scored = f"scores {event['points']} in {event['box']} with {_spoken(event['dice'])}"
            return f"{setup.name(event['seat'])} {scored}{bonuses}."
        case "skip":
            return f"{setup.name(event['seat'])} skips."
        case "passed-over":
            return f"{setup.name(event['seat'])} has a full card, and is passed over."
        case "bet":
            return tell_stake(event)[0]
    return ""


def tell(setup: PublicSetup[Rules], event: Event) -> list[str]:
    if event["type"] == "wallet":
        return tell_stake(event)
    if event["type"] != "roll":
        return [caption(setup, event) + (f" Total: {event['total']}." if event["type"] == "score" else "")]
    name = setup.name(event["seat"])
    # A person hears the dice with the question about them.
    dice = f" Dice: {_spoken(event['dice'])}." if setup.seats[event["seat"] - 1].kind is not Kind.PERSON else ""
    if event["rolls_left"] == REROLLS:
        turns, left = turns_each(setup), event["table_turns_left"]
        counter = f", with {count(left, 'turn')} left in the game" if setup.rules.turns != "card" else ""
        return ["", f"Round {turns - (left - 1) // len(setup.seats)} of {turns}. {name} rolls{counter}.{dice}"]
    kept = sorted(face for place, face in enumerate(event["dice"], 1) if place not in event["rolled"])
    return [f"{name} keeps {_spoken(kept)}, and rerolls the rest.{dice}" if kept else f"{name} rerolls them all.{dice}"]


def _card_in_words(rules: Rules, name: str, card: ScoreCard) -> list[str]:
    filled = ", ".join(f"{box} {card.filled[box]}" for box in rules.boxes if box in card.filled)
    bonus = f"Upper bonus {card.bonus}." if card.bonus else f"Upper total {card.upper} of {rules.bonus_at}."
    extra = f" Yahtzee bonus {card.extra_bonus}." if card.extra_bonus else ""
    open_boxes = ", ".join(box for box in rules.boxes if box not in card.filled)
    lists = [f"  {label}: {boxes}." for label, boxes in (("Filled", filled), ("Open", open_boxes)) if boxes]
    return [f"{name} has {count(card.total, 'point')}. {bonus}{extra}", *lists]


def describe(setup: PublicSetup[Rules], position: Position) -> list[str]:
    if position.wallet:
        return [holding(position.wallet)]
    cards = zip(setup.seats, position.cards, strict=True)
    lines = [line for seat, card in cards for line in _card_in_words(position.rules, seat.name, card)]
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
