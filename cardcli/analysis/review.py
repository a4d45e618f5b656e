"""Going through a game again, move by move."""

from cardcli.core.game import Past, Review
from cardcli.errors import BadInput
from cardcli.match.match import Match
from cardcli.system.cache import Cache


def review(finished: Match, cache: Cache, width: int = 80) -> Review:
    """Review the moves that stood. Those that were undone don't count. With a `width` of 0, it draws no chart."""
    if finished.game.review is None:
        raise BadInput(f"{finished.setup.declared.title} has no review. cardcli replay shows the game again.")
    if finished.result is None:
        raise BadInput("That game is not over yet. cardcli resume goes on with it.")
    match = Match(finished.setup)
    steps = ((match.position, match.play(move)) for move in finished.moves)
    return finished.game.review(Past(match.public, steps, finished.position), cache, width)
