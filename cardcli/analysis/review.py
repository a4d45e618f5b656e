"""Going through a game again, move by move."""

from itertools import islice

from cardcli.core.game import Event, FinishedGame, Position, Result, Review
from cardcli.core.rules import Rules
from cardcli.errors import BadInput
from cardcli.match.match import Match
from cardcli.system.cache import Cache


def laid_out(finished: Match) -> FinishedGame[Rules, Position, Event, Result]:
    match = Match(finished.setup)
    return FinishedGame(
        match.public, ((match.position, match.play(move)) for move in finished.moves), finished.position
    )


def as_it_stood(finished: Match, moves: int) -> Match:
    match = Match(finished.setup)
    for move in islice(finished.moves, moves):
        match.play(move)
    return match


def review(finished: Match, cache: Cache, width: int = 80) -> Review:
    """Review the moves that stood. Those that were undone don't count. With a `width` of 0, it draws no chart."""
    if finished.game.review is None:
        raise BadInput(f"{finished.setup.declared.title} has no review. cardcli replay shows the game again.")
    if finished.result is None:
        raise BadInput("That game is not over yet. cardcli resume goes on with it.")
    return finished.game.review(laid_out(finished), cache, width)
