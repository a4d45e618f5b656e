"""This module prints the message that challenges a friend to a duel, for `cardcli share`.

`which` is the command's argument: a saved game's id or the start of one, a record's path, or a game's name.
"""

from cardcli import games
from cardcli.cli.modes.daily import message_to_share
from cardcli.cli.screens import output
from cardcli.errors import BadInput
from cardcli.saves import codes, store
from cardcli.saves.record import Record


def print_challenge(which: str | None, as_json: bool) -> None:
    """Print the result and the code of a finished game for one. With `which` None, it is the latest."""
    saved = _find_game(which)
    message = message_to_share(saved.match)
    if as_json:
        output.say_json(message.data)
    else:
        output.say(*message.lines, wrap=False)


def _find_game(which: str | None) -> Record:
    """Return the game to share. If there is none, the error also says what is wrong with the latest game."""
    if which is not None and which.lower() in games.GAMES:
        codes.check_has_duels(games.declaration_of(which.lower()))
    try:
        return store.find(
            which, output.note, finished=True, predicate=codes.can_be_shared, description="for one to share"
        )
    except BadInput as error:
        if reason := _why_not_the_latest(which):
            raise BadInput(f"{error}\n{reason}") from None
        raise


def _why_not_the_latest(which: str | None) -> str | None:
    try:
        latest = store.find(which, warn=lambda message: None)  # The first search has warned of damaged records.
    except BadInput:
        return None
    if reason := codes.why_not_shared(latest.match):
        return f"The latest game is {latest.path.stem}. {reason}"
    return None
