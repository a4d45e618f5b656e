"""This module remembers the player's own rule files, so that their games can be listed under the file's name.

A saved game holds its rules whole, and not the name of their file. So `own_rules.json` notes each rule file that has
been played, with the label of the rules that it last held. A label is a text such as "house down=5", which different
rules never share. The notes are only a convenience: without them, rules are named by how they differ from a preset.
"""

import os
from pathlib import Path
from typing import Any, NamedTuple

from cardcli import games
from cardcli.core import presets, rule_names
from cardcli.core.rules import Rules
from cardcli.drawing.words import printable
from cardcli.system.files import user_path
from cardcli.system.folders import own_rules_file
from cardcli.system.json_notes import read_notes, write_notes

_MOST_NOTES = 200  # Only the latest are kept, so that the file stays within the size that is read.


class _Note(NamedTuple):
    """A _Note says which rules a file held. The names of its fields are the keys of `own_rules.json`."""

    game: str
    label: str
    path: str


def name_of_file(path: str) -> str:
    """Return the name that a rule file goes by, which is "family" for "games/family.toml"."""
    return printable(Path(path).stem)


def remember(rules: Rules, source: str) -> None:
    """Note that these rules were loaded from `source`. A preset, or a pipe such as /dev/stdin, is not noted."""
    path = os.path.abspath(user_path(source))
    if presets.is_preset(rules.declaration, source) or not os.path.isfile(path):
        return
    latest = _Note(rules.game, rule_names.label(rules), path)
    notes = [latest, *(note for note in _notes() if note.path != path)]
    write_notes(own_rules_file(), [note._asdict() for note in notes[:_MOST_NOTES]])


def paths_for(game: str) -> list[str]:
    """Return the paths of the rule files that a game has been played with, latest first."""
    return [note.path for note in _notes() if note.game == game]


def title(rules: Rules) -> str:
    """Return the name of the rules for people: that of their file if it is known, and otherwise their description."""
    return title_by_label(rules.game, rule_names.label(rules), rule_names.title(rules))


def heading(rules: Rules) -> str:
    """Return the names of the game and of the rules together, such as "Yahtzee (family)"."""
    return f"{rules.declaration.title} ({title(rules)})"


def title_by_label(game: str, label: str, description: str) -> str:
    """Return the name of the latest file that held the rules with this label, or else `description`."""
    if presets.is_preset(games.declaration_of(game), label):
        return description
    for note in _notes():
        if note.game == game and note.label == label:
            return name_of_file(note.path)
    return description


def _notes() -> list[_Note]:
    return read_notes(own_rules_file(), _note_from_json)


def _note_from_json(entry: dict[str, Any]) -> _Note:
    return _Note(str(entry["game"]), str(entry["label"]), str(entry["path"]))
