import pytest

from tests.host.party import Party


@pytest.fixture
def party():
    with Party() as running:
        yield running
