"""The figures and charts of a review, for last turns that can be worked out by hand."""

from dataclasses import replace

import pytest

from cardcli.analysis.review import replay_for_review
from cardcli.core.game import FinishedGame, Mistake, Step
from cardcli.core.setup import seat_for
from cardcli.drawing import charts
from cardcli.games.yahtzee.coach import win_chart
from cardcli.games.yahtzee.coach.review import review
from cardcli.games.yahtzee.model import engine
from cardcli.games.yahtzee.solver import endgame
from tests.games.yahtzee.test_chances import OFFICIAL, card_with
from tests.games.yahtzee.test_ties import final_totals, shares_by_listing
from tests.support import NO_CACHE, SOLVER_ERROR, match_of, play_out


def ending_of(cards, moves, target=None):
    """Play out these cards. Each move comes after the dice that it is made with, and the rerolls that are left."""
    match = match_of("yahtzee", "official", people=len(cards), target=target)
    turns_left = tuple(len(OFFICIAL.boxes) - len(card.entries) for card in cards)
    state = match.state._replace(cards=tuple(cards), seating=match.state.seating._replace(turns_left=turns_left))
    steps = []
    for dice, rolls_left, move in moves:
        before = state._replace(dice=tuple(map(int, dice)), rolls_left=rolls_left)
        state, events = engine.play(before, move)
        steps.append((engine.observe(before), Step(before.seat, move, events, engine.result(state))))
    return FinishedGame(match.public, iter(steps), engine.observe(state))


def race_for_ones(*ones, target=None, width=0):
    """Report on a last round in which each seat has 100 points and only the ones open, and rolls so many of them.

    Three or more come 35% of the time. Against one seat that is still to roll, three win 77% of the time.
    """
    cards = [card_with(OFFICIAL, ["ones"], 100)] * len(ones)
    past = ending_of(cards, [(("1" * count + "23466")[:5], 0, "score ones") for count in ones], target)
    return win_chart.report_chances(past.setup, list(past.steps), past.last_position, NO_CACHE, width)


def chart_of(percentages, columns_each, width, height):
    columns = [percentage for percentage in percentages for _ in range(columns_each)]
    return charts.area_chart(columns, top=100, width=width, height=height)


@pytest.mark.parametrize(
    ("ones", "target", "seat", "swing", "change"),
    [
        ((3, 1), None, 1, 0.27, "50% to 77%"),
        ((3, 4), None, 2, 0.77, "77% to 0%"),
        ((3,), 103, 1, 0.645, "35% to 100%"),
        ((2,), 103, 1, 0.355, "35% to 0%"),
    ],
    ids=["won", "lost", "target just reached", "target missed"],
)
def test_the_deciding_turn_is_told_with_the_chance_before_and_after_it(ones, target, seat, swing, change):
    story = race_for_ones(*ones, target=target)
    assert story.data["decided"] == {"turn": 13, "seat": seat, "swing": pytest.approx(swing, abs=0.001)}
    assert story.lines[1] == f"  turn 13 {35 if target else 50}%"
    assert story.lines[-1] == f"That took P1's chance from {change}."


@pytest.mark.parametrize(("seats", "exact"), [(2, True), (3, False)])
def test_the_chances_of_the_last_round_are_exact_only_against_one_rival(seats, exact):
    assert [turn["exact"] for turn in race_for_ones(*[2] * seats).data["chances"]] == [exact] * seats


@pytest.mark.parametrize(("rivals_ones", "share"), [(1, 100), (3, 50), (4, 0)], ids=["won", "tied", "lost"])
@pytest.mark.parametrize(("width", "columns_each"), [(80, 24), (120, 24), (38, 10)])
def test_the_chart_follows_the_chance_and_ends_on_the_share_of_the_win(rivals_ones, share, width, columns_each):
    _, *chart, axis, _, _ = race_for_ones(3, rivals_ones, width=width).lines
    assert chart == chart_of([50, 77, share], columns_each, width - 8, height=4)
    assert (axis.split(), len(axis.rstrip())) == (["turn", "13", "end"], 6 + 3 * columns_each)


