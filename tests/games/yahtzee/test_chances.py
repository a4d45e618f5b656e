"""Chances to win and to reach a target, and `champion`, who plays by them."""

import functools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardcli
from cardcli.games.yahtzee import strategy
from cardcli.games.yahtzee.coach import hints
from cardcli.games.yahtzee.input.notation import as_keep_move
from cardcli.games.yahtzee.model import engine, scoring
from cardcli.games.yahtzee.model.scoring import ScoreCard
from cardcli.games.yahtzee.model.state import Position
from cardcli.games.yahtzee.solver import caution, chances, curves, table
from cardcli.games.yahtzee.solver.fitted import fitted_curves
from cardcli.games.yahtzee.solver.prospects import prospect_of
from cardcli.match.new import load_rules
from tests.games.yahtzee.test_solver import WITH_ODDS, keeps_within, rolls_after, two_open_boxes
from tests.support import NO_CACHE, examples, in_order, match_of, play_out, report, rule_sets, run, seeds

OFFICIAL, HOUSE = (load_rules("yahtzee", name) for name in ("official", "house"))
ON_THE_SPOT = NO_CACHE.without_waiting  # it builds no table, and solves the last boxes alone


def card_with(rules, open_boxes, total):
    """Return a card whose points are all in its last filled box."""
    *others, last = (box for box in rules.boxes if box not in open_boxes)
    return ScoreCard((*((box, 0) for box in others), (last, total)), total=total)


def position_of(rules, seat, cards, dice, rolls_left, turns_left=1, target=None):
    turns = len(rules.boxes) - 1 + turns_left if rules.skip != "never" else len(rules.boxes)
    on_table = turns_left * len(cards) - seat + 1
    alone = Position(rules, seat, dice, rolls_left, (), tuple(cards), turns, turns_left, on_table)
    return replace(alone, banked=(0,) * len(cards), target=target)


def search_turn(rules, card, worth_of, own):
    """Search one turn straight from the rules. `worth_of` a card is a vector, and the turn is played for item `own`."""

    @functools.cache
    def stops(dice, is_first_roll):
        found = {}
        for box, paid in scoring.pays(rules, dice, card.filled, served=is_first_roll).items():
            after = scoring.fill(rules, card, box, paid, dice)
            if is_first_roll and paid and scoring.wins_if_served(rules, box):
                after = replace(after, winning_box=box)
            found[f"score {box}"] = worth_of(after)
        return found | ({"skip": worth_of(card)} if rules.skip != "never" else {})

    @functools.cache
    def after_keeping(kept, rolls_left):
        held, rolls = kept if rules.locks and rolls_left == 1 else (), rolls_after(kept, rules.dice)
        return np.dot([chance for _, chance in rolls], [best(dice, rolls_left, held) for dice, _ in rolls])

    @functools.cache
    def best(dice, rolls_left, held):
        return max(options(dice, rolls_left, held).values(), key=lambda worth: worth[own])

    def options(dice, rolls_left, held=()):
        keeps = keeps_within(dice, held) if rolls_left else ()
        return stops(dice, rolls_left == rules.rolls - 1) | {
            f"keep {''.join(map(str, keep)) or 'none'}": after_keeping(keep, rolls_left - 1) for keep in keeps
        }

    return options, lambda: after_keeping((), rules.rolls - 1)


def search_last_round(rules, cards, seat):
    @functools.cache
    def shares(totals):
        if len(totals) == len(cards):
            return np.equal(totals, max(totals)) / totals.count(max(totals))
        return turn(totals)[1]()

    def turn(totals):
        def worth_of(card):
            if card.winning_box:
                return np.eye(len(cards))[len(totals)]
            return shares((*totals, card.total))

        return search_turn(rules, cards[len(totals)], worth_of, len(totals))

    return turn(tuple(card.total for card in cards[: seat - 1]))[0]


def exact_chances(position):
    found = chances.odds(position, NO_CACHE)
    assert found.exact
    return {as_keep_move(position, move): chance for move, chance in found.by_move.items()}


