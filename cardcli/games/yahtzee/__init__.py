"""This package is the game of Yahtzee. This file declares its seats, strategies and options.

`--help` and Tab load this file, so it imports next to nothing. The game's parts are gathered in `game`.

Imports point one way. Each of these may use only those before it: `model`, `input`, `view`, `solver`, `coach`, and
last the modules beside this one.
"""

from cardcli.core.declaration import BoxedGame, Declaration, OddsSheet
from cardcli.core.options import COACH, SIDE_BET, Number, Scorepad
from cardcli.games.yahtzee.releases import RELEASES


class _Target(Number):
    """A _Target is the option for a total to aim at, which only a lone player may have."""

    subject = "The target"

    def allows_seats(self, seats: int) -> bool:
        """Tell whether a game with this many seats may have a target."""
        return seats == 1


TARGET = _Target("target", "Alone: aim at a total of at least this.", maximum=100_000)
TURNS = Number("turns", "Turns for each player.", maximum=48, field="limit", simulate_help="each player's turns.")
REAL_DICE = Scorepad("real_dice", "Keep score: people roll real dice, and type them.", "Yahtzee with real dice")
LEVELS_WITH_TABLES = ("perfect", "champion")  # These strategies play from the solver's stored results.

DECLARATION = Declaration(
    __name__,
    title="Yahtzee",
    about="five dice, three rolls",
    summary="Yahtzee: five dice, three rolls, one to eight players.",
    examples=(
        "--player Ann --player Bo",
        "--rules official --vs champion --coach",
        "--vs perfect --best-of 3",
        "--target 250",
        "--rules kniffel --real-dice --players 6",
        "--auto --players 4",
    ),
    seats=range(1, 9),
    strategies={
        "easy": "takes what comes",
        "medium": "a strong player",
        "perfect": "never gives a point away",
        "champion": "plays to win",
    },
    default_strategy="medium",
    options=(SIDE_BET, TURNS, REAL_DICE, TARGET, COACH),
    usual_people=2,
    house_note="House rules, not the usual Yahtzee: kept dice stay kept, and no box takes a 0.",
    usual_rules_note="For the game in the box, pick official in the menu, or add --rules official.",
    daily_rules="official",
    variant_presets=("free-joker", "free-skip", "kniffel-joker", "maxi-banked", "yatzy-forced"),
    boxed_games=(
        BoxedGame("official", "Yahtzee", "the usual game, with 13 boxes"),
        BoxedGame("yatzy", "Yatzy", "Scandinavian, with pairs"),
        BoxedGame("kniffel", "Kniffel", "German, with no joker"),
        BoxedGame("maxi", "Maxi Yatzy", "six dice and 20 boxes"),
        BoxedGame("yacht", "Yacht", "12 boxes and no bonus"),
        BoxedGame("generala", "Generala", "Latin American, with 10 boxes"),
    ),
    odds_sheets=(
        OddsSheet("Yahtzee", "the chance of each box in one turn"),
        OddsSheet("Yahtzee's first roll", "what to keep, on one page", flags=("openings",)),
    ),
    releases=RELEASES,
)
