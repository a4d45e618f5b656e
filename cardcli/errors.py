"""This module defines the errors that cardcli raises. The message of each is written for the player to read."""


class BadInput(ValueError):
    """BadInput means that an option, a rule file, a deal, a position or a record can't be used."""


class IllegalMove(ValueError):
    """IllegalMove means that the rules refuse a move. The game is unchanged."""


class MalformedMove(IllegalMove):
    """MalformedMove means that the text spells no move at all."""


class StrategyError(RuntimeError):
    """StrategyError means that a strategy raised an error, or chose a move that the rules refuse.

    Where a fault is found, the message says only what the strategy did, such as "raised KeyError: 7". Before anybody
    reads it, `match.computers.reporting_strategy_faults` makes a whole sentence of it.
    """
