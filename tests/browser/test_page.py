"""The lobby, saved games, and a page that is safe, works without a mouse or on a phone, and teaches the API."""

import json
import re
import subprocess

import pytest

from tests.browser.scenes import PEOPLE, hunt, kept
from tests.browser.visitor import CHOICES, PHONE
from tests.servers import free_port, referee_server
from tests.sessions.tables import HOST, SPECTATOR, HttpClient, Table, ok

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)>"
# The labels in the panels that reach past their own card or chip.
OVERRUNS = """() => [...document.querySelectorAll("#panels svg text")].filter((text) => {
    const [own, frame] = [text, text.ownerSVGElement].map((each) => each.getBoundingClientRect());
    return own.right > frame.right + 1 || own.left < frame.left - 1;
}).map((text) => text.textContent)"""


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


def test_a_game_is_set_up_and_played_by_keyboard_and_the_focus_is_never_lost(visit):
    visitor = visit()
    page = visitor.page
    assert page.get_by_role("radio", checked=True).evaluate("radio => radio.nextSibling.textContent") == "Pig"
    page.get_by_role("radio", name="Candy Land").focus()
    page.keyboard.press("ArrowDown")
    visitor.sees("Dutch", within="#seats .row:has(option[value=person]:checked)")
    tab_to(page, "#lobby .primary")
    page.keyboard.press("Enter")

    visitor.offered()
    assert page.locator("#moves:focus").count() == 1
    tab_to(page, ".offered", "Shift+Tab")
    first = page.locator(".offered:focus").get_attribute("data-cell")
    page.keyboard.press("ArrowRight")
    second = page.locator(".offered:focus").get_attribute("data-cell")
    assert second != first
    visitor.calm()
    page.keyboard.press("Enter")
    visitor.sees(f" to {second}.")
    visitor.offered()
    assert page.locator("#moves:focus, #moves :focus, .offered:focus").count() == 1


def test_escape_takes_a_pick_back(visit, scene):
    visitor = visit(hunt(scene).link("bob"))
    hunters = visitor.offered()
    visitor.choose(visitor.piece("warlord"))
    assert "B12" in visitor.offered()
    visitor.page.keyboard.press("Escape")
    assert visitor.offered() == hunters


