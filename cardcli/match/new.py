"""Building a game's setup from what a caller chose, and the defaults for the rest."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from cardcli import games
from cardcli.core import rules
from cardcli.core.cards import Pile
from cardcli.core.chance import new_seed
from cardcli.core.game import Seat, Setup, check_number
from cardcli.errors import BadInput
from cardcli.limits import MAX_WALLET

RuleSource = str | os.PathLike[str] | Mapping[str, Any]


def load_rules(game: str, source: RuleSource) -> rules.Rules:
    kind = games.find(game).rules
    return rules.from_values(kind, source) if isinstance(source, Mapping) else rules.load(kind, os.fspath(source))


def limit_of(game: str, **given: int | None) -> int | None:
    """Whichever of `hands` and `turns` this game counts."""
    limit = given.pop(games.find(game).limit_name or "", None)
    if stray := next((name for name, value in given.items() if value is not None), None):
        raise BadInput(f"{game} has no {stray} to set.")
    return limit


def new_setup(
    chosen: rules.Rules,
    seed: int | None,
    seats: Sequence[Seat],
    wallet: int | None = None,
    deal: tuple[Pile, ...] | None = None,
    limit: int | None = None,
) -> Setup:
    parts = games.find(chosen.game)
    if wallet is not None:
        check_number("The wallet", wallet, 1, MAX_WALLET)
    if limit is None and all(seat.strategy for seat in seats):
        limit = parts.auto_limit
    seed = new_seed() if seed is None else seed
    return Setup(chosen, seed, (*seats, *parts.opponents), wallet or parts.wallet, deal, limit)
