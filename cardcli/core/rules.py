"""This module defines `Rules`, the base class of every game's rule set.

A game's rules are a frozen dataclass. Each field that is declared with `key` or `nested_key` is a rule key, which a
rule file may set and a record holds.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, ClassVar, NamedTuple, Self

from cardcli.core.declaration import Declaration
from cardcli.drawing.words import join_list, quoted
from cardcli.errors import BadInput

# This maps the names of rule keys to their values, as they come from TOML or JSON.
RuleValues = Mapping[str, Any]

# Such a function reads a TOML file that ships in the game's package, given its path without the suffix.
ShippedFileReader = Callable[[str], RuleValues]


class RuleKey(NamedTuple):
    """A RuleKey describes one rule key: what it means, and which values it may take."""

    about: str  # This explains the key, and is the comment above it in a rule file.
    choices: tuple[str | bool, ...]  # The key may take these words or booleans.
    numbers: range  # It may also take these whole numbers.
    absent: object  # A record that lacks the key has this value. It is MISSING if every record must have the key.
    shape: str = ""  # Only a nested key has this. It describes, in words, the list or table that the key holds.

    @property
    def allowed(self) -> str:
        """Describe the values that the key may take, as in `a whole number from 4 to 96 or "card"`."""
        if self.shape:
            return self.shape
        alternatives = []
        if self.numbers:
            alternatives.append(f"a whole number from {self.numbers[0]} to {self.numbers[-1]}")
        alternatives.extend(quoted(choice) for choice in self.choices)
        return join_list(alternatives, "or")

    @property
    def required(self) -> bool:
        """Tell whether every record must have this key."""
        return self.absent is MISSING

    def accepts(self, value: object) -> bool:
        """Tell whether the key may take this value. True is not taken for 1, nor 1 for True."""
        if type(value) is int:
            return value in self.numbers
        return isinstance(value, str | bool) and value in self.choices


def key(about: str, *choices: str | bool, numbers: range = range(0), absent: object = MISSING) -> Any:
    """Declare a field of a game's `Rules` as a rule key that takes one of the `choices` or `numbers`.

    A key that is added after a release needs `absent`, which is the value that plays as that release did. Records leave
    that value out, so it may never change.
    """
    return field(default=absent, metadata={"key": RuleKey(about, choices, numbers, absent)})


def nested_key(name: str, about: str, shape: str) -> Any:
    """Declare a field of a game's `Rules` as an optional rule key that holds a TOML list or table.

    `name` is its name in files and records. The game must override `Rules.from_values` to read it, and
    `Rules.values` to write it.
    """
    description = RuleKey(about, choices=(), numbers=range(0), absent=None, shape=shape)
    return field(default=(), metadata={"key": description, "name": name})


@dataclass(frozen=True)
class Rules:
    """Rules is the base class of each game's rule set. Creating one checks its values, so any instance is valid."""

    # Each subclass sets this to the declaration of its game.
    declaration: ClassVar[Declaration]

    # This is the preset that a rule file said it starts from. It affects only the name that people see.
    base: str = field(default="", compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        for name, rule_key in self.keys().items():
            if rule_key.shape:  # The game checks its nested keys itself.
                continue
            value = getattr(self, name)
            if not rule_key.accepts(value):
                raise BadInput(f"{name} must be {rule_key.allowed}, not {quoted(value)}.")

    @classmethod
    def from_values(cls, given: RuleValues, inherited: RuleValues, base: str, shipped: ShippedFileReader) -> Self:
        """Build rules from the values `given` in a file or a record, or raise BadInput.

        The values `inherited` from the preset named `base` fill in the rest. `shipped` is for a subclass whose values
        refer to other files in the game's package.
        """
        values = {**inherited, **given}
        return cls(**values, base=base)

    @classmethod
    def keys(cls) -> dict[str, RuleKey]:
        """Return the game's rule keys by name, in the order in which they were declared."""
        rule_keys = {}
        for rule_field in fields(cls):
            if "key" in rule_field.metadata:
                name = rule_field.metadata.get("name", rule_field.name)
                rule_keys[name] = rule_field.metadata["key"]
        return rule_keys

    @property
    def game(self) -> str:
        """Return the name of the game, such as "war"."""
        return self.declaration.name

    @property
    def fewest_seats(self) -> int:
        """Return how many players these rules need."""
        return self.declaration.fewest_seats

    def values(self) -> dict[str, object]:
        """Return the value of each rule key. A subclass adds those of its nested keys."""
        return {name: getattr(self, name) for name, rule_key in self.keys().items() if not rule_key.shape}

    def values_for_file(self, base: Self) -> dict[str, object]:
        """Return the values to write in a rule file that starts from `base`, with all that a player might change."""
        return self.values()

    def recorded(self) -> dict[str, object]:
        """Return the values that a record holds. A key that has its `absent` value is left out."""
        rule_keys = self.keys()
        return {name: value for name, value in self.values().items() if value != rule_keys[name].absent}

    def explain(self) -> list[str]:
        """Explain the rules in words. Each string is a paragraph, or a line of a list if it is indented."""
        raise NotImplementedError
