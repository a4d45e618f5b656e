import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardcli.system.atomic_write import replacing
from cardcli.system.cache import Cache
from cardcli.system.files import decode

UTFS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize("encoding", UTFS)
@given(text=st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]), min_size=1, max_size=20))
def test_text_that_begins_with_ascii_is_decoded_in_any_utf(encoding, text):
    assert decode(f"#{text}\r\n\x1a".encode(encoding)) == f"#{text}\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, encoding) for text in ("Q♠ 2 / 3♥", "2/3", 'names=["ÉÈÀÇÖ"]') for encoding in UTFS),
        *((text, "cp1252") for text in ("down\xa0=\xa03", 'names=["ÉÈÀÇÖ"]', "# café €5 – “x”", 'names = ["Zoë"]')),
    ],
)
def test_short_files_that_would_fool_a_statistical_detector_are_decoded(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_undecodable_bytes_leave_the_rest_of_the_text_intact():
    assert decode("# 私たち、\ndown = 3".encode("shift-jis")).endswith("\ndown = 3")
    assert decode("line\nto".encode("utf-16")[:-1]).startswith("line\nt")


def test_an_interrupted_write_leaves_the_old_file_and_a_finished_one_replaces_it(home):
    def fail_half_way():
        with replacing(path) as draft:
            draft.write(b"ha")
            raise KeyboardInterrupt

    path = Path(home, "file")
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        fail_half_way()
    assert (os.listdir(home), path.read_text()) == (["file"], "old")
    with replacing(path) as draft:
        draft.write(b"new")
    assert (os.listdir(home), path.read_text()) == (["file"], "new")


def test_writing_a_table_deletes_abandoned_drafts(home):
    for name in ("other.123.part", "table.zip.45.part", "notes.part"):
        (home / name).touch()
    Cache(home).write("table", {"0": memoryview(b"x")})
    assert sorted(os.listdir(home)) == ["notes.part", "table.zip"]
