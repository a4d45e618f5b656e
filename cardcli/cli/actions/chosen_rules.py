"""This module loads the rules that a command's `--rules` chooses."""

from typing import TypeVar

from cardcli import config
from cardcli.core import rule_files
from cardcli.core.rules import Rules

GameRules = TypeVar("GameRules", bound=Rules)


def load_chosen_rules(rules_class: type[GameRules], source: str | None) -> GameRules:
    """Load the preset or file that `source` names, or with None, the player's default rules for the game."""
    if source is None:
        source = config.defaults_for(rules_class.declaration).rules
    return rule_files.load(rules_class, source)
