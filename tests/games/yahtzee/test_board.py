"""The board fits a window of 80x24, for any card and any number of seats."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.core.view import Scene
from cardcli.drawing.picture import line_width, targets
from cardcli.games.yahtzee.input.boxes import as_typed
from cardcli.games.yahtzee.view import board
from tests.support import PRESETS, match_of, rule_sets
from tests.terminal import Terminal

ROWS = 24 - 2  # less the question and its keys


def assert_shows_the_whole_card(match, spare_rows):
    scene, rules = Scene(match.public, match.position, match.events[-1]), match.setup.rules
    fitting = (
        each for each in board.draw(scene, 80) if max(map(line_width, each)) <= 80 and len(each) <= ROWS - spare_rows
    )
    picture = next(fitting)
    assert {*(as_typed(rules, box) for box in rules.boxes), *map(str, rules.places)} <= targets(picture).keys()
    assert " Total" in "".join(text for line in picture for _, text in line)


@pytest.mark.parametrize("rules", [name for game, name in PRESETS if game == "yahtzee"])
@pytest.mark.parametrize("people", range(1, 9))
def test_every_preset_shows_the_dice_and_the_movers_whole_card_even_with_a_hint(rules, people):
    match = match_of("yahtzee", rules, people=people)
    for _ in range(people):
        assert_shows_the_whole_card(match, spare_rows=0)
        assert_shows_the_whole_card(match, spare_rows=3)
        match.play(f"score {max(match.position.pays, key=match.position.pays.get)}")


@given(rule_sets("yahtzee"), st.integers(1, 8), st.booleans())
def test_any_rule_set_shows_the_dice_and_the_movers_whole_card_even_with_a_hint(rules, people, real_dice):
    assert_shows_the_whole_card(match_of("yahtzee", rules, people=people, turns=3, real_dice=real_dice), spare_rows=3)


def test_eight_people_can_play_maxi_on_a_terminal():
    with Terminal("yahtzee --rules maxi-banked --players 8 --seed 3 --delay 0") as game:
        game.shows("Player 1: Reroll", "Maxi yatzy", "Player 8 0").type("ch\r" * 5).shows(
            "Player 6: Reroll", "Player 1 20"
        )
        game.type("6").shows("6 reroll").answer("", "roll 2 of 3").answer("", "Which box?")
        game.answer("ch", "Player 7: Reroll").type("ch\r" * 2).shows("roll 1 of 5", "Rolls banked")


def test_eight_cards_stay_in_view_at_the_end():
    with Terminal("yahtzee --rules official --real-dice --players 8 --turns 1 --delay 0") as game:
        game.shows("Which dice?").type("ch 9\r" * 7, "ch 10\r").shows("GAME OVER", "Wins this sitting: Player 8 1.")
        assert ["Total", *["9"] * 7, "10"] in map(str.split, game.text.splitlines())


def test_a_click_on_a_box_types_its_label_and_a_second_click_scores_it():
    with Terminal("yahtzee --rules kniffel --players 1 --seed 1 --delay 0") as game:
        game.shows("Große Straße").click("Sechser").shows("? sechser").click("Sechser").shows("scores 6 in Sechser")


@pytest.mark.parametrize(
    ("rules", "count", "other"), [("house", "48 turns", "Round"), ("official", "Round 1 of 13", "turns")]
)
def test_a_game_shows_one_count_of_its_length(rules, count, other):
    match = match_of("yahtzee", rules, people=2)
    scene = Scene(match.public, match.position, match.events[-1])
    texts = [
        " ".join(match.game.view.describe_event(match.public, match.events[-1])),
        " ".join(match.game.view.describe_position(match.public, match.position)),
    ]
    for width in (20, 45, 80):
        fitting = next(each for each in board.draw(scene, width) if max(map(line_width, each)) <= width)
        texts.append(" ".join(text for line in fitting for _, text in line))
    assert [(text.count(count), text.count(other)) for text in texts] == [(1, 0)] * 5
