"""The hash that stands for a hosted game's seed until the end."""

import hashlib

from cardcli.core.rules import Rules
from cardcli.core.setup import Setup


def _secret(setup: Setup[Rules]) -> str:
    assert setup.hosted
    return f"{setup.seed}:{setup.hosted.salt}"


def promise(setup: Setup[Rules]) -> list[str]:
    assert setup.hosted
    chosen = ["the seed"] * setup.hosted.chosen_seed + ["the deal"] * (setup.public.options != setup.options)
    knows = f"The host chose {' and '.join(chosen)}" if chosen else "The host's machine knows the seed"
    return [
        f"Seed hash: {hashlib.sha256(_secret(setup).encode()).hexdigest()}",
        f"{knows}. You get it at the end, to check.",
    ]


def revealed(setup: Setup[Rules]) -> str:
    assert setup.hosted
    return f"Seed: {setup.seed}. Salt: {setup.hosted.salt}."


def check(setup: Setup[Rules]) -> list[str]:
    return ["This gives the seed's hash again:", f"  printf {_secret(setup)} | sha256sum"]
