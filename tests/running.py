"""cardcli running beside the test, to be spoken to and sent signals."""

import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

WINDOWS = sys.platform == "win32"

# Windows has no way to signal one process, so there it signals itself when a file tells it to.
_LISTENING = """
import os, signal, threading, time
from cardcli.cli import main
def listen():
    while not (told := [name for name in os.listdir() if name.startswith("signal-")]):
        time.sleep(0.01)
    signal.raise_signal(int(told[0].removeprefix("signal-")))
    os.remove(told[0])
threading.Thread(target=listen, daemon=True).start()
main()
"""


class Running(subprocess.Popen):
    def __init__(self, args, **settings):
        words = shlex.split(args) if isinstance(args, str) else args
        program = ["-c", _LISTENING] if WINDOWS else ["-m", "cardcli"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        super().__init__([sys.executable, *program, *words], bufsize=0, start_new_session=True, **pipes | settings)

    def __exit__(self, kind, *error):
        if kind:
            self.kill()
        super().__exit__(kind, *error)

    def read_until(self, text):
        while text not in (line := self.stdout.readline()):
            assert line, self.stderr.read()

    def wait_until(self, condition):
        while not condition():
            assert self.poll() is None, self.stderr.read()
            time.sleep(0.01)

    def tell(self, number=signal.SIGINT):
        """Signal it and its workers, as a terminal does."""
        if not WINDOWS:
            os.killpg(self.pid, number)
            return
        Path("draft").touch()
        order = Path("draft").rename(f"signal-{number}")
        while order.exists() and self.poll() is None:
            time.sleep(0.01)
        order.unlink(missing_ok=True)

    def ending(self):
        """Its exit status, output and errors. The pipes close only when its last worker has gone."""
        shown, noted = self.communicate(timeout=120)
        return self.returncode, shown.decode(), noted.decode()
