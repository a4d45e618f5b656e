"""This module checks for the libraries of the extra cardcli[host], which only hosting needs."""

import importlib.util
import sys

from cardcli.errors import BadInput
from cardcli.system.windows import command_line

FOR_EVERY_HOST = ("ifaddr",)
FOR_SSH = (*FOR_EVERY_HOST, "asyncssh")
FOR_WEB = (*FOR_EVERY_HOST, "aiohttp", "jinja2", "segno")


def require_libraries(libraries: tuple[str, ...]) -> None:
    """Raise BadInput, with a command that installs the extra, if any of these libraries is missing."""
    if all(importlib.util.find_spec(library) for library in libraries):
        return
    install_command = command_line([sys.executable, "-m", "pip", "install", ".[host]"])
    raise BadInput(
        "Hosting needs the extra cardcli[host]. Install it from your copy of cardcli's source:\n"
        f"  {install_command}\n"
        'With pipx or uv tool, use: install --force ".[host]"'
    )
