"""Whatever is accepted and saved can be read again, and counts as it should."""

import json
import random
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from cardcli.core import rule_template
from cardcli.games import GAMES
from cardcli.saves import ids, record
from tests.support import examples, latest, match_of, refusal, report, rule_sets, run, saved, seeds

GROWING = "\u09df\u0958\ufb2c\u2adc\U0001d160\u0344"  # each is longer once it is normalised
SHRINKING = ["e\u0302\u0303", "\u1112\u1161\u11ab"]
letters = st.sampled_from([*GROWING, *SHRINKING, *' a\\"=~\u200b\u200d\u2028\x85']) | st.characters(codec="utf-8")
names = st.lists(letters, max_size=26).map("".join) | st.builds(str.__mul__, letters, st.integers(22, 25))


@example(name="a" * 23 + "\u09df")
@example(name="\U0001d160" * 24)
@examples(150)
@given(name=names)
def test_any_name_that_is_accepted_is_read_back(name):
    before = ids.saved_ids()
    if run(["yahtzee", "--turns", 1, f"--player={name}"], "12\n", status=None).exit_code:
        assert ids.saved_ids() == before
        return
    assert "GAME OVER" in run(["resume", latest()], "skip\n").stdout
    seated = saved().setup.name(1)
    assert json.loads(run(["history", "--limit", 1, f"--player={name}", "--json"]).stdout)["games"][0]["players"] == [
        seated
    ]
    assert json.loads(run(["yahtzee", "--json", f"--player={seated}"]).stdout)["seats"][0]["name"] == seated


@pytest.mark.parametrize("game", GAMES)
@examples(30)
@given(data=st.data(), seed=seeds, wallet=st.sampled_from([1, 77, 10**12]))
def test_any_rules_and_moves_are_read_back_after_quitting_and_resuming(game, data, seed, wallet):
    rules, chance = data.draw(rule_sets(game)), random.Random(seed)
    Path("my.toml").write_text(rule_template.to_toml(rules), "utf-8")
    match, typed = (
        match_of(
            game, rules, seed, people=rules.fewest_seats if game == "acey" else 1 + (game == "yahtzee"), wallet=wallet
        ),
        [],
    )
    assume(match.result is None)  # an ante can end it before there is anything to save
    while len(typed) < 30 and match.result is None:
        undoes = len(match.moves) and chance.random() < 0.2
        typed.append("undo" if undoes else chance.choice(match.game.engine.moves(match.position)))
        match.undo() if undoes else match.play(typed[-1])
    cut = chance.randint(1, len(typed) - 1) if len(typed) > 1 else 1
    opening = ["n"] * (game == "acey")
    run(
        f"{game} --rules my.toml --seed {seed} --wallet {wallet} --players {len(match.setup.seats)}",
        "\n".join([*opening, *typed[:cut], "quit"]),
    )
    run(["resume", latest()], "\n".join([*typed[cut:], "quit"]), status=0 if typed[cut:] else None)
    found = saved()
    assert (found.setup.rules, list(found.moves), found.assisted) == (rules, list(match.moves), match.assisted)
    assert (found.position, found.result) == (match.position, match.result)


def replace_in_latest(old, new):
    latest().write_bytes(latest().read_bytes().replace(old, new, 1))


@pytest.mark.parametrize("name", ["a" * 23 + "\u09af\u09bc", "\u200b", "Ann\u200f"])
def test_a_save_with_a_name_that_the_first_release_took_opens(name):
    run("yahtzee --turns 1 --player NAME", "12\n")
    replace_in_latest(b'"NAME"', json.dumps(name).encode())
    assert "GAME OVER" in run("resume", "skip\n").stdout
    assert report("stats")["groups"][0]["players"][0]["name"] == name


def test_a_name_too_long_for_the_first_release_needs_format_2():
    assert [report(f"yahtzee --player {'a' * size}\u09df")["format"] for size in (22, 23)] == [1, 2]


