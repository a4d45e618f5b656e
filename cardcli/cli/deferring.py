"""Imports that wait until they are used, so that `--help` and Tab can load a command and not pay for its body."""

import builtins
import contextlib
import importlib
import threading
from collections.abc import Iterator, Sequence
from types import SimpleNamespace


class _Module:
    def __init__(self, name: str) -> None:
        self.__name = name

    def __getattr__(self, attribute: str) -> object:
        return getattr(importlib.import_module(self.__name), attribute)


@contextlib.contextmanager
def deferred() -> Iterator[None]:
    """In this block, `from package import module` loads the module at its first use, as Python 3.15's `lazy` does."""
    real, thread = builtins.__import__, threading.get_ident()

    def stand_ins(
        name: str, globals: None = None, locals: None = None, fromlist: Sequence[str] = (), level: int = 0
    ) -> object:
        if threading.get_ident() != thread:
            return real(name, globals, locals, fromlist, level)
        return SimpleNamespace(**{module: _Module(f"{name}.{module}") for module in fromlist})

    vars(builtins)["__import__"] = stand_ins
    try:
        yield
    finally:
        builtins.__import__ = real
