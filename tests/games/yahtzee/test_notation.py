"""These tests cover the ways in which people may type moves, dice and boxes."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli import MalformedMove
from cardcli.core.view import Scene
from cardcli.games.yahtzee.coach import move_words
from cardcli.games.yahtzee.input.boxes import read_box, read_boxes
from cardcli.games.yahtzee.input.notation import read_move
from cardcli.games.yahtzee.input.typed_dice import GLYPHS, read_dice
from cardcli.games.yahtzee.model.engine import moves
from cardcli.games.yahtzee.view import board, view
from tests.support import PRESETS, match_of, report, seeds

RULES = [name for game, name in PRESETS if game == "yahtzee"]


def position_with(**changes):
    return replace(match_of("yahtzee").position, **changes)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *((typed, "reroll 135") for typed in ("135", "1 3 5", "5,3,1", "REROLL 1, 3, 5")),
        *((typed, None) for typed in ("", "none", "keep 12666", "keep all")),
        ("keep 666", "reroll 14"),
        ("keep 6 2", "reroll 135"),
        ("keep none", "reroll 12345"),
        *((typed, "score full-house") for typed in ("Full House", "fu", "score full_house", "fh")),
        ("threes", "score threes"),
        ("3 of a kind", "score three-of-a-kind"),
        (" Skip ", "skip"),
        *((typed, "reroll 135") for typed in ("roll 135", "Re-roll: 1-3-5", "[1,3,5]", "1, 3 and 5.", "'roll 1 3 5'")),
        *((typed, "reroll 14") for typed in ("hold 666", "keep 6-6-6", "keep ⚅⚅⚅", "hold sixes", "keep (6, 6, 6)")),
        *((typed, "reroll 14") for typed in ("roll ⚀ ⚁", "reroll 14 (keep 666)", "keep 6s", "4-1")),
        ("1-2", "reroll 12"),
        *((typed, "score small-straight") for typed in ("Sm straight", "sm. straight", "“small straight”", "sm")),
        *((typed, "score chance") for typed in ("score chance for 21", "chance 21", "►Chance +21", "c")),
        ("house", "score full-house"),
        ("3-kind", "score three-of-a-kind"),
        ("score 2", "score twos"),
    ],
)
def test_each_way_of_typing_a_move_is_understood(typed, move):
    assert read_move(position_with(dice=(1, 6, 6, 2, 6)), typed) == move


def test_keep_prefers_the_locked_die_of_a_face():
    assert read_move(position_with(dice=(6, 1, 2, 6, 3), locked=(4,), rolls_left=1), "keep 6") == "reroll 1235"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("11", "use keep"),
        ("666", "use keep"),
        ("reroll", "position"),
        ("keep 55", "don't hold"),
        ("three", "could be"),
        ("chnace", '"chance"'),
        ("roll", "Reroll which dice"),
        ("hold", "Keep which dice"),
        ("score", "Score which box"),
        ("1-3", "could be 1 and 3, or 1 to 3"),
        ("keep 2–6", "could be 2 and 6, or 2 to 6"),
        ("-1", "by position"),
        ("⚅⚅", "Keep those dice, or reroll them"),
        ("straight", "could be small-straight or large-straight"),
        ("chance 20", "pay 21 in chance"),
        ("reroll 14 (keep 66)", "disagree"),
        ("kep 66", '"keep"'),
    ],
)
def test_text_that_spells_no_move_is_refused_with_its_cause(typed, cause):
    with pytest.raises(MalformedMove, match=cause):
        read_move(position_with(dice=(1, 6, 6, 2, 6)), typed)


def test_a_die_rerolled_by_its_picture_is_one_that_is_not_locked():
    assert read_move(position_with(dice=(6, 1, 2, 6, 3), locked=(1,), rolls_left=1), "roll ⚅") == "reroll 4"


@given(
    st.lists(st.integers(1, 6), min_size=5, max_size=6).map(tuple),
    st.sampled_from(["123456", GLYPHS, [f"'{face}'" for face in "123456"], [f"{each}\ufe0f" for each in GLYPHS]]),
    st.sampled_from(["", " ", ", ", "-", " – ", ";", "|", "]["]),
    st.sampled_from(["{}", "[{}]", "({})", '"{}"', "“{}”", "-- {} --", " {}. "]),
)
def test_dice_are_read_from_any_kind_of_list(dice, faces, between, around):
    assert read_dice(around.format(between.join(faces[face - 1] for face in dice)), len(dice)) == dice


def board_lines(match, typed=""):
    scene = Scene(match.public, match.position, match.events[-1], typed)
    return [line for width in (40, 80, 120) for picture in board.draw(scene, width) for line in picture]


@pytest.mark.parametrize("rules", RULES)
def test_every_label_that_a_screen_shows_can_be_typed(rules):
    match = match_of("yahtzee", rules)
    for box in match.setup.rules.boxes:
        labels = {text for line in board_lines(match, box) for _, text in line if re.match(r"►\w", text)}
        assert labels
        for label in (*labels, *(each.strip("► ") for each in labels), box):
            assert read_move(match.position, label) == f"score {box}"
            assert read_boxes(match.setup.rules, label) == [read_box(match.setup.rules, label)] == [box]


@given(seeds, st.sampled_from(RULES))
def test_dice_and_advice_can_be_typed_back_as_shown(seed, rules):
    match = match_of("yahtzee", rules, seed)
    match.play("reroll 124")
    shown = match.position
    said, offers = view.prompt(shown, True).preamble
    assert (
        read_dice("".join(text for _, text in board_lines(match, "2")[-1]).partition("  ")[0], shown.rules.dice)
        == shown.dice
    )
    assert read_dice(said.partition(".")[0], shown.rules.dice) == shown.dice
    assert [read_move(shown, move_words.move_in_words(shown, move)) for move in moves(shown)] == moves(shown)
    paying = [f"score {box}" for box, points in shown.pays.items() if points]
    listed = offers.partition(": ")[2]
    assert [read_move(shown, each) for each in listed.split(",") if listed] == paying


@pytest.mark.parametrize(
    "used",
    [
        "ones three of a kind full house",
        "['ones', 'three-of-a-kind', 'full-house']",
        "1s; 3 of a kind and Full House",
        "aces-3k-fh",
    ],
)
def test_boxes_are_read_from_any_kind_of_list(used):
    assert read_boxes(position_with().rules, used) == ["ones", "three-of-a-kind", "full-house"]


def test_options_take_dice_and_boxes_as_prompts_do():
    advice = "advise yahtzee --rules free-skip --rolls-left 1"
    assert report(f"{advice} ⚀⚁⚂⚅⚅ --held [6-6] --used 'Sm straight'") == report(f"{advice} 12366 --held 66 --used ss")
    assert report("score '[3, 3, 5, 5, 5]'") == report("score 33555")
