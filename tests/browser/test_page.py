"""The page is safe, works without a mouse or on a phone, and teaches the API."""

import json
import subprocess

import pytest

from tabletop_referee.registry import GAMES
from tests.servers import free_port, referee_server

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"
PEOPLE = {"ann": "person", "bob": "person"}


@pytest.mark.parametrize("game", GAMES)
def test_a_name_stays_text(visit, game):
    visitor = visit().start(game, {MARKUP: "person", "</svg><b>": "person", "cy": "person"})
    visitor.click_at_random(6)
    visitor.take_the_screen()
    assert MARKUP in visitor.page.locator("#board").text_content()
    assert visitor.page.locator("main img, #board b").count() == 0


def test_the_policy_stops_a_script_that_got_in_all_the_same(visit):
    visitor = visit()
    refusal = visitor.page.evaluate(
        "markup => { try { document.body.innerHTML = markup } catch (error) { return error.message } }", MARKUP
    )
    assert "TrustedHTML" in refusal
    visitor.faults.clear()
    policy = visitor.responses[0].headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")


def tab_to(page, selector, key="Tab"):
    for _ in range(60):
        if page.locator(f"{selector}:focus").count():
            return
        page.keyboard.press(key)
    raise AssertionError(f"The keyboard never reached {selector}.")


def test_a_game_is_set_up_and_played_by_keyboard(visit):
    visitor = visit()
    page = visitor.page
    page.locator("#board svg").wait_for()
    tab_to(page, "[name=game]")
    page.keyboard.press("ArrowDown")
    tab_to(page, "#seats .row:last-child select")
    page.keyboard.press("ArrowUp")
    tab_to(page, "#lobby .primary")
    page.keyboard.press("Enter")

    visitor.offered()
    tab_to(page, ".offered")
    first = page.locator(".offered:focus").get_attribute("data-cell")
    page.keyboard.press("ArrowLeft")
    second = page.locator(".offered:focus").get_attribute("data-cell")
    assert second < first
    page.keyboard.press("Enter")
    visitor.sees(f"from K10 to {second}.")

    visitor.offered()
    tab_to(page, "button:text('End turn')")
    page.keyboard.press("Enter")
    visitor.sees("it is Billy's turn")
    page.locator("#moves:focus button:text('Move…')").wait_for()
    tab_to(page, "button:text('Move…')")
    page.keyboard.press("Enter")
    page.locator("#moves select").wait_for()
    page.keyboard.press("Escape")
    page.locator("#moves button:text('Move…')").wait_for()


@pytest.mark.parametrize("game", GAMES)
def test_a_phone_shows_board_and_controls_without_scrolling_sideways(visit, game):
    visitor = visit(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True).start(game)
    page = visitor.page
    page.get_by_label("Quick bots").check()
    visitor.offered()
    page.evaluate("scrollTo(0, 0)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    control = page.locator("#moves .buttons button").first.bounding_box()
    assert control["y"] + control["height"] <= 740
    assert visitor.click_at_random(30)


def test_copy_as_curl_repeats_the_last_move(visit):
    visitor = visit(permissions=["clipboard-read", "clipboard-write"])
    visitor.start("candyland", {"o'hara $HOME": "person", "bob": "person"}).press("Draw")
    visitor.sees("bob to act", within="#moves")
    visitor.page.get_by_text("Last request and reply").click()
    visitor.sees("/v1/games/candyland/adjudicate", within="#request")
    visitor.press("Copy as curl")
    command = visitor.page.evaluate("navigator.clipboard.readText()")
    shown = visitor.page.locator("#reply").inner_text()
    assert json.loads(subprocess.check_output(["sh", "-c", command])) == json.loads(shown.removeprefix("200"))


def test_a_set_up_that_the_rules_refuse_shows_why(visit):
    visitor = visit().set_up("chopper", {"red": "person", "blue": "bot"})
    visitor.page.get_by_label("Name").last.fill("red")
    visitor.press("Start the game")
    assert "red appears twice" in visitor.notice()


def test_a_service_with_an_api_key_asks_for_it(visit):
    with referee_server(REFEREE_API_KEY="sesame") as service:
        visitor = visit(service.url)
        visitor.page.locator("#key-text").fill("sesame")
        visitor.press("Use it")
        visitor.press("Start the game")
        visitor.press("Draw")
        visitor.sees("red moves from 0")


def test_without_sessions_a_game_is_still_played_and_replayed(visit):
    with referee_server(REFEREE_REDIS_URL=f"redis://127.0.0.1:{free_port()}") as service:
        visitor = visit(service.url).start("candyland", {"ann": "person"})
        visitor.press("Draw")
        visitor.sees("ann moves from 0")
        visitor.page.reload()
        visitor.sees("ann moves from 0")
        visitor.click_at_random(300)
        visitor.sees("there is no log to verify", within="#ending")
        last_picture = visitor.page.locator("#board").inner_html()
        for key in ("Home", "End"):
            visitor.page.get_by_role("slider").press(key)
            visitor.sees("ann to draw" if key == "Home" else "ann wins", within="#board svg > g")
        assert visitor.page.locator("#board").inner_html() == last_picture
