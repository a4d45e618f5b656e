"""cardcli in a process of its own, forked from one that has done the importing. That is most of a short run's cost."""

import fcntl
import multiprocessing
import os
import sys
import termios

from cardcli.cli import main

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(
    [
        __name__,
        "cardcli.cli.screens.columns",
        "cardcli.cli.screens.terminal.screen",
        "cardcli.cli.sitting.sitting",
        "cardcli.games.yahtzee.solver.batch",
        "prompt_toolkit.input.vt100",
        *(f"cardcli.games.{game}.game" for game in ("acey", "war", "yahtzee")),
    ]
)


def _run(device, args, env):
    os.setsid()
    terminal = os.open(device, os.O_RDWR)
    fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(terminal, number)
        setattr(sys, name, open(number, "w" if number else "r", encoding="utf-8", closefd=False))  # noqa: SIM115
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["cardcli", *args]
    main()


def start_on(device, args, env):
    """With that terminal as its own, as a shell would start it."""
    process = _forks.Process(target=_run, args=(device, args, env))
    process.start()
    return process
