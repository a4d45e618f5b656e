"""The commands that explain rules and weigh moves."""

from typing import Any

import click

from cardcli.cli.commands import options
from cardcli.cli.commands.options import chosen_rules, examples, number
from cardcli.errors import BadInput
from cardcli.limits import MAX_TURNS


def _rules_of(game: str, source: str | None) -> Any:
    from cardcli.match.new import load_rules

    return load_rules(game, chosen_rules(game, source))


@click.command(
    epilog=examples("cardcli rules", "cardcli rules yahtzee official", "cardcli rules war classic --toml > my.toml")
)
@click.argument("game", required=False, shell_complete=options.complete_games)
@click.argument("name", required=False, shell_complete=options.complete_rules(None))
@click.option("--toml", "as_toml", is_flag=True, help="Print a commented rule file to start from.")
@options.as_json()
def rules(game: str | None, name: str | None, as_toml: bool, as_json: bool) -> None:
    """List the rule sets, or explain one. NAME is a preset or a file."""
    from cardcli.cli.commands import rule_sets

    if as_toml and as_json:
        raise BadInput("Choose one of --toml and --json.")
    game, name = rule_sets.meant(game, name)
    if name is None and not as_toml:
        rule_sets.list_presets(game, as_json)
    elif game is None:
        raise BadInput("--toml needs a game, as in: cardcli rules war --toml")
    else:
        rule_sets.explain(_rules_of(game, name), as_toml, as_json)


@click.command(epilog=examples("cardcli score 33345", "cardcli score 2 3 4 5 6 --rules yatzy"))
@click.argument("dice", nargs=-1, required=True, metavar="DICE")
@options.rules("yahtzee")
@options.as_json()
def score(dice: tuple[str, ...], rules: str | None, as_json: bool) -> None:
    """Show what five dice pay in each box."""
    from cardcli.cli.screens import output
    from cardcli.games.yahtzee.scoring import points
    from cardcli.games.yahtzee.spelling import read_dice

    chosen = _rules_of("yahtzee", rules)
    paid = points(chosen.scoring, read_dice(" ".join(dice)))
    boxes = {box: paid[box] for box in chosen.boxes}
    if as_json:
        output.say_json({"boxes": boxes})
    else:
        output.say_table(("Box", "Points"), list(boxes.items()), numbers=["Points"])


@click.group(epilog=examples("cardcli advise acey 4 K", "cardcli advise yahtzee 11666 --rules official"))
def advise() -> None:
    """Find the best move at a real table."""


@advise.command(
    epilog=examples("cardcli advise acey 4 K --wallet 250", 'cardcli advise acey 3 J --rules in-between --seen "7 8 Q"')
)
@click.argument("cards", nargs=-1, required=True, metavar="CARD CARD")
@options.rules("acey")
@options.wallet("Dollars in hand (100).")
@click.option("--seen", metavar="CARDS", default="", help="Cards turned since a real deck was shuffled.")
@options.as_json()
def acey(cards: tuple[str, ...], rules: str | None, wallet: int | None, seen: str, as_json: bool) -> None:
    """The chance to win between two cards, and the Kelly bet."""
    from cardcli.cli.screens import output, waiting
    from cardcli.config import defaults_for
    from cardcli.core.cards import read_cards
    from cardcli.games.acey import GAME, strategy

    wallet = wallet or defaults_for("acey").wallet or GAME.wallet or 0
    position = strategy.position_at_table(
        _rules_of("acey", rules), wallet, read_cards(" ".join(cards)), read_cards(seen)
    )
    if as_json:
        output.say_json({"win_chance": round(position.win_chance, 4), "bet": strategy.kelly(position)})
    else:
        output.say(*strategy.hint(position, waiting.table_cache()))


@advise.command(
    epilog=examples(
        "cardcli advise yahtzee 11666 --rules official --used ones,chance --upper 3",
        "cardcli advise yahtzee 22652 --rolls-left 1 --held 226 --turns-left 8",
    )
)
@click.argument("dice", nargs=-1, required=True, metavar="DICE")
@options.rules("yahtzee")
@number("--rolls-left", 0, 2, "Rerolls left this turn: 2 (the default), 1 or 0.", default=2)
@click.option("--used", metavar="BOXES", multiple=True, help="The filled boxes, with commas between.")
@number("--upper", 0, 105, "The total in the upper boxes.", default=0)
@click.option("--yahtzee-scored", is_flag=True, help="The Yahtzee box holds 50.")
@number("--turns-left", 1, MAX_TURNS, "This player's turns, this one included.")
@click.option("--held", metavar="DICE", default="", help="Faces kept at the first reroll, if they lock.")
@options.as_json()
def yahtzee(dice: tuple[str, ...], rules: str | None, used: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Every legal move with its expected points, best first."""
    from cardcli.cli.screens import output, waiting
    from cardcli.games.yahtzee import described as real_table
    from cardcli.games.yahtzee import spelling, strategy

    chosen = _rules_of("yahtzee", rules)
    boxes = [spelling.read_box(chosen, name) for name in ",".join(used).split(",") if name.strip()]
    card = real_table.card_at_table(chosen, boxes, given["upper"], given["yahtzee_scored"])
    faces, held = spelling.read_dice(" ".join(dice)), spelling.read_faces(given["held"])
    position = real_table.position_at_table(chosen, card, faces, given["rolls_left"], given["turns_left"], held)
    ranked = strategy.distinct_options(position, waiting.table_cache())
    moves = [(strategy.by_face(position, move), worth) for move, worth in ranked]
    exact = chosen.skip != "free"
    if as_json:
        listed = [{"move": move, "expected": round(worth, 4) if exact else None} for move, worth in moves]
        output.say_json({"options": listed} | ({} if exact else {"note": strategy.NO_ODDS}))
    elif exact:
        rows = [(move, f"{worth:.2f}", f"{moves[0][1] - worth:.2f}") for move, worth in moves]
        output.say_table(("Move", "Expected", "Costs"), rows, numbers=["Expected", "Costs"])
    else:
        output.say(strategy.NO_ODDS, f"Medium would {moves[0][0]}.")


@click.command(epilog=examples("cardcli solve", "cardcli solve --rules official", "cardcli solve --turns 12"))
@options.rules("yahtzee")
@number("--turns", 1, MAX_TURNS, "One player's turns (those of a table of two).")
@options.as_json()
def solve(rules: str | None, turns: int | None, as_json: bool) -> None:
    """Build a Yahtzee table now, and print perfect play's score."""
    from cardcli.cli.screens import output, waiting
    from cardcli.drawing.words import count
    from cardcli.games.yahtzee.solver import advice
    from cardcli.games.yahtzee.strategy import NO_ODDS

    chosen, cache = _rules_of("yahtzee", rules), waiting.table_cache()
    if chosen.skip == "free":
        raise BadInput(f"{NO_ODDS} There is nothing to solve, and hints give medium's advice.")
    turns = turns or chosen.turns_each(1)
    advice.prepare(chosen, turns, cache)
    expected = advice.expected_score(chosen, turns, cache)
    if as_json:
        output.say_json({"expected": round(expected, 4), "turns": turns})
    else:
        output.say(f"Perfect play averages {expected:.4f} points in {count(turns, 'turn')}.")


COMMANDS = (rules, score, advise, solve)
