"""This module makes the table code, which is the password of a hosted game, and limits how often it can be guessed."""

import hashlib
import hmac
import re
import secrets
import threading
import time
import unicodedata
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cardcli.host.limits import MAX_WRONG_CODES, MAX_WRONG_FROM_ONE_ADDRESS

# No word is the start of another, so two codes differ even when their hyphens are left out.
WORDS = Path(__file__).with_name("words.txt").read_text("ascii").split()

# A code has this many words. There are 256 to choose from, so each is worth 8 bits.
WORDS_IN_A_CODE = 5

_SECONDS_TO_REMEMBER_A_WRONG_TRY = 60


class _WrongTry(NamedTuple):
    made_at: float
    address: str


class CodeCheck:
    """A CodeCheck draws a new table code, checks the tries at it, and bars addresses that guess too often."""

    def __init__(self, warn: Callable[[str], None], clock: Callable[[], float] = time.monotonic) -> None:
        """Draw the code. `warn` gets a sentence for the host at a wrong try, unless there was one within a minute."""
        self.code = "-".join(secrets.choice(WORDS) for _ in range(WORDS_IN_A_CODE))
        self._right_digest = _digest(self.code)
        self._warn = warn
        self._clock = clock
        self._recent_wrong_tries: deque[_WrongTry] = deque()
        self._admitted_addresses: set[str] = set()
        self._lock = threading.Lock()  # The ssh server and the web server each call from their own thread.

    def is_barred(self, address: str) -> bool:
        """Tell whether there have been too many wrong tries in the last minute for this address to have another."""
        with self._lock:
            self._forget_old_tries()
            own_tries = [wrong_try for wrong_try in self._recent_wrong_tries if wrong_try.address == address]
        if len(own_tries) >= MAX_WRONG_FROM_ONE_ADDRESS:
            return True
        # The tries of strangers must not lock out a guest who has already given the right code.
        if address in self._admitted_addresses:
            return False
        return len(self._recent_wrong_tries) >= MAX_WRONG_CODES

    def try_code(self, address: str, code: str) -> bool:
        """Record a try, and tell whether it lets the caller in. Not even the right code admits a barred address."""
        if self.is_barred(address):
            return False
        if hmac.compare_digest(_digest(code), self._right_digest):
            self._admitted_addresses.add(address)
            return True
        if not self._recent_wrong_tries:
            self._warn(f"Somebody at {address} gave a wrong code.")
        with self._lock:
            self._recent_wrong_tries.append(_WrongTry(self._clock(), address))
        return False

    def _forget_old_tries(self) -> None:
        cutoff = self._clock() - _SECONDS_TO_REMEMBER_A_WRONG_TRY
        while self._recent_wrong_tries and self._recent_wrong_tries[0].made_at < cutoff:
            self._recent_wrong_tries.popleft()


def _digest(code: str) -> bytes:
    """Return a hash of the code's letters, whatever their case and whatever stands between them.

    All hashes have the same length, so comparing two takes the same time for any try.
    """
    ordinary_text = unicodedata.normalize("NFKC", code)  # Some keyboards type wide forms of the Latin letters.
    letters = re.sub("[^a-z]", "", ordinary_text.lower())
    return hashlib.sha256(letters.encode()).digest()
