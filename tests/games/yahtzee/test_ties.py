"""A tie among n seats is worth 1/n of a win to each, by whichever method the chances are worked out.

No expected figure here comes from the solver's own sharing of ties. Most cards have only one upper box open, where the
best play is plainly to keep its face. The points to come then follow the binomial law, and every way for the game to
end can be listed.
"""

import math
from itertools import product

import pytest

from cardcli.games.yahtzee.solver import chances, standings, table, targets
from tests.games.yahtzee.test_chances import HOUSE, OFFICIAL, card_with, position_of
from tests.support import NO_CACHE

# These are the well-known chances, in three rolls, of a Yahtzee and of one die showing a wanted face.
YAHTZEE = 2_783_176 / 6**10
WANTED_FACE = 1 - (5 / 6) ** 3

# The solver sums float32.
ROUNDING = 1e-5

TWO_ONES_AND_A_TWO = (1, 1, 2, 4, 6)


def finished(total, rules=OFFICIAL):
    return card_with(rules, [], total)


def final_totals(total, face):
    """Return the chance of each final total, for a card that has one turn left for the upper box of this face."""
    return {
        total + face * hits: math.comb(5, hits) * WANTED_FACE**hits * (1 - WANTED_FACE) ** (5 - hits)
        for hits in range(6)
    }


def shares_by_listing(*seats):
    """Return each seat's share of the win, given the chance of each of its final totals."""
    shares = [0] * len(seats)
    for totals in product(*seats):
        chance = math.prod(seat[total] for seat, total in zip(seats, totals, strict=True))
        winners = [place for place, total in enumerate(totals) if total == max(totals)]
        for place in winners:
            shares[place] += chance / len(winners)
    return shares


@pytest.mark.parametrize(
    ("rival_totals", "share"),
    [
        ([102], 1 / 2),
        ([102, 102], 1 / 3),
        ([102, 102, 102], 1 / 4),
        ([102, 101, 101], 1 / 2),
        ([101, 101], 1),
        ([103, 103, 102], 0),
    ],
)
def test_the_last_seat_shares_the_win_with_the_finished_rivals_that_it_ties(rival_totals, share):
    cards = [*map(finished, rival_totals), card_with(OFFICIAL, ["ones"], 100)]
    position = position_of(OFFICIAL, len(cards), cards, TWO_ONES_AND_A_TWO, rolls_left=0)
    assert chances.odds(position, NO_CACHE).by_move == pytest.approx({"score ones": share}, abs=ROUNDING)


@pytest.mark.parametrize(("already_level", "chasers"), [(0, 1), (1, 1), (0, 2), (2, 2), (0, 3)])
def test_in_the_last_round_each_later_seat_may_join_a_tie(already_level, chasers):
    """The mover ends on 102. Each chaser ties that with a Yahtzee, and otherwise loses."""
    cards = [finished(102)] * already_level
    cards += [card_with(OFFICIAL, ["ones"], 100)]
    cards += [card_with(OFFICIAL, ["yahtzee"], 52)] * chasers
    position = position_of(OFFICIAL, already_level + 1, cards, TWO_ONES_AND_A_TWO, rolls_left=0)
    level = [{102: 1}] * (already_level + 1)
    chasing = [{102: YAHTZEE, 52: 1 - YAHTZEE}] * chasers
    share = shares_by_listing(*level, *chasing)[already_level]
    assert chances.odds(position, NO_CACHE).by_move == pytest.approx({"score ones": share}, abs=ROUNDING)


@pytest.mark.parametrize("rival_totals", [[104], [104, 104], [104, 104, 104], [103, 105, 104, 104]])
def test_exact_curves_share_ties_before_the_last_round(rival_totals):
    """The mover has the ones and the twos to fill, and each rival has its last turn for the ones."""
    cards = [card_with(OFFICIAL, ["ones"], total) for total in rival_totals]
    cards.append(card_with(OFFICIAL, ["ones", "twos"], 100))
    position = position_of(OFFICIAL, len(cards), cards, TWO_ONES_AND_A_TWO, rolls_left=0, turns_left=2)
    rivals = [final_totals(total, face=1) for total in rival_totals]
    wanted = {
        "score ones": shares_by_listing(final_totals(102, face=2), *rivals)[0],
        "score twos": shares_by_listing(final_totals(102, face=1), *rivals)[0],
    }
    assert chances.needs_no_table(position)
    assert chances.odds(position, NO_CACHE).by_move == pytest.approx(wanted, abs=ROUNDING)


@pytest.mark.parametrize("rivals", [1, 2, 4])
def test_fitted_curves_share_a_tie_with_finished_rivals(monkeypatch, rivals):
    """The chances of a target, which involve no tie, tell how often the mover ends level and how often ahead."""
    monkeypatch.setattr(table.ExactTable, "is_large", True)  # so only the states that can follow are solved
    # A lone player's estimate is usually made another way. Here it must come from the very curves that rivals get.
    monkeypatch.setattr(targets, "curves_after_turn", standings._fitted_curves_after_turn)
    card = card_with(HOUSE, HOUSE.boxes[4:12], 100)

    def chance_after_skipping(cards, target=None):
        position = position_of(HOUSE, len(cards), cards, TWO_ONES_AND_A_TWO, rolls_left=0, turns_left=6, target=target)
        assert not chances.needs_no_table(position)
        return chances.odds(position, NO_CACHE).by_move["skip"]

    ahead = chance_after_skipping([card], target=221)
    level = chance_after_skipping([card], target=220) - ahead
    assert level > 0.005
    share = chance_after_skipping([finished(220, HOUSE)] * rivals + [card])
    assert share == pytest.approx(ahead + level / (rivals + 1), abs=ROUNDING)


@pytest.mark.parametrize("totals", [[100, 100, 101], [100, 101, 101, 101], [102, 100, 100, 101, 102]])
def test_every_seat_gets_its_share_when_rivals_may_tie_with_each_other(totals):
    cards = [card_with(OFFICIAL, ["ones"], total) for total in totals]
    position = position_of(OFFICIAL, 1, cards, TWO_ONES_AND_A_TWO, rolls_left=2)
    wanted = shares_by_listing(*(final_totals(total, face=1) for total in totals))
    assert chances.chances_of_every_seat(position, wanted[0], NO_CACHE) == pytest.approx(wanted, abs=ROUNDING)


def test_finished_rivals_that_are_tied_split_what_a_later_seat_leaves():
    """Two rivals stand on 150. The mover has lost, and the last seat ties them only with a Yahtzee."""
    cards = [finished(150), finished(150), card_with(OFFICIAL, ["ones"], 0), card_with(OFFICIAL, ["yahtzee"], 100)]
    position = position_of(OFFICIAL, 3, cards, TWO_ONES_AND_A_TWO, rolls_left=0)
    leader = (1 - YAHTZEE) / 2 + YAHTZEE / 3
    assert chances.chances_of_every_seat(position, 0, NO_CACHE) == pytest.approx(
        [leader, leader, 0, YAHTZEE / 3], abs=ROUNDING
    )
