"""This module writes what `--csv` and `--xlsx` export. A file is only ever replaced by a whole one."""

import contextlib
import errno
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self

from cardcli.analysis.rows import as_csv
from cardcli.cli.screens import output
from cardcli.core.figures import Columns
from cardcli.errors import BadInput
from cardcli.saves import store
from cardcli.system.atomic_write import replacing
from cardcli.system.files import is_same_file, user_path
from cardcli.system.folders import config_file

STANDARD_OUTPUT = "-"

_STDOUT_DESCRIPTOR = 1


class Target(NamedTuple):
    """A Target says where rows are to go, and in what form."""

    name: str  # This is a path as it was typed, or a dash for standard output.
    is_workbook: bool


def choose_target(csv_path: str | None, xlsx_path: str | None) -> Target | None:
    """Return the target that `--csv` or `--xlsx` names, or None if neither is given."""
    if csv_path is not None and xlsx_path is not None:
        raise BadInput("Give either --csv or --xlsx, and not both.")
    if xlsx_path == STANDARD_OUTPUT:
        raise BadInput("--xlsx needs the name of a file, such as games.xlsx.")
    if xlsx_path is not None:
        return Target(xlsx_path, is_workbook=True)
    if csv_path is not None:
        return Target(csv_path, is_workbook=False)
    return None


class Export:
    """An Export takes rows in a `with` block, and puts their file in place when the block ends.

    A write that fails is kept as `failure` and not raised, so that the command can still report on its work.
    """

    def __init__(self, target: Target, rules_source: str | None, *, keep_if_interrupted: bool = False) -> None:
        """Open the target, or raise BadInput.

        `rules_source` is the command's rule set, which must not be overwritten if it is a file. With
        `keep_if_interrupted`, Ctrl-C keeps the rows written so far, unless they would replace an existing file.
        """
        path = user_path(target.name)
        self.name = target.name
        self.failure: OSError | None = None
        self.replaces_file = self.name != STANDARD_OUTPUT and os.path.isfile(path)
        self._keep_if_interrupted = keep_if_interrupted and not self.replaces_file
        self._has_headings = False
        self._write_to_file: Callable[[Columns], object] | None = None  # It stays None for standard output.
        self._exit_stack = contextlib.ExitStack()
        if self.name != STANDARD_OUTPUT:
            with self._exit_stack:  # This deletes the draft if the workbook can't be begun.
                self._begin_file(path, rules_source, target.is_workbook)
                self._exit_stack = self._exit_stack.pop_all()

    def _begin_file(self, path: Path, rules_source: str | None, is_workbook: bool) -> None:
        try:
            file = self._open(path, rules_source)
            if is_workbook:
                from cardcli.cli.actions.workbook import writing_workbook  # This is slow to load.

                self._write_to_file = self._exit_stack.enter_context(writing_workbook(file))
            else:
                self._write_to_file = lambda columns: file.write(self._as_csv(columns).encode(errors="replace"))
        except BadInput:
            raise  # This is a ValueError too, but it has its whole message already.
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise BadInput(f"{self.name}: {reason}.") from None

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

    def write(self, columns: Columns) -> None:
        """Write some rows. After a failure, nothing more is written to a file."""
        if self._write_to_file is None:
            output.write(self._as_csv(columns).replace("\r\n", "\n"))
            return
        if self.failure:
            return
        try:
            self._write_to_file(columns)
        except OSError as error:
            self._record_failure(error)

    def _as_csv(self, columns: Columns) -> str:
        text = as_csv(columns, with_headings=not self._has_headings)
        self._has_headings = True
        return text

    def _record_failure(self, error: OSError) -> None:
        """Keep the first failure, under the name that the user gave and not the draft's."""
        if self.failure is None:
            self.failure = OSError(error.errno, error.strerror, self.name)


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
