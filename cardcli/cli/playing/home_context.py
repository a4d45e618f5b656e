"""This module is the prompt's context for an ordinary game, which is played at one screen."""

from cardcli.cli.modes.mode import Mode
from cardcli.cli.playing.coaching import Coaching
from cardcli.cli.playing.prompt_context import NOT_BEGUN, PromptContext
from cardcli.cli.screens.perspective import Ending, Perspective
from cardcli.cli.screens.screen import Screen
from cardcli.core.prompt_commands import Place, PromptCommand
from cardcli.errors import IllegalMove
from cardcli.match.match import Request
from cardcli.system.cache import Cache


class HomeContext(PromptContext):
    """A HomeContext gives commands the match itself, as nothing has to be hidden from the people at the keyboard."""

    place = Place.HOME

    def __init__(self, screen: Screen, coaching: Coaching, mode: Mode, perspective: Perspective, cache: Cache) -> None:
        super().__init__(screen, coaching, mode.match.setup.rules, perspective)
        self.mode = mode
        self.match = mode.match
        self.cache = cache
        self.is_at_intro = False  # This is true during the question that offers the rules before the first game.
        self.ending: Ending | None = None  # The play loop sets this when the game is over.
        self.wants_next_game = False  # If this is true when the game is left, the play loop deals another.
        self.changes_for_next_game: list[str] = []  # These are moves such as `join Cy` that leave this game alone.

    def game_on_screen(self) -> Perspective:
        if self.is_at_intro:
            raise IllegalMove(NOT_BEGUN)
        return super().game_on_screen()

    def recognises(self, command: PromptCommand, line: str) -> bool:
        """Take only the basic commands at the intro, where any other word counts as a no."""
        if self.is_at_intro and command.places is not Place.ANYWHERE:
            return False
        return super().recognises(command, line)

    def check_move(self, move: str) -> None:
        self.match.check_move(move)

    def check_hint(self) -> None:
        if self.game_on_screen().is_over:
            raise IllegalMove("The game is over, so there is no move to make.")

    def note_hint(self) -> None:
        self.match.mark_assisted()

    def undo(self) -> Request:
        if self.is_at_intro:
            raise IllegalMove(NOT_BEGUN)
        self.match.check_undo()
        return Request.UNDO

    def redo(self) -> Request:
        self.match.move_to_redo()  # This refuses if there is none.
        return Request.REDO
