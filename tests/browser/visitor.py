"""A person at the table page in Chromium, who does only what a person could."""

import json
from random import Random
from urllib.parse import unquote, urlsplit

from tabletop_referee.registry import GAMES

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
CHOICES = "#moves[aria-busy=false] .buttons button:not(.pass)"
CONTROLS = f"{CHOICES}, .pass, .hand-over .primary"
# Presses a marked spot or a button, by the numbers that it is given. A script's click is not held back as a slip.
PRESS_AT_RANDOM = """([controls, first, second]) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const [spots, buttons, confirm] = [all(".offered"), all(controls), all("#moves .primary:enabled")];
    const choices = confirm.length ? confirm : spots.length && first < 0.6 ? spots : buttons;
    choices[Math.floor(second * choices.length)]?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
}"""

IS_IN_SIGHT = """(element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
}"""


class Visitor:
    def __init__(self, context, url, *, touch=False):
        self.page, self.touch, self.faults, self.responses = context.new_page(), touch, [], []
        self.page.set_default_timeout(45_000)
        self.page.on("pageerror", lambda error: self.faults.append(f"{error} {error.stack}"))
        self.page.on("dialog", lambda dialog: self.faults.append(f"alert: {dialog.message}"))
        self.page.on("console", self._heard)
        self.page.on("response", lambda response: self.responses.append(response))
        origin = urlsplit(url).netloc
        self.page.on("request", lambda asked: origin in asked.url or self.faults.append(f"fetched {asked.url}"))
        self.page.goto(url)

    def _heard(self, message):
        # The browser reports each refusal as an error too.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def set_up(self, game, seats=None, board=None, **options):
        """`game` is an id, or an outside game's name. `seats` maps each name to `person`, `link` or `bot`."""
        page = self.page
        page.get_by_role("radio", name=GAMES[game].name if game in GAMES else game).check()
        if board:
            page.locator("#boards").select_option(board)
        rows = page.locator("#seats .row")
        while seats and rows.count() < len(seats):
            self.press("Add a seat")
        while seats and rows.count() > len(seats):
            rows.last.get_by_role("button").click()
        for index, (name, kind) in enumerate((seats or {}).items()):
            rows.nth(index).get_by_label("Name").fill(name)
            rows.nth(index).get_by_label("Played by").select_option("bot:heuristic" if kind == "bot" else kind)
        if options:
            page.get_by_text("Options", exact=True).click()
        for name, value in options.items():
            page.locator(f'[id="option:{name}"]').fill(str(value))
        return self

    def start(self, *arguments, **keywords):
        if arguments:
            self.set_up(*arguments, **keywords)
        self.submit()
        self.page.wait_for_url("**/#table=*")
        return self

    def submit(self):
        """Press Start once the lobby has taken in the last change, which may move the button."""
        self.page.evaluate("document.activeElement.blur()")
        self.page.locator("#lobby[aria-busy=false]").wait_for()
        self.press("Start the game")
        self.page.locator("#lobby[inert]").wait_for(state="hidden")

    def calm(self):
        """Wait until the page would no longer take a press for a slip."""
        self.page.locator("main:not([aria-disabled])").wait_for()

    def hit(self, target):
        target.wait_for()
        self.calm()
        target.tap() if self.touch else target.click()

    def button(self, label):
        return self.page.get_by_role("button", name=label).and_(self.page.locator("button:not(.kind)")).first

    def press(self, label):
        self.hit(self.button(label))

    def agree(self, label):
        """Press a button that asks first, and say yes."""
        self.press(label)
        self.hit(self.page.locator("#question-yes"))

    def cell(self, name, quadrant=None):
        return self.page.locator(f'[data-cell="{name}"]' + (f'[data-quadrant="{quadrant}"]' if quadrant else ""))

    def piece(self, name):
        return self.page.locator(f'[data-piece="{name}"]').first

    def choose(self, *spots):
        """Click or tap cells and pieces, each once there is a choice to make."""
        for spot in spots:
            self.offered()
            self.hit(spot)

    def middle(self, target):
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def offered(self):
        """The names of the marked cells and pieces, once there is a choice to make."""
        self.page.locator(CHOICES).first.wait_for()
        return set(self.page.locator(".offered").evaluate_all("all => all.map(e => e.dataset.cell ?? e.dataset.piece)"))

    def sees(self, text, within="#entries"):
        self.page.locator(within).get_by_text(text).first.wait_for()

    def text(self, selector):
        """What an element says, once it says something."""
        self.page.locator(f"{selector}:not(:empty)").wait_for()
        return self.page.locator(selector).inner_text()

    def link(self, label):
        return self.page.get_by_label(label).and_(self.page.locator("input[readonly]")).input_value()

    def settle(self):
        """Wait until the page wants something of a person, or the game is over."""
        self.page.locator(f"{CONTROLS}, #ending h2").first.wait_for()

    def take_the_screen(self):
        self.settle()
        if self.page.locator(".pass").count():
            self.press("Pass the screen")
            self.button("I am ").wait_for()
        if self.page.locator(".hand-over").count():
            self.press("I am ")
            self.page.locator(CHOICES).first.wait_for()

    def sit(self, player):
        """Accept the invitation that is on show."""
        self.press(f"Take {player}'s seat")
        self.page.wait_for_url("**/#table=*")
        return self

    @property
    def record(self):
        """What the browser keeps of the game on show."""
        key = "referee:table:" + unquote(self.page.url.partition("#table=")[2])
        return json.loads(self.page.evaluate("key => localStorage.getItem(key)", key))

    def is_in_sight(self, target):
        """Whether all of it can be seen without scrolling, with nothing on top."""
        return target.evaluate(IS_IN_SIGHT)

    @property
    def moves(self):
        """The actions that the referee has accepted from this page."""
        accepted = (each for each in self.responses if each.ok and each.url.endswith("/adjudicate"))
        return [json.loads(each.request.post_data)["action"] for each in accepted]

    def click_at_random(self, clicks, seed=0):
        """Click marked spots and buttons until the game ends. Returns how many actions have been accepted."""
        rng = Random(seed)
        for _ in range(clicks):
            self.settle()
            if self.page.locator("#ending").is_visible():
                break
            self.page.evaluate(PRESS_AT_RANDOM, [CONTROLS, rng.random(), rng.random()])
        self.settle()
        return len(self.moves)
