"""No slip shows a secret or costs a move."""

import re

import pytest

from tests.browser.scenes import hunt
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.slow

# Dates the next press 250 ms after the last, as a hand would, however long the page has taken over the first.
AS_IF_AT_ONCE = """(type) => {
    let first;
    addEventListener(type, ({ timeStamp }) => (first ??= timeStamp), true);
    const real = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    Object.defineProperty(Event.prototype, "timeStamp", { get() { return first ? first + 250 : real.call(this) } });
}"""


def click_again(visitor, x, y):
    """The second half of a double click."""
    visitor.page.mouse.move(x, y)
    visitor.page.mouse.down(click_count=2)
    visitor.page.mouse.up(click_count=2)


def test_a_result_stays_for_all_to_see_and_a_held_enter_stops_at_the_hand_over(visit, scene):
    table = scene("hamsters").arrange("hamsters", {"ann": {"at": "E1"}, "bob": {"at": "I1"}})
    visitor = visit(saved=table.saved())
    page = visitor.page
    page.get_by_text("Last request and reply").click()
    visitor.take_the_screen()
    visitor.choose(visitor.cell("G1"))
    visitor.press("Confirm")
    visitor.button("Pass the screen to bob").focus()
    assert not re.search(r"2 east|\"east\"", page.locator("body").text_content())
    visitor.calm()
    page.keyboard.down("Enter")
    visitor.button("I am bob").focus()
    visitor.calm()
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert page.locator(".hand-over").is_visible()
    assert page.locator("main svg").count() == 0

    visitor.press("I am bob")
    visitor.choose(visitor.cell("G1"))
    visitor.press("Confirm")
    visitor.button("Pass the screen to ann").wait_for()
    visitor.sees("Collided", within="#board")
    visitor.sees("ann programmed 2 east.")


def test_a_challenge_is_shown_with_no_new_dice_beside_it_even_if_the_challenger_goes_on(visit, scene):
    table = scene("liars-dice")
    table.act({"player": "ann", "type": "bid", "count": 1, "face": table.current()["state"]["cups"]["ann"][0]})
    visitor = visit(saved=table.saved())
    visitor.take_the_screen()
    visitor.press("Challenge")
    visitor.button("Pass the screen to bob").wait_for()
    visitor.sees("bob loses a die")
    assert "(secret)" not in visitor.page.locator("body").text_content()

    visitor.take_the_screen()
    visitor.agree("Hand bob's seat to a bot")
    visitor.press("Take bob's seat back")
    visitor.sees("bob takes the seat again")


def test_a_second_enter_does_not_take_the_next_player_s_turn(visit, scene):
    table = scene("candyland")
    visitor = visit(saved=table.saved())
    visitor.offered()
    visitor.calm()
    visitor.page.evaluate(AS_IF_AT_ONCE, "keydown")
    visitor.page.keyboard.press("Enter")
    visitor.sees("ann moves")
    visitor.page.locator("#moves .buttons button:focus").wait_for()
    visitor.page.keyboard.press("Enter")
    assert visitor.page.locator("#moves .buttons button:focus").count() == 1
    assert len(visitor.moves) == table.step == 1


def test_no_second_click_goes_through_a_hand_over_or_onto_the_board(visit, scene):
    table = scene("xenohunters", board="001")
    visitor = visit(saved=table.saved())
    visitor.press("Pass the screen to ann")
    place = visitor.middle(visitor.button("I am ann"))
    visitor.press("I am ann")
    assert len(visitor.offered()) > 50
    click_again(visitor, *place)
    assert visitor.page.locator("#about .why, #moves .primary").count() == 0

    assert table.step == 0
    visitor.choose(visitor.cell("F8"))
    passing = visitor.middle(visitor.button("Pass the screen to bob"))
    for slow_click in (place, passing, passing):
        visitor.calm()
        visitor.page.mouse.click(*slow_click)
    assert visitor.page.locator(".hand-over").is_visible()
    assert table.step == 1


def test_a_double_click_ends_one_turn(visit, scene):
    table = scene("chopper")
    visitor = visit(saved=table.saved())
    for step in (1, 2):
        end = visitor.button(table.description("bob", "end-turn")["label"])
        place = visitor.middle(end)
        visitor.hit(end)
        visitor.page.locator("#moves .primary, #entries li[value='1']").first.wait_for()
        if visitor.page.locator("#moves .primary").count():
            place = visitor.middle(visitor.button("Confirm"))
            visitor.press("Confirm")
        visitor.page.locator(f"#entries li[value='{step}']").wait_for()
        visitor.offered()
        click_again(visitor, *place)
        assert visitor.page.locator("#moves .extras").is_visible()
        assert table.step == step


