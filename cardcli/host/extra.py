"""The libraries that only hosting needs."""

import importlib.util
import sys

from cardcli.errors import BadInput
from cardcli.system.windows import command_line


def require_libraries() -> None:
    if not all(map(importlib.util.find_spec, ("asyncssh", "ifaddr"))):
        raise BadInput(
            "Hosting needs the extra cardcli[host]. Install it from your copy of cardcli's source:\n"
            f"  {command_line([sys.executable, '-m', 'pip', 'install', '.[host]'])}\n"
            'With pipx or uv tool, use: install --force ".[host]"'
        )
