"""This module lets guests check that the host didn't change the seed during a game.

They are shown a salted hash of the seed at the start, and the seed and the salt at the end.
"""

import hashlib
from typing import NamedTuple

from cardcli.core.rules import Rules
from cardcli.core.setup import Setup


class SeedPromise(NamedTuple):
    """A SeedPromise is all that guests are told of the seed while the game goes on."""

    hash: str
    host_chose_seed: bool
    host_chose_deal: bool

    def hash_line(self) -> str:
        """Return the line that guests keep, to compare at the end."""
        return f"Seed hash: {self.hash}"

    def lines(self) -> list[str]:
        """Return the hash, and a line on what the host could know."""
        if self.host_chose_seed and self.host_chose_deal:
            warning = "The host chose the seed and the deal."
        elif self.host_chose_seed:
            warning = "The host chose the seed."
        elif self.host_chose_deal:
            warning = "The host chose the deal."
        else:
            warning = "The host's machine knows the seed."
        return [self.hash_line(), f"{warning} You get it at the end, to check."]


def _hashed_text(setup: Setup[Rules]) -> str:
    assert setup.hosted
    return f"{setup.seed}:{setup.hosted.salt}"


def seed_promise(setup: Setup[Rules]) -> SeedPromise:
    """Return the promise for a game with guests."""
    assert setup.hosted
    return SeedPromise(
        hash=hashlib.sha256(_hashed_text(setup).encode()).hexdigest(),
        host_chose_seed=setup.hosted.chosen_seed,
        host_chose_deal=setup.public.options != setup.options,  # A given deal is the one option that is secret.
    )


def reveal_seed(setup: Setup[Rules]) -> str:
    """Return the line that gives the seed and the salt. It is only for a game that is over."""
    assert setup.hosted
    return f"Seed: {setup.seed}. Salt: {setup.hosted.salt}."


def how_to_check(setup: Setup[Rules]) -> list[str]:
    """Return a command for each system that works the hash out again. It is only for a game that is over."""
    text = _hashed_text(setup)
    return [
        "This gives the seed's hash again:",
        f"  printf {text} | sha256sum",
        "On macOS:",
        f"  printf {text} | shasum -a 256",
        "On Windows, in PowerShell, which prints it in capitals:",
        f"  (Get-FileHash -InputStream ([IO.MemoryStream]::new([byte[]][char[]]'{text}'))).Hash",
    ]
