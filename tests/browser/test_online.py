"""Play by links, in browsers that share nothing, and through outages."""

import json
import re

import pytest

from tests.browser.scenes import PEOPLE, Scene
from tests.servers import referee_server
from tests.sessions.tables import ok

pytestmark = pytest.mark.slow

_OF_THE_SESSION = re.compile(r"v1\.[\w-]{100,}|[0-9a-f]{32,}|\d{4}-\d\d-\d\dT[\d:.]+Z")


def test_an_invitation_seats_one_guest_who_plays_on_with_the_bots_when_the_host_has_gone(visit):
    host = visit().start("candyland", {"ann": "person", "bot": "bot", "bob": "link"})
    link = host.link("bob")
    host.sees("works only on this computer", within="#invitations")
    host.page.get_by_text("Links to this table").click()
    watcher = visit(host.link("For spectators"))
    guest = visit(link)
    guest.sees("Waiting for ann", within="#moves")
    assert "Your move" in host.page.title()
    assert "Your move" not in guest.page.title()
    assert "invitation" not in guest.page.url
    assert "has been used" in visit(link).text("#notice")

    host.agree("Hand my seat to a bot")
    host.button("Take my seat back").wait_for()
    host.page.close()
    guest.page.reload()
    guest.press("Draw")
    for visitor in (guest, watcher):
        visitor.page.locator("#entries li[value='6']").wait_for()
    assert watcher.page.locator("#moves button").count() == 0
    assert not [each.url for each in guest.responses if link[-32:] in each.url.partition("#")[0]]


def test_the_host_s_browser_holds_no_way_to_a_guest_s_secrets(visit, service):
    host = visit().start("xenohunters", {"ann": "person", "bob": "link"})
    visit(host.link("bob")).sees("Waiting for ann", within="#moves")
    record = json.loads(host.page.evaluate("localStorage.getItem('referee:table:' + location.hash.slice(7))"))
    tokens = re.findall(rf"{record['id']}\.[^\"]+", json.dumps(record))
    assert len(tokens) == 5
    for token in tokens:
        body, headers = {"session": record["id"], "player": "bob"}, {"Authorization": f"Bearer {token}"}
        asked = host.page.request.post(f"{service.url}/v1/games/xenohunters/view", data=body, headers=headers)
        assert asked.status in (401, 403)


def test_a_clock_counts_down_and_a_resignation_leads_to_a_rematch(visit):
    host = visit().set_up("chopper", {"ann": "link", "bob": "person"}, round_limit=12)
    host.page.get_by_label("Time for a move").select_option("1 hour")
    guest = visit(host.start().link("ann"))
    guest.sees(re.compile(r"^bob has 5\d:\d\d$"), within="#clocks")
    guest.agree("Resign")
    for visitor in (host, guest):
        visitor.sees("bob wins!", within="#ending")
    guest.press("Rematch")
    guest.page.locator("#seats .row").first.wait_for()
    assert guest.page.get_by_label("Played by").evaluate_all("all => all.map(e => e.value)") == ["person", "link"]
    guest.start().sees("of 12", within="header")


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
        guest = visit(host.start("hamsters", {"ann": "person", "bob": "link"}).link("bob"))
        guest.offered()
        host.agree("Resign")
        guest.press("Verify the log")
        guest.sees(re.compile("The log holds.* matches the receipt.* signed"), within="#ending")
        guest.page.get_by_label("As seen by").select_option("ann")
        guest.press("Previous")
        guest.sees("0 of 1", within="#ending")
        assert not [each.url for each in guest.responses if not each.ok]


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
    table = Scene(service, "xenohunters", players=list(PEOPLE))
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
