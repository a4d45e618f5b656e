"""This module runs a drill: it puts a player's own costliest positions to them again, until they get each right."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardcli.analysis.lessons import PlayerLessons
from cardcli.analysis.review import match_after
from cardcli.cli.playing.coaching import Coaching
from cardcli.cli.playing.person import Person
from cardcli.cli.playing.prompt_context import PromptContext
from cardcli.cli.screens.perspective import Perspective
from cardcli.cli.screens.progress_bars import table_cache
from cardcli.cli.screens.screen import Screen
from cardcli.cli.study.looking_back import own_perspective
from cardcli.core.game import Grade, Leak
from cardcli.core.prompt_commands import Place
from cardcli.core.view import Prompt
from cardcli.errors import IllegalMove
from cardcli.match.match import Match, Request
from cardcli.saves import ids, record
from cardcli.saves.drills import Drills

_POSITIONS_IN_A_DRILL = 10
_LEAST_COST = 0.5  # A mistake that cost fewer points is not worth a drill.
_NOT_FOR_A_DRILL = "That is not for a drill. Make a move, or quit."


class _SavedMistake(NamedTuple):
    """A _SavedMistake is one mistake in one saved game."""

    game_id: str
    leak: Leak
    was_missed: bool


class Question(NamedTuple):
    """A Question is a position of a saved game in which the player made a mistake."""

    game_id: str
    moves_before: int
    match: Match  # This is the game as it stood before the mistake.
    was_missed: bool  # An earlier drill asked this, and the answer was wrong.

    @property
    def turn(self) -> Hashable:
        """Return a value that the questions from one turn share, even across two games with the same dice."""
        turn_marker = self.match.game.turn_marker
        assert turn_marker
        return self.match.setup.seed, turn_marker(self.match.position)


def questions(learnt: PlayerLessons, drills: Drills, habit: str | None = None) -> list[Question]:
    """Choose the positions for a drill: first those that were missed last time, and then the costliest new ones.

    If a habit is given, choose only mistakes of that kind. Small ones then count too, so that every habit has a drill.
    """
    missed = []
    new = []
    for game_id, lesson in learnt.lessons.items():
        for leak in lesson.leaks:
            if not _belongs_in_drill(leak, habit):
                continue
            passed = drills.passed(game_id, leak.moves_before)
            if passed is None:
                new.append(_SavedMistake(game_id, leak, was_missed=False))
            elif not passed:
                missed.append(_SavedMistake(game_id, leak, was_missed=True))
    due = _costliest_first(missed) + _costliest_first(new)
    return [_question_about(mistake) for mistake in due[:_POSITIONS_IN_A_DRILL]]


def _belongs_in_drill(leak: Leak, habit: str | None) -> bool:
    if habit is None:
        return leak.cost >= _LEAST_COST
    return leak.kind == habit


def _costliest_first(mistakes: list[_SavedMistake]) -> list[_SavedMistake]:
    return sorted(mistakes, key=lambda mistake: mistake.leak.cost, reverse=True)


def _question_about(mistake: _SavedMistake) -> Question:
    saved = record.read(ids.path_of(mistake.game_id)).match
    moves_before = mistake.leak.moves_before
    return Question(mistake.game_id, moves_before, match_after(saved, moves_before), mistake.was_missed)


def index_of_next(turns: Sequence[Hashable], last_turn: Hashable) -> int:
    """Choose among waiting questions, given the turn of each, so that two from one turn seldom come in a row.

    That is the first question from another turn than the last one asked. But a turn that has most of the questions
    goes ahead, since the others would otherwise run out before they had kept its questions apart.
    """
    commonest_turn, count = Counter(turns).most_common(1)[0]
    if 2 * count > len(turns) and commonest_turn != last_turn:
        return turns.index(commonest_turn)
    for index, turn in enumerate(turns):
        if turn != last_turn:
            return index
    return 0


class _DrillContext(PromptContext):
    """A _DrillContext lets the prompt check moves and give hints in one position, and never plays or saves any."""

    place = Place.DRILL

    def __init__(self, screen: Screen, coaching: Coaching, match: Match, perspective: Perspective) -> None:
        super().__init__(screen, coaching, match.setup.rules, perspective)
        self._match = match
        self.had_hint = False

    @property
    def offers_undo(self) -> bool:
        return False

    def what_quitting_does(self) -> str:
        return "end the drill"

    def why_not_here(self, word: str) -> str:
        return _NOT_FOR_A_DRILL

    def check_move(self, move: str) -> None:
        if self._match.is_correction(move):
            raise IllegalMove(_NOT_FOR_A_DRILL)
        self._match.check_move(move)

    def check_hint(self) -> None:
        """Allow a hint at any time."""

    def note_hint(self) -> None:
        self.had_hint = True

    def undo(self) -> None:
        self._match.check_undo()
        raise IllegalMove(_NOT_FOR_A_DRILL)

    def redo(self) -> None:
        raise IllegalMove(_NOT_FOR_A_DRILL)


class Drill:
    """A Drill asks its questions at a screen, and remembers on disk how each went at the first try."""

    def __init__(self, screen: Screen, drills: Drills, sorts_dice: bool) -> None:
        self._screen = screen
        self._drills = drills
        self._sorts_dice = sorts_dice
        self._cache = replace(table_cache(), progress=screen.progress)
        self._first_tries: dict[Question, bool] = {}  # This tells which were answered well.

    def run(self, due: list[Question]) -> None:
        """Ask until each is right or the player leaves. One that is missed goes to the back of the queue."""
        queue = list(due)
        last_turn: Hashable = None
        while queue:
            if last_turn is None and queue[0].was_missed:
                question = queue.pop(0)  # The last drill promised that this one would begin with what was missed.
            else:
                question = queue.pop(index_of_next([waiting.turn for waiting in queue], last_turn))
            last_turn = question.turn
            is_first_try = question not in self._first_tries
            if is_first_try:
                heading = f"Position {len(self._first_tries) + 1} of {len(due)}"
            else:
                heading = "One that you missed"

            grade = self._ask(question, heading)
            if grade is None:
                return
            if is_first_try:
                self._remember(question, grade.is_right)
            self._screen.say([grade.verdict, grade.reason])
            if not grade.is_right:
                self._screen.say(["This one will come back."])
                queue.append(question)
            if not self._wait_to_go_on(heading, grade.better_move):
                return

    @property
    def summary(self) -> str:
        """Return a line on how the drill went."""
        asked = len(self._first_tries)
        right = list(self._first_tries.values()).count(True)
        if asked == 0:
            return "No position was answered. They will all be in the next drill."
        if right == asked:
            return f"Right at the first try: {right} of {asked}."
        return f"Right at the first try: {right} of {asked}. The next drill begins with what you missed."

    def _ask(self, question: Question, heading: str) -> Grade | None:
        """Ask for a move and grade it, or return None if the player quits. With a hint, it doesn't count as right."""
        match = question.match
        perspective = own_perspective(match, self._sorts_dice)
        context = _DrillContext(self._screen, Coaching(self._screen, self._cache), match, perspective)
        self._screen.begin(perspective)
        self._screen.say([f"{heading}. What is the best move? To leave, type quit."])
        move = Person(context).decide(match.position)
        if isinstance(move, Request):
            return None

        assert match.game.coach
        grade = match.game.coach.grade(match.position, move, self._cache)
        if not grade.is_right:
            return grade._replace(verdict=f"Not the best: {grade.verdict}")
        if context.had_hint:
            return grade._replace(is_right=False, verdict=f"Right, with a hint: {grade.verdict}")
        return grade._replace(verdict=f"Right: {grade.verdict}")

    def _remember(self, question: Question, passed: bool) -> None:
        self._first_tries[question] = passed
        try:
            self._drills.note(question.game_id, question.moves_before, passed)
        except OSError as error:
            self._screen.note(f"That answer can't be remembered: {error.strerror}.")

    def _wait_to_go_on(self, heading: str, right_move: str) -> bool:
        """Leave a right move marked on a terminal until a key is pressed, and tell whether to go on."""
        if not self._screen.draws_pictures:
            self._screen.say([""])
            return True
        prompt = Prompt(
            heading,
            tips=("Enter goes on · Esc leaves",),
            cursor=right_move,
            shortcuts=(("escape", "quit"), ("q", "quit")),
            takes_commands=False,
        )
        line = self._screen.ask(prompt)
        return line is not None and line != "quit"
