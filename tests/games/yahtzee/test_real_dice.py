"""These tests cover keeping score for people who roll real dice."""

import random
import re
from dataclasses import replace

import pytest
from hypothesis import given

import cardcli
from cardcli.games.yahtzee.model import scoring
from cardcli.games.yahtzee.model.dice import digits
from cardcli.games.yahtzee.model.engine import moves
from tests.support import examples, in_order, match_of, play_out, refusal, report, rule_sets, run, saved, seeds
from tests.terminal import Terminal

ALONE = "yahtzee --real-dice --rules official --players 1"


def output_after_typing(*lines, args=ALONE):
    return run(args, "".join(f"{line}\n" for line in lines)).stdout


@pytest.mark.parametrize(
    ("lines", "played"),
    [
        (["33355", "fh"], ["dice 33355", "score full-house"]),
        (["dice 3, 3, 3, 5, 5", "", "full house 25"], ["dice 33355", "score full-house"]),
        (["⚂⚂⚂⚄⚄ fh"], ["dice 33355", "score full-house"]),
        (["3 3 3 5 5 3 of a kind"], ["dice 33355", "score three-of-a-kind"]),
        (["33355 keep 333", "1 2"], ["dice 33355", "reroll 45", "dice 12"]),
        (["33355", "45", "3 6 3 3 3 4k"], ["dice 33355", "reroll 45", "dice 36", "score four-of-a-kind"]),
        (["33355", "5", "5 5s"], ["dice 33355", "reroll 5", "dice 5", "score fives"]),
        *(([line], ["score full-house 25"]) for line in ("full house 25", "score full-house 25", "fh25", "fh")),
        (["fh 0"], ["score full-house 0"]),
        (["3 of a kind 18"], ["score three-of-a-kind 18"]),
        (["3s 9"], ["score threes 9"]),
    ],
)
def test_each_way_of_typing_a_turn_is_saved_as_the_right_moves(lines, played):
    output_after_typing(*lines)
    assert list(saved().moves) == played


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["fives 12"], "No dice pay 12 in fives. It can take 0, 5, 10, 15, 20 or 25."),
        (["chance 0"], "It can take 5 to 30."),
        (["chance"], "Add the points for chance."),
        (["fh 25", "fh 0"], "already used"),
        (["3335"], "Type the five dice, not 4."),
        (["3335 fh"], "Type the five dice, not 4."),
        (["33375"], "from 1 to 6"),
        (["333456"], "up to five"),
        (["keep 33"], "Type the five dice"),
        ([""], "Type the five dice"),
        (["skip"], "no skip"),
        (["hint"], "Type the dice first"),
        (["33355", "33356"], "The dice are in."),
        (["33355", "fh 0"], "These dice pay 25"),
        (["33355", "45", "fh 25"], "Type the two new dice first."),
        (["33355", "45", "12345"], "doesn't hold the dice that were kept, 333"),
    ],
)
def test_a_slip_is_refused_and_changes_nothing(lines, cause):
    before, shown = ["1s 1", *lines[:-1]], output_after_typing("1s 1", *lines)
    assert cause in shown.removeprefix(output_after_typing(*before))
    made = list(saved().moves)
    output_after_typing("1s 1", *lines)
    assert (list(saved().moves), saved().assisted) == (made, False)


def test_a_program_must_give_the_points_and_a_seeded_game_takes_neither():
    assert "0 or 25" in refusal(f"{ALONE} --json", "score full-house\n")
    assert "--real-dice" in refusal("yahtzee --json", "dice 33355\n")
    assert "skip" in refusal("yahtzee --real-dice --json", "score ones 0\n")
    with pytest.raises(cardcli.IllegalMove, match="decide the points"):
        match_of("yahtzee", "official").play("score ones 2")


@examples(20)
@given(rule_sets("yahtzee"), seeds)
def test_the_points_allowed_are_those_that_some_dice_pay(rules, seed):
    chance = random.Random(seed)
    filled = {box: chance.choice([0, 50]) for box in rules.boxes if chance.random() < 0.6}
    any_order = replace(rules, order="free")
    rolls = scoring.all_rolls(rules.dice)
    paid = [scoring.pays(any_order, dice, filled, served) for dice in rolls for served in (False, True)]
    open_boxes = [box for box in rules.boxes if box not in filled]
    assert scoring.possible_points(rules, filled) == {
        box: sorted({each[box] for each in paid if box in each}) for box in open_boxes
    }


@examples(20)
@given(rule_sets("yahtzee"), seeds)
def test_typing_a_seeds_dice_gives_that_seeds_game(rules, seed):
    seeded, real = (match_of("yahtzee", rules, seed, 2, turns=4, real_dice=each) for each in (False, True))
    chance = random.Random(seed)
    while seeded.result is None and len(seeded.moves) < 60:
        real.play(f"dice {digits(seeded.position.dice[place - 1] for place in real.position.to_roll)}")
        assert (real.events[-1], moves(real.position)) == (seeded.events[-1], moves(seeded.position))
        real.play(seeded.play(chance.choice(moves(seeded.position))).move)
    assert (real.result, real.position.cards) == (seeded.result, seeded.position.cards)


def test_a_computer_rolls_from_the_seed():
    output_after_typing("fh", args=f"{ALONE} --vs medium --seed 4")
    seeded = match_of("yahtzee", "official", 4, vs=["medium"])
    seeded.play("score chance")
    play_out(seeded)
    assert saved().position.cards[1].entries == seeded.position.cards[1].entries[:1]
    in_order(run("replay").stdout, "With real dice. Seed: 4.", "scores 25 in full-house.", "Medium rolls. Dice:")


