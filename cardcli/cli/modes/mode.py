"""This module defines what a mode of play, such as the daily game, a duel or a series, can change around a game."""

from cardcli.cli.screens.perspective import NO_TITLE, ModeTitle, Perspective
from cardcli.match.match import Match
from cardcli.system.cache import Cache


class Mode:
    """A Mode says what happens before and after one game. It never changes the rules or the moves.

    This class is the mode of an ordinary game. Each other mode overrides only what it does differently.
    """

    offers_another_game = True  # If false, there is no "play again" and no `restart`.
    counts_wins = True  # If true, the ending tallies the games that were played in a row.
    tells_luck = True  # If true, the ending says how lucky each player was.
    prepares_review = False  # If true, the solver's table is built during the game, as the ending will need it.

    def __init__(self, match: Match) -> None:
        self.match = match

    def title(self) -> ModeTitle:
        """Return the mode's name for the title line."""
        return NO_TITLE

    def shown_seed(self) -> int | None:
        """Return the seed for the title line, or None if it is not to be shown."""
        setup = self.match.setup
        has_computer = any(seat.strategy for seat in setup.seats)
        if setup.scorepad and not has_computer:  # Everybody rolls real dice, so the seed deals nothing.
            return None
        return setup.seed

    def perspective(self, sorts_dice: bool) -> Perspective:
        """Return the game as the screen is to show it."""
        return Perspective(self.match.snapshot(), sorts_dice, self.title(), self.shown_seed())

    def saves_before_first_move(self) -> bool:
        """Tell whether there is something to lose already. If not, a game is saved from its first move on."""
        return self.match.setup.carries_winnings

    def lines_on_resume(self) -> list[str]:
        """Return what to say when a saved game is taken up again."""
        return []

    def lines_after_verdict(self, cache: Cache) -> list[str]:
        """Return what to say once the winner has been named."""
        return []

    def lines_after_saving(self, game_id: str) -> list[str]:
        """Return what to add to the note that the finished game is saved."""
        return []

    def has_more_games(self) -> bool:
        """Tell whether the finished game belongs to a series that still has games to play."""
        return False

    def sign_off(self) -> None:
        """Print any last words on a finished game, once its screen has closed."""
