"""A host on 127.0.0.1, and guests who join it with the real OpenSSH client."""

import contextlib
import os
import re
import shlex
import shutil
import signal
import subprocess
import threading
from pathlib import Path

import pytest

from cardcli.core.hosted import Hosted
from cardcli.core.setup import Seat
from cardcli.match.match import Match
from cardcli.match.new import load_rules, new_setup, read_options, with_hidden_seed
from tests.running import WINDOWS
from tests.support import COMMAND
from tests.terminal import Terminal

needs_ssh = pytest.mark.skipif(WINDOWS or not shutil.which("ssh"), reason="it needs OpenSSH's client")

LISTEN = "--listen 127.0.0.1:0"
# So that ssh reads and writes nothing of the real user's.
SSH = "-F /dev/null -o UserKnownHostsFile=known_hosts -o GlobalKnownHostsFile=/dev/null -o IdentityAgent=none"
SSH += " -o PubkeyAuthentication=no -o StrictHostKeyChecking=accept-new"


def hosted(game, names, seed=None, **options):
    """Return a match in which all these people are guests."""
    rules = load_rules(game, "house")
    setup = new_setup(rules, seed, [Seat(name) for name in names], read_options(rules.declaration, options))
    return Match(with_hidden_seed(setup, Hosted(tuple(names)), seed))


class Piped(subprocess.Popen):
    """A process whose output is gathered as it comes."""

    def __init__(self, words, env=None, reads=True):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        super().__init__(words, env=env, bufsize=0, start_new_session=True, **pipes)
        self._data, self._seen, self._grown = bytearray(), 0, threading.Condition()
        self._reader, self._has_ended = threading.Thread(target=self._gather, daemon=True), False
        if reads:
            self.start_reading()

    def start_reading(self):
        self._reader.start()

    def _gather(self):
        while not self._has_ended:
            more = os.read(self.stdout.fileno(), 1 << 16)
            with self._grown:
                self._data += more
                self._has_ended = not more
                self._grown.notify_all()

    @property
    def text(self):
        return self._data.decode(errors="replace")

    def shows(self, *parts):
        """Each in turn, after whatever was last waited for."""
        for part in map(str.encode, parts):
            with self._grown:
                self._grown.wait_for(lambda: self._has_ended or self._data.find(part, self._seen) >= 0, 30)  # noqa: B023
            place = self._data.find(part, self._seen)
            assert place >= 0, f"{part} never came:\n{self.text[-3000:]}"
            self._seen = place + len(part)
        return self

    def answer(self, line, *parts):
        self.stdin.write(f"{line}\n".encode())
        return self.shows(*parts)

    def status(self):
        self.wait(60)
        self._reader.join(60)
        assert "Traceback" not in self.text, self.text
        return self.returncode

    def close(self):
        if WINDOWS:
            self.kill()
        else:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        self.wait()
        if self._reader.ident:
            self._reader.join(10)
        self.stdin.close()
        self.stdout.close()


class Party(contextlib.ExitStack):
    """This starts a host and its guests, and kills them all at the end of the test."""

    def host(self, args, terminal=False):
        if terminal:
            return self.invited_by(self.enter_context(Terminal(f"host {args} {LISTEN}")))
        return self.invited_by(self._piped([*COMMAND, "host", *shlex.split(f"{args} {LISTEN}")]))

    def invited_by(self, host):
        host.shows("Listening")
        self.port, self.code = re.search(r"ssh -p (\d+) join@127.0.0.1\s+Table code: (\S+)", host.text).groups()
        return host

    def _piped(self, *given):
        self.callback((process := Piped(*given)).close)
        return process

    def env(self, code=None):
        if not (asker := Path("askpass").absolute()).exists():
            asker.write_text('#!/bin/sh\necho "$TABLE_CODE"\n')
            asker.chmod(0o700)
        return {"SSH_ASKPASS": str(asker), "SSH_ASKPASS_REQUIRE": "force", "TABLE_CODE": code or self.code}

    def _args(self, name, options):
        return [*shlex.split(f"{SSH} {options}"), "-p", self.port, "-l", name, "127.0.0.1"]

    def guest(self, name, options="-T", command=(), code=None, reads=True, **env):
        """With no terminal."""
        return self._piped(["ssh", *self._args(name, options), *command], os.environ | self.env(code) | env, reads)

    def copier(self, program, *words):
        return self._piped([program, *shlex.split(SSH), "-P", self.port, *words], os.environ | self.env())

    def at_terminal(self, name, size=(80, 24), **env):
        return self.enter_context(Terminal("", size, ["ssh", *self._args(name, "")], **self.env() | env))