def test_a_name_has_the_same_length_however_its_accents_are_typed():
    composed, decomposed = "Nguy\u1ec5n " * 3 + "Nhu", "Nguye\u0302\u0303n " * 3 + "Nhu"
    assert report(f"yahtzee --seed 1 --player '{decomposed}'") == report(f"yahtzee --seed 1 --player '{composed}'")
    assert "1 to 24" in refusal(f"yahtzee --player '{decomposed}n'")


@pytest.mark.parametrize(
    ("name", "cause"), [("\u200b", "U+200B"), ("Ann\u200f", "U+200F"), ("\u3164", "U+3164"), ("\u0301", "U+0301")]
)
def test_a_name_that_cannot_be_seen_is_refused(name, cause):
    assert cause in refusal(["yahtzee", "--player", name])


def test_a_save_that_was_added_to_after_a_ctrl_z_opens():
    run("war --seed 5", "3\n")
    replace_in_latest(b'{"seat": 1, "move"', b'\x1a{"seat": 1, "move"')
    assert len(saved().moves) == 3


def test_going_broke_after_a_resume_starts_again_with_the_first_wallet():
    run("war --seed 2 --wallet 100", "99\nauto\nyes\nquit\n")
    assert saved().position.wallet == 199
    assert json.loads(run("replay --json").stdout)["began_with"] == {"wallet": 100}
    assert "YOU ARE BROKE" in run("resume", "199\nauto\nyes\n0\n").stdout
    assert saved().state.stake.wallet == 100
    assert "began_with" not in latest().read_text()


def test_a_wallet_that_is_doubled_again_and_again_is_still_read():
    run("war --deal 3/2 --wallet 1000000000000", "".join(f"{10**12 * 2**game}\n\ny\n" for game in range(300)))
    assert saved().position.wallet == 10**12 * 2**300


def test_a_wallet_won_with_help_stays_assisted_while_it_lasts():
    run("war --deal 3/2 --wallet 10", "1\nundo\n10\n\ny\n20\n\ny\n")
    assert [game["assisted"] for game in report("history")["games"]] == [True, True, True]
    assert report("stats")["groups"][0]["players"][0]["best_wallet"] is None
    for args, typed in [("war --deal 2/3 --wallet 10", "hint\n10\n\ny\n1\n"), ("war --deal 3/2", "hint\n\ny\n\n")]:
        run(args, typed)
        assert not saved().assisted


def test_a_second_try_at_a_friends_record_is_assisted():
    Path("friend.jsonl").write_text(run("yahtzee --seed 1 --turns 1 --player Ann --json").stdout)
    run("resume friend.jsonl")
    assert "before" not in run("resume friend.jsonl", "chance\n").stderr
    (first,) = ids.saved_ids()
    assert f"before, as {first}" in run("resume friend.jsonl", "sixes\n").stderr
    assert [each["id"] for each in report("stats")["groups"][0]["high_scores"]] == [first]


@pytest.mark.parametrize("rounded", ["9007199254740992", "9.007199254740993e+18"])
def test_a_record_whose_seed_was_rounded_says_so(rounded):
    Path("jq.jsonl").write_text(run(f"acey --seed {2**53 + 1} --json").stdout.replace(str(2**53 + 1), rounded))
    assert "they round numbers above 2^53" in refusal("replay jq.jsonl")


def test_reading_a_longer_record_takes_no_more_memory():
    def peak(rounds):
        run("war --seed 9053", f"{rounds}\n")
        # CPython keeps 2,000 dead tuples of each small size, which would count as growth until it has them all.
        dead = [(number,) * size for size in range(1, 21) for number in range(2000)]
        del dead
        tracemalloc.start()
        try:
            assert len(record.read(latest()).match.moves) == rounds
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert -peak(1000) + peak(2500) < latest().stat().st_size / 20  # both fill any read buffer
