"""Play by links, in browsers that share nothing, and through outages."""

import json
import re
import time

import pytest
from redis import Redis

from tabletop_referee.server.embedded_redis import url_if_running
from tests.browser.scenes import PEOPLE, Scene
from tests.servers import referee_server
from tests.sessions.tables import SPECTATOR, ok

pytestmark = pytest.mark.slow

_OF_THE_SESSION = re.compile(r"[0-9a-f]{24,}|\d{4}-\d\d-\d\dT[\d:.]+Z")
NOTE_NOTIFICATIONS = """
    window.notified = [];
    document.hasFocus = () => false;
    window.Notification = class {
        static permission = "granted";
        constructor(title, { body }) { notified.push([title, body]) }
    };
"""


def test_an_invitation_is_used_only_by_a_press_and_the_host_sees_who_has_come(visit):
    host = visit().start("candyland", {"ann": "person", "bob": "link", "cy": "link"})
    first = host.link("Link for bob")
    host.sees("works only on this computer", within="#door")
    preview, stranger = visit(first), visit(first)
    preview.button("Take bob's seat").wait_for()
    assert not [each.url for each in preview.responses if "/v1/sessions" in each.url]
    stranger.sit("bob").sees("Waiting for cy", within="#door")
    host.sees("bob ✓ has come", within="#door")
    preview.press("Take bob's seat")
    assert "for your other device" in preview.text("#notice")

    host.agree("Replace bob's link")
    host.sees("bob has not come yet", within="#door")
    link = host.link("Link for bob")
    preview.press("Take bob's seat")
    preview.sees("it has been replaced", within="#notice")
    host.agree("Seat a bot for cy")
    guest = visit(link).sit("bob")
    guest.sees("Waiting for ann", within="#moves")
    host.offered()
    assert ["Your move" in each.page.title() for each in (host, guest)] == [True, False]
    assert "invitation" not in guest.page.url
    assert not [each.url for each in guest.responses if link[-32:] in each.url.partition("#")[0]]

    joined = next(each for each in guest.responses if each.url.endswith("/join")).json()
    assert joined["session"]["client_seed"].split()[1:] == [each.record["seats"][0]["share"] for each in (host, guest)]
    assert [each.page.locator("#trust:visible").count() for each in (host, guest)] == [0, 0]
    guest.page.goto(link)
    guest.sees("Waiting for ann", within="#moves")


def test_a_browser_says_when_its_share_was_left_out_or_its_seat_came_from_another(visit):
    host = visit().start("hamsters", {"ann": "person", "bob": "link"})
    guest = visit(host.link("Link for bob"))
    guest.page.route("**/join", lambda route: route.continue_(post_data=route.request.post_data_json | {"share": "x"}))
    assert "share was left out" in guest.sit("bob").text("#trust")

    host.page.get_by_text("Links to this table").click()
    phone = visit(host.link("For ann's other device"))
    phone.offered()
    phone.page.reload()
    assert "Whoever sent you its link can see the same secrets" in phone.text("#trust")
    host.agree("Hand ann's seat to a bot")
    host.sees("Waiting for bob", within="#moves")
    phone.press("Take my seat back")
    for device in (host, phone):
        device.sees("ann takes the seat again")
        assert "token" not in device.text("main")
    assert host.page.locator("#trust:visible").count() == 0


def test_the_host_s_browser_holds_no_way_to_a_guest_s_secrets(visit, service):
    host = visit().start("xenohunters", {"ann": "person", "bob": "link"})
    visit(host.link("Link for bob")).sit("bob").sees("Waiting for ann", within="#moves")
    record = host.record
    tokens = re.findall(rf"{record['id']}\.[^\"]+", json.dumps(record))
    assert len(tokens) == 5
    for token in tokens:
        body, headers = {"session": record["id"], "player": "bob"}, {"Authorization": f"Bearer {token}"}
        asked = host.page.request.post(f"{service.url}/v1/games/xenohunters/view", data=body, headers=headers)
        assert asked.status in (401, 403)


def test_a_player_whose_seat_a_bot_plays_is_asked_about_a_draw(visit):
    host = visit().start("candyland", {"ann": "person", "bob": "link"})
    guest = visit(host.link("Link for bob")).sit("bob")
    guest.agree("Hand bob's seat to a bot")
    host.sees("A bot plays for bob")
    host.agree("Offer a draw")
    host.sees("It is up to bob.", within="#offers")
    guest.press("Agree")
    host.sees("A draw.", within="#ending")


