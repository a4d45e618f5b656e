"""This module writes a rule set out as a commented TOML file, for a player to change."""

from cardcli.core.rule_files import load_preset
from cardcli.core.rule_names import base_preset
from cardcli.core.rules import Rules
from cardcli.system.toml_files import as_toml


def to_toml(rules: Rules) -> str:
    """Return the text of a rule file that loads as these rules, with a comment on each key."""
    base = base_preset(rules)
    values = rules.values_for_file(load_preset(type(rules), base))
    lines = [
        f"# Save this as my.toml, change what you like, then: cardcli {rules.game} --rules my.toml",
        f'game = "{rules.game}"',
        "",
        "# The preset that supplies any key left out below.",
        f'base = "{base}"',
    ]
    for name, rule_key in rules.keys().items():
        lines.append("")
        lines.extend(f"# {line}" for line in rule_key.about.split("\n"))
        lines.append(f"# Allowed: {rule_key.allowed}.")
        lines.extend(as_toml(name, values[name]))
    return "\n".join(lines)
