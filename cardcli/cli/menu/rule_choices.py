"""This module asks which rules to play by: one of a game's presets, or a rule file of the player's own."""

import os

from cardcli.cli.menu.lineup import Lineup
from cardcli.cli.menu.steps import Steps
from cardcli.cli.screens.choices import Choice
from cardcli.config import Defaults
from cardcli.core import presets
from cardcli.core.declaration import Declaration
from cardcli.saves import own_rules

_OTHER_RULES = ""  # The row that opens a second list has this in place of a preset's name or a path.


def ask_rules(game: Declaration, defaults: Defaults, steps: Steps, last: Lineup) -> str:
    """Ask for the rules of a game that cardcli deals. Small variations on other presets are in a second list."""
    main_presets = [name for name in _oldest_presets_first(game) if name not in game.variant_presets]
    choices = [_preset_choice(game, name) for name in main_presets]
    return _ask("Which rules?", choices, game, defaults, steps, usual=last.rules)


def ask_scorepad_rules(game: Declaration, defaults: Defaults, steps: Steps, last: Lineup) -> str:
    """Ask which game the people at a real table are playing. The games that are sold in a box come first."""
    choices = [Choice(boxed.preset, boxed.title, boxed.about) for boxed in game.boxed_games]
    usual = last.rules
    is_first_time = not last.names
    if is_first_time and usual == presets.DEFAULT_PRESET and choices:
        usual = choices[0].value
    return _ask("Which game are you playing?", choices, game, defaults, steps, usual)


def _ask(
    question: str, main_choices: list[Choice[str]], game: Declaration, defaults: Defaults, steps: Steps, usual: str
) -> str:
    """Offer the main choices, then the player's own files, and then a row that leads to all the other presets."""
    main_presets = [choice.value for choice in main_choices]
    other_presets = [name for name in _oldest_presets_first(game) if name not in main_presets]

    choices = [*main_choices, *_own_file_choices(game, defaults)]
    if other_presets:
        choices.append(Choice(_OTHER_RULES, "Other rules", ", ".join(other_presets)))
    answer = steps.select(question, choices, _OTHER_RULES if usual in other_presets else usual)
    if answer != _OTHER_RULES:
        return answer
    return steps.select("Which rules?", [_preset_choice(game, name) for name in other_presets], usual)


def _preset_choice(game: Declaration, name: str) -> Choice[str]:
    for boxed in game.boxed_games:
        if boxed.preset == name:
            return Choice(name, name, boxed.about)
    summary = presets.preset_summary(game, name)
    return Choice(name, name, summary[:1].lower() + summary[1:].removesuffix("."))


def _own_file_choices(game: Declaration, defaults: Defaults) -> list[Choice[str]]:
    """Return a choice for the rule file that `config.toml` names, and for each other that has been played."""
    paths = []
    if not presets.is_preset(game, defaults.rules):
        paths.append(defaults.rules)
    for path in own_rules.paths_for(game.name):
        if os.path.isfile(path) and path not in map(os.path.abspath, paths):
            paths.append(path)
    return [Choice(path, own_rules.name_of_file(path), "your own rules") for path in paths]


def _oldest_presets_first(game: Declaration) -> list[str]:
    """Return the presets in the order of their release, so that a new one doesn't change the keys of the others."""

    def releases_without(name: str) -> int:
        return len([release for release in game.releases if name not in release.presets])

    return sorted(presets.preset_names(game), key=releases_without)