def test_friends_undo_take_back_draw_and_follow_a_rematch(visit):
    host = visit().set_up("chopper", {"ann": "link", "bob": "person"}, "small", round_limit=12)
    host.page.get_by_label("Clock").select_option("20 minutes each, plus 15 seconds a turn")
    guest = visit(host.start().link("Link for ann")).sit("ann")
    guest.sees(re.compile(r"^bob has 19:\d\d$"), within="#clocks")
    guest.sees("ann has 20:00", within="#clocks")
    host.page.get_by_text("Links to this table").click()
    watcher = visit(host.link("For spectators"))

    def dutch_is_on(cell):
        for visitor in (host, guest):
            visitor.page.locator(f"[data-piece=dutch][data-at={cell}]").wait_for()

    host.choose(host.cell("J9"))
    dutch_is_on("J9")
    host.press("Undo")
    dutch_is_on("K10")
    host.choose(host.cell("K9"))
    dutch_is_on("K9")
    guest.agree("Offer a draw")
    host.sees("ann would like a draw", within="#offers")
    host.press("Decline")
    guest.page.locator("#offers").wait_for(state="hidden")
    host.agree("Ask for a take-back")
    dutch_is_on("K10")
    host.agree("Offer a draw")
    guest.press("Agree")
    for visitor in (host, guest, watcher):
        visitor.sees("A draw.", within="#ending")
        assert visitor.page.locator("#standings li").evaluate_all("all => all.map(e => e.value)") == [1, 1]

    watcher.press("Verify the log")
    watcher.sees("The log holds", within="#ending")
    finished = host.record["session"]
    host.press("Rematch")
    guest.press("Agree to the rematch")
    guest.sees("ann plays Dutch", within="#goal")
    guest.offered()
    for visitor in (host, watcher):
        visitor.sees("Waiting for ann", within="#moves")
        visitor.sees("bob has 20:00", within="#clocks")
        visitor.sees("of 12", within="header")
    assert host.record["session"] == guest.record["session"] == watcher.record["session"] != finished


def test_a_game_under_way_is_called_off_only_if_both_agree(visit):
    host = visit().start("candyland", {"ann": "person", "bob": "link"})
    guest = visit(host.link("Link for bob")).sit("bob")
    host.press("Draw a card")
    guest.offered()
    host.agree("Call the game off")
    guest.sees("to call the game off", within="#offers")
    guest.press("Agree")
    for visitor in (host, guest):
        visitor.sees("The game was called off.", within="#ending")
        assert visitor.page.locator("#standings li").count() == 0


def test_a_loss_on_time_says_so_and_a_spectator_gets_the_log(visit, scene, service):
    table = scene("candyland", opening={"move_seconds": 1, "on_timeout": "resign"})
    table.show_up("ann", "bob")
    watcher = visit(f"{service.url}/#watch={table.tokens[SPECTATOR]}")
    watcher.sees("ann ran out of time.", within="#ending")
    assert watcher.page.locator("#standings bdi").all_inner_texts() == ["bob", "ann"]
    watcher.press("Verify the log")
    watcher.sees("The log holds", within="#ending")


def test_who_has_resigned_only_watches_and_is_told_when_the_game_stands_still(visit, scene):
    table = scene("candyland", players=["ann", "bob", "cy"])
    ann = visit(table.link("ann"))
    ann.agree("Resign")
    ann.sees("Waiting for bob", within="#moves")
    assert ann.page.locator("#seat .buttons, #idle:not(:empty)").count() == 0
    ann.page.clock.set_system_time(time.time() + 180)
    ann.sees("Nobody has moved since", within="#idle")


def test_my_games_follow_whose_move_it_is_and_notify(visit, scene, service):
    first, second = scene("candyland"), scene("chopper")
    bob = visit(first.link("bob"))
    bob.sees("Waiting for ann", within="#moves")
    bob.page.goto(second.link("bob"))
    bob.offered()
    bob.page.add_init_script(NOTE_NOTIFICATIONS)
    bob.page.goto(service.url)
    rows = bob.page.locator("#live-games li")
    bob.sees(re.compile("Your move, bob"), within="#live-games li:has-text('Chopper')")
    assert "Round 1" in rows.first.inner_text()
    assert "Waiting for ann" in rows.last.inner_text()
    bob.responses.clear()
    first.act({"player": "ann", "type": "draw"})
    bob.sees("Your move, bob", within="#live-games li:has-text('Candy Land')")
    assert bob.page.evaluate("notified") == [["Candy Land", "bob to move"]]
    assert not [each.url for each in bob.responses if "/v1/sessions" in each.url]


def test_a_page_that_sees_the_step_fall_has_the_game_stopped(visit, scene, service):
    table = scene("candyland")
    ann = visit(table.link("ann"))
    ann.offered()
    with Redis.from_url(url_if_running(service.folder / ".referee")) as store:
        backup = {key: store.dump(key) for key in store.scan_iter(f"*{table.id}*")}
        ann.press("Draw")
        ann.sees("Waiting for bob", within="#moves")
        for key, value in backup.items():
            store.restore(key, 60_000, value, replace=True)
    # A line that drops and comes back ends the page's wait, as a restart of the service does.
    ann.page.context.set_offline(True)
    ann.page.context.set_offline(False)
    ann.sees("has lost some of this game's moves", within="#ending")
    assert table.current()["session"]["rolled_back"]


