"""This package holds Acey Ducey, in which a player sees two cards and bets that a third will fall between them.

This file declares the game's seats, strategies and options. `game.py` gathers the rest of its parts.
"""

from cardcli.core.declaration import Declaration, OddsSheet
from cardcli.core.options import Number, Wallet
from cardcli.games.acey.releases import RELEASES

WALLET = Wallet("Dollars to start with (100).", usual=100, simulate_help="dollars to start with (100).")

# Good betting multiplies a wallet without bound, so the number of hands is limited. The limit for a game keeps the
# wallet to a number that JSON readers accept. The limit for a simulation keeps its variance to one that a float holds.
HANDS = Number(
    "hands",
    "End after this many hands each (20 under --auto).",
    maximum=100_000,
    field="limit",
    unattended=20,
    simulate_help="hands in a game (20).",
    maximum_in_simulation=5000,
    menu_lengths=(5, 10, 20),
)

DECLARATION = Declaration(
    __name__,
    title="Acey Ducey",
    about="bet on a card in between",
    summary="Acey Ducey: bet that the third card falls between two.",
    examples=("--seed 42", "--rules in-between --wallet 500", "--rules pot --player Ann --player Bo", "--auto"),
    seats=range(1, 9),
    strategies={"kelly": "bets by the odds", "flat": "bets a dollar", "all-in": "bets it all"},
    default_strategy="kelly",
    options=(WALLET, HANDS),
    house_note="HOUSE RULES: A BET OF 0 ENDS THE GAME. ELSEWHERE IT ONLY PASSES THE HAND.",
    usual_rules_note="TO BE ALLOWED TO PASS, PICK ahl IN THE MENU, OR ADD --rules ahl.",
    odds_sheets=(OddsSheet("Acey Ducey", "when to bet, and how much"),),
    releases=RELEASES,
)
