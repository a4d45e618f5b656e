"""A record is read back exactly, and one that is damaged or altered is refused at its first wrong line."""

import functools
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli import BadInput
from cardcli.saves import record
from tests.support import examples, in_order, latest, match_of, parsed, refusal, run, saved

SHORT_GAMES = {
    "acey": "acey --hands 4 --rules in-between",
    "war": "war --deal '7 2 3 A 5 / 7 4 4 K 2' --wallet 9",
    "yahtzee": "yahtzee --turns 1 --strategy easy",
}
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@functools.cache
def record_text(game):
    return run(f"{SHORT_GAMES[game]} --auto --json --seed 3").stdout


def paths_in(value, path=()):
    """The path to every value inside a JSON value."""
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [place for key, child in children for place in [(*path, key), *paths_in(child, (*path, key))]]


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_a_record_cut_at_any_byte_loses_only_the_torn_move(game):
    data = record_text(game).encode()
    moves, header = list(parsed(data).moves), data.index(b"\n")
    for cut in range(len(data)):
        if cut < header:
            with pytest.raises(BadInput):
                parsed(data[:cut])
        else:
            whole_lines = data[: cut + 1].count(b"\n") - 1
            assert list(parsed(data[:cut]).moves) == moves[:whole_lines]


@pytest.mark.parametrize("game", SHORT_GAMES)
@examples(250)
@given(data=st.data())
def test_a_changed_value_gives_an_error_or_a_playable_game(game, data):
    lines = [json.loads(line) for line in record_text(game).splitlines()]
    *path, last = data.draw(st.sampled_from(paths_in(lines[:1]) if data.draw(st.booleans()) else paths_in(lines)))
    holder = lines
    for key in path:
        holder = holder[key]
    if data.draw(st.booleans()):
        holder[last] = data.draw(json_values)
    else:
        del holder[last]
    Path("changed.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    done = run("replay changed.jsonl", status=None)
    assert (done.exit_code, done.stderr[:20]) in [(0, ""), (2, "Error: changed.jsonl")]


@pytest.mark.parametrize("game", SHORT_GAMES)
@given(data=st.data(), junk=st.binary(max_size=6))
def test_changed_bytes_give_an_error_or_a_valid_game(game, data, junk):
    whole = record_text(game).encode()
    at = data.draw(st.integers(0, len(whole)))
    Path("changed.jsonl").write_bytes(whole[:at] + junk + whole[at + data.draw(st.integers(0, 3)) :])
    assert run("replay changed.jsonl", status=None).exit_code in (0, 2)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"seed": 3', '"seed": 4', "line 1: The opening doesn't agree"),
        ('"format": 1', '"format": 3', "line 1: Record format 3 is newer"),
        ('"winners": [', '"winners": [7, ', "line {last}: The result doesn't agree"),
        ('"total": ', '"total": 1', "line {scored}: This move"),
        ('"move": "score', '"move": "snore', "line {scored}: A move is"),
        ('"Easy 1"', '"\\u001b]0;x\\u0007"', "line 1: The name"),
        ('"joker": "none", ', "", "line 1: The rules must give"),
        ('{"result"', '[[[\n{"result"', "line {last}: This is not a JSON object"),
        ('{"result"', "[" * 60_000 + '\n{"result"', "line {last}: This is not a JSON object"),
        ('{"result"', " " * 70_000 + '{"result"', "line {last}: This is longer than"),
    ],
    ids=lambda value: value[:14],
)
def test_an_altered_record_is_refused_at_its_first_wrong_line(old, new, cause):
    text = record_text("yahtzee")
    scored = text[: text.index('"move": "score')].count("\n") + 1
    Path("altered.jsonl").write_text(text.replace(old, new))
    done = run("replay altered.jsonl", status=2)
    assert f"altered.jsonl, {cause.format(last=text.count(chr(10)), scored=scored)}" in done.stderr
    assert not done.stdout
    assert "\x1b" not in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_opens_in_the_encodings_that_windows_saves(encoding):
    text = record_text("war")
    Path("friend.jsonl").write_bytes(("\r\n" + text.replace("\n", "\r\n\r\n")).encode(encoding))
    assert run("replay friend.jsonl --json").stdout == text


def test_a_record_needs_no_rule_file():
    Path("my.toml").write_text("down = 7")
    run("war --rules my.toml --seed 1", "auto\n")
    Path("my.toml").unlink()
    in_order(run("replay").stdout, "house down=7", "Round 1:", "GAME OVER")


def test_a_record_never_runs_the_strategy_it_names():
    Path("bot.py").write_text("open('ran', 'w')\ndef move(position): return 'skip'")
    text = "\n".join(record_text("yahtzee").splitlines()[:2]).replace('"easy"', '"bot.py:move"')
    Path("friend.jsonl").write_text(text)
    assert "unfinished" in run("replay friend.jsonl").stdout
    assert "not built in" in refusal("resume friend.jsonl")
    assert not Path("ran").exists()


def test_a_saved_game_is_the_record_that_json_prints():
    run("acey --seed 42", "n\n5\n7\n0\n")
    assert latest().read_text() == run("acey --seed 42 --json", "5\n\nbet 7\nbet 0\n").stdout


def test_undo_and_hints_are_in_the_record():
    run("acey --seed 42", "n\nhint\nhint\n5\nundo\n6\n")
    kinds = [next(iter(json.loads(line))) for line in latest().read_text().splitlines()]
    assert kinds == ["format", "assisted", "seat", "undo", "seat"]
    assert (list(saved().moves), saved().assisted) == (["bet 6"], True)
    assert parsed(run("replay --json").stdout_bytes).assisted


def test_an_illegal_move_over_json_exits_with_2():
    done = run("yahtzee --seed 1 --json", "score chance\nscore yahtzee\nskip\n", status=2)
    assert len(done.stdout.splitlines()) == 2
    assert "The dice don't fit that category." in done.stderr


def test_a_game_that_the_ante_ends_before_any_move_has_its_result_in_the_record():
    last_line = list(record.lines_of(match_of("acey", "pot", people=2, wallet=4)))[-1].splitlines()[-1]
    assert json.loads(last_line) == {"result": {"wallets": [4, 4], "winners": [1, 2], "hands": 0}}


def test_a_line_may_be_as_long_as_the_limit_and_no_longer():
    header = record_text("war").splitlines()[0]
    assert parsed(f"{header.ljust(64 * 1024)}\n".encode()).setup.seed == 3
    with pytest.raises(BadInput, match="limit of 64 KiB a line"):
        parsed(f"{header.ljust(64 * 1024 + 1)}\n".encode())


@pytest.mark.parametrize("events", [None, 7, [7]])
def test_a_move_whose_events_are_not_a_list_of_objects_is_refused(events):
    header, move, *_ = record_text("yahtzee").splitlines()
    with pytest.raises(BadInput, match="line 2: This move doesn't agree"):
        parsed(f"{header}\n{json.dumps(json.loads(move) | {'events': events})}\n".encode())


def test_a_hint_is_written_as_assisted_being_true():
    run("acey --seed 42", "n\nhint\n5\n")
    assert json.loads(latest().read_text().splitlines()[1]) == {"assisted": True}
