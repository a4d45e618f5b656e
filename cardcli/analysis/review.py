"""This module plays a finished game again, move by move, so that its moves can be judged."""

from collections.abc import Iterator
from itertools import islice

from cardcli.core.game import Event, FinishedGame, Position, Result, Review, Step
from cardcli.core.rules import Rules
from cardcli.errors import BadInput
from cardcli.match.match import Match
from cardcli.system.cache import Cache


def review(finished: Match, cache: Cache, width: int = 80) -> Review:
    """Return the game's own review of its moves. Moves that were undone don't count.

    `width` is that of the chart, and with 0 none is drawn. Raise BadInput if the game has no review or is not over.
    """
    if finished.game.review is None:
        raise BadInput(f"{finished.setup.declaration.title} has no review. cardcli replay shows the game again.")
    if finished.result is None:
        raise BadInput("That game is not over yet. cardcli resume goes on with it.")
    return finished.game.review(replay_for_review(finished), cache, width)


def replay_for_review(finished: Match) -> FinishedGame[Rules, Position, Event, Result]:
    """Return a game in the form that a review takes. Its moves are played again only as they are asked for."""
    replay = Match(finished.setup)

    def steps() -> Iterator[tuple[Position, Step[Event, Result]]]:
        for move in finished.moves:
            position_before = replay.position
            yield position_before, replay.play(move)

    return FinishedGame(finished.public, steps(), finished.position)


def match_after(finished: Match, moves: int) -> Match:
    """Return the game as it stood after its first `moves` moves. The finished game is left as it is."""
    match = Match(finished.setup)
    for move in islice(finished.moves, moves):
        match.play(move)
    return match
