"""This module decides when to warn that the default `house` rules differ from the game in the box."""

import sys

from cardcli.cli.screens import output
from cardcli.core import presets, rule_names
from cardcli.core.rules import Rules
from cardcli.errors import BadInput

_RECENT_GAMES = 20


def house_note(rules: Rules) -> list[str]:
    """Return the game's note on its house rules, if it has one and these are those rules."""
    note = rules.declaration.house_note
    if note and rule_names.label(rules) == presets.DEFAULT_PRESET:
        return [note]
    return []


def house_note_for_newcomer(rules: Rules) -> list[str]:
    """Return the note and how to get the usual rules, unless a recent game had the house rules.

    A pipe always gets them, so that its output doesn't depend on what is saved.
    """
    note = house_note(rules)
    if not note:
        return []
    if output.is_tty(sys.stdout) and _was_played_recently(rules):
        return []
    return [*note, rules.declaration.usual_rules_note]


def _was_played_recently(rules: Rules) -> bool:
    from cardcli.saves import ids, lines  # Most first prompts don't need these.

    for game_id in ids.saved_ids()[:_RECENT_GAMES]:
        try:
            header = lines.read_header_fields(ids.path_of(game_id))
        except BadInput:
            continue
        if header.get("rules") == rules.recorded():
            return True
    return False
