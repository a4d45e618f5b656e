"""Acey Ducey, War and Yahtzee. These names are the whole public API; every submodule is internal."""

from typing import TYPE_CHECKING

from cardcli.errors import BadInput, IllegalMove, MalformedMove, StrategyError

__all__ = [
    "BadInput",
    "IllegalMove",
    "MalformedMove",
    "StrategyError",
    "advise",
    "moves",
    "observe",
    "play",
    "player",
    "result",
    "simulate",
    "start",
]

if TYPE_CHECKING:
    from cardcli.api import advise, moves, observe, play, player, result, simulate, start
else:
    # Every Tab press imports this package, so the games are loaded only when a function is asked for.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'cardcli' has no attribute {name!r}")
        from cardcli import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return __all__