def test_points_alone_earn_no_extra_bonus_so_the_dice_are_offered():
    shown = output_after_typing("yahtzee", "3s 15", "undo", "33333 3s", "ch 21")
    assert re.findall("If that was.*", shown) == [
        "If that was another Yahtzee, undo and type 33333 for the bonus of 100."
    ]
    in_order(shown, "Total: 65.", "Total: 165.", "Total: 186.")
    with Terminal(f"{ALONE} --delay 0") as game:
        game.shows("Which dice?").answer("ya").answer("3s 15", "Typing 33333 adds 100.").answer("", "Which dice?")
        game.answer("33333", "Which box?").answer("", "Yahtzee bonus", "165")


def test_a_hint_marks_the_game_as_assisted_but_an_undo_does_not(shared_tables):
    output_after_typing("33355", "undo", "33356", "ch", "undo")
    assert (list(saved().moves), saved().assisted) == (["dice 33356"], False)
    assert "Best: " in run("resume", "hint\n").stdout
    assert saved().assisted


def test_a_game_resumes_in_the_middle_of_a_reroll_and_has_its_own_high_scores():
    output_after_typing("33355", "keep 333", args=f"{ALONE} --turns 1")
    in_order(run("resume", "sort\n33 yahtzee\n").stdout, "The two new dice?", "finishes with 50 points")
    run("yahtzee --rules official --players 1 --turns 1", "chance\n")
    groups = {each["terms"]: each["high_scores"] for each in report("stats")["groups"]}
    assert list(groups) == ["1 turn", "1 turn, real dice"]
    assert [each["score"] for each in groups["1 turn, real dice"]] == [50]


def test_a_review_weighs_only_what_was_typed():
    output_after_typing("ch 20", "66661 1s", "55512", "keep 1", "5552 3k", args=f"{ALONE} --turns 3")
    (player,) = report("review")["players"]
    found = [(each["turn"], each["rolls_left"], each["played"]) for each in player["mistakes"]]
    assert {(2, 0, "score ones"), (3, 2, "keep 1")} <= set(found)
    assert player["decisions"] == 3
    assert player["expectation"] + player["luck"] - player["given_away"] == pytest.approx(player["score"])
    output_after_typing("fh", args=f"{ALONE} --turns 1")
    (player,) = report("review")["players"]
    assert (player["decisions"], player["best_share"], player["mistakes"]) == (0, None, [])
    assert "no move is weighed" in run("review").stdout


def test_the_api_takes_real_dice():
    state = cardcli.start("yahtzee", rules="official", real_dice=True)
    assert (cardcli.observe(state).dice, cardcli.observe(state).to_roll) == ((), (1, 2, 3, 4, 5))
    assert cardcli.observe(cardcli.play(state, "dice 33355")[0]).pays["full-house"] == 25
    assert cardcli.start("yahtzee", seed=1, real_dice=False) == cardcli.start("yahtzee", seed=1)
    with pytest.raises(cardcli.BadInput, match="real_dice"):
        cardcli.start("yahtzee", real_dice="yes")


def test_six_people_can_score_a_whole_game_on_an_80_by_24_terminal():
    names = ["Ann", "Bo", "Grandma", "Christopher", "Zoë", "Li"]
    seeded = match_of("yahtzee", "official", 5, people=6)
    scores = [event for step in play_out(seeded, "easy") for event in step.events if event["type"] == "score"]
    with Terminal("yahtzee --real-dice --rules official --delay 0") as game:
        game.shows("How many").type("6").shows("player 1?")
        for name in names:
            game.answer(name)
        game.shows("computer join").answer("", "Ann: Which dice?").type("33355").shows("+25", "Christopher")
        game.type("\x7f" * 5, *(f"{digits(each['dice'])} {each['box']}\r" for each in scores)).shows("GAME OVER")
        totals = next(line for line in game.text.splitlines() if line.startswith(" Total"))
        assert list(map(int, totals.split()[1:])) == seeded.result["totals"]


def test_before_any_dice_are_typed_every_roll_every_score_and_a_skip_are_on_offer():
    offered = moves(match_of("yahtzee", real_dice=True).position)
    assert sum(move.startswith("dice") for move in offered) == 252
    assert {"score ones 5", "score full-house 25", "score chance 30", "skip"} <= set(offered)


@pytest.mark.parametrize(("places", "due"), [("5", "new die"), ("45", "two new dice")])
def test_no_box_is_on_offer_until_the_rerolled_dice_are_typed(places, due):
    match = match_of("yahtzee", real_dice=True)
    match.play("dice 33355")
    match.play(f"reroll {places}")
    assert match.position.pays == {}
    with pytest.raises(cardcli.IllegalMove, match=f"Type the {due} first"):
        match.play("score chance")


@pytest.mark.parametrize(
    ("rules", "move", "cause"),
    [
        ("house", "score chance 0", "These rules take no 0"),
        ("house", "score chance 31", "No dice pay 31 in chance"),
        ("official", "score chance 0", "No dice pay 0 in chance"),
    ],
)
def test_points_that_a_box_cannot_take_are_refused_with_the_right_cause(rules, move, cause):
    match = match_of("yahtzee", rules, real_dice=True)
    with pytest.raises(cardcli.IllegalMove, match=cause):
        match.game.engine.play(match.state, move)


@pytest.mark.parametrize(("yahtzee", "paid", "rolls"), [(50, 20, [(4,) * 5]), (50, 16, []), (0, 20, [])])
def test_points_may_be_a_further_yahtzee_only_if_five_alike_pay_them_and_earn_the_bonus(yahtzee, paid, rolls):
    rules = match_of("yahtzee", "official").setup.rules
    assert scoring.further_yahtzees(rules, {"yahtzee": yahtzee}, "fours", paid) == rolls
