"""This module keeps a guest who floods the host with input from taking up its time. It knows nothing of ssh."""

import time
from collections.abc import Callable

from cardcli.host import limits
from cardcli.system.bell import Bell, wait_for

_SECONDS_IN_A_MINUTE = 60

# However hard a screen has worked, as in showing a long game of War, its next input waits no longer than this.
_LONGEST_REST_SECONDS = 1.0


class Allowance:
    """An Allowance counts the bytes or the messages of one connection. The count starts afresh every minute."""

    def __init__(self, most_in_a_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most_in_a_minute = most_in_a_minute
        self._clock = clock
        self._minute_began_at = clock()
        self._spent_in_this_minute = 0

    def spend(self, count: int) -> bool:
        """Count this many more, and tell whether they are within the limit."""
        now = self._clock()
        if now - self._minute_began_at >= _SECONDS_IN_A_MINUTE:
            self._minute_began_at = now
            self._spent_in_this_minute = 0
        self._spent_in_this_minute += count
        return self._spent_in_this_minute <= self._most_in_a_minute


class Throttle:
    """A Throttle holds one screen's thread to its share of a processor, by making it rest before it takes more input.

    Python runs one thread at a time, so a screen that never rested would slow down all the others.
    Make it and use it in the same thread.
    """

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, work_clock: Callable[[], float] = time.thread_time
    ) -> None:
        self._clock = clock
        self._work_clock = work_clock
        self._checked_at = clock()
        self._work_when_checked = work_clock()
        self._excess_work = 0.0  # The thread has used this many seconds of the processor beyond its share.

    def rest(self, *bells: Bell) -> None:
        """Wait for as long as is due, which is usually not at all. Any of the bells ends the wait."""
        if seconds := self.seconds_to_rest():
            wait_for(*bells, seconds=seconds)

    def seconds_to_rest(self) -> float:
        """Count the thread's work since the last call, and return how long it should now rest."""
        now = self._clock()
        work = self._work_clock()
        share_of_the_time = (now - self._checked_at) * limits.PROCESSOR_SHARE
        excess_work = self._excess_work + (work - self._work_when_checked) - share_of_the_time
        most_counted = limits.SECONDS_AT_FULL_SPEED + _LONGEST_REST_SECONDS * limits.PROCESSOR_SHARE

        self._checked_at = now
        self._work_when_checked = work
        self._excess_work = min(max(excess_work, 0), most_counted)
        return max(self._excess_work - limits.SECONDS_AT_FULL_SPEED, 0) / limits.PROCESSOR_SHARE
