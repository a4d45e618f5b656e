"""cardcli in a process of its own, forked from one that has done the importing. That is most of a short run's cost."""

import functools
import multiprocessing
import os
import sys

from cardcli.cli import main


@functools.cache
def _forks():
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(
        [
            "cardcli.analysis.simulator",
            "cardcli.cli.screens.columns",
            "cardcli.cli.screens.terminal.screen",
            "cardcli.cli.playing.play_loop",
            "cardcli.games.yahtzee.solver.batch",
            "prompt_toolkit.input.vt100",
            "rich.progress",
            *(f"cardcli.cli.commands.{family}" for family in ("play", "saved", "listings", "simulate")),
            "cardcli.cli.menu.main_menu",
            "cardcli.cli.playing.pipe",
            *(f"cardcli.games.{game}.game" for game in ("acey", "war", "yahtzee")),
        ]
    )
    return forks


def _run(args, paths, env):
    os.setsid()  # so that a terminal becomes its own, on being opened
    os.environ.clear()
    os.environ.update(env)
    encoding = env.get("PYTHONIOENCODING", "utf-8").partition(":")[0]
    for number, (name, path) in enumerate(zip(("stdin", "stdout", "stderr"), paths, strict=True)):
        os.dup2(os.open(path, os.O_RDWR), number)
        errors = "backslashreplace" if name == "stderr" else "strict"
        stream = open(number, "w" if number else "r", encoding=encoding, errors=errors, closefd=False)  # noqa: SIM115
        setattr(sys, name, stream)
    sys.argv = ["cardcli", *args]
    main()


def start(args, paths, env):
    """`paths` are the files or terminals of its streams. Of Python's own variables, it heeds only the encoding."""
    process = _forks().Process(target=_run, args=(args, paths, env))
    process.start()
    return process
