"""These tests cover the course of a game of Yahtzee: seats, turns, rerolls, skips, bets and the ending."""

import json

import pytest

import cardcli
from cardcli import IllegalMove
from cardcli.games.yahtzee.model.scoring import ScoreCard
from tests.support import in_order, match_of, play_out, refusal, report, run


def match_with_state(rules="house", people=1, **state):
    match = match_of("yahtzee", rules, people=people)
    match.state = match.state._replace(**state)
    match.position = match.game.engine.observe(match.state)
    return match


def card_filled_except(rules, *boxes):
    return ScoreCard(tuple((box, 1) for box in match_of("yahtzee", rules).setup.rules.boxes if box not in boxes))


@pytest.mark.parametrize(
    ("rules", "people", "turns"),
    [
        ("house", 1, 24),
        ("house", 2, 48),
        ("house", 3, 48),
        ({"turns": 50}, 4, 48),
        ({"turns": 5}, 1, 2),
        ({"turns": "card"}, 3, 39),
    ],
)
def test_the_tables_turns_are_shared_equally(rules, people, turns):
    match = match_of("yahtzee", rules, people=people)
    seats = [step.seat for step in match.run([lambda position: "skip"] * people)]
    assert seats == list(range(1, people + 1)) * (turns // people)
    assert match.result == {"totals": [0] * people, "winners": list(range(1, people + 1))}


def test_rerolled_dice_keep_their_places_and_the_rest_lock():
    match = match_of("yahtzee")
    before = match.position.dice
    match.play("reroll 135")
    assert match.position.dice[1::2] == before[1::2]
    assert match.position.locked == (2, 4)
    with pytest.raises(IllegalMove, match="Die 2 is locked"):
        match.play("reroll 12")
    match.play("reroll 3")
    with pytest.raises(IllegalMove, match="no rerolls left"):
        match.play("reroll 3")


def test_official_locks_nothing_and_has_no_skip():
    match = match_of("yahtzee", "official")
    match.play("reroll 1")
    match.play("reroll 2345")
    with pytest.raises(IllegalMove, match="no skip"):
        match.play("skip")


def test_a_free_skip_rolls_afresh_for_the_same_player():
    match = match_of("yahtzee", "free-skip", people=2)
    rolls = {tuple(match.play("skip").events[1]["dice"]) for _ in range(10)}
    assert (match.position.seat, match.position.table_turns_left, match.position.rolls_left) == (1, 48, 2)
    assert len(rolls) == 10


def test_one_players_choices_do_not_change_anothers_dice():
    quick, slow = match_of("yahtzee", people=2), match_of("yahtzee", people=2)
    slow.play("reroll 123")
    assert quick.play("skip").events[-1] == slow.play("score chance").events[-1]


def test_a_full_card_is_passed_over_and_its_turns_count_down():
    match = match_with_state(people=2, cards=(ScoreCard(), card_filled_except("house")))
    assert [event["type"] for event in match.play("skip").events] == ["skip", "passed-over", "roll"]
    assert (match.position.seat, match.position.table_turns_left, match.position.turns_left) == (1, 46, 23)


def test_the_game_ends_when_all_cards_are_full():
    assert (
        match_with_state(people=2, cards=(card_filled_except("house", "chance"), card_filled_except("house")))
        .play("score chance")
        .result
    )


@pytest.mark.parametrize("level", ["easy", "medium"])
@pytest.mark.parametrize("rules", ["house", "free-skip", "official"])
@pytest.mark.parametrize("box", ["ones", "large-straight", "yahtzee"])
def test_a_computer_with_one_box_left_finishes(level, rules, box):
    assert play_out(match_with_state(rules, cards=(card_filled_except(rules, box),)), level)[-1].result


def test_undo_takes_back_a_yahtzee_bonus():
    match = match_with_state("official", dice=(4,) * 5, cards=(ScoreCard((("yahtzee", 50),), total=50),))
    assert match.play("score fours").events[0]["extra_bonus"] == 100
    assert match.position.card.total == 170
    match.undo()
    assert match.position.card == ScoreCard((("yahtzee", 50),), total=50)


def test_refusals_show_the_dice_and_ask_again():
    shown = run("yahtzee --seed 1", "chance\nchance\nchance\nyahtzee\n").stdout
    in_order(shown, "That category is already used. Dice:", "The dice don't fit that category. Dice:", "which dice?")


def test_enter_never_picks_a_box():
    shown = run("yahtzee --seed 1", "\n" * 5).stdout
    assert (shown.count("Name a box"), shown.count("scores")) == (4, 0)


def test_the_end_names_a_winner_or_a_tie():
    in_order(
        run("yahtzee --turns 1 --player Ann --player Bo", "skip\nchance\n").stdout, "Bo wins", "GAME OVER", "AGAIN?"
    )
    assert "Player 1 and Player 2 tie" in run("yahtzee --turns 1", "skip\nskip\n").stdout


@pytest.mark.parametrize(("moves", "wallet"), [("chance\nskip", 60), ("skip\nchance", 40), ("skip\nskip", 50)])
def test_a_bet_is_won_or_lost_with_the_first_seat(moves, wallet):
    assert "dice" not in run("yahtzee --wallet 50 --json").stdout
    assert report("yahtzee --turns 1 --wallet 50", f"bet 10\n{moves}\n")["result"]["wallet"] == wallet


@pytest.mark.parametrize(
    ("args", "seats"),
    [
        ("", {"Player 1": None, "Player 2": None}),
        ("--vs easy", {"Player 1": None, "Easy": "easy"}),
        ("--vs easy --player Ann --vs EASY", {"Ann": None, "Easy 1": "easy", "Easy 2": "easy"}),
        ("--players 3 --player 'Player 2'", {"Player 2": None, "Player 3": None, "Player 4": None}),
        ("--auto", {"Medium 1": "medium", "Medium 2": "medium"}),
        ("--auto --strategy easy --vs medium", {"Easy": "easy", "Medium": "medium"}),
    ],
)
def test_the_options_decide_each_seats_name_and_strategy(args, seats):
    header = json.loads(run(f"yahtzee --turns 1 --json {args}").stdout.splitlines()[0])
    assert [(seat["name"], seat["strategy"]) for seat in header["seats"]] == list(seats.items())


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--players 8 --vs easy", "from 1 to 8"),
        ("--auto --real-dice", "need a person"),
        ("--players 1 --wallet 5", "opponent"),
        ("--player A --player A", "Two players"),
        ("--player A --player B --players 1", "too few"),
        ("--vs hard", "medium"),
        ("--player ' '", "1 to 24 characters"),
        ("--player '\x1b[31m'", "control character"),
        ("--strategy easy", "--auto"),
        ("--turns 49", "48"),
    ],
)
def test_impossible_seating_is_refused_with_its_cause(args, cause):
    message = refusal(f"yahtzee {args}")
    assert cause in message
    assert "\x1b" not in message