def test_back_and_forward_bring_no_secret_back(visit, scene, service):
    visitor = visit(saved=hunt(scene).saved())
    page = visitor.page
    for away in ("./", "healthz"):
        visitor.take_the_screen()
        assert page.locator("[data-holder]").count() > 0
        page.goto(f"{service.url}/{away}")
        page.evaluate("history.back()")
        page.locator(".pass").wait_for()
        assert page.locator("[data-holder], #entries i").count() == 0


def test_an_action_with_a_warning_is_marked_and_asks_first(visit, scene):
    table = hunt(scene, warlord={"status": "hidden", "at": "B12", "last_seen": ["B12"]})
    sprint = table.description("bob", "sprint", character="warlord", to="G12")
    far = next(
        action["to"]
        for action in table.ask("actions", player="bob", type="sprint")["actions"]
        if action["character"] == "warlord" and action["to"][0] == "I"
    )
    visitor = visit(table.link("bob"))
    visitor.choose(visitor.piece("warlord"))
    assert "warned" in visitor.cell(far).get_attribute("class")
    assert "warned" not in visitor.cell("B13").get_attribute("class")
    before = table.step
    visitor.choose(visitor.cell(far))
    visitor.sees(sprint["warning"], within="#moves")
    visitor.press("Cancel")
    assert far in visitor.offered()
    assert table.step == before


def test_a_click_on_one_s_own_piece_only_explains_it(visit, scene):
    visitor = visit(scene("chopper").link("bob"))
    visitor.choose(visitor.piece("dutch"))
    assert "Dutch" in visitor.text("#about")
    assert "K10" not in visitor.offered()
    assert visitor.page.locator("#moves .primary").count() == 0


def test_a_gift_goes_to_the_receiver_that_was_clicked(visit, scene):
    giver, taker = {"at": "B12", "hand": ["medkit"]}, {"at": "B13", "hand": ["railgun"]}
    table = scene("xenohunters", board="001")
    table.act({"player": "ann", "type": "place-egg", "at": "K1"})
    hands = {each["id"]: each["hand"] for each in table.current()["state"]["characters"] if "hand" in each}
    giver["hand"], taker["hand"] = hands["warlord"], hands["armature"]
    table.arrange("characters", {"warlord": giver, "armature": taker})
    gift = table.description("bob", "give", character="warlord", to="armature", cards=giver["hand"])
    visitor = visit(table.link("bob"))
    visitor.choose(visitor.piece("warlord"), visitor.piece("armature"))
    visitor.sees(gift["label"], within="#moves")


def test_an_attack_whose_odds_fail_still_asks(visit, scene):
    table = scene("chopper").arrange("figures", {"dutch": {"at": "H8"}})
    visitor = visit(table.link("bob"))
    visitor.page.route("**/odds", lambda route: route.abort())
    visitor.press(table.description("bob", "shoot")["label"])
    visitor.sees("The odds could not be worked out.", within="#moves")
    assert visitor.moves == []


def test_on_touch_a_move_is_shown_before_it_is_made(visit, scene):
    table = scene("chopper")
    visitor = visit(table.link("bob"), **PHONE)
    visitor.choose(visitor.cell("J9"))
    visitor.sees(table.description("bob", "move", to="J9")["label"], within="#moves .proposal >> xpath=..")
    assert visitor.page.locator("#board .planned").count() == 1
    assert table.step == 0
    visitor.press("Confirm")
    visitor.sees("from K10 to J9")


def test_a_program_from_a_stale_page_is_not_entered_for_the_next_turn(visit, scene):
    table = scene("hamsters")
    coast = table.description("ann", "program")["label"]
    ann = visit(table.link("ann"))
    ann.page.route("**/v1/sessions/*?after=*", lambda route: None)
    ann.page.reload()
    ann.offered()
    while table.current()["state"]["turn"] == 1:
        table.play(1, bot=True)
    before = table.step
    ann.press(coast)
    ann.page.locator("#moves .primary, #notice:not(:empty)").first.wait_for()
    if ann.page.locator("#moves .primary").count():
        ann.press("Confirm")
    assert "Your move was not made" in ann.text("#notice")
    assert table.step == before


def test_another_seat_s_answer_leaves_my_controls_and_focus_alone(visit, scene):
    table = scene("hamsters", players=["ann", "bob", "cy"])
    ann = visit(table.link("ann"))
    ann.choose(ann.page.locator("[data-means*='size=2'][data-means*='=west']"))
    ann.button("Confirm").focus()
    held = ann.button("Confirm").element_handle()
    for step, other in enumerate(("bob", "cy"), 1):
        table.act({"player": other, "type": "program"})
        ann.page.locator(f"#entries li[value='{step}']").wait_for()
        assert held.evaluate("button => button === document.activeElement")
    ann.press("Confirm")
    ann.sees("ann programmed 2 west.")
    assert [each.status for each in ann.responses if each.url.endswith("/adjudicate")] == [200]
