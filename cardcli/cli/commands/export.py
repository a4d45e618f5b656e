"""Where `--csv` goes: a file that is replaced only by a whole one, or a stream."""

import contextlib
import errno
import os
import sys
from pathlib import Path
from typing import BinaryIO, Self

from cardcli.cli.screens import output
from cardcli.errors import BadInput
from cardcli.saves.ids import SUFFIX
from cardcli.system.atomic_write import replacing
from cardcli.system.files import user_path
from cardcli.system.folders import config_file, games_folder

STANDARD_OUTPUT = "-"


def _is_same(path: Path, other: str | Path | int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.stat(other))
    except (OSError, ValueError):
        return False


def _refuse_inputs(path: Path, rules: str | None) -> None:
    code = (getattr(module, "__file__", None) for module in list(sys.modules.values()))  # a bot, and what it imports
    if any(_is_same(path, each) for each in (user_path(rules or os.devnull), config_file(), *filter(None, code))):
        raise BadInput(f"{path}: This command reads that file, so it won't write over it. Name another.")
    if path.resolve().suffix == SUFFIX and _is_same(path.resolve().parent, games_folder()):
        raise BadInput(f"{path}: That is a saved game. Name another file.")
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


class Export:
    """A write that fails is kept as `failure` and not raised, so that the work can still be reported."""

    def __init__(self, target: str, rules: str | None, keeps_part: bool = False) -> None:
        """`rules` may name a file that is read. With `keeps_part`, Ctrl-C keeps the rows so far in a new file."""
        self.failure: OSError | None = None
        self._target, self._stack = target, contextlib.ExitStack()
        self._file: BinaryIO | None = None
        path = user_path(target)
        self.replaces = target != STANDARD_OUTPUT and os.path.isfile(path)
        self._keeps_part = keeps_part and not self.replaces
        if target == STANDARD_OUTPUT:
            return
        try:
            if self.replaces:
                _refuse_inputs(path, rules)
            is_stream = os.path.exists(path) and (not self.replaces or _is_same(path, 1))
            self._file = self._stack.enter_context(path.open("wb") if is_stream else replacing(path))
        except BadInput:
            raise
        except (OSError, ValueError) as error:
            raise BadInput(f"{target}: {getattr(error, 'strerror', None) or error}.") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        fault = self.failure or (None if isinstance(error, KeyboardInterrupt) and self._keeps_part else error)
        try:
            self._stack.__exit__(type(fault) if fault else None, fault, None)
        except OSError as failed:
            self._note(failed)

    def write(self, text: str) -> None:
        if self._file is None:
            output.write(text.replace("\r\n", "\n"))
        elif not self.failure:
            try:
                self._file.write(text.encode(errors="replace"))
            except OSError as error:
                self._note(error)

    def _note(self, error: OSError) -> None:
        self.failure = self.failure or OSError(error.errno, error.strerror, self._target)
