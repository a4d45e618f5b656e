"""Rule sets: the keys that a game declares, and the values that they may take."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, ClassVar, NamedTuple, Self

from cardcli.core.declaration import Declaration
from cardcli.drawing.words import listing, quoted
from cardcli.errors import BadInput

Values = Mapping[str, Any]
Shipped = Callable[[str], Values]  # reads a TOML file of the game's package, by its path without the suffix


class Key(NamedTuple):
    about: str
    choices: tuple[str | bool, ...]
    numbers: range
    absent: object
    shape: str = ""  # of a list or a table, in words

    @property
    def allowed(self) -> str:
        span = [f"a whole number from {self.numbers[0]} to {self.numbers[-1]}"] if self.numbers else []
        return self.shape or listing([*span, *map(quoted, self.choices)], "or")

    @property
    def required(self) -> bool:
        return self.absent is MISSING

    def accepts(self, value: object) -> bool:
        if type(value) is int:
            return value in self.numbers
        return isinstance(value, str | bool) and value in self.choices


def key(about: str, *choices: str | bool, numbers: range = range(0), absent: object = MISSING) -> Any:
    """Declare a field of a game's `Rules`, which takes its value from TOML or JSON.

    A key that is added after a release needs `absent`: the value that plays as that release did. Records leave it
    out, so it may never change.
    """
    return field(default=absent, metadata={"key": Key(about, choices, numbers, absent)})


def nested_key(name: str, about: str, shape: str) -> Any:
    """Declare a key that holds a list or a table, if anything. The game's `of` reads it, and `values` writes it."""
    return field(default=(), metadata={"key": Key(about, (), range(0), None, shape), "name": name})


@dataclass(frozen=True)
class Rules:
    """The base of each game's rules. A value that exists has been checked."""

    declared: ClassVar[Declaration]
    # The preset that a rule file said it starts from. It changes nothing but what people are told.
    base: str = field(default="", compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        for name, spec in self.keys().items():
            if not spec.shape and not spec.accepts(value := getattr(self, name)):
                raise BadInput(f"{name} must be {spec.allowed}, not {quoted(value)}.")

    @classmethod
    def of(cls, given: Values, inherited: Values, base: str, shipped: Shipped) -> Self:
        """The rules for the keys of a file or a record, and those of its base."""
        return cls(**{**inherited, **given}, base=base)

    @classmethod
    def keys(cls) -> dict[str, Key]:
        declared = (each for each in fields(cls) if "key" in each.metadata)
        return {each.metadata.get("name", each.name): each.metadata["key"] for each in declared}

    @property
    def game(self) -> str:
        return self.declared.name

    @property
    def fewest_seats(self) -> int:
        return self.declared.seats[0]

    def values(self) -> dict[str, object]:
        return {name: getattr(self, name) for name, spec in self.keys().items() if not spec.shape}

    def spelled_out(self, base: Self) -> dict[str, object]:
        """The values for a file that starts from `base`, with all that a player might want to change."""
        return self.values()

    def recorded(self) -> dict[str, object]:
        """The values that a record holds: all but those that go without saying."""
        keys = self.keys()
        return {name: value for name, value in self.values().items() if value != keys[name].absent}

    def explain(self) -> list[str]:
        """The rules in words, a paragraph to an item. One that is indented is a line of a list."""
        raise NotImplementedError
