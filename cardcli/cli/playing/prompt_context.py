"""This module defines what a prompt and its commands can reach: the screen, the game, and whoever judges the moves."""

from abc import ABC, abstractmethod

from cardcli import games
from cardcli.cli.playing.coaching import Coaching
from cardcli.cli.screens.perspective import Perspective
from cardcli.cli.screens.screen import Screen
from cardcli.core.prompt_commands import PROMPT_COMMANDS, Place, PromptCommand
from cardcli.core.rules import Rules
from cardcli.errors import IllegalMove
from cardcli.match.match import Request

NOT_BEGUN = "The game has not begun yet."


class PromptContext(ABC):
    """A PromptContext is the place where a person is typing: an ordinary game, a drill, or a game with guests.

    Each place has a subclass. To refuse something, a method raises IllegalMove with a message for the player.
    """

    place: Place

    def __init__(self, screen: Screen, coaching: Coaching, rules: Rules, perspective: Perspective | None) -> None:
        self.screen = screen
        self.coaching = coaching
        self.rules = rules
        # These are the engine, view and other parts of its kind of game.
        self.game = games.load_game(rules.declaration)
        # This is the game in progress as the screen shows it. It is None while a host waits for the guests.
        self.perspective = perspective

    def game_on_screen(self) -> Perspective:
        """Return the game that is being played, or refuse if it has not begun."""
        if self.perspective is None:
            raise IllegalMove(NOT_BEGUN)
        return self.perspective

    def commands(self) -> list[PromptCommand]:
        """Return the commands that work here."""
        return [
            command for command in PROMPT_COMMANDS if self.place in command.places and command.applies_to(self.game)
        ]

    def command_words(self) -> list[str]:
        """Return the words that may be suggested after a typing slip."""
        return [command.word for command in self.commands()]

    def recognises(self, command: PromptCommand, line: str) -> bool:
        """Tell whether to take a line that calls a command as that command, and not as an answer to the question.

        The commands of an ordinary game are recognised everywhere, so that we can say why one does not work here.
        """
        if not command.applies_to(self.game):
            return False
        if command.gives_way_to_moves and self._is_a_move(line):
            return False
        return self.place in command.places or Place.HOME in command.places

    def _is_a_move(self, line: str) -> bool:
        perspective = self.perspective
        if perspective is None or perspective.is_over:
            return False
        has_declined_to_reroll = False
        try:
            answer = perspective.view.understand(perspective.position, line, has_declined_to_reroll, ())
        except IllegalMove:
            return False
        return answer.move is not None or answer.follow_up is not None

    @property
    def offers_hints(self) -> bool:
        """Tell whether help should list `hint`."""
        return True

    @property
    def offers_undo(self) -> bool:
        """Tell whether help should list `undo` and `redo`."""
        return True

    def what_quitting_does(self) -> str | None:
        """Return what help should say of `quit`, or None for its usual text."""
        return None

    def why_not_here(self, word: str) -> str:
        """Return the refusal of a command that belongs to another place."""
        return f"There is no {word} here."

    def show_refusal(self, message: str) -> None:
        """Tell the person why what they typed did nothing."""
        self.screen.say(message.split("\n"), refusal=True)

    def show_command_refusal(self, message: str) -> None:
        """Tell the person why their command did nothing. A game with guests shows this in another spot."""
        self.show_refusal(message)

    @abstractmethod
    def check_move(self, move: str) -> None:
        """Refuse a move that is not legal. Nothing is played."""

    @abstractmethod
    def check_hint(self) -> None:
        """Refuse if the person may not have a hint now."""

    @abstractmethod
    def note_hint(self) -> None:
        """Record that the person was given a hint."""

    @abstractmethod
    def undo(self) -> Request | None:
        """Ask for the last decision to be taken back.

        An ordinary game returns Request.UNDO, for the match to act on. A game with guests asks its room instead.
        """

    @abstractmethod
    def redo(self) -> Request | None:
        """Ask for the decision that was taken back last to be made again. The answer is as for `undo`."""

    def before_acting_on_line(self) -> None:  # noqa: B027 - Only one subclass needs this.
        """Do anything that must come between reading a line and acting on it, such as slowing a flood of lines."""
