"""This module turns each way that a command can stop into an exit status, and at most one message.

`--help` and Tab load this module, so it imports the slower `output` module only once something has gone wrong.
"""

import contextlib
import sys
from collections.abc import Iterator

import click

from cardcli.drawing.words import did_you_mean
from cardcli.errors import BadInput, IllegalMove, StrategyError
from cardcli.system.signals import Terminated

_SUCCESS = 0
_SYSTEM_ERROR = 1
_BAD_INPUT = 2
_INTERRUPTED = 130


@contextlib.contextmanager
def exit_cleanly() -> Iterator[None]:
    """Exit with a fitting status, and with no traceback, if the block stops in one of the expected ways."""
    try:
        yield
    except (BadInput, IllegalMove, StrategyError) as error:
        _print_to_stderr(f"Error: {error}".split("\n"))
        sys.exit(_BAD_INPUT)
    except click.NoSuchCommand as error:
        raise _with_our_suggestion(error, error.command_name, _command_names(error.ctx)) from None
    except click.NoSuchOption as error:
        raise _with_our_suggestion(error, error.option_name, _option_names(error.ctx)) from None
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except Terminated:
        _abandon_stdout()
        raise
    except (EOFError, BrokenPipeError):
        _abandon_stdout()
        sys.exit(_SUCCESS)
    except OSError as error:
        _abandon_stdout()
        _print_to_stderr([_system_error_message(error)])
        sys.exit(_SYSTEM_ERROR)


def _with_our_suggestion(error: click.UsageError, typed: str, known: list[str]) -> click.UsageError:
    """Return the error for click to print, without click's own suggestions, which may be hardly alike."""
    message = f"{error.message} {did_you_mean(typed, known)}"
    return click.UsageError(message.strip(), error.ctx)


def _command_names(ctx: click.Context | None) -> list[str]:
    if ctx is None or not isinstance(ctx.command, click.Group):
        return []
    return ctx.command.list_commands(ctx)


def _option_names(ctx: click.Context | None) -> list[str]:
    if ctx is None:
        return []
    names = []
    for param in ctx.command.get_params(ctx):
        names += [name for name in (*param.opts, *param.secondary_opts) if name.startswith("--")]
    return names


def _system_error_message(error: OSError) -> str:
    reason = error.strerror or error
    if error.filename:
        return f"Error: {error.filename}: {reason}."
    return f"Error: {reason}."


def _print_to_stderr(lines: list[str]) -> None:
    from cardcli.cli.screens import output

    output.note(*lines)


def _abandon_stdout() -> None:
    from cardcli.cli.screens import output

    output.discard_buffered_output()
