"""This module sums up a saved game for the listings, in plain values that the index can keep.

The index is a database that saves reading each game's file again. A game's file is called its record.

The index stores a Heading and a GameStatus as JSON lists, so the order of their fields is part of what is stored.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cardcli.core import rule_names
from cardcli.core.game import Result
from cardcli.core.rules import Rules
from cardcli.core.setup import SeatKind, Setup
from cardcli.match.match import Match
from cardcli.saves import duels

# Raise this when a record would be summarised in other words or figures, so that indexes are renewed.
SUMMARY_VERSION = "5"

FIRST_PLACE = "0"
NO_PLACE = "-"


class Heading(NamedTuple):
    """A Heading is what can be told of a saved game without playing its moves."""

    game: str
    rules: str  # This identifies the rules by their values, as in "house down=5".
    rules_title: str  # This is how the rules are named to people.
    seed: int
    players: list[str]
    ends_in_result: bool  # The file's last line looks like a result.
    is_hosted: bool
    rival: str = ""  # In a duel, this is the name of the friend whose game was played again. They have no seat.


class GameStatus(NamedTuple):
    """A GameStatus says how a game has gone. The fields after `result` are filled in only once the game is over."""

    moves: int
    assisted: bool  # A player had help, such as a hint or an undo.
    result: Result | None
    outcome: str = ""  # This is the result in words.
    terms: str = ""  # Scores are compared only if their rules and these terms, such as "13 turns", are equal.
    metric: str = ""  # This names what a score measures.
    # Each person has a list of their name and then the fields of a `Standing`. JSON would give a tuple back as a list.
    standings: list[list[Any]] | None = None
    # In a game for several, each seat has one digit here: the number of seats that finished ahead of it.
    # So "10" means that seat 2 beat seat 1, and "00" is a tie. A seat that left the game has NO_PLACE.
    # In a duel, the first digit is the player's and the second is the rival's.
    places: str = ""
    rival_score: int | None = None  # Only a duel has one.


class Summary(NamedTuple):
    """A Summary is all that the listings know of one saved game."""

    game_id: str
    heading: Heading
    status: GameStatus


def heading_of(setup: Setup[Rules], ends_in_result: bool) -> Heading:
    """Return the heading of a game with this setup."""
    rival = duels.rival_if_any(setup)
    return Heading(
        game=setup.rules.game,
        rules=rule_names.label(setup.rules),
        rules_title=rule_names.title(setup.rules),
        seed=setup.seed,
        players=[seat.name for seat in setup.seats],
        ends_in_result=ends_in_result,
        is_hosted=bool(setup.hosted),
        rival=rival.setup.name(1) if rival else "",
    )


def with_final_players(heading: Heading, match: Match) -> Heading:
    """Return the heading with the game's players as they are now. With real dice, they may join or be renamed."""
    return heading._replace(players=[seat.name for seat in match.public.seats])


def status_of(match: Match) -> GameStatus:
    """Return how a game has gone so far."""
    status = GameStatus(len(match.moves), match.assisted, match.result)
    if match.result is None:
        return status
    status = status._replace(outcome=match.game.view.outcome(match.public, match.result))
    figures = match.game.figures
    if figures is None:
        return status
    standings = figures.standings(match.setup, match.result)
    ranked_by = figures.order(match.result)
    if not ranked_by:
        ranked_by = [standing.score or 0 for standing in standings]
    people = []
    for seat, standing, rank in zip(match.public.seats, standings, ranked_by, strict=True):
        if seat.kind is SeatKind.PERSON and rank is not None:
            people.append([seat.name, *standing])
    status = status._replace(
        terms=figures.terms(match.setup), metric=figures.metrics[0], standings=people, places=_places(ranked_by)
    )
    if rival := duels.rival_if_any(match.setup):
        rival_score = duels.score_of(rival)
        places = _places([duels.score_of(match), rival_score])
        return status._replace(outcome=duels.outcome_in_words(match, rival), places=places, rival_score=rival_score)
    return status


def _places(scores: Sequence[int | None]) -> str:
    """Return a digit for each seat, which counts the seats with a higher score. A lone seat gets none."""
    if len(scores) < 2:
        return ""
    digits = []
    for score in scores:
        if score is None:
            digits.append(NO_PLACE)
            continue
        higher = [other for other in scores if other is not None and other > score]
        digits.append(str(len(higher)))
    return "".join(digits)
