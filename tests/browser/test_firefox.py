"""The main flows in a stock Firefox, driven by Marionette with real key, mouse and touch input."""

import os
import shutil
import signal
from contextlib import contextmanager, suppress

import pytest

from tests.browser.scenes import hunt
from tests.servers import Server, free_port, reply_to, wait_for
from tests.sessions.tables import HttpClient, Table, ok

pytestmark = pytest.mark.slow

ENTER = "\ue007"
CHOICES = "#moves[aria-busy=false] .buttons button:not(.pass)"


class Firefox(Server):
    def is_ready(self):
        return b"marionetteProtocol" in reply_to(self.port, b"")


class Driver:
    def __init__(self, marionette):
        self.marionette = marionette

    def open(self, url, width=1366, height=800):
        self.marionette.set_window_rect(width=width, height=height)
        self.marionette.navigate("about:blank")
        self.marionette.navigate(url)

    def run(self, script, *arguments):
        return self.marionette.execute_script(script, script_args=arguments, sandbox=None)

    def find(self, selector, text=""):
        """The first element that is on show and has this text, once there is one."""
        from marionette_driver.errors import JavascriptException

        def look():
            # A page that is being left cannot answer.
            with suppress(JavascriptException):
                return self.run(
                    """return [...document.querySelectorAll(arguments[0])]
                        .find((each) => each.checkVisibility() && each.textContent.includes(arguments[1]))""",
                    selector,
                    text,
                )

        return wait_for(look, seconds=60)

    def count(self, selector):
        return self.run("return document.querySelectorAll(arguments[0]).length", selector)

    def press(self, selector, text="", *, pointer="mouse", times=1):
        element = self.find(selector, text)
        self.find("main:not([aria-disabled])")
        self.run("arguments[0].scrollIntoView({ block: 'nearest' })", element)
        actions = self.marionette.actions.sequence("pointer", pointer, {"pointerType": pointer})
        actions.pointer_move(0, 0, origin=element)
        for _ in range(times):
            actions.pointer_down().pointer_up()
        actions.perform()

    def keys(self):
        return self.marionette.actions.sequence("key", "keyboard")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    from marionette_driver.marionette import Marionette

    profile, port = tmp_path_factory.mktemp("firefox"), free_port()
    (profile / "user.js").write_text(f'user_pref("marionette.port", {port});')
    program = shutil.which("firefox-esr") or "firefox"
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", str(profile)]
    with Firefox(command, profile, port, os.environ | {"HOME": str(profile)}).running():
        marionette = Marionette("127.0.0.1", port=port)
        marionette.start_session()
        yield Driver(marionette)
        marionette.delete_session()


def test_an_invitation_is_taken_by_a_press_and_its_game_played_verified_and_replayed(firefox, service):
    seating = {"players": ["ann", "bob"], "bots": [{"player": "bob"}], "client_seed": "host"}
    table = Table(HttpClient(service.port), "candyland", opening={"blind_host": True}, start=False)
    invitation = ok(table.post("new", **seating))["seats"][0]["invitation"]
    firefox.open(f"{service.url}/#player=ann&invitation={invitation}")
    firefox.find("#door button")
    assert table.current()["session"]["awaiting"] == ["ann"]
    firefox.press("#door button", "Take ann's seat")
    firefox.press(CHOICES, "Draw")
    assert len(table.current()["session"]["client_seed"].split()) == 2
    firefox.find("#entries", "bob moves")
    firefox.find("#entries .face")
    firefox.press("#seat button", "Resign")
    firefox.press("#question-yes")
    firefox.find("#ending", "bob wins!")
    firefox.press("#ending button", "Verify the log")
    firefox.find("#finding", "The log holds")
    firefox.press("#ending button", "Previous")
    assert wait_for(lambda: len(set(firefox.find("#ending output").text.split(" of "))) == 2)


def test_no_double_click_held_key_or_back_gets_past_a_hand_over(firefox, scene, service):
    table = hunt(scene)
    saved = table.saved()
    firefox.open(f"{service.url}/web/icon.svg")
    firefox.run("localStorage.setItem(arguments[0], arguments[1])", saved.item["name"], saved.item["value"])
    firefox.open(f"{service.url}/#table={saved.id}")
    firefox.press(".pass", times=2)
    firefox.press(".hand-over button", times=2)
    firefox.find("[data-holder]")
    firefox.press("header nav a", "My games")
    firefox.find("#lobby")
    firefox.run("history.back()")
    firefox.find(".pass")
    assert firefox.count("[data-holder]") == 0
    firefox.press(".pass")
    firefox.press(".hand-over button")

    firefox.press(CHOICES, table.description("bob", "done")["label"])
    firefox.press("#moves .primary")
    passing = firefox.find(".pass", "ann")
    firefox.find("main:not([aria-disabled])")
    firefox.run("arguments[0].focus()", passing)
    firefox.keys().key_down(ENTER).perform()
    firefox.run("arguments[0].focus()", firefox.find(".hand-over button", "ann"))
    firefox.find("main:not([aria-disabled])")
    firefox.keys().key_down(ENTER).key_down(ENTER).key_up(ENTER).perform()
    assert (firefox.count(".hand-over"), firefox.count("main svg")) == (1, 0)
    assert table.step == 2


@contextmanager
def frozen(server):
    os.killpg(server.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.killpg(server.pid, signal.SIGCONT)


def test_a_tap_shows_a_move_which_is_sent_once_a_dead_line_is_back(firefox, scene, service):
    table = scene("chopper")
    firefox.open(table.link("bob"), width=500, height=760)
    firefox.press("[data-cell=J9].offered", pointer="touch")
    firefox.find("#moves .primary")
    assert table.step == 0
    with frozen(service):
        firefox.press("#moves .primary", pointer="touch")
        firefox.find("#line", "Your move will be sent")
    firefox.find("[data-piece=dutch][data-at=J9]")
    assert table.step == 1
