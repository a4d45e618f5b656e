"""A drill: a player's own costliest positions, put to them again until they get each right."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from cardcli.analysis.lessons import Learnt
from cardcli.analysis.review import as_it_stood
from cardcli.cli.playing.coaching import Coaching
from cardcli.cli.playing.person import Person
from cardcli.cli.screens.perspective import Perspective
from cardcli.cli.screens.progress_bars import table_cache
from cardcli.cli.screens.screen import Screen
from cardcli.core.game import Grade, Leak
from cardcli.core.prompt_commands import COMMANDS
from cardcli.core.view import Prompt
from cardcli.match.match import Request
from cardcli.saves import ids, record
from cardcli.saves.drills import Drills

_POSITIONS = 10
_WORTH_A_DRILL = 0.5  # points
_COMMANDS = {
    "hint": "the best move; the position then comes back",
    "board": COMMANDS["board"],
    "rules": COMMANDS["rules"],
    "quit": "end the drill",
}


class Question(NamedTuple):
    game_id: str
    leak: Leak


def questions(learnt: Learnt, drills: Drills) -> list[Question]:
    """Those that were missed last time, and then the costliest that are new."""
    due = [
        Question(game_id, leak)
        for game_id, lesson in learnt.lessons.items()
        for leak in lesson.leaks
        if leak.cost >= _WORTH_A_DRILL and not drills.passed(game_id, leak.after)
    ]
    due.sort(key=lambda each: (drills.passed(each.game_id, each.leak.after) is None, -each.leak.cost))
    return due[:_POSITIONS]


class Drill:
    def __init__(self, screen: Screen, drills: Drills, in_order: bool) -> None:
        self._screen, self._drills, self._in_order = screen, drills, in_order
        self._cache = replace(table_cache(), progress=screen.progress)
        self._first_tries: dict[Question, bool] = {}

    def run(self, due: list[Question]) -> None:
        """One that is missed goes to the back. Only its first try counts."""
        waiting = deque(due)
        while waiting:
            question, done = waiting.popleft(), len(self._first_tries)
            heading = "One that you missed" if question in self._first_tries else f"Position {done + 1} of {len(due)}"
            if (grade := self._ask(question, heading)) is None:
                return
            if question not in self._first_tries:
                self._note(question, grade.is_right)
            waiting += [question] * (not grade.is_right)
            if not self._tell(grade, heading):
                return

    @property
    def summary(self) -> str:
        right, missed = (list(self._first_tries.values()).count(each) for each in (True, False))
        again = " The next drill begins with what you missed." * bool(missed)
        return f"Right at the first try: {right} of {right + missed}.{again}"

    def _ask(self, question: Question, heading: str) -> Grade | None:
        match = as_it_stood(record.read(ids.path_of(question.game_id)).match, question.leak.after)
        perspective, match.assisted = Perspective(match, self._in_order), False
        elsewhere = dict.fromkeys(("review", "stats", "restart"), self._refuse)
        person = Person(perspective, self._screen, Coaching(self._screen, self._cache), elsewhere, _COMMANDS)
        self._screen.begin(perspective)
        self._screen.say([f"{heading}. What is the best move? To leave, type quit."])
        while isinstance(move := person.decide(match.position), Request):
            if move is Request.QUIT:
                return None
            self._refuse()
        assert match.game.coach
        grade = match.game.coach.grade(match.position, move, self._cache)
        heard = ("Right, with a hint" if match.assisted else "Right") if grade.is_right else "Not the best"
        passed = grade.is_right and not match.assisted
        return Grade(passed, grade.better, f"{heard}: {grade.verdict}")

    def _refuse(self) -> None:
        self._screen.say(["That is not for a drill. Make a move, or quit."], refusal=True)

    def _note(self, question: Question, passed: bool) -> None:
        self._first_tries[question] = passed
        try:
            self._drills.note(question.game_id, question.leak.after, passed)
        except OSError as error:
            self._screen.note(f"That answer can't be remembered: {error.strerror}.")

    def _tell(self, grade: Grade, heading: str) -> bool:
        """Whether to go on."""
        self._screen.say([grade.verdict, *["This one will come back."] * (not grade.is_right)])
        if not self._screen.draws:
            self._screen.say([""])
            return True
        keys, tips = (("escape", "quit"), ("q", "quit")), ("Enter goes on · Esc leaves",)
        line = self._screen.ask(Prompt(heading, tips=tips, cursor=grade.better, shortcuts=keys, takes_commands=False))
        return line is not None and line != "quit"
