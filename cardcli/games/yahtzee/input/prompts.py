"""This module says what Yahtzee asks at each prompt, and works out what a typed answer means.

A turn has up to three prompts: for real dice, for the dice to reroll, and for a box. A player who keeps all the dice
has `declined` the reroll, and is then asked only for a box.

With real dice, people roll dice of their own and type the faces. `setup.scorepad` is set in such a game.
"""

from collections.abc import Collection, Sequence
from functools import partial

from cardcli.core.setup import PublicSetup
from cardcli.core.view import STAKE_PROMPT, Answer, FollowUp, Prompt, suggesting
from cardcli.drawing.words import NO, YES, counted, join_list
from cardcli.errors import MalformedMove
from cardcli.games.yahtzee.input import correction_prompts
from cardcli.games.yahtzee.input.boxes import as_typed
from cardcli.games.yahtzee.input.notation import canonical_move, is_meant_as_correction, read_answer
from cardcli.games.yahtzee.input.real_dice import split_off_dice
from cardcli.games.yahtzee.input.shortcuts import richest_box, usual_rerolls
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.corrections import VERBS
from cardcli.games.yahtzee.model.dice import dice_phrase, digits, example_roll, faces_kept, spaced
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.state import Position, are_dice_due, awaits_rerolled_dice, is_bet_due

_EXAMPLE_BOX = "threes"
# A terminal shows the first of a prompt's tips that fits its width.
_BOX_TIPS = ("Enter takes it · arrows or a name pick another", "Enter takes it · arrows move")
_REAL_DICE_TIP = "Enter takes it · a name picks another · 45 or keep 333 rerolls"


def help_entries(setup: PublicSetup[Rules]) -> list[tuple[str, str]]:
    """Return the rows of the help at a prompt: what to type, and what it does."""
    rules = setup.rules
    rows = []
    if setup.scorepad:
        rows.append((example_roll(rules.dice), "your dice; a box may follow on the same line"))
        rows.append((_example_with_points(rules, _EXAMPLE_BOX), "a box and its points, with no dice"))
    rows.append(("135", "reroll the dice in positions 1, 3 and 5"))
    rows.append(("keep 66", "keep two sixes and reroll the rest"))
    if not setup.scorepad:
        rows.append(("Space", "on a terminal, mark all but a set or a run; again for the next"))
        rows.append(("Enter", "keep all the dice, and go on to the boxes"))
    rows.append((as_typed(rules, _EXAMPLE_BOX), "fill that box; the start of its name will do"))
    rows.append(("3s, fh, 3k", "short for threes, full house and three of a kind, and so on"))
    if not rules.must_fit:
        rows.append((f"{as_typed(rules, _EXAMPLE_BOX)} -", "strike that box out, for 0"))
    if rules.skip != "never":
        rows.append(("skip", "take no box"))
    if setup.scorepad:
        rows += correction_prompts.HELP_ENTRIES
    rows.append(("dice, pays", "tell the dice again, or what each box pays"))
    return rows


def _example_with_points(rules: Rules, box: str) -> str:
    """Return the box as it is typed, followed by a middling score that it can take."""
    possible = scoring.possible_points(rules, filled={})[box]
    return f"{as_typed(rules, box)} {possible[len(possible) // 2]}"


def _describe_dice(position: Position) -> str:
    if are_dice_due(position):
        kept = faces_kept(position.dice, position.to_roll)
        if not kept:
            return "The dice have yet to be typed."
        return f"Kept: {spaced(kept)}. The rest have yet to be typed."

    sentences = [f"Dice: {spaced(position.dice)}."]
    if position.locked:
        sentences.append(f"Locked positions: {spaced(position.locked)}.")
    if position.rules.bank_rolls:
        sentences.append(f"{counted(position.rolls_left, 'reroll')} left.")
    return " ".join(sentences)


