"""This module deals with the operating system over this process's own keyboard: its echo, Ctrl-Z and waiting for a key.

Each function is written twice, once for Windows and once for every other system.

A Bell is a flag that one thread sets (rings) to wake another that is waiting. It makes no sound.
"""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager

from cardcli.system.bell import Bell

# Such a function makes a context manager. Its block lasts for as long as the process is suspended by Ctrl-Z.
WhileSuspended = Callable[[], AbstractContextManager[None]]

if sys.platform == "win32":
    import msvcrt
    import time

    _POLL_SECONDS = 0.02

    @contextlib.contextmanager
    def capture_keys(discard_unread: bool, while_suspended: WhileSuspended) -> Iterator[None]:
        """Do nothing, because Windows echoes a key only when a program reads it, and has no Ctrl-Z."""
        yield

    def suspend_process() -> None:
        """Do nothing, because a Windows shell can't suspend a program."""

    def wait_for_key(seconds: float, bells: Sequence[Bell]) -> bool:
        """Wait until a key is pressed, one of the bells rings or the time is up. Tell whether a key can be read."""
        deadline = time.monotonic() + seconds
        while not msvcrt.kbhit() and time.monotonic() < deadline and not any(bell.is_rung for bell in bells):
            time.sleep(_POLL_SECONDS)
        return bool(msvcrt.kbhit())

else:
    import functools
    import os
    import select
    import signal
    import termios

    _LOCAL_MODES = 3  # This is the index of the flags for echo and line editing in a terminal's settings.

    @contextlib.contextmanager
    def capture_keys(discard_unread: bool, while_suspended: WhileSuspended) -> Iterator[None]:
        """Turn off echo and line editing for as long as the block lasts, so that keys wait unseen for the next prompt.

        If `discard_unread` is true, keys that are still unread at the end don't reach the shell. Ctrl-Z gives the shell
        its terminal back as it was, inside the block of `while_suspended`.
        """
        shell_settings = termios.tcgetattr(sys.stdin)
        quiet_settings = termios.tcgetattr(sys.stdin)
        quiet_settings[_LOCAL_MODES] &= ~(termios.ECHO | termios.ICANON)

        def on_ctrl_z(signal_number: int, stack_frame: object) -> None:
            game_settings = termios.tcgetattr(sys.stdin)
            with while_suspended():
                termios.tcsetattr(sys.stdin, termios.TCSANOW, shell_settings)
                signal.signal(signal_number, signal.SIG_DFL)
                signal.raise_signal(signal_number)  # The process stops here, until the shell resumes it.
                signal.signal(signal_number, on_ctrl_z)
                termios.tcsetattr(sys.stdin, termios.TCSANOW, game_settings)

        termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet_settings)
        previous_handler = signal.signal(signal.SIGTSTP, on_ctrl_z)
        try:
            yield
        finally:
            signal.signal(signal.SIGTSTP, previous_handler)
            when = termios.TCSAFLUSH if discard_unread else termios.TCSANOW
            with contextlib.suppress(termios.error):
                termios.tcsetattr(sys.stdin, when, shell_settings)

    def suspend_process() -> None:
        """Send the signal that Ctrl-Z usually sends. A prompt must do that itself, because it reads Ctrl-Z as a key."""
        os.killpg(os.getpgrp(), signal.SIGTSTP)

    def wait_for_key(seconds: float, bells: Sequence[Bell]) -> bool:
        """Wait until a key is pressed, one of the bells rings or the time is up. Tell whether a key can be read."""
        keyboard = sys.stdin.fileno()
        descriptors = [keyboard]
        with contextlib.ExitStack() as stack:
            # select can only wait for files, so each bell writes to a pipe when it rings.
            for bell in bells:
                read_end, write_end = os.pipe()
                stack.callback(os.close, read_end)
                stack.callback(os.close, write_end)
                stack.enter_context(bell.listening(functools.partial(os.write, write_end, b".")))
                descriptors.append(read_end)
            readable, _, _ = select.select(descriptors, [], [], seconds)
        return keyboard in readable
