"""This module advises on a bet in Acey Ducey that is played with real cards, for `cardcli advise acey`."""

from collections.abc import Sequence
from typing import NamedTuple

from cardcli import config
from cardcli.cli.actions.chosen_rules import load_chosen_rules
from cardcli.cli.screens import output, progress_bars
from cardcli.games.acey import DECLARATION, WALLET, position_from_options, strategy
from cardcli.games.acey.rules import Rules


class AdviceOptions(NamedTuple):
    """AdviceOptions holds the argument and the options of `cardcli advise acey`."""

    cards: Sequence[str]
    rules: str | None
    wallet: int | None
    pot: int | None
    seen: str
    as_json: bool


def show_advice(options: AdviceOptions) -> None:
    """Print the chance that the next card falls between the two, and how much to bet on it."""
    wallet = options.wallet or _default_wallet()
    rules = load_chosen_rules(Rules, options.rules)
    position = position_from_options.read_position(rules, wallet, options.pot, " ".join(options.cards), options.seen)
    if options.as_json:
        output.say_json(strategy.advice_as_data(position))
    else:
        output.say(*strategy.hint(position, progress_bars.table_cache()))


def _default_wallet() -> int:
    """Return the wallet that `config.toml` gives, or else the one that a game usually starts with."""
    usual_wallet = WALLET.default(unattended=False)
    assert usual_wallet is not None
    return config.defaults_for(DECLARATION).options.get(WALLET.name, usual_wallet)
