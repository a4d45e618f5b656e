"""`duel` takes a friend's whole message as arguments, from a pipe, or pasted at a keyboard."""

import io
import json
import shlex

import pytest
from click.testing import CliRunner

from cardcli.cli import cli
from cardcli.saves import ids
from tests.support import process, refusal, run, saved
from tests.terminal import ENTER, Terminal

pytestmark = pytest.mark.usefixtures("shared_tables")

CODE = "1292NJ1DSQC50M27488J9Z0Y"
SLIP = CODE.replace("Q", "R")
HEAD = "Yahtzee (official)\nAnn: 14 points, with 51.1 given away.\nCan you do better with the same dice?\n"
MESSAGE = f"{HEAD}cardcli duel {CODE}\n"
MOVES = "chance\nones\n"

TEXTS = [
    f"{CODE}\n",
    MESSAGE,
    f"\n\nup for a duel?\n{MESSAGE}",
    f"\ufeff{MESSAGE}".replace("\n", "\r\n"),
    f"{HEAD}> cardcli duel {CODE[:9]}\n> {CODE[9:20]}\n> {CODE[20:]} (edited) 19:03\n",
    f"- try this -> `{CODE.lower()}`, up for a duel?\n",
    f"-------- Forwarded --------\ntry{CODE}now\n",
    f"cardcli duel {SLIP}\nsorry, I meant\ncardcli duel {CODE}\n",
]


def played():
    return saved().setup.duel, list(saved().moves)


WHOLE_DUEL = (CODE, ["score chance", "score ones"])


def test_what_share_prints_can_be_piped_to_duel():
    run("yahtzee --seed 1 --rules official --player Ann --turns 2", "chance\nkeep none\nones\n")
    assert "A duel with Ann" in run("duel", run("share").stdout).stdout
    run("duel", run("share").stdout + MOVES)
    assert played() == WHOLE_DUEL


@pytest.mark.parametrize("text", [*TEXTS, "word " * 30_000 + MESSAGE.replace("\n", " ") + "\n"], ids=range(9))
def test_on_a_pipe_the_lines_after_the_code_are_the_moves(text):
    assert run("duel", text + MOVES).stdout == "Paste your friend's code:\n" + run(f"duel {CODE}", MOVES).stdout
    records = run("duel --json", text + MOVES).stdout
    assert records == run(f"duel {CODE} --json", MOVES).stdout
    assert json.loads(records.splitlines()[-1])["result"]["totals"] == [15]


def test_a_pipe_may_be_in_utf_16():
    assert process("duel", (MESSAGE + MOVES).encode("utf-16")).returncode == 0
    assert played() == WHOLE_DUEL


@pytest.mark.parametrize("text", [*TEXTS, f"{MESSAGE}good luck!\n19:03"])
@pytest.mark.parametrize("split", [str.split, lambda text: [text]], ids=["many", "one"])
def test_the_message_may_be_one_argument_or_many(text, split):
    run(["duel", *split(text), "--player", "Bo"], MOVES)
    assert (played(), saved().setup.name(1)) == (WHOLE_DUEL, "Bo")


def test_a_mistyped_option_is_still_refused():
    assert "No such option" in refusal(f"duel {CODE} --playr Bo")


@pytest.mark.parametrize(
    ("text", "cause"),
    [(f"{SLIP}\n", "slip"), (MESSAGE.replace(CODE, SLIP), "slip"), (HEAD, "no code"), ("up for a duel?\n", "no code")],
)
def test_a_refusal_tells_a_slip_from_no_code(text, cause):
    assert cause in refusal("duel", text + MOVES)
    assert cause in refusal(f"duel {shlex.quote(text)}")


@pytest.mark.parametrize("typed", ["", "quit\n", "back\n"])
def test_the_question_can_be_left(typed):
    assert run("duel", typed).stderr == ""
    assert ids.saved_ids() == []


@pytest.mark.parametrize("piece", [b"a", b"no code here\n", b"\n"])
def test_a_pipe_is_not_read_far_past_the_limit(piece):
    pipe = io.BytesIO(piece * (3_000_000 // len(piece)))
    pipe.close = lambda: None
    refused = CliRunner().invoke(cli, ["duel"], input=pipe)
    assert "limit is 200,000" in refused.stderr
    assert pipe.tell() < 300_000


@pytest.mark.parametrize("mode", ["", "--plain"])
@pytest.mark.parametrize("text", [MESSAGE, f"{CODE}\n"], ids=["message", "code"])
@pytest.mark.parametrize("after", ["", "good luck!\nchance\n", "good luck!\n19:03"])
def test_the_rest_of_a_paste_is_neither_a_name_nor_a_move(mode, text, after):
    with Terminal(f"duel {mode}") as game:
        game.shows("Paste").type((text + after).replace("\n", ENTER)).shows("your name?")
        assert "19:03What" not in game.text
        game.answer("Bo", "Round 1").answer("ones", "Ann scores 14")
    assert (played(), saved().setup.name(1)) == ((CODE, ["score ones"]), "Bo")


@pytest.mark.parametrize("mode", ["", "--plain"])
def test_a_paste_that_stops_in_the_line_of_the_code_waits_for_enter(mode):
    with Terminal(f"duel {mode}") as game:
        game.shows("Paste").type(MESSAGE.strip().replace("\n", ENTER)).shows("Press Enter")
        game.answer("", "your name?").answer("Bo", "Round 1").answer("ones", "Ann scores 14")
    assert saved().setup.name(1) == "Bo"


@pytest.mark.parametrize("mode", ["", "--plain"])
@pytest.mark.parametrize(("line", "cause"), [(SLIP, "slip"), (CODE[:12], "cut short"), ("hello", "no code")])
def test_a_typed_line_is_refused_without_waiting_for_another(mode, line, cause):
    with Terminal(f"duel {mode}") as game:
        assert game.shows("Paste").answer(line, cause).exit_status() == 2
