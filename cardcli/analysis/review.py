"""Going through a game again, move by move."""

from cardcli.core.game import Past, Report
from cardcli.errors import BadInput
from cardcli.match.match import Table
from cardcli.system.cache import Cache


def review(finished: Table, cache: Cache, width: int = 80) -> Report:
    """Review the moves that stood. Those that were undone don't count."""
    if finished.result is None:
        raise BadInput("That game is not over yet. cardcli resume goes on with it.")
    table = Table(finished.setup)
    steps = [(table.position, table.play(move)) for move in finished.moves]
    return table.game.review(Past(table.setup, steps, table.position), cache, width)
