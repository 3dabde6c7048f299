"""Play by seat links, in browsers that share nothing."""

import re

import pytest

from tests.sessions.tables import HttpClient, Table

pytestmark = pytest.mark.slow

_OF_THE_SESSION = re.compile(r"v1\.[\w-]{100,}|[0-9a-f]{32,}|\d{4}-\d\d-\d\dT[\d:]+Z")


def test_an_invited_player_follows_the_host_and_both_survive_a_reload(visit):
    host = visit().start("chopper", {"ann": "person", "bob": "link"})
    link = host.page.get_by_label("bob").and_(host.page.locator("input[readonly]")).input_value()
    guest = visit(link)
    host.sees("Waiting for bob", within="#moves")
    for soldier in ("Billy", "Blain", "Mac", "the Predator"):
        guest.press("End turn")
        for visitor in (guest, host):
            visitor.sees(f"it is {soldier}'s turn")

    for visitor in (host, guest):
        visitor.page.reload()
    guest.sees("Waiting for ann", within="#moves")
    host.offered()
    host.cell("G7").click()
    guest.sees("The Predator moves 1 hex from G6 to G7.")
    assert not [each.url for each in guest.responses if link[-48:] in each.url.partition("#")[0]]


def test_a_choice_half_made_outlasts_another_seat_s_move(visit, service):
    table = Table(HttpClient(service.port), "hamsters", players=["ann", "bob", "cy"])
    ann = visit(f"{service.url}/#seat={table.tokens['ann']}")
    ann.page.get_by_role("button", name="2", exact=True).click()
    table.act({"player": "bob", "type": "program"})
    ann.sees("bob has chosen a program.")
    ann.offered()

    # Until it acts, the page's looks at the session get old news, so that its action meets a stale state.
    old_news = table.current("ann")

    def look(route):
        has_acted = any(each.url.endswith("/adjudicate") for each in ann.responses)
        return route.continue_() if has_acted else route.fulfill(json=old_news)

    ann.page.route("**/v1/sessions/*", look)
    ann.page.wait_for_event("response")
    table.act({"player": "cy", "type": "program"})
    ann.press("direction west")
    ann.sees("ann programmed 2 west.")
    assert [each.status for each in ann.responses if each.url.endswith("/adjudicate")] == [409, 200]


def hunters_experience(visit, service, vent, hiding_place):
    """All that the hunters' page shows and receives, in a round in which the Alien creeps to a hiding place."""
    table = Table(HttpClient(service.port), "xenohunters", seed="same cards", players=["alien", "hunters"])
    alien, hunters = (visit(f"{service.url}/#seat={table.tokens[player]}") for player in table.players)
    hunters.sees("Waiting for alien", within="#moves")
    alien.offered()
    alien.cell("K1").click()

    hunters.offered()
    hunters.piece("warlord").click()
    hunters.press("Sprint")
    hunters.cell("B12").click()
    hunters.sees("Warlord sprints from A16 to B12.")
    hunters.press("Done")
    hunters.sees("Waiting for alien", within="#moves")

    for step, verb, square in ((4, "Vent", vent), (5, "Sneak", hiding_place)):
        alien.offered()
        alien.piece("alien").click()
        alien.press(verb)
        alien.cell(square).click()
        hunters.page.locator(f"#entries li[value='{step}']").wait_for()
        alien.page.locator(f'[data-piece="alien"][data-at="{square}"]').wait_for()
    alien.press("Done")
    hunters.sees("Round 2: the hunters act.")
    hunters.offered()
    hunters.page.get_by_text("Last request and reply").click()
    hunters.page.locator("#reply:not(:empty)").wait_for()

    assert hunters.piece("alien").get_attribute("data-at") is None
    traffic = {each.text() for each in hunters.responses if "/v1/" in each.url}
    assert not [text for text in traffic if f'"{hiding_place}"' in text and not text.startswith("<svg")]
    shown = hunters.page.locator("#board, #entries, #moves, #reply").evaluate_all("all => all.map(e => e.innerHTML)")
    return {_OF_THE_SESSION.sub(lambda found: "x" * len(found[0]), text) for text in (*traffic, *shown)}


def test_the_hunters_page_and_traffic_are_the_same_wherever_the_alien_hides(visit, service):
    assert hunters_experience(visit, service, "C1", "A2") == hunters_experience(visit, service, "K6", "I4")


def test_a_damaged_link_says_so(visit, service):
    token = Table(HttpClient(service.port), "candyland").tokens["red"]
    assert "copied whole" in visit(f"{service.url}/#seat={token[:-3]}").notice()
    assert "another browser" in visit(f"{service.url}/#table=abc").notice()
