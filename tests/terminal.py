"""This module runs cardcli in a real pseudo-terminal, and emulates a screen that tests can look at."""

import codecs
import os
import shlex
import time

import pexpect
import pexpect.fdpexpect
import pyte
import pytest

from tests import warm
from tests.running import WINDOWS

if not WINDOWS:
    import termios

ENTER = "\r"
ESCAPE = "\x1b"
UP = "\x1b[A"
DOWN = "\x1b[B"
RIGHT = "\x1b[C"
LEFT = "\x1b[D"
CTRL_C = "\x03"
CTRL_D = "\x04"
CTRL_Z = "\x1a"


class _WarmChild(pexpect.fdpexpect.fdspawn):
    """A _WarmChild acts like `pexpect.spawn`, but is forked from a process that has already imported cardcli."""

    def __init__(self, args, env, size):
        our_end, self._childs_end = os.openpty()
        super().__init__(our_end, encoding="utf-8")
        columns, rows = size
        self.setwinsize(rows, columns)
        self._process = warm.start(args, [os.ttyname(self._childs_end)] * 3, env)
        self.pid = self._process.pid

    def read_nonblocking(self, size=1, timeout=-1):
        """Read as pexpect does. The end of the process counts as EOF, because its end of the terminal stays open."""
        ended = not self._process.is_alive()
        try:
            return super().read_nonblocking(size, 0 if ended else timeout)
        except pexpect.TIMEOUT:
            if ended:
                raise pexpect.EOF("The process has ended.") from None
            raise

    def setwinsize(self, rows, columns):
        termios.tcsetwinsize(self.child_fd, (rows, columns))

    def kill(self, number):
        os.kill(self.pid, number)

    def close(self, force=False):
        if not self.closed:
            self._process.kill()
            self._process.join()
            self.exitstatus = self._process.exitcode
            os.close(self._childs_end)
            super().close()


class Terminal:
    """A Terminal runs a program and shows its output on an emulated screen. Most methods return it, for chaining.

    `text` is what the screen shows, and `raw` is all that the program has written.
    """

    def __init__(self, args, size=(80, 24), program=None, encoding="utf-8", **env):
        """Start cardcli, or else `program`, in a window of so many columns and rows. `env` adds to its environment."""
        if WINDOWS:
            pytest.skip("it needs a POSIX terminal")
        self.screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self.screen)
        self.raw = ""
        self._text = ""
        env = os.environ | {"TERM": "xterm-256color", "PYTHONIOENCODING": encoding} | env
        if program is None:
            self.child = _WarmChild(shlex.split(args), env, size)
        else:
            words = [*program[1:], *shlex.split(args)]
            self.child = pexpect.spawn(program[0], words, env=env, dimensions=size[::-1], encoding="utf-8")
            self.child.delaybeforesend = None
        # Only the output is decoded in the given encoding. The arguments stay UTF-8.
        self.child._decoder = codecs.getincrementaldecoder(encoding)()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    @property
    def text(self):
        """Return what the screen shows, without trailing spaces or empty lines at the end."""
        if self.screen.dirty:
            self.screen.dirty.clear()
            rows = (self.screen.buffer[row] for row in range(self.screen.lines))
            lines = ("".join([row[column].data for column in range(self.screen.columns)]).rstrip() for row in rows)
            self._text = "\n".join(lines).rstrip()
        return self._text

    def _read(self, seconds):
        """Feed the screen any output that comes within so many seconds, and tell whether some did."""
        try:
            data = self.child.read_nonblocking(65536, seconds)
        except pexpect.TIMEOUT:
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def until(self, condition, max_wait_seconds=30):
        """Wait until the screen is at rest and meets the condition."""
        deadline = time.monotonic() + max_wait_seconds
        while self._read(0.02) or not condition():
            assert time.monotonic() < deadline, f"Gave up waiting. The screen:\n{self.text}"
        return self

    def shows(self, *parts):
        """Wait until all of these texts are on the screen together."""
        try:
            return self.until(lambda: all(part in self.text for part in parts))
        except pexpect.EOF:
            assert all(part in self.text for part in parts), f"{parts} never showed:\n{self.text}"
            return self

    def type(self, *keys):
        """Send the keys, without waiting for their effect."""
        self.child.send("".join(keys))
        return self

    def click(self, text, offset=0):
        """Click on the first place that shows this text, `offset` columns from its start."""
        for row, line in enumerate(self.text.splitlines(), start=1):
            if text in line:
                column = line.index(text) + offset + 1
                press = f"\x1b[<0;{column};{row}M"
                release = f"\x1b[<0;{column};{row}m"
                return self.type(press, release)
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    def answer(self, line, *parts):
        """Type the line and Enter, and wait until the screen shows the texts."""
        return self.type(line, ENTER).shows(*parts)

    def resize(self, columns, rows):
        """Change the size of the window."""
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)
        return self

    def exit_status(self):
        """Wait for the program to end, check that it left no traceback and a visible cursor, and return its status."""
        try:
            self.until(lambda: False)
        except pexpect.EOF:
            self.child.close()
        assert "Traceback" not in self.raw, self.raw[-2000:]
        assert not self.screen.cursor.hidden
        return self.child.exitstatus
