"""This module lists the commands that a prompt takes in place of a move, such as `hint` and `quit`.

Help, the suggestions after a typing slip, and which commands guests may use all come from this list. What a command
does is in the file named after it in cardcli/cli/prompt_commands/, so a new one takes a row here and a file there.
"""

from collections.abc import Callable
from enum import Flag, auto
from typing import NamedTuple

from cardcli.core.game import AnyGame


class Place(Flag):
    """A Place is a kind of prompt at which a command may be typed."""

    HOME = auto()  # This is an ordinary game at one screen.
    DRILL = auto()
    HOSTED = auto()
    ANYWHERE = HOME | DRILL | HOSTED


def _any_game(game: AnyGame) -> bool:
    return True


def _can_be_sorted(game: AnyGame) -> bool:
    return game.sorting is not None


def _has_coach(game: AnyGame) -> bool:
    return game.coach is not None


def _has_odds(game: AnyGame) -> bool:
    return game.odds is not None


class PromptCommand(NamedTuple):
    """A PromptCommand is one row of the table."""

    word: str
    help: str  # The command's own file may reword this for a particular prompt.
    aliases: tuple[str, ...] = ()
    places: Place = Place.ANYWHERE
    applies_to: Callable[[AnyGame], bool] = _any_game  # This tells whether a game has the command at all.
    takes_arguments: bool = False  # If this is true, more words may follow the command's own.
    # A player's own score card may have a box of any name. So that a new command can't take that name from it, set this
    # to true. Wherever the word is also a move, it is then taken as the move.
    gives_way_to_moves: bool = False

    def is_called_by(self, words: list[str]) -> bool:
        """Tell whether the words of a typed line, in lower case, are this command."""
        if not words or words[0] not in (self.word, *self.aliases):
            return False
        return len(words) == 1 or self.takes_arguments


# Help lists them in this order.
PROMPT_COMMANDS = (
    PromptCommand("help", "list the commands", aliases=("?",)),
    PromptCommand("sort", "show the dice in order, or as they fell", applies_to=_can_be_sorted),
    PromptCommand("hint", "the best move; the game then counts as assisted"),
    PromptCommand(
        "odds", "the plain chances; assisted too", applies_to=_has_odds, takes_arguments=True, gives_way_to_moves=True
    ),
    PromptCommand(
        "coach",
        "hear how good each move is; assisted too",
        places=Place.HOME,
        applies_to=_has_coach,
        gives_way_to_moves=True,
    ),
    PromptCommand("undo", "take back the last decision; assisted too"),
    PromptCommand("redo", "bring back what undo took", gives_way_to_moves=True),
    PromptCommand("board", "show the position again"),
    PromptCommand("rules", "the rules of this game"),
    PromptCommand("who", "who is here, and the seed's hash", places=Place.HOSTED),
    PromptCommand(
        "computer", "hand it the empty seats; a name or a level may follow", places=Place.HOSTED, takes_arguments=True
    ),
    PromptCommand("qr", "show the code that phones scan", places=Place.HOSTED, gives_way_to_moves=True),
    PromptCommand("start", "begin with those who are here", places=Place.HOSTED, gives_way_to_moves=True),
    PromptCommand("restart", "deal the next game; this one stays saved", places=Place.HOME),
    PromptCommand("quit", "stop for now; cardcli resume goes on", aliases=("q", "exit")),
    PromptCommand("stats", "totals and high scores under these rules", places=Place.HOME),
    PromptCommand("review", "once the game is over, weigh its moves", places=Place.HOME),
)


def _all_words() -> frozenset[str]:
    words: set[str] = set()
    for command in PROMPT_COMMANDS:
        words.add(command.word)
        words.update(command.aliases)
    return frozenset(words)


# A game must not offer one of these words alone as a move, as a prompt would take it for the command.
RESERVED_WORDS = _all_words()
