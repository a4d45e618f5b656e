"""The product in a real pseudo-terminal, with an emulated screen to look at."""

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

ENTER, UP, DOWN, ESCAPE, CTRL_C, CTRL_D = "\r", "\x1b[A", "\x1b[B", "\x1b", "\x03", "\x04"
RIGHT, LEFT, CTRL_Z = "\x1b[C", "\x1b[D", "\x1a"


class _Forked(pexpect.fdpexpect.fdspawn):
    """What the tests use of `pexpect.spawn`, for a process that starts warm."""

    def __init__(self, args, env, size):
        ours, self._theirs = os.openpty()
        super().__init__(ours, encoding="utf-8")
        self.setwinsize(*size[::-1])
        self._process = warm.start(args, [os.ttyname(self._theirs)] * 3, env)
        self.pid = self._process.pid

    def read_nonblocking(self, size=1, timeout=-1):
        """The other end stays open here, so the end of the process is the end of the file."""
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
            os.close(self._theirs)
            super().close()


class Terminal:
    def __init__(self, args, size=(80, 24), program=None, encoding="utf-8", **env):
        """Without a `program`, it runs cardcli."""
        if WINDOWS:
            pytest.skip("it needs a POSIX terminal")
        self.screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self.screen)
        self.raw = self._text = ""
        env = os.environ | {"TERM": "xterm-256color", "PYTHONIOENCODING": encoding} | env
        if program is None:
            self.child = _Forked(shlex.split(args), env, size)
        else:
            words = [*program[1:], *shlex.split(args)]
            self.child = pexpect.spawn(program[0], words, env=env, dimensions=size[::-1], encoding="utf-8")
            self.child.delaybeforesend = None
        self.child._decoder = codecs.getincrementaldecoder(encoding)()  # the arguments stay UTF-8

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    @property
    def text(self):
        if self.screen.dirty:
            self.screen.dirty.clear()
            rows = (self.screen.buffer[row] for row in range(self.screen.lines))
            lines = ("".join([row[column].data for column in range(self.screen.columns)]).rstrip() for row in rows)
            self._text = "\n".join(lines).rstrip()
        return self._text

    def _read(self, seconds):
        try:
            data = self.child.read_nonblocking(65536, seconds)
        except pexpect.TIMEOUT:
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def until(self, condition, patience=30):
        """Wait until the screen is at rest and meets the condition."""
        deadline = time.monotonic() + patience
        while self._read(0.02) or not condition():
            assert time.monotonic() < deadline, f"Gave up waiting. The screen:\n{self.text}"
        return self

    def shows(self, *parts):
        try:
            return self.until(lambda: all(part in self.text for part in parts))
        except pexpect.EOF:
            assert all(part in self.text for part in parts), f"{parts} never showed:\n{self.text}"
            return self

    def type(self, *keys):
        self.child.send("".join(keys))
        return self

    def click(self, text, offset=0):
        """On the first place that shows this text."""
        row, line = next(each for each in enumerate(self.text.splitlines(), 1) if text in each[1])
        place = f"\x1b[<0;{line.index(text) + offset + 1};{row}"
        return self.type(place, "M", place, "m")

    def answer(self, line, *parts):
        return self.type(line, ENTER).shows(*parts)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)
        return self

    def exit_status(self):
        try:
            self.until(lambda: False)
        except pexpect.EOF:
            self.child.close()
        assert "Traceback" not in self.raw, self.raw[-2000:]
        assert not self.screen.cursor.hidden
        return self.child.exitstatus