@pytest.mark.parametrize(("rules", "least"), [("official", 230), ("yatzy", 230), ("house", 280), ("free-skip", 280)])
def test_medium_plays_well_and_beats_easy(rules, least, monkeypatch):
    monkeypatch.setattr("cardcli.games.yahtzee.solver.batch.BLOCK", 64)  # the last few games of a turn fill a block
    medium = cardcli.simulate("yahtzee", "medium", rules=rules, games=512, seed=1)["metrics"]["score"]
    easy = cardcli.simulate("yahtzee", "easy", rules=rules, games=60, seed=1)["metrics"]["score"]
    assert medium["ci95"][0] >= least
    assert 140 < easy["mean"] < medium["mean"]


def test_each_further_yahtzee_announces_only_its_own_bonus():
    card = ScoreCard((("yahtzee", 50), ("ones", 5)), upper=5, extra_bonus=100, total=155)
    event = match_with_state("official", dice=(4,) * 5, cards=(card,)).play("score fours").events[0]
    assert (event["extra_bonus"], event["total"]) == (100, 275)


@pytest.mark.parametrize("move", ["score sevens", "score", "reroll", "reroll 6", "reroll 21", "reroll 11"])
def test_a_move_with_no_such_box_or_dice_is_refused(move):
    match = match_of("yahtzee")
    with pytest.raises(IllegalMove, match="A move is"):
        match.game.engine.play(match.state, move)


def test_the_upper_bonus_is_announced_only_with_the_box_that_earns_it():
    card = ScoreCard((("fours", 16), ("fives", 25), ("sixes", 24)), upper=65, bonus=35, total=100)
    event = match_with_state("official", dice=(1, 1, 2, 4, 6), cards=(card,)).play("score ones").events[0]
    assert (event["bonus"], event["total"]) == (0, 102)


def test_no_die_is_shown_as_locked_once_the_rerolls_are_spent():
    match = match_of("yahtzee")
    match.play("reroll 135")
    assert match.play("reroll 3").events[0]["locked"] == []
