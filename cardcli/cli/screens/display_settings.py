"""How this run is to look: as `--plain` and `--ascii` ask, or else as `config.toml` says."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

from cardcli.cli.deferring import deferred
from cardcli.errors import BadInput

with deferred():
    from cardcli import config

if TYPE_CHECKING:
    from cardcli.config import Defaults

asked: set[str] = set()
_defaults: Defaults | None = None


def use_defaults(defaults: Defaults | None) -> None:
    """A game's defaults, or with None those that stand under no heading."""
    global _defaults
    _defaults = defaults


def _configured() -> Defaults:
    if _defaults is None:
        use_defaults(config.Defaults())
        with contextlib.suppress(BadInput):  # a fault in the file stops a game, but no report
            use_defaults(config.defaults_for(None))
    assert _defaults
    return _defaults


def is_plain() -> bool:
    return "plain" in asked or _configured().plain


def is_ascii() -> bool:
    return "ascii" in asked or _configured().ascii
