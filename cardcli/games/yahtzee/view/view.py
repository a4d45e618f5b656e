"""This module tells a game of Yahtzee in words.

It is also the game's View, as `cardcli.core.view` defines one. So it passes on the prompts and the pictures, which
are made elsewhere.
"""

from cardcli.core.betting import describe_settlement, describe_stake_event, describe_wallet
from cardcli.core.options import SIDE_BET
from cardcli.core.setup import PublicSetup, SeatKind
from cardcli.core.view import Highlight
from cardcli.drawing.words import counted, join_list
from cardcli.games.yahtzee.input.prompts import help_entries as help_entries
from cardcli.games.yahtzee.input.prompts import prompt as prompt
from cardcli.games.yahtzee.input.prompts import understand as understand
from cardcli.games.yahtzee.model.card import UPPER
from cardcli.games.yahtzee.model.dice import faces_kept, spaced
from cardcli.games.yahtzee.model.events import Event, Result, Roll, Score, Turn
from cardcli.games.yahtzee.model.patterns import NUMBERS
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.model.state import Position, rolls_real_dice, turns_each, wallet_if_bet_due
from cardcli.games.yahtzee.view.board import draw as draw
from cardcli.games.yahtzee.view.correction_words import describe_correction

BANNER = "*** YAHTZEE ***"
PACE = 0.5  # Pauses are measured in beats, and a beat lasts this many seconds.

_BEATS = {"roll": 1.0, "score": 1.2, "skip": 0.8}


def frame_lengths(event: Event) -> list[float]:
    """Return how many beats each frame of an event stays on the screen. In Yahtzee, an event has one frame."""
    return [_BEATS.get(event["type"], 0.0)]


def highlight(setup: PublicSetup[Rules], event: Event) -> Highlight | None:
    """Return a cheer for dice that are all alike, for a bonus, or for a win at once. Other events have none."""
    if event["type"] == "roll" and len(set(event["dice"])) == 1:
        return _cheer_all_alike(setup, event)
    if event["type"] == "score" and event.get("wins"):
        feat = setup.rules.label(event["box"])
        return Highlight("SERVED!", f"Served! {setup.name(event['seat'])} rolls {feat} at the first try.")
    if event["type"] == "score":
        points = event["bonus"] + event["extra_bonus"]
        if points:
            return Highlight("BONUS!", f"Bonus! {setup.name(event['seat'])} earns {points} more points.")
    return None


def _cheer_all_alike(setup: PublicSetup[Rules], roll: Roll) -> Highlight:
    rules = setup.rules
    number = NUMBERS[rules.dice]
    feat = rules.label(rules.top_box.name) if rules.top_box else f"{number.capitalize()} of a kind"
    faces = UPPER[roll["dice"][0] - 1]
    return Highlight(f"{feat}!".upper(), f"{feat}! {setup.name(roll['seat'])} rolls {number} {faces}.")


def caption(setup: PublicSetup[Rules], event: Event) -> str:
    """Return the line that stays under the picture after an event, or an empty string if it has none."""
    match event["type"]:
        case "score":
            return _score_sentence(setup, event)
        case "skip":
            return f"{setup.name(event['seat'])} skips."
        case "passed-over":
            return f"{setup.name(event['seat'])} has a full card, and is passed over."
        case "bet":
            return describe_stake_event(event)[0]
    return describe_correction(setup, event)


def _score_sentence(setup: PublicSetup[Rules], score: Score) -> str:
    box = setup.rules.called(score["box"])
    if score["dice"]:
        gains = [f"{score['points']} in {box} with {spaced(score['dice'])}"]
    else:
        # A player with real dice may type the points and leave the dice out.
        gains = [f"{score['points']} in {box}"]
    if score["bonus"]:
        gains.append(f"the upper bonus of {score['bonus']}")
    if score["extra_bonus"]:
        gains.append(f"a {setup.rules.yahtzee_label} bonus of {score['extra_bonus']}")
    return f"{setup.name(score['seat'])} scores {', and '.join(gains)}."


def describe_event(setup: PublicSetup[Rules], event: Event) -> list[str]:
    """Tell an event in whole sentences, for plain mode, which draws no picture."""
    match event["type"]:
        case "wallet":
            return describe_stake_event(event)
        case "turn":
            return ["", _new_turn_sentences(setup, event)]
        case "roll":
            return _tell_roll(setup, event)
        case "keep":
            return [_keep_sentence(setup.name(event["seat"]), event["kept"])]
        case "score":
            return [f"{_score_sentence(setup, event)} Total: {event['total']}."]
    return [caption(setup, event)]


def _tell_roll(setup: PublicSetup[Rules], roll: Roll) -> list[str]:
    seat = roll["seat"]
    # The prompt tells a person at this screen their dice, so the dice are not told twice.
    is_asked_here = setup.seats[seat - 1].kind is SeatKind.PERSON
    dice_sentence = f"Dice: {spaced(roll['dice'])}."
    if rolls_real_dice(setup, seat):
        # With real dice, the start of a turn and the dice kept are events of their own, and have been told.
        return [] if is_asked_here else [dice_sentence]

    rerolls_at_first = setup.rules.rolls - 1 + roll.get("banked", 0)
    is_first_roll = roll["rolls_left"] == rerolls_at_first
    if is_first_roll:
        line = _new_turn_sentences(setup, roll)
    else:
        kept = sorted(faces_kept(roll["dice"], roll["rolled"]))
        line = _keep_sentence(setup.name(seat), kept)
    if not is_asked_here:
        line = f"{line} {dice_sentence}"
    return ["", line] if is_first_roll else [line]


