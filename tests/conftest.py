import compileall
import errno
import gc
import io
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import cardcli
from cardcli import games
from cardcli.system.cache import Cache
from tests.running import WINDOWS

# Before NumPy loads: its idle threads spin, and take the cores from the other workers.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile(
    "thorough", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("quick", settings.get_profile("thorough"), max_examples=20)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--require-browser", action="store_true", help="Fail, and don't skip, if there is no chromium.")


def pytest_configure():
    """Compile once, as installing does, and not in every process that a test starts."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if "PYTEST_XDIST_WORKER" not in os.environ:
        compileall.compile_dir(Path(cardcli.__file__).parent, quiet=2)


def pytest_collection_finish():
    gc.freeze()  # what has been imported stays, so the collector need not go through it again and again
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees a real user folder."""
    monkeypatch.setenv("CARDCLI_HOME", str(tmp_path / "home"))
    for name in ("NO_COLOR", "COLUMNS", "LINES", "PYTHONIOENCODING", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    """Tables that all the tests of a run share, in whichever worker."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "tables"
    folder.mkdir(exist_ok=True)
    return Cache(folder)


@pytest.fixture
def shared_tables(home, cache):
    if not WINDOWS:
        (home / "tables").symlink_to(cache.folder)
        yield
        return
    (home / "tables").mkdir()
    _copy_tables(cache.folder, home / "tables")
    yield
    _copy_tables(home / "tables", cache.folder)


def _copy_tables(source, target):
    for table in source.glob("*.zip"):
        if not (target / table.name).exists():
            shutil.copy(table, target)


@pytest.fixture
def full_disk(monkeypatch):
    """Call it, and each file that is then written takes only so many bytes."""
    real = Path.open

    def fill(room):
        class Cramped(io.FileIO):
            def write(self, data):
                if self.tell() >= room:
                    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
                return super().write(data[: room - self.tell()])

        def open_file(path, mode="r", buffering=-1, *rest, **settings):
            if mode not in ("wb", "xb", "ab"):
                return real(path, mode, buffering, *rest, **settings)
            return io.BufferedWriter(Cramped(path, mode)) if buffering else Cramped(path, mode)

        monkeypatch.setattr(Path, "open", open_file)

    return fill


@pytest.fixture
def with_pig(monkeypatch):
    monkeypatch.setitem(games.GAMES, "pig", "tests.pig")
