"""Lines that may begin as an estimate, and get better while they are on the screen."""

import time
from collections.abc import Callable, Sequence

from cardcli.system.cache import WouldWait

REFRESH = 0.25  # seconds
SLOTS = LAST_MOVE, STANDING, NEWS = "last move", "standing", "news"


class LiveText:
    def __init__(self, ask: Callable[[], Sequence[str]], status: Callable[[], str]) -> None:
        """`ask` raises WouldWait for as long as there is more to come, and `status` tells how that is going."""
        self._ask, self._status, self._due = ask, status, 0.0
        self.lines: Sequence[str] = ()
        self.pending = ""
        self._try()

    def refresh(self) -> None:
        if self.pending and time.monotonic() >= self._due:
            self._try()

    def _try(self) -> None:
        try:
            self.lines, self.pending = self._ask(), ""
        except WouldWait as waiting:
            self.lines, self.pending = waiting.estimate, f"More is being worked out. {self._status()}".strip()
        self._due = time.monotonic() + REFRESH / 2
