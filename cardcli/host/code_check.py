"""The table code, and how often it may be tried."""

import hashlib
import hmac
import re
import secrets
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from cardcli.host.limits import MAX_WRONG, MAX_WRONG_FROM_ONE

WORDS = Path(__file__).with_name("words.txt").read_text("ascii").split()  # none is the start of another
LENGTH = 5  # of 8 bits each

_MINUTE = 60


def _digest(code: str) -> bytes:
    """Of the letters alone. Digests are alike in length, so comparing them takes the same time for any try."""
    return hashlib.sha256(re.sub("[^a-z]", "", code.lower()).encode()).digest()


class CodeCheck:
    def __init__(self, warn: Callable[[str], None], clock: Callable[[], float] = time.monotonic) -> None:
        self.code = "-".join(secrets.choice(WORDS) for _ in range(LENGTH))
        self._right, self._warn, self._clock = _digest(self.code), warn, clock
        self._wrong: deque[tuple[float, str]] = deque()  # when, and from where
        self._known: set[str] = set()  # addresses that have had the code, which strangers' tries don't bar

    def _wrong_from(self, address: str) -> int:
        while self._wrong and self._wrong[0][0] < self._clock() - _MINUTE:
            self._wrong.popleft()
        return sum(source == address for _, source in self._wrong)

    def is_barred(self, address: str) -> bool:
        if self._wrong_from(address) >= MAX_WRONG_FROM_ONE:
            return True
        return len(self._wrong) >= MAX_WRONG and address not in self._known

    def opens(self, address: str, code: str) -> bool:
        """While an address is barred, not even the right code does."""
        if self.is_barred(address):
            return False
        if hmac.compare_digest(_digest(code), self._right):
            self._known.add(address)
            return True
        if not self._wrong:
            self._warn(f"Somebody at {address} gave a wrong code.")
        self._wrong.append((self._clock(), address))
        return False