def test_with_three_seats_each_rival_has_a_chart_of_one_row():
    to_roll = final_totals(100, face=1)
    history = [
        shares_by_listing(to_roll, to_roll, to_roll),
        shares_by_listing({102: 1}, to_roll, to_roll),
        shares_by_listing({102: 1}, {103: 1}, to_roll),
        [0, 1, 0],
    ]
    second, third = (chart_of([round(100 * shares[seat]) for shares in history], 18, 72, height=1) for seat in (1, 2))
    assert race_for_ones(2, 3, 1, width=80).lines[6:-2] == ["P2", *second, "P3", *third]


def test_a_review_splits_the_score_and_lists_the_costliest_mistake_first(cache):
    """Perfect play expects 254.59. In chance, a die is worth 4.25 with two rerolls left, and 3.5 with one."""
    moves = [("11456", 2, "reroll 12"), ("11456", 1, "reroll 124"), ("11466", 0, "score chance")]
    found = review(ending_of([card_with(OFFICIAL, ["chance"], 200)], moves), cache, 0)
    assert found.lines[1:] == [
        "  Best moves: 1 of 3 (33%)",
        "  Turn 13, 11456: keep 46 cost 1.50. Better: keep 456.",
        "    1 reroll left. Open: chance.",
        "    When the turn ends in Chance, keeping 456 averages 22.0 points, and keeping 46 only 20.5.",
        "  Turn 13, 11456: keep 456 cost 0.25. Better: keep 56.",
        "    2 rerolls left. Open: chance.",
        "    When the turn ends in Chance, keeping 56 averages 23.8 points, and keeping 456 only 23.5.",
    ]
    assert [(mistake.moves_before, mistake.better_move) for mistake in found.mistakes] == [
        (1, "keep 456"),
        (0, "keep 56"),
    ]
    (player,) = found.data["players"]
    assert (found.data["exact"], player["score"], player["best_share"]) == (True, 218, 0.3333)
    assert player["given_away"] == pytest.approx(1.75, abs=2 * SOLVER_ERROR)
    assert player["luck"] == pytest.approx(218 - 254.59 + 1.75, abs=0.01)


def test_the_end_of_a_game_has_a_line_for_each_seat_with_its_own_luck(cache):
    """Stopping on 11456 makes 17, where a reroll makes 22 on average."""
    cards = [card_with(OFFICIAL, ["chance"], total) for total in (200, 300)]
    past = ending_of(cards, [("11456", 1, "score chance"), ("11456", 0, "score chance")])
    assert review(past, cache, 0).brief == [
        "P1: 217 = 254.6 expected - 32.6 luck - 5.0 given away",
        "P2: 317 = 254.6 expected + 62.4 luck - 0.0 given away",
    ]


@pytest.mark.parametrize(("seats", "lines"), [(4, 4), (5, 1)])
def test_the_end_of_a_game_for_more_than_four_has_one_line_for_all(cache, seats, lines):
    past = ending_of([card_with(OFFICIAL, ["chance"], 200)] * seats, [("11456", 1, "score chance")] * seats)
    brief = review(past, cache, 0).brief
    assert len(brief) == lines
    assert seats == 4 or brief == ["Given away: P1 5.0, P2 5.0, P3 5.0, P4 5.0, P5 5.0."]


def test_a_move_that_scores_best_but_gives_up_the_target_is_a_mistake_to_step_through(cache):
    """The dice pay 27, and rerolling two fives makes the 29 that is needed once in 36."""
    found = review(ending_of([card_with(OFFICIAL, ["chance"], 200)], [("55566", 1, "score chance")], 229), cache, 0)
    verdict = "score chance cost no points, but 2.8% in odds. Better: keep 566."
    summary = "P1: 227 = 254.6 expected - 27.6 luck - 0.0 given away"
    assert found.lines[:4] == [
        summary,
        "  Best moves: 1 of 1 (100%)",
        "  Chance given away, over all the moves: 2.8%, estimated. The most:",
        f"  Turn 13, 55566: {verdict}",
    ]
    reason = found.lines[4].strip()
    assert reason.startswith("This is for the target, not the points: you need 29 more. Keeping 566 makes 29 or more")
    assert found.mistakes == [Mistake(0, "keep 566", [summary, f"Here, {verdict}", reason])]
    assert found.data["players"][0]["chance_given_away"] == 0.0278


