"""What the listings tell of a saved game: plain values, which the index can keep."""

from typing import Any, NamedTuple

from cardcli.core import rule_files
from cardcli.core.game import Result
from cardcli.core.rules import Rules
from cardcli.core.setup import SeatKind, Setup
from cardcli.match.match import Match

# Raise this when a record would be summarised in other words or figures, so that indexes are renewed.
METHOD = "3"


class Heading(NamedTuple):
    """What can be told without playing the moves."""

    game: str
    rules: str  # their label
    rules_title: str
    seed: int
    players: list[str]
    ends_in_result: bool
    is_hosted: bool


class GameStatus(NamedTuple):
    """How the game has gone."""

    moves: int
    assisted: bool
    result: Result | None
    outcome: str = ""
    terms: str = ""
    metric: str = ""
    # For each person, a name and then the fields of a `Standing`. Lists, as JSON gives them back.
    standings: list[list[Any]] | None = None
    places: str = ""  # with several seats, a digit for each: how many finished ahead of it


class Summary(NamedTuple):
    game_id: str
    heading: Heading
    status: GameStatus


def heading_of(setup: Setup[Rules], ends_in_result: bool) -> Heading:
    rules, names = setup.rules, [seat.name for seat in setup.seats]
    label, title = rule_files.label(rules), rule_files.title(rules)
    return Heading(rules.game, label, title, setup.seed, names, ends_in_result, bool(setup.hosted))


def status_of(match: Match) -> GameStatus:
    setup, figures, status = match.setup, match.game.figures, GameStatus(len(match.moves), match.assisted, match.result)
    if match.result is None:
        return status
    status = status._replace(outcome=match.game.view.outcome(match.public, match.result))
    if figures is None:
        return status
    seats = list(zip(setup.seats, figures.standings(setup, match.result), strict=True))
    people = [[seat.name, *standing] for seat, standing in seats if seat.kind is SeatKind.PERSON]
    order = figures.order(match.result) or [standing.score or 0 for _, standing in seats]
    places = "".join(str(sum(other > own for other in order)) for own in order) if len(order) > 1 else ""
    return status._replace(terms=figures.terms(setup), metric=figures.metrics[0], standings=people, places=places)
