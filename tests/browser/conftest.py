import shutil

import pytest

from tests.browser.scenes import Scene
from tests.browser.visitor import Visitor
from tests.servers import ROOT, referee_server

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
# Each context would otherwise start a renderer for an address bar that nobody sees.
_LIGHT = ["--disable-gpu", "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup"]
_OUTSIDE_GAMES = ("pig/pig.py", "liars-dice/liars_dice.py", "hearts/hearts.py", "connect-four/connect_four.py")


@pytest.fixture(scope="session")
def service():
    games = [part for file in _OUTSIDE_GAMES for part in ("--game", str(ROOT / "examples/games" / file))]
    with referee_server(*games, REFEREE_RATE_LIMIT="off") as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with (
        sync_playwright() as playwright,
        # Playwright turns off the cache that Back restores pages from. A player's browser has it on.
        playwright.chromium.launch(
            executable_path=path, args=_QUIET + _LIGHT, ignore_default_args=["--disable-back-forward-cache"]
        ) as browser,
    ):
        yield browser


@pytest.fixture
def scene(service):
    return lambda game, **new: Scene(service, game, **new)


@pytest.fixture
def visit(browser, service):
    """Opens an address in a browser context of its own. Any script error or breach of the page's policy fails.

    With `saved`, the browser already keeps that game, and opens it.
    """
    contexts, visitors = [], []

    def visit(url=None, saved=None, **options):
        options = {"viewport": {"width": 1366, "height": 800}, "reduced_motion": "reduce"} | options
        if saved:
            url = f"{service.url}/#table={saved.id}"
            options["storage_state"] = {
                "cookies": [],
                "origins": [{"origin": service.url, "localStorage": [saved.item]}],
            }
        contexts.append(browser.new_context(**options))
        visitors.append(Visitor(contexts[-1], url or service.url, touch=options.get("has_touch", False)))
        return visitors[-1]

    yield visit
    for context in contexts:
        context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
