"""This module builds a position from the options of `cardcli advise yahtzee`, and checks that it is possible.

A player with real dice describes their dice and their card with those options. The refusals name the options.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from cardcli.core.options import check_number
from cardcli.drawing.words import join_list
from cardcli.errors import BadInput
from cardcli.games.yahtzee import TURNS
from cardcli.games.yahtzee.input.notation import places_to_reroll
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.dice import dice_phrase, digits
from cardcli.games.yahtzee.model.patterns import Dice
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import FIVE_OF_A_KIND, ScoreCard, boxes_in_turn, upper_bonus
from cardcli.games.yahtzee.model.state import Position


def score_card(rules: Rules, used: Sequence[str], upper: int, yahtzee_scored: bool) -> ScoreCard:
    """Return a card on which the `used` boxes are filled, and the upper boxes add up to `upper`.

    Of what the used boxes hold, only the upper total and a 50 in the Yahtzee box matter, so the rest is written as 0.
    """
    filled = dict.fromkeys(used, 0)
    if yahtzee_scored:
        if rules.top_box is None:
            raise BadInput("--yahtzee-scored is impossible: this card has no box for five of a kind.")
        filled[rules.top_box.name] = FIVE_OF_A_KIND
    if len(filled) == len(rules.boxes):
        raise BadInput("Every box is used, so there is no move left to make.")
    if rules.order == "forced" and set(filled) != set(rules.boxes[: len(filled)]):
        skipped = rules.called(boxes_in_turn(rules, filled)[0])
        raise BadInput(f"--used is impossible: these rules fill the boxes in order, and it leaves out {skipped}.")
    _check_upper_total(rules, filled, upper)
    return ScoreCard(tuple(filled.items()), upper, upper_bonus(rules, upper))


def _check_upper_total(rules: Rules, filled: Collection[str], upper: int) -> None:
    totals = _possible_upper_totals(rules, filled)
    # Every total that earns the bonus gets the same advice, so such a total need not be exactly reachable.
    if upper in totals or rules.bonus_at <= upper <= max(totals):
        return
    boxes = [rules.called(box) for box in UPPER if box in filled]
    if not boxes:
        raise BadInput(f"--upper {upper} is impossible: --used names no upper box.")
    raise BadInput(f"--upper {upper} is impossible: {join_list(boxes)} can't add up to that.")


def _possible_upper_totals(rules: Rules, filled: Collection[str]) -> set[int]:
    totals = {0}
    for face, box in enumerate(UPPER, 1):
        if box in filled:
            scores = [face * count for count in range(rules.dice + 1)]
            totals = {total + score for total in totals for score in scores}
    return totals


def read_position(
    rules: Rules, card: ScoreCard, dice: Dice, rolls_left: int | None, turns_left: int | None, held: Dice
) -> Position:
    """Return the position of a lone player who has this card and these dice.

    `held` is the faces that were kept at the first reroll. Without `rolls_left`, the dice are the turn's first roll.
    Without `turns_left`, each used box has taken one turn.
    """
    used_boxes = len(card.filled)
    turns_left = _checked_turns_left(rules, used_boxes, turns_left)
    rolls_left = checked_rolls_left(rules, rolls_left)
    locked = _locked_places(rules, dice, held, rolls_left)

    turns = used_boxes + turns_left
    if rules.skip != "never":
        # The solver stores its results for each length of game. Those for the usual length cover shorter games
        # too, so asking for that length avoids storing another set.
        turns = max(turns, rules.turns_each(1))
    banked_rolls = max(0, rolls_left - _usual_rerolls(rules))
    return Position(
        rules=rules,
        seat=1,
        dice=dice,
        rolls_left=rolls_left,
        locked=locked,
        cards=(card,),
        turns=turns,
        turns_left=turns_left,
        table_turns_left=turns_left,
        banked=(banked_rolls,),
    )


def _usual_rerolls(rules: Rules) -> int:
    """Return how many rerolls a turn has, without any banked ones."""
    return rules.rolls - 1


def _checked_turns_left(rules: Rules, used_boxes: int, turns_left: int | None) -> int:
    if turns_left is None:
        turns_left = rules.turns_each(1) - used_boxes
        if turns_left < 1:
            raise BadInput(f"{used_boxes} used boxes leave no turn under these rules. Give --turns-left.")
    return check_number("--turns-left", turns_left, 1, TURNS.maximum)


def checked_rolls_left(rules: Rules, rolls_left: int | None) -> int:
    """Return the value of `--rolls-left` if the rules allow it. With None, return the rerolls of a usual turn."""
    most = _usual_rerolls(rules)
    if rolls_left is None:
        return most
    if rules.bank_rolls:
        most *= TURNS.maximum
    return check_number("--rolls-left", rolls_left, 0, most)


def _locked_places(rules: Rules, dice: Dice, held: Dice, rolls_left: int) -> tuple[int, ...]:
    """Check the held faces, and return their positions if the rules lock the dice that were kept."""
    if held and rolls_left == _usual_rerolls(rules) and not rules.bank_rolls:
        raise BadInput("--held is what the first reroll kept, so it needs --rolls-left 1.")
    try:
        free = places_to_reroll(dice, locked=(), keep=held)
    except BadInput:
        raise BadInput(f"--held {digits(held)} is impossible: the dice are {digits(dice)}.") from None
    if rolls_left and not free:
        raise BadInput(f"--held can't be all {dice_phrase(rules.dice)}: a reroll takes at least one.")
    if not rules.locks:
        return ()
    return tuple(place for place in rules.places if place not in free)


def with_points_needed(position: Position, points: int) -> Position:
    """Return the position with the player to move alone in it, aiming at this many more points."""
    return replace(
        position,
        seat=1,
        cards=(position.card,),
        banked=(position.banked[position.seat - 1],),
        target=position.card.total + points,
        scorepad=None,
    )
