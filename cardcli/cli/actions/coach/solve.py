"""This module builds ahead of time the tables of values that perfect Yahtzee is played from, for `cardcli solve`."""

from cardcli.cli.actions.chosen_rules import load_chosen_rules
from cardcli.cli.screens import output, progress_bars
from cardcli.drawing.words import counted
from cardcli.errors import BadInput
from cardcli.games.yahtzee.coach import hints
from cardcli.games.yahtzee.model.rules import Rules
from cardcli.games.yahtzee.solver import advice, exact


def build_tables(rules_source: str | None, turns: int | None, strategy: str | None, as_json: bool) -> None:
    """Build the tables for a game of this many turns, and print the mean score of perfect play."""
    rules = load_chosen_rules(Rules, rules_source)
    cache = progress_bars.table_cache()
    if turns is None:
        turns = rules.turns_each(1)
    if not exact.is_solvable(rules):
        reason = hints.why_inexact(rules, turns, cache)
        raise BadInput(f"{reason} There is nothing to solve, and hints give medium's advice.")

    # The champion strategy plays for the best chance to win, not the most points, and that takes further tables.
    needs_chance_tables = strategy == "champion"
    advice.prepare_tables(rules, turns, needs_chance_tables, cache, asked=True)
    expected = advice.expected_score(rules, turns, cache)
    assert expected is not None
    if as_json:
        output.say_json({"expected": round(expected, 4), "turns": turns})
    else:
        output.say(f"Perfect play averages {expected:.4f} points in {counted(turns, 'turn')}.")
