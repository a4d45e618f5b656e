"""This module remembers how drills went. A drill asks a player again about a position in which they made a mistake."""

import json

from cardcli.errors import BadInput
from cardcli.system.atomic_write import replacing
from cardcli.system.files import read_file
from cardcli.system.folders import drills_file

_MAX_ANSWERS = 2000  # Only the latest answers are kept, so that the file stays within the size that is read.


class Drills:
    """Drills knows which positions have been drilled, and whether each was answered well the last time.

    A position is named by the id of its game, and by the number of moves that were made before it.
    """

    def __init__(self) -> None:
        self._answers = _read_answers()

    def passed(self, game_id: str, moves_before: int) -> bool | None:
        """Tell whether a position was answered well the last time. Return None if it was never drilled."""
        return self._answers.get(_key(game_id, moves_before))

    def note(self, game_id: str, moves_before: int, passed: bool) -> None:
        """Remember how a position was answered. Raise OSError if that can't be written to the file."""
        answers = _read_answers()  # Another window may have added to the file.
        key = _key(game_id, moves_before)
        answers.pop(key, None)  # The position moves to the end, among the latest.
        answers[key] = passed
        self._answers = dict(list(answers.items())[-_MAX_ANSWERS:])
        drills_file().parent.mkdir(parents=True, exist_ok=True)
        with replacing(drills_file()) as draft:
            draft.write(json.dumps(self._answers).encode())


def _key(game_id: str, moves_before: int) -> str:
    return f"{game_id} {moves_before}"


def _read_answers() -> dict[str, bool]:
    """Return the answers in the file. A missing or damaged file gives none, which only means drilling again."""
    try:
        answers = read_file(drills_file(), json.loads)
    except (BadInput, ValueError, RecursionError):
        return {}
    if not isinstance(answers, dict):
        return {}
    return {key: passed is True for key, passed in answers.items()}
