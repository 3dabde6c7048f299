"""Every game is played by clicking, teaches itself, and can be followed."""

import json
import re
import subprocess

import pytest

from tabletop_referee.registry import GAMES
from tests.browser.scenes import hunt
from tests.browser.visitor import CHOICES, PHONE
from tests.servers import REFEREE, environment

pytestmark = pytest.mark.slow

API_WORDS = re.compile(r"\b(true|false|none|undefined|null|NaN)\b|[a-z]_[a-z]|[a-z]-\d|`")
MARKUP = "<img src=x onerror=alert(1)>"
# Notes each journey that the page animates: the piece, and the cells nearest to the points that it passes.
NOTE_JOURNEYS = """() => {
    window.journeys = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        const cells = [...document.querySelectorAll("#board [data-cell]")]
            .map((cell) => [cell.dataset.cell, cell.getBoundingClientRect()]);
        const cellAt = ({ transform }) => {
            const { x, y } = new DOMPoint().matrixTransform(new DOMMatrix(transform))
                .matrixTransform(this.ownerSVGElement.getScreenCTM());
            const away = ([, box]) => Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
            return cells.sort((one, other) => away(one) - away(other))[0][0];
        };
        journeys.push([this.firstChild.dataset.piece, frames.map(cellAt).join(" ")]);
        return animate.call(this, frames, timing);
    };
}"""


def test_a_soldier_moves_by_a_click_and_sees_the_odds_before_he_shoots(visit, scene):
    table = scene("chopper")
    visitor = visit(table.link("bob"))
    guide = table.guide("bob")
    visitor.sees(guide["status"], within="#moves")
    assert "Dutch" in guide["status"]
    assert guide["goal"] in visitor.text("#goal")
    assert "H8" in visitor.offered()
    visitor.choose(visitor.cell("H8"))
    visitor.sees("Dutch moves 4 hexes from K10 to H8.")
    visitor.choose(visitor.piece("predator"))
    # 5+ to hit, with 1 on for the clearing and 1 off for Camouflage.
    visitor.sees("1/3", within="#moves")
    assert visitor.page.locator(".odds b").all_inner_texts() == ["2/3", "1/3"]
    assert "Camouflage" in visitor.text("#moves")
    assert "against" not in visitor.text(".odds")
    visitor.press("Confirm")
    visitor.sees(re.compile("^[1-6]Dutch (hits|misses) the Predator"))
    assert re.fullmatch("[1-6]", visitor.text("#entries li:last-child .die"))


def test_why_not_answers_what_was_asked_of_a_soldier(visit, scene):
    table = scene("chopper").arrange("figures", {"predator": {"at": "B4"}})
    visitor = visit(table.link("bob"))
    visitor.choose(visitor.cell("G8"))
    visitor.sees("G8 is 5 hexes away; Dutch moves 4.", within="#about")
    visitor.choose(visitor.piece("predator"))
    visitor.sees(table.refusal("bob", "shoot", target="predator"), within="#about")
    visitor.choose(visitor.piece("mac"))
    visitor.sees(table.refusal("bob", "move", figure="mac", to="I10"), within="#about")
    visitor.choose(visitor.cell("J9"))
    visitor.sees("from K10 to J9")
    visitor.choose(visitor.cell("J8"))
    visitor.sees(table.refusal("bob", "move", to="J8"), within="#about")


def test_why_not_answers_what_was_asked_of_a_racer_who_then_places_a_wall(visit, scene):
    block = {"id": "yellow-1", "kind": "yellow", "quadrant": 1, "at": "C2"}
    table = scene("hirogen", players=["ann", "bob", "cy"])
    table.arrange("pieces", {2: {"at": "C2", "stun": 2}}, objects=[block])
    visitor = visit(table.link("ann"))
    visitor.choose(visitor.piece("2"))
    visitor.sees(table.refusal("ann", "step", piece=2, to="C3"), within="#about")
    visitor.choose(visitor.piece("1"), visitor.cell("B2", 2))
    visitor.sees("another quadrant", within="#about")
    visitor.choose(visitor.cell("B4", 1))
    visitor.sees(table.refusal("ann", "step", piece=1, to="B4"), within="#about")

    visitor.choose(visitor.piece("vertical-wall"))
    x, y = visitor.middle(visitor.cell("A1/B1", 3))
    visitor.calm()
    visitor.page.mouse.click(x + 11, y)
    visitor.sees("ann places a vertical wall on A1/B1 in cy's quadrant.")


def test_a_card_explains_itself_and_a_suppressor_is_named_before_it_is_spent(visit, scene):
    card = "metabolic-suppressor"
    table = hunt(scene, caduceus={"status": "hidden", "at": "E10", "last_seen": ["E10"], "hand": [card]})
    bob = visit(table.link("bob"), **PHONE)
    bob.choose(bob.piece("caduceus"), bob.piece(card))
    assert re.search("Metabolic Suppressor.{40}", bob.text("#about"), re.DOTALL)
    assert bob.is_in_sight(bob.button("Sneak"))
    assert bob.page.locator("#moves .primary").count() == 0
    bob.press("Back")
    table.act({"player": "bob", "type": "done"})
    table.act({"player": "ann", "type": "sense", "character": "alien", "target": "caduceus"})
    bob.button(table.description("bob", "answer")["label"]).wait_for()
    bob.choose(bob.cell("G11"), bob.cell("E9"))
    bob.button("Confirm").wait_for()
    assert "Metabolic Suppressor" in bob.text("#moves")
    assert bob.moves == []


