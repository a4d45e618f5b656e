"""This module shows a duel as a game for two: the player's own game, and beside it the rival's recorded one."""

from cardcli.analysis.review import replay_for_review
from cardcli.cli.screens.perspective import ModeTitle, Perspective, Shown
from cardcli.core.game import Event, Position
from cardcli.core.setup import PublicSetup, Seat
from cardcli.match.match import Match


class DuelPerspective(Perspective):
    """A DuelPerspective reveals only as many of the rival's turns as the player has finished, so it spoils nothing."""

    def __init__(self, own: Perspective, rival: Match, rival_name: str) -> None:
        super().__init__(own.snapshot, own.sorts_dice, ModeTitle(own.mode_title, own.short_mode_title), own.seed)
        assert self.game.duelling
        self._duelling = self.game.duelling
        self._rival_name = rival_name
        self._rivals_last_position = rival.position

        rivals_setup = PublicSetup(self.setup.rules, (Seat(rival_name),), rival.public.options)
        self._setup_for_two = PublicSetup(self.setup.rules, self.setup.seats + rivals_setup.seats, self.setup.options)

        self._rivals_positions: dict[int, Position] = {}  # The key is the number of turns that they had finished.
        self._rivals_turns: list[str] = []  # Each of their turns is told in a sentence.
        for position, step in replay_for_review(rival).steps:
            self._rivals_positions.setdefault(self._duelling.turns_played(position), position)
            for event in step.events:
                if sentence := self._duelling.describe_turn(rivals_setup, event):
                    self._rivals_turns.append(sentence)

    @property
    def _turns_finished(self) -> int:
        return self._duelling.turns_played(self.snapshot.position)

    @property
    def shown(self) -> Shown:
        if self.is_over or self._turns_finished >= len(self._rivals_turns):
            rivals_position = self._rivals_last_position
        else:
            rivals_position = self._rivals_positions[self._turns_finished]
        position, result = self._duelling.side_by_side(self.position, rivals_position)
        return Shown(self._setup_for_two, position, result)

    def asides(self, event: Event) -> list[str]:
        """After an event that ends the player's turn, tell what the rival did in the same turn."""
        turn = self._turns_finished
        ends_turn = self._duelling.describe_turn(self.setup, event) != ""
        if not ends_turn or turn > len(self._rivals_turns):
            return []
        lines = [self._rivals_turns[turn - 1]]
        if turn == len(self._rivals_turns) and not self.is_over:
            lines.append(f"{self._rival_name} played no further.")
        return lines