def _describe_what_boxes_pay(position: Position) -> str:
    """Say what the open boxes pay for the dice."""
    if are_dice_due(position):
        return _describe_dice(position)
    rules = position.rules
    pays = position.pays
    if not pays:
        return "The dice fit no open box."
    offers = [f"{rules.called(box)} {points}" for box, points in pays.items() if points]
    if not offers:
        return f"No box pays. A 0 may go in {join_list(map(rules.called, pays), 'or')}."
    return f"The boxes pay: {', '.join(offers)}."


# A player may type one of these words in place of a move, to be told about the position.
_QUESTIONS = {"dice": _describe_dice, "pays": _describe_what_boxes_pay}


def prompt(position: Position, declined: bool) -> Prompt:
    """Return what to ask the player to move."""
    if is_bet_due(position):
        return STAKE_PROMPT
    return _ask_in_turn(position, declined)._replace(clickable=correction_prompts.cell_lines(position))


def _ask_in_turn(position: Position, declined: bool) -> Prompt:
    if are_dice_due(position):
        return _ask_for_dice(position)
    if declined or not position.rolls_left:
        return _ask_for_box(position)
    if position.real_dice:
        # Most people type only a turn's last dice, so the box is asked for, and a reroll is only mentioned.
        asked = _ask_for_box(position)
        return asked._replace(keys=f"{asked.keys}; or positions to reroll", tips=(_REAL_DICE_TIP, *_BOX_TIPS))
    return _ask_for_reroll(position)


def _choices(rules: Rules, boxes: Collection[str]) -> tuple[str, ...]:
    """Return the answers that the arrow keys step through: these boxes, and a skip if the rules have one."""
    choices = [as_typed(rules, box) for box in boxes]
    if rules.skip != "never":
        choices.append("skip")
    return tuple(choices)


def _ask_for_dice(position: Position) -> Prompt:
    rules = position.rules
    wanted = len(position.to_roll)
    open_boxes = scoring.boxes_in_turn(rules, position.card.filled)
    if awaits_rerolled_dice(position):
        question = f"The {dice_phrase(wanted, new=True)}?"
        keys = f"such as {example_roll(wanted)}, or all as they lie"
    else:
        box = _EXAMPLE_BOX if _EXAMPLE_BOX in open_boxes else open_boxes[0]
        question = "Which dice?"
        keys = f"such as {example_roll(wanted)}, or a box and its points: {_example_with_points(rules, box)}"
    return Prompt(question, keys, choices=_choices(rules, open_boxes))


def _ask_for_box(position: Position) -> Prompt:
    rules = position.rules
    richest = richest_box(position)
    return Prompt(
        "Which box?",
        keys="a name or its start" if rules.skip == "never" else "a name or its start, or skip",
        tips=_BOX_TIPS,
        choices=_choices(rules, position.pays),
        preamble=(_describe_dice(position), _describe_what_boxes_pay(position)),
        cursor=as_typed(rules, richest) if richest else "skip",
    )


def _ask_for_reroll(position: Position) -> Prompt:
    """Ask which dice to reroll. A box may be taken here too, so this builds on the prompt for a box."""
    rules = position.rules
    return _ask_for_box(position)._replace(
        question="Reroll which dice?" if position.rolls_left > 1 else "Last reroll: which dice?",
        keys=f"positions 1 to {rules.dice}; Enter alone keeps all",
        tips=(
            f"1-{rules.dice} or Space mark dice, Enter rerolls · arrows pick a box",
            f"1-{rules.dice} or Space mark dice · ↑↓ box · ? help",
        ),
        toggles=digits(place for place in rules.places if place not in position.locked),
        toggle_sets=usual_rerolls(position),
    )


def understand(position: Position, line: str, declined: bool, commands: Sequence[str]) -> Answer:
    """Return what a typed line means, or raise IllegalMove. A refusal may suggest one of the prompt's `commands`."""
    if is_bet_due(position):
        with suggesting(line, commands):
            return Answer(canonical_move(position, line))
    if describe := _QUESTIONS.get(line.strip().lower()):
        return Answer(None, reply=(describe(position),))
    if is_meant_as_correction(position, line):
        return correction_prompts.understand_correction(position, line)

    try:
        return _understand_in_turn(position, line, declined, commands)
    except MalformedMove:
        named = correction_prompts.named_entry(position, line)
        if named is None:
            raise
    if named.seat == position.seat and named.rest:
        return _understand_in_turn(position, " ".join(named.rest), declined, commands)
    return correction_prompts.give_turn_to(position, named)


