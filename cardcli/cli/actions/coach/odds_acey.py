"""This module prints the odds of Acey Ducey for each gap between the cards, for `cardcli odds acey`."""

from cardcli.cli.actions.chosen_rules import load_chosen_rules
from cardcli.cli.screens import output
from cardcli.core import rule_names
from cardcli.games.acey.odds import odds_by_gap
from cardcli.games.acey.rules import Rules

_HEADINGS = ("Ranks between", "Chance", "Gain on $1", "Best bet")


def show_odds(rules_source: str | None, as_json: bool) -> None:
    """Print the chance to win, the gain on a dollar and the share of the wallet to bet."""
    rules = load_chosen_rules(Rules, rules_source)
    all_odds = odds_by_gap(rules)
    if as_json:
        output.say_json({"gaps": [odds.as_data() for odds in all_odds]})
        return

    from cardcli.cli.screens import columns  # This loads rich, which JSON does without.

    rows = []
    for odds in all_odds:
        gap = "a pair" if odds.is_pair else odds.between
        rows.append((gap, f"{odds.chance:.1%}", f"{odds.gain:+.2f}", f"{odds.share:.0%}"))
    output.say(rule_names.heading(rules), "")
    columns.say(_HEADINGS, rows, numbers=_HEADINGS)
    output.say("", "The best bet is the share of your wallet that makes it grow fastest.")
    if rules.least_bet:
        output.say(f"A bet of 0 ends the game, so bet {rules.least_bet} on a bad hand.")
    if rules.ante:
        output.say("A bet can't be more than the pot.")
    if rules.deck == "standard":
        output.say("This is for a fresh deck. cardcli advise acey --seen allows for cards that are gone.")
