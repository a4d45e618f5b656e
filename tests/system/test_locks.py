"""A file that is in use is never deleted, on a file system whose locks differ or fail too."""

import errno
import os
from pathlib import Path

import pytest

from cardcli.saves import ids, record, store
from cardcli.saves.autosave import Autosave
from cardcli.system.atomic_write import delete_abandoned_drafts, replacing
from tests.support import in_order, latest, refusal, run, saved

fcntl = pytest.importorskip("fcntl")
real_flock = fcntl.flock


@pytest.fixture
def nfs(monkeypatch):
    """On NFS, an exclusive lock needs a file that is open for writing, and a shared one needs it open for reading."""

    def flock(file, operation):
        access = fcntl.fcntl(file, fcntl.F_GETFL) & os.O_ACCMODE
        useless_access = os.O_RDONLY if operation & fcntl.LOCK_EX else os.O_WRONLY
        if access == useless_access:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        real_flock(file, operation)

    monkeypatch.setattr(fcntl, "flock", flock)


@pytest.fixture
def no_locks(monkeypatch):
    def flock(file, operation):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", flock)


def test_on_nfs_a_game_is_deleted_only_once_it_has_stopped(nfs):
    run("war --seed 1", "\n")
    window = Autosave(warn=pytest.fail)
    window.resume(record.read(latest()))
    for args in ("resume", f"history --delete {latest().stem}"):
        assert "running in another window" in refusal(args)
    window.close()
    run(f"history --delete {latest().stem}")
    assert ids.saved_ids() == []


def test_on_nfs_only_an_abandoned_draft_is_deleted(nfs, home):
    with replacing(home / "table") as draft:
        draft.write(b"whole")
        (home / "other.1.part").touch()
        delete_abandoned_drafts(home)
    assert (os.listdir(home), (home / "table").read_bytes()) == (["table"], b"whole")


def test_without_locks_games_are_saved_and_resumed_but_not_deleted(no_locks):
    assert "lock" not in run("war --seed 1", "\n").stderr.replace(str(latest()), "")
    in_order(run("resume", "\n").stderr, "can't be locked: No locks available.", "only one window")
    in_order(refusal(f"history --delete {latest().stem}"), str(latest()), "No locks available", "delete the file")
    assert len(saved().moves) == 2


def test_without_locks_no_draft_is_taken_to_be_abandoned(no_locks, home):
    with replacing(home / "table") as draft:
        draft.write(b"whole")
        delete_abandoned_drafts(home)
    assert (home / "table").read_bytes() == b"whole"


def test_a_draft_that_cannot_be_deleted_does_not_keep_the_others(home, monkeypatch):
    (home / "a.1.part").mkdir()
    (home / "b.1.part").touch()
    with monkeypatch.context() as patch:
        patch.setattr(os, "listdir", lambda folder: ["a.1.part", "b.1.part"])
        delete_abandoned_drafts(home)
    assert os.listdir(home) == ["a.1.part"]


def test_a_game_that_is_replaced_just_before_it_is_locked_is_not_deleted(monkeypatch):
    def replace_and_lock(file, operation):
        Path("repaired").write_bytes(latest().read_bytes())
        Path("repaired").replace(latest())
        real_flock(file, operation)

    run("war --seed 1", "\n")
    monkeypatch.setattr(fcntl, "flock", replace_and_lock)
    assert "running in another window" in refusal(f"history --delete {latest().stem}")
    assert len(ids.saved_ids()) == 1


def test_the_store_is_known_under_a_second_mount(home, monkeypatch):
    run("war --seed 1", "\n")
    Path("mount").symlink_to(home / "games")
    monkeypatch.setattr(Path, "resolve", Path.absolute)  # Unlike a link, a mount doesn't tell where it leads.
    assert store.holds(Path("mount", latest().name))
    assert not store.holds(Path(latest().name))
