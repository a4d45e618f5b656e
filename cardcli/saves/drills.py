"""Which positions have been drilled, and whether each was answered well the last time."""

import contextlib
import json

from cardcli.errors import BadInput
from cardcli.system.atomic_write import replacing
from cardcli.system.files import read_file
from cardcli.system.folders import drills_file

_KEPT = 2000  # the latest, which keeps the file within what is read


def _key(game_id: str, after: int) -> str:
    return f"{game_id} {after}"


class Drills:
    def __init__(self) -> None:
        self._passed = _read()

    def passed(self, game_id: str, after: int) -> bool | None:
        return self._passed.get(_key(game_id, after))

    def note(self, game_id: str, after: int, passed: bool) -> None:
        """Raises OSError."""
        others = [each for each in _read().items() if each[0] != _key(game_id, after)]
        self._passed = dict([*others, (_key(game_id, after), passed)][-_KEPT:])
        drills_file().parent.mkdir(parents=True, exist_ok=True)
        with replacing(drills_file()) as draft:
            draft.write(json.dumps(self._passed).encode())


def _read() -> dict[str, bool]:
    """What can't be read only means drilling those positions again."""
    with contextlib.suppress(BadInput, ValueError, AttributeError, RecursionError):
        return {key: passed is True for key, passed in read_file(drills_file(), json.loads).items()}
    return {}