@pytest.mark.parametrize(("seat", "seats", "rolls"), [(1, 2, 3), (4, 4, 3), (1, 3, 2), (3, 5, 2)])
@examples(6)
@given(st.sampled_from(["official", "house"]), st.data())
def test_the_last_round_equals_a_brute_force_search(seat, seats, rolls, base, data):
    """Totals are close, so ties of every size count."""
    rules = load_rules("yahtzee", {"base": base, "rolls": rolls})
    boxes, totals = st.sampled_from(["ones", "twos"]), st.integers(100, 104)
    cards = [card_with(rules, [data.draw(boxes)], data.draw(totals) + 2 * (each < seat - 1)) for each in range(seats)]
    options = search_last_round(rules, cards, seat)
    for dice, rolls_left in [((1, 1, 2, 4, 6), rules.rolls - 1), ((1, 2, 2, 2, 5), 0)]:
        wanted = {move: shares[seat - 1] for move, shares in options(dice, rolls_left).items()}
        assert exact_chances(position_of(rules, seat, cards, dice, rolls_left)) == pytest.approx(wanted, abs=1e-5)


@pytest.mark.parametrize(
    "seats",
    [
        [("poker", 100), ("full", 108)],
        [("straight", 100), ("generala", 10)],
        [("generala", 10), ("poker", 100)],
        [("full", 100), ("generala", 85), ("straight", 110)],
    ],
    ids=str,
)
def test_the_last_round_of_generala_equals_a_brute_force_search(seats):
    """Each seat has one open box and a total. Served dice can decide a close race, or win a hopeless one."""
    rules = load_rules("yahtzee", {"base": "generala", "rolls": 2})
    cards = [card_with(rules, [box], total) for box, total in seats]
    options = search_last_round(rules, cards, seat=1)
    for dice in [(1, 2, 3, 4, 5), (2, 2, 2, 5, 5), (4, 4, 4, 4, 4)]:
        for rolls_left in (1, 0):
            wanted = {move: shares[0] for move, shares in options(dice, rolls_left).items()}
            assert exact_chances(position_of(rules, 1, cards, dice, rolls_left)) == pytest.approx(wanted, abs=1e-5)


@examples(12)
@given(rule_sets("yahtzee", rolls=st.integers(1, 2), **WITH_ODDS), st.integers(1, 40), st.data())
def test_the_chance_of_a_target_equals_a_brute_force_search(rules, need, data):
    open_boxes = data.draw(two_open_boxes(rules))
    card, rules = card_with(rules, open_boxes, 0), replace(rules, bonus_at=8)

    @functools.cache
    def with_a_turn_left(after):
        return search_turn(rules, after, lambda last: [last.total >= need], 0)[1]()

    dice = (1, 2, 3, 3, 4, 6)[: rules.dice]
    options, _ = search_turn(rules, card, with_a_turn_left, 0)
    wanted = {move: worth[0] for move, worth in options(dice, rules.rolls - 1).items()}
    position = position_of(rules, 1, [card], dice, rules.rolls - 1, turns_left=2, target=need)
    assert exact_chances(position) == pytest.approx(wanted, abs=1e-5)


def test_champion_goes_for_a_yahtzee_when_it_needs_one_and_a_hint_says_why():
    cards = [card_with(HOUSE, [], 240), card_with(HOUSE, ["yahtzee", "chance"], 200)]
    position = position_of(HOUSE, 2, cards, (1, 1, 1, 6, 6), 2)
    played = {
        level: as_keep_move(position, strategy.player(level, ON_THE_SPOT)(position))
        for level in ("perfect", "champion")
    }
    assert played == {"perfect": "keep 66", "champion": "keep 111"}
    # Two dice, each with two tries at a one: (11/36)^2.
    in_order(
        "\n".join(hints.hint(position, ON_THE_SPOT)), "To win: reroll 45", "is then 9.3%", "For points: reroll 123"
    )


@pytest.mark.parametrize("rivals", [0, 1000], ids=["won", "lost"])
def test_in_a_decided_game_champion_plays_for_points(rivals):
    cards = [card_with(OFFICIAL, [], rivals), card_with(OFFICIAL, ["chance"], 200)]
    position = position_of(OFFICIAL, 2, cards, (1, 2, 4, 5, 6), 2)
    assert as_keep_move(position, strategy.player("champion", ON_THE_SPOT)(position)) == "keep 56"
    assert hints.hint(position, ON_THE_SPOT)[-1] == f"The best move's chance to win is {0 if rivals else 100}%."


