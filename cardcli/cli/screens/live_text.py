"""This module holds text that may begin as an estimate, and gets better while it is on the screen."""

import time
from collections.abc import Callable, Sequence

from cardcli.system.cache import WouldWait

# A screen that shows unfinished text redraws itself this often.
REFRESH_SECONDS = 0.25

# A slot is a place on the screen that holds one live text at a time.
LAST_MOVE = "last move"  # This holds the coach's comment on the last move.
STANDING = "standing"  # This holds the coach's view of how the game stands.
NEWS = "news"  # This holds what has happened in a hosted game, such as a guest's arrival.
REPLY = ""  # This holds the reply to a command, such as a hint, which goes away at the next answer.
SLOTS_FROM_THE_TOP = (LAST_MOVE, STANDING, NEWS, REPLY)


class LiveText:
    """A LiveText is a few lines, such as a hint, that are asked for again and again until they are final.

    `lines` holds the best version so far. While a better one is on its way, `pending` holds a notice that says so.
    Once the lines are final, `pending` is empty.
    """

    def __init__(self, ask: Callable[[], Sequence[str]], status: Callable[[], str]) -> None:
        """Ask for the lines a first time.

        `ask` returns the final lines, or raises WouldWait with an estimate for as long as there is more to come.
        `status` returns a sentence on how that work is going, or an empty string.
        """
        self.lines: Sequence[str] = ()
        self.pending = ""
        self._ask = ask
        self._status = status
        self._next_update_at = 0.0
        self._update()

    def refresh(self) -> None:
        """Ask for the lines again, unless they are final or were asked for a moment ago."""
        if self.pending and time.monotonic() >= self._next_update_at:
            self._update()

    def _update(self) -> None:
        try:
            self.lines = self._ask()
            self.pending = ""
        except WouldWait as unfinished:
            self.lines = unfinished.estimate
            self.pending = f"More is being worked out. {self._status()}".strip()
        # The screen redraws every REFRESH_SECONDS. Waiting half of that makes sure that an update is due each time.
        self._next_update_at = time.monotonic() + REFRESH_SECONDS / 2