def _understand_in_turn(position: Position, line: str, declined: bool, commands: Sequence[str]) -> Answer:
    """Read a line that goes on with the mover's turn: dice, a reroll, a box or a skip."""
    if position.real_dice:
        commands = [*commands, *VERBS]
    typed, rest = split_off_dice(position, line)
    move = read_answer(position, typed, [*commands, *_QUESTIONS])
    if move is None and (declined or not position.rolls_left):
        raise MalformedMove("Name a box." if position.rules.skip == "never" else "Name a box, or skip.")
    if position.real_dice:
        if follow_up := _ask_if_served(position, typed):
            return Answer(None, follow_up=follow_up)
        # With real dice an undo costs nothing, so the usual confirmations of a likely slip are left out.
        return _with_extra_bonus_reminder(position, Answer(move, rest_of_line=rest))
    if move is None:
        return Answer(None)
    return Answer(move, confirmation=_confirmation_for(position, typed, move))


def _ask_if_served(position: Position, typed: str) -> FollowUp | None:
    """Return the question whether real dice came on the first roll, if the entry means one of two moves by that."""
    try:
        if_served = read_answer(position, f"{typed} served")
        if_not = read_answer(position, f"{typed} unserved")
    except MalformedMove:
        return None
    if if_served == if_not or if_served is None or if_not is None:
        return None
    prompt = Prompt("Was it served, on the first roll?", keys="yes or no", cursor=if_served)
    return FollowUp(prompt, partial(_understand_yes_or_no, if_served, if_not))


def _understand_yes_or_no(move_if_yes: str, move_if_no: str, line: str) -> Answer:
    word = line.strip().lower()
    if word in YES:
        return Answer(move_if_yes)
    if word in NO:
        return Answer(move_if_no)
    raise MalformedMove("Answer yes or no. Enter alone goes back.")


def _confirmation_for(position: Position, typed: str, move: str) -> str:
    """Return the question to ask before a move that may well be a slip, or "" for any other move."""
    verb, _, box = move.partition(" ")
    if verb != "score":
        return ""
    points = position.pays.get(box)
    if points is None:
        return ""
    if points == 0 and position.rolls_left:
        return f"Take 0 in {position.rules.called(box)}, with {counted(position.rolls_left, 'reroll')} left?"
    # A single character may be a stray key press.
    if len(typed.strip()) == 1:
        return f"Take {points} in {position.rules.called(box)}?"
    return ""


def _with_extra_bonus_reminder(position: Position, answer: Answer) -> Answer:
    """Add a reminder to an answer whose points may have come from a second or later Yahtzee.

    Points that are typed without their dice earn no extra bonus. If no other roll pays those points, the player is
    also asked before the move is made.
    """
    words = (answer.move or "").split(" ")
    # Such a move is like `score chance 30`.
    is_score_with_points = len(words) == 3 and words[0] == "score" and words[2].isdigit()
    if not is_score_with_points:
        return answer
    rules = position.rules
    box = words[1]
    points = int(words[2])
    yahtzees = scoring.further_yahtzees(rules, position.card.filled, box, points)
    if not yahtzees:
        return answer

    dice = digits(yahtzees[0]) if len(yahtzees) == 1 else "its dice"
    aside = f"If that was another {rules.yahtzee_label}, undo and type {dice} for the bonus of {rules.extra_bonus}."
    if points in scoring.points_from_mixed_dice(rules)[box]:
        return answer._replace(note=aside)
    return answer._replace(note=aside, confirmation=f"Typing {dice} adds {rules.extra_bonus}. Take just {points}?")