def is_within(inner, outer):
    return all(
        outer[start] - 1 <= inner[start] and inner[start] + inner[size] <= outer[start] + outer[size] + 1
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("game", ["candyland", "hirogen", "xenohunters"])
def test_a_phone_shows_board_roll_and_controls_at_once_with_targets_for_a_finger(visit, scene, game):
    table = hunt(scene) if game == "xenohunters" else scene(game, players=["ann", "bob", "cy"])
    player = table.current()["to_act"][0]
    visitor = visit(table.link(player), **PHONE)
    page, screen = visitor.page, {"x": 0, "y": 0} | PHONE["viewport"]
    has_targets = visitor.offered()
    board, account, side = (page.locator(part).bounding_box() for part in ("#board", "#account", "#side"))
    assert board["y"] + board["height"] <= account["y"] <= side["y"] - account["height"]
    assert is_within(page.locator(CHOICES).first.bounding_box(), screen)
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [375, 667]
    assert page.evaluate(OVERRUNS) == []
    if not has_targets:
        visitor.press("Zoom")
    assert page.locator("#board [data-cell]").nth(1).bounding_box()["width"] >= 36
    own = page.locator(f"#board [data-piece][data-player='{player}']").all()
    assert any(is_within(piece.bounding_box(), board) for piece in own)


def test_a_map_gets_about_half_of_the_window_and_the_spec_is_not_loaded(visit, scene):
    visitor = visit(hunt(scene).link("bob"))
    visitor.offered()
    box = visitor.page.locator("#board > svg").bounding_box()
    assert box["width"] * box["height"] >= 1366 * 800 * 0.45
    assert not [each.url for each in visitor.responses if "openapi" in each.url]


def test_the_lobby_names_the_sides_keeps_the_names_and_says_what_is_wrong(visit):
    visitor = visit().set_up("candyland", PEOPLE).set_up("chopper")
    page = visitor.page
    names = page.get_by_label("Name")
    visitor.sees("Predator", within="#seats .row:first-child")
    assert [name.input_value() for name in names.all()] == list(PEOPLE)

    for name, fault in (("", "The name of seat 2: It cannot be empty."), ("ann", "ann appears twice")):
        names.last.fill(name)
        visitor.submit()
        visitor.sees(fault, within="#fault")
    names.last.fill("bob")
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Round limit").fill("")
    page.get_by_text("Options", exact=True).click()
    visitor.submit()
    visitor.sees("Round limit: ", within="#fault")
    page.locator("[id='option:round_limit']:focus").fill("9")
    visitor.start().offered()
    assert page.locator("#fault:visible, #notice:visible").count() == 0


def test_the_lobby_takes_a_components_file_and_a_long_request_is_copied_as_curl(visit, service, tmp_path):
    visitor = visit(permissions=["clipboard-read", "clipboard-write"]).set_up("candyland", {"o'hara $HOME": "person"})
    page, file = visitor.page, tmp_path / "board.json"
    fetched = ok(HttpClient(service.port).get("/v1/games/candyland/components?board=1984"))
    faults = {"{": "as JSON", "null": "holds no components", '{"name": "é"}': "as UTF-8", '{"spaces": 3}': "under"}
    faults |= {'{"deck": [], "deck": []}': "/deck: This key appears twice", "": "where it ends", "```json": "```json"}
    for text, fault in faults.items():
        file.write_text(text, encoding="cp1252")
        page.locator("#components").set_input_files(file)
        visitor.sees(fault, within="#fault")
    visitor.press("Remove the file")
    page.locator("#fault").wait_for(state="hidden")
    page.locator("#boards").select_option("1984")
    with page.expect_download() as download:
        visitor.press("sample")
    sample = download.value.path().read_text()
    assert json.loads(sample) == fetched["components"]
    assert sample.splitlines()[:2] == ["{", '  "version": 1,']

    # Longer than any one argument of a command may be.
    file.write_text(json.dumps(fetched["components"] | {"padding": "x" * 449_000}))
    page.get_by_text("Last request and reply").click()
    page.locator("#components").set_input_files(file)
    visitor.sees("padding", within="#fault")
    visitor.press("Copy as curl")
    command, shown = page.evaluate("navigator.clipboard.readText()"), visitor.text("#reply")
    assert len(command) > 449_000
    assert json.loads(subprocess.check_output(["sh"], input=command.encode())) == json.loads(shown.removeprefix("422"))

    file.write_text(json.dumps(fetched))
    page.locator("#components").set_input_files(file)
    visitor.start().offered()
    assert "Queen Frostine" in page.locator("#board").text_content()


def test_a_damaged_save_is_called_so_and_kept(visit):
    saved = kept({"id": "abc"})
    saved.item["value"] = '{"id": "ab'
    visitor = visit(saved=saved)
    visitor.sees("is damaged", within="#notice")
    assert visitor.page.evaluate("localStorage.getItem('referee:table:abc')") == '{"id": "ab'


def test_a_save_of_version_1_is_listed_and_its_bot_plays_on(visit, scene):
    table = scene("candyland")
    table.act({"player": "ann", "type": "draw"})
    visitor = visit(saved=table.saved(bob="bot"))
    visitor.sees("bob moves")
    assert [seat["player"] for seat in table.current()["session"]["bots"]] == ["bob"]
    visitor.page.get_by_role("link", name="My games").click()
    visitor.sees("ann and bob", within="#saved")
    visitor.page.get_by_role("link", name="Candy Land").click()
    visitor.press("Draw")
    visitor.page.locator("#entries li[value='5']").wait_for()
    visitor.page.get_by_role("link", name="My games").click()
    visitor.agree("Forget")
    visitor.page.locator("#saved").wait_for(state="hidden")


def test_a_save_of_version_1_without_a_session_is_replayed_under_its_rules(visit, service):
    request = {"players": list(PEOPLE), "board": "001", "options": {"round_limit": 1}}
    result = ok(HttpClient(service.port).post("/v1/games/xenohunters/new", request | {"seed": "s", "rules_version": 1}))
    steps = [{"step": 0, "kind": "new", "input": request, "events": result["events"], "rolls": result["rolls"]}]
    seats = [{"player": player, "kind": "bot"} for player in PEOPLE]
    record = {"id": "abc", "game": "xenohunters", "seats": seats, "seed": "s", "steps": steps, "result": result}
    visitor = visit(saved=kept(record))
    visitor.page.get_by_label("Quick bots").check()
    visitor.sees("there is no log to verify", within="#ending")
    visitor.page.reload()
    visitor.press("Previous")
    visitor.sees(re.compile(r"^(\d+) of (?!\1$)"), within="#ending")
    opening = next(each for each in visitor.responses if each.url.endswith("/new"))
    assert opening.json()["state"] == result["state"]


def test_without_sessions_a_game_is_still_started_and_kept(visit):
    with referee_server(REFEREE_REDIS_URL=f"redis://127.0.0.1:{free_port()}") as service:
        visitor = visit(service.url).start("candyland", {"ann": "person", "bob": "bot"})
        visitor.press("Draw")
        visitor.sees("bob moves from 0")
        visitor.page.reload()
        visitor.sees("ann moves from 0")
        visitor.agree("Resign")
        visitor.sees("bob wins!", within="#ending")
        visitor.press("Rematch")
        visitor.sees("bob moves from 0", within="main:has(#moves .buttons) #entries li[value='1']")


def test_a_save_of_version_2_sends_its_kept_move_and_verifies_against_its_receipt(visit, service):
    table = Table(HttpClient(service.port), "candyland", opening={"blind_host": True}, players=list(PEOPLE))
    ann, bob = table.started["seats"]
    facts = table.current()["session"]
    record = {
        "id": table.id,
        "session": table.id,
        "game": "candyland",
        "seats": [ann | {"kind": "person", "token": table.tokens["ann"]}, bob | {"kind": "link"}],
        "host": table.tokens[HOST],
        "spectator": table.tokens[SPECTATOR],
        "receipt": {name: facts[name] for name in ("commitment", "public_key", "step", "hash")},
        "unsent": {"step": 0, "action": {"player": "ann", "type": "draw"}, "label": "Draw a card"},
    }
    visitor = visit(saved=kept(record, version=2))
    visitor.sees("ann moves from 0")
    assert visitor.page.locator("#trust:visible").count() == 0
    visitor.agree("Resign")
    visitor.press("Verify the log")
    visitor.sees(re.compile("The log holds.* matches the receipt"), within="#ending")
    assert visitor.record.keys() >= record.keys() - {"unsent"}


def test_no_name_reverses_its_line_and_hebrew_stays(visit, service):
    request = {"players": ["ann", "דנה"]}
    result = ok(HttpClient(service.port).post("/v1/games/candyland/new", request | {"seed": "s"}))
    steps = [{"step": 0, "kind": "new", "input": request, "events": result["events"], "rolls": result["rolls"]}]
    seats = [{"player": player, "kind": "person"} for player in request["players"]]
    record = {"id": "abc", "game": "candyland", "seats": seats, "seed": "s", "steps": steps, "result": result}
    visitor = visit(saved=kept(json.loads(json.dumps(record).replace("ann", "\u202eann"))))
    visitor.press("Draw")
    visitor.sees("דנה", within="#moves")
    assert "\u202e" not in visitor.text("#account") + visitor.text("#moves") + visitor.text("#seat")
