"""cardcli plays Acey Ducey, War and Yahtzee.

The names in `__all__` are the whole public API. Every submodule is internal.
"""

from cardcli.errors import BadInput, IllegalMove, MalformedMove, StrategyError

# Type checkers take this name to be true. It is not imported from `typing`, because `python -m cardcli` runs this file
# first of all, while a `typing.py` in the current folder would still be found.
TYPE_CHECKING = False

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
    # Tab completion imports this package at every press, so the API is loaded only when a function is asked for.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'cardcli' has no attribute {name!r}")
        from cardcli import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return __all__
