"""Only what is near is suggested, wherever a word is unknown."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.drawing.words import near_words
from tests.support import refusal, run

KNOWN = ["help", "hint", "leave", "keep", "kniffel", "yahtzee", "full-house", "free-joker", "bonus_at", "--no-save"]


@pytest.mark.parametrize(
    ("typed", "near"),
    [
        ("h", ["help", "hint"]),
        ("HNIT", ["hint"]),
        ("jelp", ["help"]),
        ("yatzy", ["yahtzee"]),
        ("ful hose", ["full-house"]),
        ("bonus-at", ["bonus_at"]),
        ("--nosave", ["--no-save"]),
        ("joker", ["free-joker"]),
        ("kep 66", ["keep"]),
        *((typed, []) for typed in ("hilfe", "gave", "life", "waffle", "x", "", "--", "z" * 10_000)),
    ],
)
def test_a_word_is_near_if_it_is_a_start_a_misspelling_or_a_part(typed, near):
    assert near_words(typed, KNOWN) == near


@given(st.sampled_from(KNOWN[2:6]), st.integers(0, 2), st.sampled_from("qxz"))
def test_any_one_slip_is_forgiven(word, at, letter):
    start, end = word[:at], word[at:]
    for slip in (start + letter + end, start + letter + end[1:], start + end[1:], start + end[1] + end[0] + end[2:]):
        assert near_words(slip, KNOWN) == [word]


def test_a_foreign_word_at_a_prompt_gets_no_suggestion():
    shown = run("yahtzee --rules kniffel --players 1", "hilfe\nregeln\nende\n").stdout
    assert shown.count("There is no command or box") == 3
    assert "Did you mean" not in shown


@pytest.mark.parametrize(
    ("args", "suggested"),
    [
        ("yatzy", "yahtzee"),
        ("host wra", "war"),
        ("war --sede 1", "--seed"),
        ("poker", None),
        ("start", "stats"),
        ("save", None),
        ("war --hilfe", None),
        ("war --level 2", None),
        ("yahtzee --rules hilfe", None),
        ("yahtzee --vs genius", None),
    ],
)
def test_the_command_line_suggests_by_the_same_measure(args, suggested):
    suggestion = refusal(args).partition("Did you mean ")[2]
    assert suggestion.partition("?")[0].strip("'\"") == (suggested or "")
