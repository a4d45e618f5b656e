"""This module runs cardcli in a process of its own, forked from one that has already imported it.

Importing is most of the cost of a short run, so this is much quicker than starting a new interpreter.
"""

import functools
import multiprocessing
import os
import sys

from cardcli.cli import main

_PRELOADED_MODULES = [
    *(f"cardcli.cli.commands.{family}" for family in ("play", "saved", "listings", "simulate")),
    *(f"cardcli.cli.actions.{name}" for name in ("play", "resume", "replay", "review", "history", "stats", "simulate")),
    *(f"cardcli.games.{game}.game" for game in ("acey", "war", "yahtzee")),
    "cardcli.cli.menu.main_menu",
    "cardcli.cli.playing.pipe",
    "cardcli.cli.screens.columns",
    "cardcli.cli.screens.terminal.screen",
    "cardcli.games.yahtzee.solver.batch",
    "prompt_toolkit.input.vt100",
    "rich.progress",
]


@functools.cache
def _fork_server():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_PRELOADED_MODULES)
    return context


def _redirect_standard_streams(paths, encoding):
    for descriptor, (name, path) in enumerate(zip(("stdin", "stdout", "stderr"), paths, strict=True)):
        os.dup2(os.open(path, os.O_RDWR), descriptor)
        mode = "r" if name == "stdin" else "w"
        errors = "backslashreplace" if name == "stderr" else "strict"
        setattr(sys, name, os.fdopen(descriptor, mode, encoding=encoding, errors=errors, closefd=False))


def _run_cardcli(args, paths, env):
    os.setsid()  # In a new session, the first terminal that the process opens becomes its own.
    os.environ.clear()
    os.environ.update(env)
    encoding = env.get("PYTHONIOENCODING", "utf-8").partition(":")[0]
    _redirect_standard_streams(paths, encoding)
    sys.argv = ["cardcli", *args]
    main()


def start(args, paths, env):
    """Start cardcli, and return its process. `paths` are the files or terminals of its three standard streams.

    The interpreter is running already, so of Python's own variables in `env`, only PYTHONIOENCODING has an effect.
    """
    process = _fork_server().Process(target=_run_cardcli, args=(args, paths, env))
    process.start()
    return process
