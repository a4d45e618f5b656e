"""Every way of stopping, as an exit status and at most a message."""

import contextlib
import sys
from collections.abc import Iterator

from cardcli.cli.deferring import deferred
from cardcli.errors import BadInput, IllegalMove, StrategyError
from cardcli.system.signals import Terminated

with deferred():
    from cardcli.cli.screens import output


@contextlib.contextmanager
def exit_status() -> Iterator[None]:
    try:
        yield
    except (BadInput, IllegalMove, StrategyError) as error:
        output.note(*f"Error: {error}".split("\n"))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except Terminated:
        output.abandon()
        raise
    except (EOFError, BrokenPipeError):
        output.abandon()
        sys.exit(0)
    except OSError as error:
        output.abandon()
        output.note(f"Error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}.")
        sys.exit(1)
