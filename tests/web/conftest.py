import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.web.phones import CHROMIUM_ARGUMENTS, WebParty


@pytest.fixture(scope="module")
def browser(request):
    """Playwright runs an event loop of its own, so it is stopped before the tests of another module start theirs."""
    program = shutil.which("chromium")
    if program is None and not request.config.getoption("--require-browser"):
        pytest.skip("it needs the browser `chromium`, which is not on the PATH")
    assert program, "There is no `chromium` on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_ARGUMENTS)


@pytest.fixture
def bare_table():
    """This has no browser, so it serves only the tests that speak to the host directly."""
    with WebParty() as party:
        yield party
        assert party.faults() == []


@pytest.fixture
def table(browser):
    with WebParty(browser) as party:
        yield party
        assert party.faults() == []
