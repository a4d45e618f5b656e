"""This module writes what `--csv` exports, to a file or a stream. A file is only ever replaced by a whole one."""

import contextlib
import errno
import os
import sys
from pathlib import Path
from typing import BinaryIO, Self

from cardcli.cli.screens import output
from cardcli.errors import BadInput
from cardcli.saves import store
from cardcli.system.atomic_write import replacing
from cardcli.system.files import is_same_file, user_path
from cardcli.system.folders import config_file

STANDARD_OUTPUT = "-"

_STDOUT_DESCRIPTOR = 1


class CsvExport:
    """A CsvExport takes the text of a CSV in a `with` block, and puts the file in place when the block ends.

    A write that fails is kept as `failure` and not raised, so that the command can still report on its work.
    """

    def __init__(self, target: str, rules_source: str | None, *, keep_if_interrupted: bool = False) -> None:
        """Open the target, which is a path or a dash.

        `rules_source` is the command's rule set, which must not be overwritten if it is a file. With
        `keep_if_interrupted`, Ctrl-C keeps the rows written so far, unless they would replace an existing file.
        """
        path = user_path(target)
        self.failure: OSError | None = None
        self.replaces_file = target != STANDARD_OUTPUT and os.path.isfile(path)
        self._target = target
        self._keep_if_interrupted = keep_if_interrupted and not self.replaces_file
        self._exit_stack = contextlib.ExitStack()
        self._file: BinaryIO | None = None  # It stays None for standard output.
        if target == STANDARD_OUTPUT:
            return

        try:
            self._file = self._open(path, rules_source)
        except BadInput:
            raise  # This is a ValueError too, but it has its whole message already.
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise BadInput(f"{target}: {reason}.") from None

    def _open(self, path: Path, rules_source: str | None) -> BinaryIO:
        """Open a draft, which is a temporary file that will replace the target.

        A device, a pipe or the file that standard output leads to can't be replaced, and is opened directly.
        """
        if self.replaces_file:
            _check_may_overwrite(path, rules_source)
            is_stream = is_same_file(path, _STDOUT_DESCRIPTOR)
        else:
            is_stream = os.path.exists(path)

        if is_stream:
            return self._exit_stack.enter_context(path.open("wb"))
        return self._exit_stack.enter_context(replacing(path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, error: BaseException | None, traceback: object) -> None:
        """Close the file. The draft takes the target's place, unless it is closed with an error."""
        if self.failure:
            error = self.failure
        elif isinstance(error, KeyboardInterrupt) and self._keep_if_interrupted:
            error = None

        try:
            if error is None:
                self._exit_stack.close()
            else:
                self._exit_stack.__exit__(type(error), error, None)
        except OSError as closing_error:
            self._record_failure(closing_error)

    def write(self, text: str) -> None:
        """Write some rows. After a failure, nothing more is written to a file."""
        if self._file is None:
            output.write(text.replace("\r\n", "\n"))
            return
        if self.failure:
            return
        try:
            self._file.write(text.encode(errors="replace"))
        except OSError as error:
            self._record_failure(error)

    def _record_failure(self, error: OSError) -> None:
        """Keep the first failure, under the name that the user gave and not the draft's."""
        if self.failure is None:
            self.failure = OSError(error.errno, error.strerror, self._target)


def _check_may_overwrite(path: Path, rules_source: str | None) -> None:
    """Refuse a file that this command reads, a saved game, or a file that is read-only."""
    if any(is_same_file(path, input_file) for input_file in _input_files(rules_source)):
        raise BadInput(f"{path}: This command reads that file, so it won't write over it. Name another.")
    if store.holds(path.resolve()):
        raise BadInput(f"{path}: That is a saved game. Name another file.")
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def _input_files(rules_source: str | None) -> list[str | Path]:
    """Return the files that this command may have read. The loaded modules include a bot and what it imports."""
    paths: list[str | Path] = [config_file()]
    if rules_source:
        paths.append(user_path(rules_source))
    for module in list(sys.modules.values()):
        if source_file := getattr(module, "__file__", None):
            paths.append(source_file)
    return paths
