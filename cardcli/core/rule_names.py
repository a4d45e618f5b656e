"""This module gives a rule set its name, such as `official` or `house down=5`.

A name is that of a preset, followed by each key in which the rules differ from that preset.
"""

import functools
import json

from cardcli.core.presets import DEFAULT_PRESET, preset_names
from cardcli.core.rule_files import base_of_preset, load_preset
from cardcli.core.rules import Rules, RuleValues
from cardcli.drawing.words import join_list

_DIGEST_LENGTH = 8  # This many hexadecimal digits stand for a TOML list or table in the name of a rule set.


@functools.lru_cache(maxsize=256)
def label(rules: Rules) -> str:
    """Return the name of a rule set for JSON, such as `house` or `house down=5`.

    It depends only on the values, and different rules never share one.
    """
    if preset := _equal_preset(rules):
        return preset
    nearest = min(_presets_for_naming(rules), key=lambda name: len(_differences(rules, name)))
    return _name_after_preset(rules, nearest)


def title(rules: Rules) -> str:
    """Return the name of a rule set for people, such as `house down=5` or `yatzy with own labels`.

    Unlike a label, it starts from a file's own base, and has no digests.
    """
    preset = base_preset(rules)
    words = [preset]
    nested_keys = []
    for name, value in _differences(rules, preset).items():
        if isinstance(value, list | dict):
            nested_keys.append(name)
        else:
            words.append(f"{name}={_value_as_word(value)}")
    if nested_keys:
        words.append(f"with own {join_list(nested_keys)}")
    return " ".join(words)


def heading(rules: Rules) -> str:
    """Return the names of the game and the rule set together, such as "Yahtzee (official)"."""
    return f"{rules.declaration.title} ({title(rules)})"


@functools.lru_cache(maxsize=256)
def _differences(rules: Rules, preset: str) -> RuleValues:
    """Return the rules' own value for each key in which they differ from a preset."""
    own_values = rules.values()
    preset_values = load_preset(type(rules), preset).values()
    rule_keys = rules.keys()
    return {name: own_values.get(name) for name in rule_keys if own_values.get(name) != preset_values.get(name)}


def _name_after_preset(rules: Rules, preset: str) -> str:
    """Return the name of the preset, followed by `key=value` for each key in which the rules differ from it."""
    words = [preset]
    for name, value in _differences(rules, preset).items():
        words.append(f"{name}={_value_as_word(value)}")
    return " ".join(words)


def _value_as_word(value: object) -> str:
    """Write a value as one word. A list or a table is too long for that, so a digest stands for it."""
    if not isinstance(value, list | dict):
        return str(value).lower()
    import hashlib  # This is slow to load, and few rule sets need it.

    digest = hashlib.sha256(json.dumps(value).encode()).hexdigest()
    return "#" + digest[:_DIGEST_LENGTH]


def _presets_for_naming(rules: Rules) -> tuple[str, ...]:
    """Return the presets that the rules may be named after.

    These are the presets of the first release that accepted the rules, so that a later preset can't rename them.
    """
    recorded = rules.recorded()
    for release in rules.declaration.releases:
        if release.accepts(recorded):
            return release.presets
    return preset_names(rules.declaration)


def _equal_preset(rules: Rules) -> str | None:
    """Return the preset that has exactly these rules, if any. It is usually the first, and then no other is read."""
    for name in _presets_for_naming(rules):
        if not _differences(rules, name):
            return name
    return None


def base_preset(rules: Rules) -> str:
    """Return the base that the rule file named, or else the preset that is nearest to the rules."""
    if rules.base:
        return rules.base
    if preset := _equal_preset(rules):
        return preset

    def distance(name: str) -> tuple[int, bool]:
        # Of two presets that are equally near, the one that the other is built on should win.
        is_built_on_another = base_of_preset(rules.declaration, name) != DEFAULT_PRESET
        return len(_differences(rules, name)), is_built_on_another

    return min(_presets_for_naming(rules), key=distance)
