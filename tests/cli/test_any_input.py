"""These tests give arbitrary text to every prompt and parser, which must refuse it clearly and change nothing."""

import functools
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import cardcli
from cardcli.games import GAMES
from tests.support import cold_process, latest, run, saved

NASTY = [
    "9" * 5000,
    "bet " + "9" * 5000,
    "٣",
    "１２",
    "\0",
    "keep \0",
    "\x1b[2J",
    "\u202e",
    "x" * 1_000_000,
    "1," * 4000,
]
WORDS = ["bet", "keep", "reroll", "score", "dice", "fh", "flip", "none", "66", "of", "true", "down", "names"]
WORDS += '126-+$,/#="[]{}.Q♠ \n'
texts = st.text(max_size=30) | st.lists(st.sampled_from(WORDS), max_size=8).map("".join)
lines = texts.map(lambda text: text.replace("\n", "").replace("\r", ""))

PROMPTS = {
    "bet": ("acey --seed 42", "n\n"),
    "bet for a pot": ("acey --seed 1 --rules pot --players 2", "n\n"),
    "ace": ("acey --seed 1 --rules pot --players 2", "n\n0\n0\n0\n"),
    "side bet": ("war --seed 1 --wallet 5", ""),
    "flip": ("war --seed 1", ""),
    "first reroll": ("yahtzee --seed 1", ""),
    "second reroll": ("yahtzee --seed 1", "12\n"),
    "box": ("yahtzee --seed 1", "12\n1\n"),
    "real dice": ("yahtzee --seed 1 --real-dice --rules kniffel", ""),
    "box for real dice": ("yahtzee --seed 1 --real-dice", "33345\n"),
    "new dice": ("yahtzee --seed 1 --real-dice --rules maxi", "333456\n56\n"),
    "play again": ("acey --seed 1", "n\n0\n"),
}


def with_nasty_examples(test):
    for text in NASTY:
        test = example(text=text)(test)
    return test


def assert_no_control_codes_or_long_lines(done):
    assert not any(char in done.output for char in "\x1b\0\u202e")
    assert max(map(len, done.output.splitlines()), default=0) < 400


def saved_record_text(done):
    return latest().read_text() if "Saved as" in done.stderr else None


@functools.cache
def output_and_record_before_prompt(prompt):
    done = run(*PROMPTS[prompt])
    return done.stdout, saved_record_text(done)


@pytest.mark.parametrize("prompt", PROMPTS)
@with_nasty_examples
@given(text=lines)
def test_any_line_at_any_prompt_is_played_or_refused_cleanly(prompt, text):
    args, before = PROMPTS[prompt]
    quiet, record = output_and_record_before_prompt(prompt)
    done = run(args, f"{before}{text}\n")
    assert_no_control_codes_or_long_lines(done)
    assert done.stdout.startswith(quiet)
    assert saved_record_text(done) is None or saved().setup
    reply = done.stdout.removeprefix(quiet).splitlines()
    if text in NASTY:
        assert saved_record_text(done) == record
        assert len(reply) >= 2
        assert reply[-1] == quiet.splitlines()[-1], "the question is asked again"


@pytest.mark.parametrize("game", GAMES)
@with_nasty_examples
@given(text=texts)
def test_the_api_plays_or_briefly_refuses_any_move_and_leaves_the_state_unchanged(game, text):
    state = cardcli.start(game, seed=1)
    try:
        assert cardcli.play(state, text)[1]
    except cardcli.IllegalMove as refusal:
        message = str(refusal)
        assert 0 < len(message) < 400
    assert state == cardcli.start(game, seed=1)


@pytest.mark.parametrize(
    "args",
    [
        "score --",
        "advise acey --rules in-between -- 4",
        "advise yahtzee 12345 --rules free-skip --used",
        "advise yahtzee 12345 --rules free-skip --rolls-left 1 --held",
        "war --json --deal",
        "war --json --rules",
        "war --json --seed",
        "war --json --wallet",
        "war --json --delay",
        "yahtzee --player",
        "rules --",
        "replay --",
        "duel --json --",
        "duel --json -- 1292NJ1DSQC50M2748",
        "daily --date",
        "advise acey --rules pot -- 1",
        "history --delete",
    ],
)
@with_nasty_examples
@given(text=texts)
def test_any_argument_is_accepted_or_refused_cleanly(args, text):
    done = run([*args.split(), text], status=None)
    assert done.exit_code in (0, 2)
    assert done.exit_code == 0 or "Error: " in done.stderr
    assert done.exit_code == 0 or assert_no_control_codes_or_long_lines(done) is None


@pytest.mark.parametrize("args", ["war --rules file", "war --deal file", "replay file", "war"])
@given(data=texts.map(str.encode) | st.binary(max_size=40) | st.sampled_from(NASTY).map(str.encode))
def test_any_file_is_accepted_or_refused_by_name_and_left_unchanged(home, args, data):
    path = Path("file") if "file" in args else home / "config.toml"
    path.write_bytes(data)
    done = run(args, status=None)
    assert done.exit_code == 0 or (done.exit_code, path.name in done.stderr) == (2, True)
    assert_no_control_codes_or_long_lines(done)
    assert path.read_bytes() == data


def test_a_real_process_refuses_invalid_utf8_at_a_prompt_and_in_a_name():
    done = cold_process("acey --seed 42", b"\xef\xbb\xbfn\r\n\xff\xfe5\r\n5\r\n", PYTHONIOENCODING="utf-8:strict")
    assert (done.returncode, done.stdout.count(b"NOT ENTER AN INTEGER"), list(saved().moves)) == (0, 1, ["bet 5"])
    assert cold_process("yahtzee --player \udcff").returncode == 2
