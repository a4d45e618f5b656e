import pytest
from hypothesis import HealthCheck, settings

from cardcli.system.cache import Cache

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees a real user folder."""
    monkeypatch.setenv("CARDCLI_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    for name in ("NO_COLOR", "COLUMNS", "LINES", "PYTHONIOENCODING", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    """Tables that the tests share."""
    return Cache(tmp_path_factory.mktemp("tables"))


@pytest.fixture
def shared_tables(home, cache):
    (home / "tables").symlink_to(cache.folder)
