"""A position that a player with real dice describes, checked to be possible."""

from collections.abc import Sequence

from cardcli.core.options import check_number
from cardcli.drawing.words import listing
from cardcli.errors import BadInput
from cardcli.games.yahtzee import TURNS
from cardcli.games.yahtzee.dice import digits
from cardcli.games.yahtzee.engine import PLACES, REROLLS, Position
from cardcli.games.yahtzee.rules import UPPER, Rules
from cardcli.games.yahtzee.scoring import FIVE_OF_A_KIND, Dice, ScoreCard, upper_bonus
from cardcli.games.yahtzee.spelling import places_to_reroll


def score_card(rules: Rules, used: Sequence[str], upper: int, yahtzee_scored: bool) -> ScoreCard:
    """Of what the used boxes hold, only the upper total and a 50 matter."""
    filled = dict.fromkeys(used, 0)
    if yahtzee_scored:
        filled[rules.scoring] = FIVE_OF_A_KIND  # that box is named after the game
    if len(filled) == len(rules.boxes):
        raise BadInput("Every box is used, so there is no move left to make.")
    totals = {0}
    for face, box in enumerate(UPPER, 1):
        totals = {total + face * count for total in totals for count in range(6 if box in filled else 1)}
    # Past the bonus, any total is as good as another.
    if upper not in totals and not rules.bonus_at <= upper <= max(totals):
        boxes = [box for box in UPPER if box in filled]
        cause = f"{listing(boxes)} can't add up to that" if boxes else "--used names no upper box"
        raise BadInput(f"--upper {upper} is impossible: {cause}.")
    return ScoreCard(tuple(filled.items()), upper, upper_bonus(rules, upper))


def position(
    rules: Rules, card: ScoreCard, dice: Dice, rolls_left: int, turns_left: int | None, held: Dice
) -> Position:
    used = len(card.filled)
    if turns_left is None:
        turns_left = rules.turns_each(1) - used
        if turns_left < 1:
            raise BadInput(f"{used} used boxes leave no turn under these rules. Give --turns-left.")
    check_number("--turns-left", turns_left, 1, TURNS.most)
    if held and rolls_left == REROLLS:
        raise BadInput("--held is what the first reroll kept, so it needs --rolls-left 1.")
    try:
        free = places_to_reroll(dice, (), held)
    except BadInput:
        raise BadInput(f"--held {digits(held)} is impossible: the dice are {digits(dice)}.") from None
    if not free and rolls_left:
        raise BadInput("--held can't be all five dice: a reroll takes at least one.")
    locked = tuple(place for place in PLACES if place not in free) if rules.reroll == "rerolled" else ()
    turns = used + turns_left
    if rules.skip != "never":  # the usual table covers shorter games too, and is the one worth keeping
        turns = max(turns, rules.turns_each(1))
    return Position(rules, 1, dice, rolls_left, locked, (card,), turns, turns_left, turns_left)
