"""Yahtzee's prompts, and what their answers mean."""

from collections.abc import Collection, Sequence

from cardcli.core.setup import PublicSetup
from cardcli.core.view import STAKE_PROMPT, Answer, Prompt, suggesting
from cardcli.drawing.words import count, listing
from cardcli.errors import MalformedMove
from cardcli.games.yahtzee.input.boxes import as_typed
from cardcli.games.yahtzee.input.notation import read_answer, spell
from cardcli.games.yahtzee.input.real_dice import dice_and_rest
from cardcli.games.yahtzee.input.shortcuts import richest_box, usual_rerolls
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.dice import digits, example, how_many, spoken, staying
from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.model.rules import Rules

_KEYS = (
    ("Space", "on a terminal, mark all but a set or a run; again for the next"),
    ("Enter", "keep all the dice, and go on to the boxes"),
)
_REROLL_TIPS = (
    "1-{} or Space mark dice, Enter rerolls · arrows pick a box",
    "1-{} or Space mark dice · ↑↓ box · ? help",
)
_BOX_TIPS = ("Enter takes it · arrows or a name pick another", "Enter takes it · arrows move")


def helps(setup: PublicSetup[Rules]) -> list[tuple[str, str]]:
    box, scored = _examples(setup.rules, setup.rules.boxes)
    real = [
        (example(setup.rules.dice), "your dice; a box may follow on the same line"),
        (scored, "a box and its points, with no dice"),
    ]
    return [
        *(real if setup.scorepad else ()),
        ("135", "reroll the dice in positions 1, 3 and 5"),
        ("keep 66", "keep two sixes and reroll the rest"),
        *(() if setup.scorepad else _KEYS),
        (box, "fill that box; the start of its name will do"),
        ("3s, fh, 3k", "short for threes, full house and three of a kind, and so on"),
        *[("skip", "take no box")] * (setup.rules.skip != "never"),
        ("dice, pays", "tell the dice again, or what each box pays"),
        ("sort", "show the dice in order, or as they fell"),
    ]


def _examples(rules: Rules, boxes: Collection[str]) -> tuple[str, str]:
    """One of these boxes, and it with some points."""
    box = min(boxes, key=lambda box: box != UPPER[2])
    points = scoring.possible_points(rules, ())[box]
    return as_typed(rules, box), f"{as_typed(rules, box)} {points[len(points) // 2]}"


def _offers(position: Position) -> str:
    if position.to_roll:
        return _dice_in_words(position)
    pays = {position.rules.called(box): points for box, points in position.pays.items()}
    if offers := ", ".join(f"{box} {points}" for box, points in pays.items() if points):
        return f"The boxes pay: {offers}."
    return f"No box pays. A 0 may go in {listing(pays, 'or')}." if pays else "The dice fit no open box."


def _dice_in_words(position: Position) -> str:
    if position.to_roll:
        kept = staying(position.dice, position.to_roll)
        return f"Kept: {spoken(kept)}. The rest have yet to be typed." if kept else "The dice have yet to be typed."
    locked = f" Locked positions: {spoken(position.locked)}." if position.locked else ""
    rerolls = f" {count(position.rolls_left, 'reroll')} left." if position.rules.bank_rolls else ""
    return f"Dice: {spoken(position.dice)}.{locked}{rerolls}"


_QUESTIONS = {"dice": _dice_in_words, "pays": _offers}


def _choices(rules: Rules, boxes: Collection[str]) -> tuple[str, ...]:
    return (*(as_typed(rules, box) for box in boxes), *["skip"] * (rules.skip != "never"))


def _ask_for_dice(position: Position) -> Prompt:
    rules, wanted = position.rules, len(position.to_roll)
    boxes = [box for box in rules.boxes if box not in position.card.filled]
    if position.dice:
        question, otherwise = f"The {how_many(wanted, 'new')}?", "all as they lie"
    else:
        question, otherwise = "Which dice?", f"a box and its points: {_examples(rules, boxes)[1]}"
    return Prompt(question, f"such as {example(wanted)}, or {otherwise}", choices=_choices(rules, boxes))


def prompt(position: Position, declined: bool) -> Prompt:
    if position.wallet:
        return STAKE_PROMPT
    if position.to_roll:
        return _ask_for_dice(position)
    rules, richest = position.rules, richest_box(position)
    said, cursor = (_dice_in_words(position), _offers(position)), as_typed(rules, richest) if richest else "skip"
    asked = Prompt("Which box?", choices=_choices(rules, position.pays), preamble=said, cursor=cursor)
    keys = "a name or its start" + (", or skip" if rules.skip != "never" else "")
    if not position.rolls_left or declined:
        return asked._replace(keys=keys, tips=_BOX_TIPS)
    if position.real_dice:  # most tables type only a turn's last dice
        tips = ("Enter takes it · a name picks another · 45 or keep 333 rerolls", *_BOX_TIPS)
        return asked._replace(keys=f"{keys}; or positions to reroll", tips=tips)
    return asked._replace(
        question="Reroll which dice?" if position.rolls_left > 1 else "Last reroll: which dice?",
        keys=f"positions 1 to {rules.dice}; Enter alone keeps all",
        tips=tuple(tip.format(rules.dice) for tip in _REROLL_TIPS),
        toggles=digits(place for place in rules.places if place not in position.locked),
        marks=usual_rerolls(position),
    )


def understand(position: Position, line: str, declined: bool, commands: Sequence[str]) -> Answer:
    if position.wallet:
        with suggesting(line, commands):
            return Answer(spell(position, line))
    if question := _QUESTIONS.get(line.strip().lower()):
        return Answer(None, reply=(question(position),))
    line, rest = dice_and_rest(position, line)
    move = read_answer(position, line, [*commands, *_QUESTIONS])
    if move is None and (declined or not position.rolls_left):
        raise MalformedMove("Name a box" + (", or skip." if position.rules.skip != "never" else "."))
    if position.real_dice:  # an undo is free here, so little is worth asking twice
        return _offer_the_dice(position, Answer(move, then=rest))
    return Answer(move, doubt=_doubt(position, line, move or ""))


def _doubt(position: Position, line: str, move: str) -> str:
    verb, _, box = move.partition(" ")
    if verb != "score" or (paid := position.pays.get(box)) is None:
        return ""
    if paid == 0 and position.rolls_left:
        return f"Take 0 in {position.rules.called(box)}, with {count(position.rolls_left, 'reroll')} left?"
    return f"Take {paid} in {position.rules.called(box)}?" if len(line.strip()) == 1 else ""


def _offer_the_dice(position: Position, answer: Answer) -> Answer:
    """Points alone earn no extra bonus, so say when the dice might have."""
    verb, *scored = (answer.move or "").split(" ")
    if verb != "score" or len(scored) != 2:
        return answer
    rules, (box, paid) = position.rules, scored
    if not (alike := scoring.further_yahtzees(rules, position.card.filled, box, int(paid))):
        return answer
    dice = digits(alike[0]) if len(alike) == 1 else "its dice"
    aside = f"If that was another Yahtzee, undo and type {dice} for the bonus of {rules.extra_bonus}."
    is_certain = int(paid) not in scoring.unless_alike(rules)[box]
    return answer._replace(aside=aside, doubt=f"Typing {dice} adds {rules.extra_bonus}. Take just {paid}?" * is_certain)
