"""This module prints the message that challenges a friend to a duel, for `cardcli share`.

`which` is the command's argument: a saved game's id or the start of one, a record's path, or a game's name.
"""

from cardcli import games
from cardcli.analysis.share_text import share_message
from cardcli.cli.screens import output, progress_bars
from cardcli.saves import codes, store


def print_challenge(which: str | None, as_json: bool) -> None:
    """Print the result and the code of a finished game for one. With `which` None, it is the latest."""
    if which is not None and which.lower() in games.GAMES:
        codes.check_has_duels(games.declaration_of(which.lower()))
    saved = store.find(which, output.note, finished=True, predicate=codes.can_be_shared, description="for one to share")
    message = share_message(saved.match, progress_bars.table_cache())
    if as_json:
        output.say_json(message.data)
    else:
        output.say(*message.lines, wrap=False)