def test_the_rules_have_topics_and_a_search_and_an_event_leads_to_its_rule(visit, scene):
    table = scene("chopper")
    table.act({"player": "bob", "type": "end-turn"})
    visitor = visit(table.link("bob"))
    page = visitor.page
    visitor.hit(page.get_by_role("button", name="rule chopper.turn.order").first)
    assert GAMES["chopper"].rules("chopper.turn.order").text in page.locator("#catalogue :focus").inner_text()
    assert page.locator("#catalogue h3").count() > 5
    assert "`" not in visitor.text("#rules")
    page.get_by_label("Search the rules").fill("CLAYMORE predator")
    found = page.locator("#rules section:visible").all_inner_texts()
    assert found
    assert all("claymore" in text.lower() for text in found)


def test_a_piece_travels_along_its_path_unless_motion_is_unwanted(visit, scene):
    table = scene("chopper")
    moving, still = visit(table.link("ann"), reduced_motion="no-preference"), visit(table.link("ann"))
    for visitor in (moving, still):
        visitor.sees("Waiting for bob", within="#moves")
        visitor.page.evaluate(NOTE_JOURNEYS)
    table.act({"player": "bob", "type": "move", "path": ["K9", "K8", "J8"]})
    for visitor in (moving, still):
        visitor.page.locator("#board .trail").wait_for(state="attached")
    assert moving.page.evaluate("journeys") == [["dutch", "K10 K9 K8 J8"]]
    assert still.page.evaluate("journeys") == []


def test_hamsters_slide_beat_by_beat_and_a_collision_leaves_a_trace(visit, scene):
    table = scene("hamsters").arrange("hamsters", {"ann": {"at": "E1"}, "bob": {"at": "I1"}})
    ann = visit(table.link("ann"), reduced_motion="no-preference")
    ann.page.locator("[data-cell='G1'].offered").hover()
    ann.sees(table.description("ann", "program", size=2, direction="east")["label"], within="#about")
    ann.page.evaluate(NOTE_JOURNEYS)
    table.act({"player": "ann", "type": "program", "size": 2, "direction": "east"})
    table.act({"player": "bob", "type": "program", "size": 2, "direction": "west"})
    ann.sees("Collided", within="#board")
    assert ann.page.locator(".trace").all_text_contents() == ["Collided"]
    assert sorted(ann.page.evaluate("journeys")[:2]) == [["ann", "E1 F1"], ["bob", "I1 H1"]]


def test_a_drawn_card_shows_its_face_and_takes_one_line(visit, scene):
    table = scene("candyland")
    drawn = table.act({"player": "ann", "type": "draw"})
    visitor = visit(table.link("bob"))
    assert visitor.text("#entries li:last-child .face").lower() == drawn["rolls"][0]["result"].replace("-", " ")
    assert visitor.page.locator("#entries li[value='1'] p").count() == len(drawn["events"])


@pytest.mark.parametrize("game", GAMES)
def test_random_clicks_meet_no_field_and_no_long_list_and_names_stay_text(visit, scene, game):
    visitor = visit(saved=scene(game, players=[MARKUP, "</svg><b>", "cy"]).saved())
    for seed in range(9):
        accepted = visitor.click_at_random(3, seed)
        assert visitor.page.locator(CHOICES).count() <= 24
        assert not API_WORDS.search(visitor.page.locator("#moves").inner_text())
    assert accepted >= 3
    visitor.take_the_screen()
    assert MARKUP in visitor.page.locator("#board, #panels").evaluate_all("all => all.map(e => e.textContent).join()")
    assert visitor.page.locator("main img, #board b").count() == 0


def test_a_roll_in_pig_takes_one_press_and_a_bust_is_told_once(visit, scene):
    visitor = visit(saved=scene("pig").saved(), **PHONE)
    step = 0
    while "rolls a 1" not in visitor.page.locator("#entries").inner_text():
        visitor.press("Roll")
        step += 1
        visitor.page.locator(f"#entries li[value='{step}'] .die").wait_for()
    assert visitor.text("#entries li:last-child").count("rolls") == 1