def clear_caches():
    for cached in (chances._stop_chances, curves._remembered_curves, table._shared_table):
        cached.cache_clear()


@pytest.mark.parametrize(("rules", "seats", "turns"), [("official", 2, 13), ("house", 3, 5)])
def test_chances_depend_on_the_position_alone(cache, rules, seats, turns):
    match, seen = match_of("yahtzee", rules, people=seats, turns=turns), []
    while match.result is None:
        seen.append((match.position, chances.odds(match.position, cache)))
        match.play(strategy.player("champion", cache)(match.position))
    assert [found.exact for _, found in seen] == [position.turns_left == 1 for position, _ in seen]
    for position, found in seen[::-7]:
        clear_caches()
        assert chances.odds(position, cache) == found


@examples(12)
@given(rule_sets("yahtzee", most_boxes=3, scoring=st.just("yacht")), seeds, st.integers(2, 8), st.integers(1, 3))
def test_champion_plays_any_rules_with_any_seats(rules, seed, seats, turns):
    rules = replace(rules, bonus=0)  # which keeps the tables small
    match = match_of("yahtzee", rules, seed, people=seats, turns=turns)
    while match.result is None:
        if found := chances.odds(position := match.position, NO_CACHE):
            assert set(found.by_move) == set(engine.moves(position))
            assert sum(chances.chances_of_every_seat(position, found.now, NO_CACHE)) == pytest.approx(1)
            assert all(0 <= chance <= found.now <= 1 for chance in found.by_move.values())
        assert bool(found) == (rules.skip != "free" and not rules.bank_rolls)
        match.play(strategy.player("champion", NO_CACHE)(position))


def test_champion_plays_as_perfect_in_a_game_alone(cache):
    moves = [
        [step.move for step in play_out(match_of("yahtzee", "official"), level, cache)]
        for level in ("perfect", "champion")
    ]
    assert moves[0] == moves[1]


def test_the_curve_fitted_to_an_empty_card_has_the_known_mean_and_spread(cache):
    empty = prospect_of(match_of("yahtzee", "free-joker").position, 1)
    worths = np.array([[empty.worth(kind, cache)] for kind in caution.KINDS])
    (curve,) = fitted_curves(empty.rules, np.array([empty.state]), 13, worths)
    mean = curve[1:].sum()
    assert (np.diff(curve) <= 0).all()
    assert mean == pytest.approx(254.59, abs=0.5)
    assert (-np.diff(curve, append=0) @ (np.arange(len(curve)) - mean) ** 2) ** 0.5 == pytest.approx(59.61, rel=0.15)


def test_equal_cards_have_equal_chances(cache):
    for seats in (2, 3, 8):
        position = match_of("yahtzee", "official", people=seats).position
        first = chances.odds(position, cache).before_first_roll
        assert chances.chances_of_every_seat(position, first, cache) == pytest.approx([1 / seats] * seats, abs=0.015)


def test_champion_beats_perfect_in_short_games(shared_tables):
    """With one turn each, the second seat knows what it needs."""
    summary = cardcli.simulate("yahtzee", ["perfect", "champion"], vs="perfect", turns=1, games=600, seed=1)
    assert summary["compared"][0]["win_difference"]["ci95"][0] > 0


def test_champion_warns_that_it_plays_as_medium_until_its_tables_are_built(home, monkeypatch):
    monkeypatch.setattr(table, "LARGE_SIZE", 0)
    done = run("yahtzee --auto --rules yacht --strategy champion --vs easy --seed 1")
    assert done.stderr.count("Champion plays as medium") == 1
    assert "cardcli solve --rules yacht --strategy champion" in done.stderr
    run("solve --rules yacht --strategy champion")
    clear_caches()
    assert report("advise yahtzee 12335 --rules yacht --need 150")["options"][0]["chance"] > 0.5
    assert run("yahtzee --auto --rules yacht --strategy champion --vs easy --seed 1").stderr == ""
