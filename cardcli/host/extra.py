"""This module checks for the libraries of the extra cardcli[host], which only hosting needs."""

import importlib.util
import sys

from cardcli.errors import BadInput
from cardcli.system.windows import command_line

_LIBRARIES = ("asyncssh", "ifaddr")


def require_libraries() -> None:
    """Raise BadInput, with a command that installs them, if any of the libraries for hosting is missing."""
    if all(importlib.util.find_spec(library) for library in _LIBRARIES):
        return
    install_command = command_line([sys.executable, "-m", "pip", "install", ".[host]"])
    raise BadInput(
        "Hosting needs the extra cardcli[host]. Install it from your copy of cardcli's source:\n"
        f"  {install_command}\n"
        'With pipx or uv tool, use: install --force ".[host]"'
    )
