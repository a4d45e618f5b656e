"""The product in a real pseudo-terminal, with an emulated screen to look at."""

import codecs
import os
import shlex
import time

import pexpect
import pyte

from tests.support import COMMAND

ENTER, UP, DOWN, ESCAPE, CTRL_C, CTRL_D = "\r", "\x1b[A", "\x1b[B", "\x1b", "\x03", "\x04"


class Terminal:
    def __init__(self, args, size=(80, 24), program=COMMAND, encoding="utf-8", **env):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self.screen)
        self.raw = ""
        base = {"TERM": "xterm-256color", "PYTHONIOENCODING": encoding}
        self.child = pexpect.spawn(
            program[0],
            [*program[1:], *shlex.split(args)],
            env=os.environ | base | env,
            dimensions=size[::-1],
            encoding="utf-8",
        )
        self.child._decoder = codecs.getincrementaldecoder(encoding)()  # the arguments stay UTF-8
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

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
