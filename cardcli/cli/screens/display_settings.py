"""This module knows how the output is to look: as `--plain` and `--ascii` ask, or else as `config.toml` says."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

from cardcli.errors import BadInput

if TYPE_CHECKING:
    from cardcli.config import Defaults

# This holds the names of the display options that were given on the command line: "plain", "ascii" or both.
flags_given: set[str] = set()

_defaults: Defaults | None = None


def use_defaults(defaults: Defaults | None) -> None:
    """Follow a game's defaults from here on. With None, follow those that stand under no heading in `config.toml`."""
    global _defaults
    _defaults = defaults


def is_plain() -> bool:
    """Tell whether the output is to be whole lines, with no pictures and no redrawing."""
    return "plain" in flags_given or _current_defaults().plain


def is_ascii() -> bool:
    """Tell whether pictures are to be drawn in ASCII characters alone."""
    return "ascii" in flags_given or _current_defaults().ascii


def _current_defaults() -> Defaults:
    """Return the defaults in use, and read them from `config.toml` if there are none yet."""
    global _defaults
    if _defaults is None:
        # `--help` and Tab load this module, and must not wait for the reader of config files.
        from cardcli import config

        _defaults = config.Defaults()
        # A fault in the file stops a game, which reads the file for itself. It must not stop a report.
        with contextlib.suppress(BadInput):
            _defaults = config.defaults_for(None)
    return _defaults
