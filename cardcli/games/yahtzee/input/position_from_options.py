"""A position that a player with real dice describes, checked to be possible."""

from collections.abc import Sequence
from dataclasses import replace

from cardcli.core.options import check_number
from cardcli.drawing.words import listing
from cardcli.errors import BadInput
from cardcli.games.yahtzee import TURNS
from cardcli.games.yahtzee.input.notation import places_to_reroll
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.dice import digits, how_many
from cardcli.games.yahtzee.model.engine import Position
from cardcli.games.yahtzee.model.patterns import Dice
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import FIVE_OF_A_KIND, ScoreCard, upper_bonus


def score_card(rules: Rules, used: Sequence[str], upper: int, yahtzee_scored: bool) -> ScoreCard:
    """Of what the used boxes hold, only the upper total and a 50 matter."""
    filled = dict.fromkeys(used, 0)
    if yahtzee_scored:
        if not (top := rules.top_box):
            raise BadInput("--yahtzee-scored is impossible: this card has no box for five of a kind.")
        filled[top.name] = FIVE_OF_A_KIND
    if len(filled) == len(rules.boxes):
        raise BadInput("Every box is used, so there is no move left to make.")
    totals = {0}
    for face, box in enumerate(UPPER, 1):
        totals = {total + face * count for total in totals for count in range(rules.dice + 1 if box in filled else 1)}
    # Past the bonus, any total is as good as another.
    if upper not in totals and not rules.bonus_at <= upper <= max(totals):
        boxes = [rules.called(box) for box in UPPER if box in filled]
        cause = f"{listing(boxes)} can't add up to that" if boxes else "--used names no upper box"
        raise BadInput(f"--upper {upper} is impossible: {cause}.")
    return ScoreCard(tuple(filled.items()), upper, upper_bonus(rules, upper))


def position(
    rules: Rules, card: ScoreCard, dice: Dice, rolls_left: int | None, turns_left: int | None, held: Dice
) -> Position:
    used = len(card.filled)
    if turns_left is None:
        turns_left = rules.turns_each(1) - used
        if turns_left < 1:
            raise BadInput(f"{used} used boxes leave no turn under these rules. Give --turns-left.")
    check_number("--turns-left", turns_left, 1, TURNS.most)
    rerolls = rules.rolls - 1
    rolls_left = rerolls if rolls_left is None else rolls_left
    check_number("--rolls-left", rolls_left, 0, rerolls * (TURNS.most if rules.bank_rolls else 1))
    if held and rolls_left == rerolls and not rules.bank_rolls:
        raise BadInput("--held is what the first reroll kept, so it needs --rolls-left 1.")
    try:
        free = places_to_reroll(dice, (), held)
    except BadInput:
        raise BadInput(f"--held {digits(held)} is impossible: the dice are {digits(dice)}.") from None
    if not free and rolls_left:
        raise BadInput(f"--held can't be all {how_many(rules.dice)}: a reroll takes at least one.")
    locked = tuple(place for place in rules.places if place not in free) if rules.locks else ()
    turns = used + turns_left
    if rules.skip != "never":  # the usual table covers shorter games too, and is the one worth keeping
        turns = max(turns, rules.turns_each(1))
    banked = (max(0, rolls_left - rerolls),)
    return Position(rules, 1, dice, rolls_left, locked, (card,), turns, turns_left, turns_left, banked=banked)


def needing(position: Position, points: int) -> Position:
    """The mover alone, aiming at so many more points."""
    alone = replace(position, seat=1, cards=(position.card,), banked=(position.banked[position.seat - 1],))
    return replace(alone, target=position.card.total + points)
