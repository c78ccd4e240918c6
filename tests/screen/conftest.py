import re

import pytest

from scripts.benchmarks.phone_game import CHROMIUM
from tests.screen.browsing import PHONE, Visitor, chromium
from tests.screen.helpers import running, shelve


@pytest.fixture
def pets(home):
    return shelve()


@pytest.fixture
def screen(pets):
    with running() as started:
        yield started


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while Playwright runs, its thread can start no event loop."""
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    visitors = []

    def visitor(screen, device=PHONE, url=None):
        visitors.append(Visitor(browser, url or screen.url, device))
        return visitors[-1]

    yield visitor
    for each in visitors:
        each.context.close()
    for each in visitors:
        assert each.faults == []
        assert all(re.search(r"http://127\.0\.0\.[12]:", url) for url in each.requested)