def test_cards_are_passed_and_played_by_clicks(visit, scene):
    table = scene("hearts", players=["ann", "bob", "cy", "dee"])
    hands = table.current()["state"]["hands"]
    player = next(name for name, hand in hands.items() if "2C" in hand)
    first, second, third, fourth = [card for card in hands[player] if card != "2C"][:4]
    visitor = visit(table.link(player))
    visitor.choose(*map(visitor.piece, (first, second, third, fourth)))
    assert visitor.button("1 too many").is_disabled()
    visitor.press(visitor.piece(second).get_attribute("data-label"))
    visitor.press("Confirm")
    visitor.sees("Waiting for", within="#moves")
    assert sorted(visitor.moves[0]["cards"]) == sorted([first, third, fourth])
    table.play(3)
    visitor.choose(visitor.piece("2C"))
    visitor.page.locator("[data-piece='2C']:not([data-holder])").wait_for()


def test_a_disc_is_dropped_by_a_click_anywhere_in_its_column(visit, scene):
    visitor = visit(saved=scene("connect-four").saved())
    for step, column in enumerate("CDCDCDC", 1):
        visitor.choose(visitor.page.locator(f"[data-means='column={column}']").last)
        visitor.page.locator(f"#entries li[value='{step}']").wait_for()
    visitor.sees("ann wins!", within="#ending")


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_the_newest_step_is_whole_and_in_sight_and_a_replay_keeps_its_traces(visit, scene, screen):
    table = scene("hamsters").arrange("hamsters", {"ann": {"at": "E1"}, "bob": {"at": "I1"}})
    ann = visit(table.link("ann"), **screen)
    ann.offered()
    table.act({"player": "ann", "type": "program", "size": 2, "direction": "east"})
    told = table.act({"player": "bob", "type": "program", "size": 2, "direction": "west"})
    newest = ann.page.locator("#entries li[value='3']")
    ann.sees("Collided", within="#board")
    assert ann.is_in_sight(newest)
    assert all(event["text"] in ann.page.locator("#spoken").text_content() for event in told["events"])
    trails = ann.page.locator(".trail").count()

    table.act({"player": "bob", "type": "resign"})
    ann.page.get_by_role("slider").fill("3")
    ann.sees("3 of 4", within="#ending")
    with ann.page.expect_response("**/guide"):
        ann.page.get_by_label("As seen by").select_option("bob")
    assert (ann.page.locator(".trail").count(), ann.page.locator(".trace").count()) == (trails, 1)
    assert ann.is_in_sight(newest)


def test_a_screen_reader_hears_whose_move_it_is_and_has_the_board_in_words(visit, scene):
    visitor = visit(scene("chopper").link("bob"))
    visitor.offered()
    assert "Your move, bob" in visitor.page.get_by_role("log").text_content()
    visitor.page.get_by_text("The table in words").click()
    visitor.sees(re.compile("Dutch.*K10"), within="#in-words")
    visitor.choose(visitor.cell("J9"))
    visitor.sees(re.compile("Dutch.*J9"), within="#in-words")
    assert "from K10 to J9" in visitor.page.get_by_role("log").text_content()


def test_a_game_is_finished_verified_downloaded_and_replayed(visit, tmp_path):
    visitor = visit().start("xenohunters", {"ann": "person", "bob": "bot"}, round_limit=1)
    page = visitor.page
    page.get_by_label("Quick bots").check()
    visitor.click_at_random(600)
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
    assert "(secret)" not in page.locator("#entries").text_content()
    page.get_by_label("As seen by").select_option("bob")
    visitor.sees("bob plays", within="#goal")
    assert page.locator("[data-holder]").count() == page.locator("#entries p:has(i)").count() == 4
    visitor.press("Next")
    visitor.sees(re.compile(f"^1 of {last}$"), within="#ending")


def test_a_log_that_is_not_the_receipt_s_fails(visit, scene):
    table = scene("candyland")
    table.close()
    saved = table.saved()
    saved.item["value"] = saved.item["value"].replace(table.opened["commitment"], "0" * 64)
    visitor = visit(saved=saved)
    visitor.press("Verify the log")
    visitor.sees("The log does not hold", within="#ending")


def test_a_campaign_shows_its_missions_and_outlasts_a_reload_and_a_look_at_another_game(visit):
    visitor = visit().set_up("xenohunters", {"ann": "bot", "bob": "bot"}, round_limit=1)
    page = visitor.page
    page.get_by_label("Play a campaign").check()
    visitor.start().page.get_by_label("Quick bots").check()
    visitor.button("Go on to Mission 2").wait_for()
    page.get_by_role("link", name="My games").click()
    page.get_by_role("link", name="Go on with the campaign: Mission 2").click()
    page.get_by_label("Go on with the campaign").wait_for()
    page.reload()
    visitor.set_up("chopper").set_up("xenohunters")
    for mission in (2, 3, 4):
        if mission > 2:
            visitor.press(f"Go on to Mission {mission}")
        visitor.sees(f"Mission {mission - 1}", within="#side:has(#lobby:visible) #story")
        assert page.get_by_role("link", name="Go on with the campaign").count() == 1
        visitor.start().sees(f"Mission {mission}", within="header")
    visitor.button("Verify the log").wait_for()
    assert re.findall(r"^Mission (\d)", visitor.text("#story"), re.MULTILINE) == ["1", "2", "3", "4"]
    assert not re.search("Go on to|/setup", visitor.text("main"))
