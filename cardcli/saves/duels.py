"""This module tells whom a saved duel was against, and how it ended.

In a duel, one person plays the same seed that a friend, the rival, has played. The saved game holds the rival's code,
which is a short text with their name and all their moves.
"""

from cardcli.core.names import MAX_NAME, name_key
from cardcli.core.rules import Rules
from cardcli.core.setup import PublicSetup, Seat, Setup
from cardcli.errors import BadInput
from cardcli.match.match import Match
from cardcli.saves import codes


def rivals_game(setup: Setup[Rules]) -> Match:
    """Return the rival's finished game in a duel. Raise BadInput if the code is damaged, or is for another game."""
    try:
        rival = codes.decode(setup.duel)
    except BadInput:
        raise BadInput("The friend's code in that record is damaged, or is from a newer cardcli.") from None
    if rival.setup.rules != setup.rules or rival.setup.seed != setup.seed or len(setup.seats) != 1:
        raise BadInput("That record's duel is with another game.")
    return rival


def rival_if_any(setup: Setup[Rules]) -> Match | None:
    """Return the rival's game, or None if this is no duel or the rival's code is of no use."""
    if not setup.duel:
        return None
    try:
        return rivals_game(setup)
    except BadInput:
        return None


def shown_name(rival: Match, own: Match) -> str:
    """Return the rival's name as it is shown, which is never the same as the player's own."""
    name = rival.setup.name(1)
    if name_key(name) == name_key(own.setup.name(1)):
        return f"Rival {name}"[:MAX_NAME].strip()
    return name


def score_of(finished: Match) -> int:
    """Return the score of a finished game for one, which is the total or the last wallet."""
    assert finished.game.figures
    assert finished.result is not None
    (standing,) = finished.game.figures.standings(finished.setup, finished.result)
    assert standing.score is not None
    return standing.score


def outcome_in_words(own: Match, rival: Match) -> str:
    """Say who won a duel, and give both scores. Both games must be over."""
    assert own.game.duelling
    own_name = own.setup.name(1)
    rival_name = shown_name(rival, own)
    _, result_for_two = own.game.duelling.side_by_side(own.position, rival.position)
    assert result_for_two is not None
    setup_for_two = PublicSetup(own.setup.rules, (Seat(own_name), Seat(rival_name)), own.public.options)
    scores = own.game.view.outcome(setup_for_two, result_for_two)

    if score_of(own) > score_of(rival):
        return f"Duel won by {own_name}: {scores}"
    if score_of(rival) > score_of(own):
        return f"Duel won by {rival_name}: {scores}"
    return f"Duel tied: {scores}"
