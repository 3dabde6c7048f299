import shutil

import pytest

from tests.browser.visitor import Visitor
from tests.servers import referee_server

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


@pytest.fixture(scope="session")
def service():
    with referee_server(REFEREE_RATE_LIMIT="off") as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=_QUIET) as browser:
        yield browser


@pytest.fixture
def visit(browser, service):
    """Opens an address in a browser context of its own. Any script error or breach of the page's policy fails."""
    visitors = []

    def visit(url=None, **context):
        context = {"viewport": {"width": 1360, "height": 900}} | context
        visitors.append(Visitor(browser.new_context(**context), url or service.url))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
