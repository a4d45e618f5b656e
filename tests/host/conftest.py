import pytest

from tests.host.party import Lineup


@pytest.fixture
def party():
    with Lineup() as running:
        yield running
