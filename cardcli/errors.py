"""What can go wrong. Every message is written for the player."""


class BadInput(ValueError):
    """An option, rule file, deal, position or record that can't be used."""


class IllegalMove(ValueError):
    """A move that the rules refuse. The game is unchanged."""


class MalformedMove(IllegalMove):
    """Text that spells no move at all."""


class StrategyError(RuntimeError):
    """A strategy raised, or chose a move that the rules refuse."""
