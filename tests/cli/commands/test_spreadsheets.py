"""`--xlsx` gives a spreadsheet every value as it is, and `--csv` gives it no formula."""

import csv
import errno
import io
import os
import re
import tempfile
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cardcli.analysis.rows import as_csv
from tests.running import Running
from tests.support import examples, latest, refusal, report, run

NAMES = ["Zoë", "a;=1+1", "=1+1", "007", "1-2", "TRUE", "<r>&</r>", "O'Neil"]
SEED = 2**63 - 1


def sheet_rows(path):
    import openpyxl  # This is slow to load, and every worker collects this file.

    sheet = openpyxl.load_workbook(path).active
    assert all(cell.data_type != "f" for row in sheet for cell in row)
    headings, *rows = sheet.values
    return [dict(zip(headings, row, strict=True)) for row in rows]


@pytest.fixture
def game_with_odd_names():
    run(["yahtzee", "--seed", SEED, *(f"--player={name}" for name in NAMES)], "chance\n")


def test_a_workbook_keeps_names_ids_and_long_seeds_as_text(game_with_odd_names):
    latest().rename(latest().with_stem("1234567e1"))
    assert "Wrote 8 rows for 1 game." in run("history --xlsx games.xlsx").stderr
    rows = sheet_rows("games.xlsx")
    assert [row["player"] for row in rows] == NAMES
    assert (rows[0]["id"], rows[0]["seed"], rows[0]["seat"], rows[1]["chance"]) == ("1234567e1", str(SEED), 1, None)
    started = datetime.fromisoformat(report("history")["games"][0]["started"])
    assert rows[0]["started"].replace(microsecond=0) == started.replace(tzinfo=None)


def test_a_csv_stays_plain_for_programs(game_with_odd_names):
    run("history --csv games.csv")
    rows = list(csv.DictReader(io.StringIO(Path("games.csv").read_text("utf-8"))))
    game = report("history")["games"][0]
    assert (rows[0]["id"], int(rows[0]["seed"]), rows[0]["started"]) == (game["id"], SEED, game["started"])
    assert [row["player"] for row in rows] == ["Zoë", "a;'=1+1", "'=1+1", *NAMES[3:]]


@examples(600)
@given(st.text(',;\t\r\n" =+-@a', max_size=6), st.sampled_from([",", ";", "\t"]))
@example("a;=1", ";")
@example('a;"=1', ";")
@example("a\t@b", "\t")
@example("a\n-1", ";")
def test_no_cell_of_a_csv_is_a_formula_whatever_parts_the_cells(name, separator):
    text = as_csv({"id": ["x"], "player": [name], "seat": [1]}, with_headings=False)
    cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in row]
    assert not any(re.match(r"\s*[=+@-]", cell) for cell in cells)
    (row,) = csv.reader(io.StringIO(text, newline=""))
    assert row[1].replace("'", "") == name


@pytest.mark.parametrize(
    "args", ["acey --vs flat --strategy kelly --strategy flat --hands 2 --games 30", "war --games 3"]
)
def test_a_simulations_workbook_has_the_rows_of_its_csv(args):
    command = f"simulate {args} --seed 1 --jobs 1"
    run(f"{command} --xlsx rows.xlsx")
    written = list(csv.DictReader(io.StringIO(run(f"{command} --csv -").stdout)))
    for row, wanted in zip(sheet_rows("rows.xlsx"), written, strict=True):
        assert row == {name: text if name in ("strategy", "outcome") else float(text) for name, text in wanted.items()}


def test_a_workbook_of_no_games_opens():
    run("history --xlsx games.xlsx")
    assert sheet_rows("games.xlsx") == []


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("history --xlsx a.xlsx --csv a.csv", "not both"),
        ("history --xlsx -", "name of a file"),
        ("history --xlsx a.xlsx --json", "neither"),
        ("history --xlsx gone/a.xlsx", "gone/a.xlsx: No such file"),
        ("simulate war --games 1048576 --xlsx a.xlsx", "holds 1,048,575 rows"),
    ],
)
def test_a_workbook_that_cannot_be_written_is_refused(args, cause):
    assert cause in refusal(args)
    assert os.listdir() == ["home"]


def test_a_full_disk_leaves_the_old_workbook_and_no_other_file(full_disk, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    Path("rows.xlsx").write_text("precious")
    full_disk(room=0)
    done = run("simulate war --games 3 --xlsx rows.xlsx", status=1)
    assert done.stderr == f"Error: rows.xlsx: {os.strerror(errno.ENOSPC)}.\n"
    assert (sorted(os.listdir()), Path("rows.xlsx").read_text()) == (["home", "rows.xlsx"], "precious")


def test_a_missing_temporary_folder_leaves_no_draft(monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "gone")
    assert "rows.xlsx" in refusal("history --xlsx rows.xlsx")
    assert os.listdir() == ["home"]


def test_ctrl_c_leaves_a_workbook_of_the_games_finished(tmp_path):
    args = "simulate acey --hands 1 --games 1000000 --jobs 1 --xlsx rows.xlsx"
    with Running(args, env=os.environ | {"TMPDIR": str(tmp_path)}) as running:
        running.wait_until(lambda: any(path.stat().st_size for path in Path().glob("tmp*/tmp*")))
        running.tell()
        status, _, noted = running.ending()
    assert (status, f"Stopped after {len(sheet_rows('rows.xlsx')):,} of" in noted) == (130, True)
    assert sorted(os.listdir()) == ["home", "rows.xlsx"]
