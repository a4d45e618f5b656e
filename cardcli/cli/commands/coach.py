"""The coach's commands. They are about particular games, so this is the one file here that names any."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

import click

from cardcli.cli.commands import options, tab_completion
from cardcli.cli.commands.options import chosen_rules, examples, number
from cardcli.cli.deferring import deferred
from cardcli.errors import BadInput
from cardcli.games.acey import DECLARED, WALLET
from cardcli.games.yahtzee import TABLED, TARGET, TURNS

with deferred():
    from cardcli import config
    from cardcli.cli.screens import columns, output, progress_bars
    from cardcli.drawing import words
    from cardcli.games.acey import position_from_options as acey_described
    from cardcli.games.acey import rules as acey_rules
    from cardcli.games.acey import strategy as acey_strategy
    from cardcli.games.yahtzee.coach import hints
    from cardcli.games.yahtzee.input import boxes, notation, position_from_options
    from cardcli.games.yahtzee.model import dice as yahtzee_dice
    from cardcli.games.yahtzee.model import engine as yahtzee_engine
    from cardcli.games.yahtzee.model import rules as yahtzee_rules
    from cardcli.games.yahtzee.model import scoring
    from cardcli.games.yahtzee.solver import advice, exact
    from cardcli.saves import store

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from cardcli.core.figures import Json


def _unused_boxes(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    """For Tab, after the last comma."""
    named, comma, _ = start.rpartition(",")
    with contextlib.suppress(BadInput):
        chosen = chosen_rules(yahtzee_rules.Rules, ctx.params.get("rules"))
        used = boxes.read_boxes(chosen, named)
        return tab_completion.matching(
            (named + comma + box for box in chosen.boxes if box not in used), start, files=False
        )
    return []


@click.command(epilog=examples("cardcli score 33345", "cardcli score 2 3 4 5 6 --rules yatzy"))
@click.argument("dice", nargs=-1, required=True, metavar="DICE")
@options.rules("yahtzee")
@options.display_options
@options.as_json()
def score(dice: tuple[str, ...], rules: str | None, as_json: bool) -> None:
    """Show what the dice pay in each box."""
    chosen = chosen_rules(yahtzee_rules.Rules, rules)
    points = scoring.points(chosen, yahtzee_dice.read_dice(" ".join(dice), chosen.dice))
    if as_json:
        output.say_json({"boxes": points})
    else:
        columns.say(("Box", "Points"), [(chosen.called(box), paid) for box, paid in points.items()], numbers=["Points"])


@click.group(epilog=examples("cardcli advise acey 4 K", "cardcli advise yahtzee 11666 --rules official"))
def advise() -> None:
    """Find the best move at a real table."""


@advise.command(
    epilog=examples("cardcli advise acey 4 K --wallet 250", 'cardcli advise acey 3 J --rules in-between --seen "7 8 Q"')
)
@click.argument("cards", nargs=-1, required=True, metavar="CARD CARD")
@options.rules("acey")
@number("--wallet", 1, WALLET.most, "Dollars in hand (100).")
@number("--pot", 1, WALLET.most, "Dollars in the pot, where the rules have one.")
@click.option("--seen", metavar="CARDS", default="", help="Cards turned since a real deck was shuffled.")
@options.display_options
@options.as_json()
def acey(
    cards: tuple[str, ...], rules: str | None, wallet: int | None, pot: int | None, seen: str, as_json: bool
) -> None:
    """The chance to win between two cards, and the Kelly bet."""
    wallet = wallet or config.defaults_for(DECLARED).options.get(WALLET.name) or WALLET.default(unattended=False) or 0
    position = acey_described.position(chosen_rules(acey_rules.Rules, rules), wallet, pot, " ".join(cards), seen)
    if as_json:
        output.say_json(acey_strategy.as_data(position))
    else:
        output.say(*acey_strategy.hint(position, progress_bars.table_cache()))


@advise.command(
    epilog=examples(
        "cardcli advise yahtzee 11666 --rules official --used ones,chance --upper 3",
        "cardcli advise yahtzee 22652 --rolls-left 1 --held 226 --turns-left 8",
        "cardcli advise yahtzee 33456 --rules official --need 300",
        "cardcli advise yahtzee --from yahtzee",
    )
)
@click.argument("dice", nargs=-1, metavar="DICE")
@options.rules("yahtzee")
@number("--rolls-left", 0, 999, "Rerolls left this turn, banked ones too (those after a first roll).")
@click.option(
    "--used",
    metavar="BOXES",
    multiple=True,
    shell_complete=_unused_boxes,
    help="The filled boxes, with commas between.",
)
@number("--upper", 0, 126, "The total in the upper boxes.", default=0)
@click.option("--yahtzee-scored", is_flag=True, help="The Yahtzee box holds 50.")
@number("--turns-left", 1, TURNS.most, "This player's turns, this one included.")
@click.option("--held", metavar="DICE", default="", help="Faces kept at the first reroll, if they lock.")
@number("--need", 1, TARGET.most, "Rank the moves by their chance of so many more points.")
@click.option(
    "--from",
    "which",
    metavar="WHICH",
    shell_complete=tab_completion.saved_games(finished=False),
    help="An unfinished game, in place of DICE and the card.",
)
@options.display_options
@options.as_json()
def yahtzee(
    dice: tuple[str, ...],
    rules: str | None,
    rolls_left: int | None,
    used: tuple[str, ...],
    upper: int,
    yahtzee_scored: bool,
    turns_left: int | None,
    held: str,
    need: int | None,
    which: str | None,
    as_json: bool,
) -> None:
    """Every legal move, best first: by its points, or by its chance."""
    if which is not None:
        if dice or rules or used or upper or yahtzee_scored or held or turns_left or rolls_left is not None:
            raise BadInput(
                "--from gives the dice, the rules and the card. Of the other options, only --need goes with it."
            )
        position = _where_it_stands(which)
    elif not dice:
        raise BadInput("Give the dice, such as 33456, or a saved game with --from.")
    else:
        chosen = chosen_rules(yahtzee_rules.Rules, rules)
        card = position_from_options.score_card(chosen, boxes.read_boxes(chosen, ",".join(used)), upper, yahtzee_scored)
        faces, kept = yahtzee_dice.read_dice(" ".join(dice), chosen.dice), yahtzee_dice.read_faces(held, chosen.dice)
        position = position_from_options.position(chosen, card, faces, rolls_left, turns_left, kept)
    if need:
        position = position_from_options.needing(position, need)
    advised = hints.as_data(position, progress_bars.table_cache())
    if as_json:
        output.say_json(advised)
    else:
        _show_advice(
            position, advised, f"of {words.count(need, 'more point')}" if need else f"to {hints.aim(position)}"
        )


def _where_it_stands(which: str) -> yahtzee_engine.Position:
    match = store.find(which, output.note, finished=False).match
    if not isinstance(position := match.position, yahtzee_engine.Position):
        raise BadInput(f"That is a game of {match.setup.declared.title}, not of Yahtzee.")
    if position.over:
        raise BadInput("That game is over, so there is no move to make. cardcli review weighs its moves.")
    if position.wallet or position.to_roll:
        raise BadInput(f"That game waits for {'its bet' if position.wallet else 'dice'}, so there is no move to weigh.")
    return position


def _show_advice(position: yahtzee_engine.Position, advised: Json, aim: str) -> None:
    listed, (best, *_) = advised["options"], advised["options"]
    told = {"Move": [notation.labelled(position.rules, each["move"]) for each in listed]}
    if "note" in advised:
        output.say(advised["note"])
    if best["expected"] is None:
        output.say(f"Medium would {told['Move'][0]}.")
        return
    if best.get("chance") is not None:
        output.say(f"The chance {aim}{'' if advised['exact'] else ', estimated'}:")
        told["Chance"] = [f"{each['chance']:.2%}" for each in listed]
    most = max(each["expected"] for each in listed)
    told["Expected"] = [f"{each['expected']:.2f}" for each in listed]
    told["Costs"] = [f"{most - each['expected']:.2f}" for each in listed]
    columns.say(list(told), list(zip(*told.values(), strict=True)), numbers=list(told)[1:])


@click.command(
    epilog=examples("cardcli solve", "cardcli solve --rules official", "cardcli solve --turns 12 --strategy champion")
)
@options.rules("yahtzee")
@number("--turns", 1, TURNS.most, "One player's turns (those of a table of two).")
@click.option(
    "--strategy", type=click.Choice(TABLED, case_sensitive=False), help="champion adds the tables for chances."
)
@options.display_options
@options.as_json()
def solve(rules: str | None, turns: int | None, strategy: str | None, as_json: bool) -> None:
    """Build a Yahtzee table now, and print perfect play's score."""
    chosen, cache = chosen_rules(yahtzee_rules.Rules, rules), progress_bars.table_cache()
    turns = turns or chosen.turns_each(1)
    if not exact.has_odds(chosen):
        why = hints.why_inexact(chosen, turns, cache)
        raise BadInput(f"{why} There is nothing to solve, and hints give medium's advice.")
    advice.prepare(chosen, turns, strategy == "champion", cache, asked=True)
    expected = advice.expected_score(chosen, turns, cache)
    assert expected is not None
    if as_json:
        output.say_json({"expected": round(expected, 4), "turns": turns})
    else:
        output.say(f"Perfect play averages {expected:.4f} points in {words.count(turns, 'turn')}.")