def test_a_move_made_in_an_outage_is_sent_when_the_line_is_back(visit, scene):
    table = scene("candyland")
    ann = visit(table.link("ann"))
    ann.offered()
    ann.page.context.set_offline(True)
    failures = []
    ann.page.on("requestfailed", lambda request: request.url.endswith("/adjudicate") and failures.append(request))
    ann.press("Draw")
    ann.sees("Your move will be sent", within="#line")
    while len(failures) < 5:
        ann.page.wait_for_event("requestfailed")
    assert table.step == 0
    ann.page.context.set_offline(False)
    ann.sees("ann moves")
    ann.page.locator("#line").wait_for(state="hidden")
    assert table.step == 1


def test_a_move_that_hangs_is_reported_and_outlasts_a_reload(visit, scene):
    table = scene("candyland")
    ann = visit(table.link("ann"))
    ann.page.route("**/adjudicate", lambda route: None, times=1)
    ann.press("Draw")
    ann.sees("Your move will be sent", within="#line")
    ann.page.reload()
    ann.sees("Waiting for bob", within="#moves")
    assert table.step == 1


def test_a_link_that_fails_to_load_comes_to_life_by_itself(visit, scene, service):
    ann = visit(f"{service.url}/healthz")
    ann.page.route("**/v1/**", lambda route: route.abort())
    ann.page.goto(scene("candyland").link("ann"))
    ann.sees("does not answer", within="#line")
    ann.page.unroute("**/v1/**")
    ann.offered()


def test_a_key_is_asked_of_the_host_and_never_of_a_guest(visit):
    with referee_server(REFEREE_API_KEY="sesame") as service:
        host = visit(service.url)
        for key in ("barley", "sesame"):
            host.page.locator("#key-text").fill(key)
            assert host.page.locator("#key-wrong").is_visible() == (key == "sesame")
            host.press("Use it")
        guest = visit(host.start("hamsters", {"ann": "person", "bob": "link"}).link("Link for bob")).sit("bob")
        guest.offered()
        host.agree("Resign")
        guest.press("Verify the log")
        guest.sees(re.compile("The log holds.* matches the receipt.* signed"), within="#ending")
        guest.page.get_by_label("As seen by").select_option("ann")
        guest.press("Previous")
        guest.sees("0 of 1", within="#ending")
        guest.press("Rematch")
        host.press("Agree to the rematch")
        guest.offered()
        guest.page.get_by_role("link", name="My games").click()
        guest.sees("Your move, bob", within="#saved")
        guest.page.locator("#lobby[aria-busy=false]").wait_for()
        assert guest.page.locator("dialog:visible, #notice:visible, #fault:visible").count() == 0


def test_a_link_opened_after_the_close_or_a_delete_gives_the_log_and_no_receipt(visit, scene):
    table = scene("candyland")
    table.play(2)
    table.close()
    late = visit(table.link("ann"))
    late.press("Verify the log")
    late.sees(re.compile("The log holds.* has no receipt"), within="#ending")
    assert late.page.get_by_text("my receipt").count() == 0

    ok(table.try_delete())
    later = visit(table.link("bob"))
    later.sees("deleted", within="#ending")
    with later.page.expect_download() as download:
        later.press("Download the log")
    assert len(json.loads(download.value.path().read_text())["entries"]) == 4


def test_a_damaged_link_says_so(visit, scene, service):
    assert "copied whole" in visit(scene("candyland").link("ann")[:-3]).text("#notice")
    assert "another browser" in visit(f"{service.url}/#table=abc").text("#notice")


def hunters_experience(visit, service, vent, hiding_place):
    """All that the hunters' page shows and receives, in a round in which the Alien creeps to a hiding place."""
    table = Scene(service, "xenohunters", board="001", players=list(PEOPLE))
    # A first call ends a wait with no step, and the page might or might not read the session before the move.
    table.show_up("ann")
    hunters = visit(table.link("bob"))
    hunters.sees("Waiting for ann", within="#moves")
    alien = {"player": "ann", "character": "alien"}
    for action in (
        {"player": "ann", "type": "place-egg", "at": "K1"},
        {"player": "bob", "type": "done"},
        alien | {"type": "vent", "to": vent},
        alien | {"type": "sneak", "to": hiding_place},
        {"player": "ann", "type": "done"},
    ):
        # The page takes each step in, and waits again, before the next. So both runs make the same calls.
        with hunters.page.expect_request(re.compile(rf"\?after={table.step + 1}&wait=")):
            table.act(action)
    hunters.offered()
    hunters.page.get_by_text("Last request and reply").click()

    traffic = {each.text() for each in hunters.responses if "/v1/" in each.url and "wait=" not in each.url}
    traffic |= {each.text() for each in hunters.responses if "wait=" in each.url and '"entries"' in each.text()}
    assert not [
        text for text in traffic if f'"{hiding_place}"' in text and '"glossary"' not in text and "<svg" not in text
    ]
    shown = hunters.page.locator("#stage, #panels, #entries, #moves").evaluate_all("all => all.map(e => e.innerHTML)")
    return {_OF_THE_SESSION.sub(lambda found: "x" * len(found[0]), text) for text in (*traffic, *shown)}


def test_the_hunters_page_and_traffic_are_the_same_wherever_the_alien_hides(visit, service):
    assert hunters_experience(visit, service, "C1", "A2") == hunters_experience(visit, service, "K6", "I4")