def _new_turn_sentences(setup: PublicSetup[Rules], event: Roll | Turn) -> str:
    name = setup.name(event["seat"])
    turns_left = event["table_turns_left"]
    if setup.rules.turns != "card":
        return f"{name} rolls, with {counted(turns_left, 'turn')} left in the game."
    rounds = turns_each(setup)
    later_rounds = (turns_left - 1) // len(setup.seats)
    this_round = event.get("round", rounds - later_rounds)
    return f"Round {this_round} of {rounds}. {name} rolls."


def _keep_sentence(name: str, kept: list[int]) -> str:
    if kept:
        return f"{name} keeps {spaced(kept)}, and rerolls the rest."
    return f"{name} rerolls them all."


def describe_position(setup: PublicSetup[Rules], position: Position) -> list[str]:
    """Put the whole position in sentences: every score card, and who is to move."""
    if wallet := wallet_if_bet_due(position):
        return [describe_wallet(wallet)]
    rules = position.rules
    lines = []
    gone = position.seating.gone
    for seat, card in enumerate(position.cards, 1):
        summary = _card_summary(rules, setup.name(seat), card, position.banked[seat - 1])
        lines.append(f"{summary} They have left the game." if seat in gone else summary)
        lines += _box_lists(rules, card)
    if not position.over:
        lines.append(_who_is_to_move(setup, position))
    return lines


def _who_is_to_move(setup: PublicSetup[Rules], position: Position) -> str:
    name = setup.name(position.seat)
    rerolls = counted(position.rolls_left, "reroll")
    if position.rules.turns == "card":
        return f"Round {position.round} of {position.turns}. {name} is to move, with {rerolls} left."
    turns = counted(position.table_turns_left, "turn")
    return f"{name} is to move, with {rerolls} left, and {turns} in the game."


def _is_full(rules: Rules, card: ScoreCard) -> bool:
    return len(card.entries) == len(rules.boxes)


def _card_summary(rules: Rules, name: str, card: ScoreCard, banked_rolls: int) -> str:
    sentences = [f"{name} has {counted(card.total, 'point')}."]
    if card.bonus:
        sentences.append(f"Upper bonus {card.bonus}.")
    elif rules.bonus:
        sentences.append(f"Upper total {card.upper} of {rules.bonus_at}.")
    if card.extra_bonus:
        sentences.append(f"{rules.yahtzee_label} bonus {card.extra_bonus}.")
    if banked_rolls and not _is_full(rules, card):
        sentences.append(f"{counted(banked_rolls, 'roll')} banked.")
    return " ".join(sentences)


def _box_lists(rules: Rules, card: ScoreCard) -> list[str]:
    """List a card's filled boxes with their points, and then its open boxes."""
    points = card.filled
    filled_boxes = [f"{rules.called(box)} {points[box]}" for box in rules.boxes if box in points]
    open_boxes = [rules.called(box) for box in rules.boxes if box not in points]
    lines = []
    if filled_boxes:
        lines.append(f"  Filled: {', '.join(filled_boxes)}.")
    if open_boxes:
        lines.append(f"  Open: {', '.join(open_boxes)}.")
    return lines


def recap(setup: PublicSetup[Rules], position: Position) -> list[str]:
    """Describe the last position, which plain mode does before the verdict."""
    return describe_position(setup, position)


def verdict(setup: PublicSetup[Rules], position: Position, result: Result) -> list[str]:
    """Say who won and with how many points, and how any side bet was settled."""
    names = join_list(setup.name(seat) for seat in result["winners"])
    points = counted(result["totals"][result["winners"][0] - 1], "point")
    in_play = position.seating.in_play
    losing_totals = [result["totals"][seat - 1] for seat in in_play if seat not in result["winners"]]
    losing_totals.sort(reverse=True)
    if result.get("served"):
        ending = f"{names} wins at once, with a hand served on the first roll."
    elif len(in_play) == 1:
        ending = f"{names} finishes with {points}."
    elif not losing_totals:
        ending = f"{names} tie with {points}."
    elif len(result["winners"]) > 1:
        ending = f"{names} tie with {points}, to {join_list(losing_totals)}."
    else:
        ending = f"{names} wins with {points}, to {join_list(losing_totals)}."
    return [ending, *describe_settlement(setup.get(SIDE_BET), result.get("wallet"))]


def outcome(setup: PublicSetup[Rules], result: Result) -> str:
    """Give each name and total in a few words, for a list of games."""
    entries = []
    for seat, total in enumerate(result["totals"], 1):
        if seat in result.get("left", ()):
            entries.append(f"{setup.name(seat)} {total} (left)")
        elif result.get("served") and seat in result["winners"]:
            entries.append(f"{setup.name(seat)} {total} (won at once)")
        else:
            entries.append(f"{setup.name(seat)} {total}")
    return ", ".join(entries)