def test_a_review_recommends_one_move_where_points_and_the_target_disagree(cache):
    """Stopping scores most, but keeping 566 has the best chance of 229."""
    cards = [card_with(OFFICIAL, ["chance"], 200)]
    wrong = review(ending_of(cards, [("55566", 1, "reroll 123")], 229), cache, 0)
    assert {line.partition("Better: ")[2] for line in wrong.lines} == {"", "keep 566."}
    assert [mistake.better_move for mistake in wrong.mistakes] == ["keep 566"]
    assert wrong.data["players"][0]["mistakes"][0]["better"] == "score chance"
    right = review(ending_of(cards, [("55566", 1, "reroll 12")], 229), cache, 0)
    assert right.mistakes == []


def test_without_exact_figures_a_review_counts_the_moves_that_medium_agrees_with():
    """Medium's own move comes first, and then a roll is thrown away on a box that it doesn't fit."""
    match = match_of("yahtzee", "maxi-banked", turns=1)
    match.play(match.game.strategy.player("medium", NO_CACHE)(match.position))
    match.play(f"score {min(match.position.pays, key=match.position.pays.get)}")
    assert "P1: medium agrees with 1 of 2 moves." in review(replay_for_review(match), NO_CACHE, 0).lines


def test_the_story_begins_at_the_first_turn_that_has_odds(monkeypatch):
    """Under rules that are too large for a table, the early turns have none."""
    real = win_chart.odds_of
    monkeypatch.setattr(
        win_chart, "odds_of", lambda position, cache: real(position, cache) if position.seat > 1 else None
    )
    story = race_for_ones(3, 4)
    assert [turn["seat"] for turn in story.data["chances"]] == [2]
    assert story.lines[1] == "  turn 13 77%"


def test_a_review_that_cannot_wait_gives_no_chances_and_one_that_can_ends_with_them(cache):
    def review_with(chosen_cache):
        past = ending_of([card_with(OFFICIAL, ["chance"], 200)], [("55566", 1, "score chance")], 229)
        return review(past, chosen_cache, 0)

    assert review_with(cache).lines[-1].startswith("That took P1's chance from ")
    assert review_with(cache.without_waiting).lines[1:] == ["  Best moves: 1 of 1 (100%)"]


def test_without_a_chart_a_line_gives_the_first_seats_chance_at_evenly_spaced_turns():
    turns = [win_chart._Turn(turn, 1, [turn / 20, 1 - turn / 20], False, {}) for turn in range(1, 14)]
    assert win_chart._line_of_chances(turns, 1) == "  turn 1 5%, turn 4 20%, turn 7 35%, turn 10 50%, turn 13 65%"


@pytest.mark.parametrize(("total", "words"), [(238, "255 = 254.6 expected + 0.4"), (237, "254 = 254.6 expected - 0.6")])
def test_less_than_a_point_of_luck_has_the_right_sign(cache, total, words):
    past = ending_of([card_with(OFFICIAL, ["chance"], total)], [("11456", 0, "score chance")])
    assert review(past, cache, 0).lines[0] == f"P1: {words} luck - 0.0 given away"


def test_the_rivals_charts_leave_out_the_reviewed_seat_when_it_is_not_the_first():
    cards = [card_with(OFFICIAL, ["ones"], 100)] * 3
    past = ending_of(cards, [("11234", 0, "score ones")] * 3)
    setup = replace(past.setup, seats=(seat_for("First", "easy"), *past.setup.seats[1:]))
    lines = win_chart.report_chances(setup, list(past.steps), past.last_position, NO_CACHE, 80).lines
    assert lines[0].startswith("P2's chance")
    assert [line for line in lines if line in ("First", "P2", "P3")] == ["First", "P3"]


def test_without_a_table_the_points_given_away_are_counted_from_the_first_exact_turn(monkeypatch):
    """With 20 boxes, only two are open in turn 19."""
    monkeypatch.setattr(endgame, "MOST_OPEN_BOXES", 2)
    match = match_of("yahtzee", "maxi")
    play_out(match)
    found = review(replay_for_review(match), NO_CACHE, 0)
    assert any("given away from turn 19 on" in line for line in found.lines)
    assert any("before turn 19" in line for line in found.lines)
