"""Every game is played by clicking."""

import json
import re
import subprocess

import pytest

from tabletop_referee.registry import GAMES
from tests.servers import REFEREE, environment

pytestmark = pytest.mark.slow

PEOPLE = {"ann": "person", "bob": "person"}


def test_the_first_click_starts_a_game_and_the_second_plays(visit):
    visitor = visit()
    visitor.press("Start the game")
    visitor.press("Draw")
    visitor.sees(re.compile(r"^red moves from 0 to"))
    visitor.sees(re.compile(r"^blue moves from 0 to"))


def test_a_soldier_moves_by_a_click_and_sees_the_odds_before_he_shoots(visit):
    visitor = visit().start("chopper", PEOPLE)
    assert "H8" in visitor.offered()
    assert "G8" not in visitor.offered()
    visitor.cell("G8").click()
    assert "G8 is 5 hexes away; Dutch moves 4." in visitor.notice()

    visitor.cell("H8").click()
    visitor.sees("Dutch moves 4 hexes from K10 to H8.")
    visitor.offered()
    visitor.piece("predator").click()
    # 5+ to hit, with 1 on for the clearing and 1 off for Camouflage.
    visitor.sees("1/3", within="#moves")
    assert visitor.page.locator(".odds b").all_inner_texts() == ["2/3", "1/3"]
    visitor.press("Shoot: ")
    visitor.sees(re.compile("^Dutch (hits|misses) the Predator"))


def test_an_event_leads_to_its_rule(visit):
    visitor = visit().start("chopper", PEOPLE)
    visitor.press("End turn")
    visitor.press("printed rule chopper.turn.order")
    rule = visitor.page.locator("#catalogue :focus")
    assert GAMES["chopper"].rules("chopper.turn.order").text in rule.inner_text()


def test_a_racer_steps_and_places_a_wall_in_the_quadrant_that_was_clicked(visit):
    visitor = visit().start("hirogen", PEOPLE | {"cy": "person"})
    visitor.offered()
    visitor.piece("1").click()
    assert {"B1", "G1"} <= visitor.offered() <= {"A2", "B2", "B1", "C1", "D1", "E1", "F1", "G1"}
    visitor.cell("B1", 1).click()
    visitor.press("Step")
    visitor.sees("ann's piece 1 steps from A1 to B1.")

    visitor.offered()
    visitor.piece("vertical-wall").click()
    visitor.cell("A1/B1", 3).click()
    visitor.settle()
    # If a Hirogen happens to stand beside the piece, the odds of its attack come first.
    if visitor.page.locator("#moves .primary").count():
        visitor.press("Place: ")
    visitor.sees("ann places a vertical wall on A1/B1 in cy's quadrant.")


def test_hamsters_are_programmed_behind_a_hand_over_screen(visit):
    visitor = visit().start("hamsters", PEOPLE)
    visitor.page.get_by_text("Last request and reply").click()
    visitor.press("I am ann")
    visitor.offered()
    visitor.cell("I4").click()

    visitor.sees("Pass the screen to bob", within="#board")
    assert not re.search(r"\bwest\b", visitor.page.locator("main").text_content())
    visitor.press("I am bob")
    visitor.offered()
    assert '"west"' not in visitor.page.locator("main").text_content()
    visitor.page.get_by_role("button", name="1", exact=True).click()
    visitor.page.get_by_role("button", name="direction east").click()
    visitor.take_the_screen()
    visitor.sees("ann programmed 2 west.")
    visitor.sees("bob programmed 1 east.")


@pytest.mark.parametrize("game", GAMES)
def test_random_clicks_play_on_and_never_meet_a_long_list(visit, game):
    visitor = visit().set_up(game)
    for seat in visitor.page.get_by_label("Played by").all():
        seat.select_option("person")
    visitor.press("Start the game")
    for seed in range(8):
        accepted = visitor.click_at_random(10, seed)
        assert visitor.page.locator("#moves button").count() <= 20
    assert accepted >= 5


@pytest.mark.parametrize("game", ["candyland", "chopper"])
def test_a_game_is_finished_verified_downloaded_and_replayed(visit, game, tmp_path):
    visitor = visit().start(game, {"ann": "person", "bob": "bot"})
    page = visitor.page
    page.get_by_label("Quick bots").check()
    visitor.click_at_random(600)
    assert re.fullmatch(r"(ann|bob) wins!", page.locator("#ending > h2").inner_text())
    last_picture = page.locator("#board").inner_html()

    visitor.press("Verify the log")
    visitor.sees(re.compile("The log holds.* It matches the receipt"), within="#ending")
    for label in ("the log", "my receipt"):
        with page.expect_download() as download:
            visitor.press(f"Download {label}")
        download.value.save_as(tmp_path / label)
    command = [*REFEREE, "verify", tmp_path / "the log", "--receipt", tmp_path / "my receipt"]
    assert subprocess.run(command, env=environment(), capture_output=True).returncode == 0

    last = len(json.loads((tmp_path / "the log").read_text())["entries"]) - 2
    page.get_by_role("slider").press("Home")
    visitor.sees(re.compile(f"^0 of {last}$"), within="#ending")
    visitor.press("Next")
    visitor.sees(re.compile(f"^1 of {last}$"), within="#ending")
    assert page.locator("#entries li").last.get_attribute("value") == "1"
    page.get_by_role("slider").press("End")
    visitor.sees(f"{last} of {last}", within="#ending")
    assert page.locator("#board").inner_html() == last_picture


def test_a_log_that_is_not_the_receipt_s_fails(visit):
    visitor = visit().start("candyland", {"ann": "bot"})
    visitor.page.get_by_label("Quick bots").check()
    visitor.sees("ann wins!", within="#ending")
    visitor.page.wait_for_selector("#ending button")
    visitor.page.evaluate("""() => {
        const table = JSON.parse(localStorage.getItem(localStorage.key(0)));
        table.receipt.hash = "0".repeat(64);
        localStorage.setItem(localStorage.key(0), JSON.stringify(table));
    }""")
    visitor.page.reload()
    visitor.press("Verify the log")
    visitor.sees("The hash is not the receipt's", within="#ending")
