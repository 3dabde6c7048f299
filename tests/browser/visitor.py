"""A person at the table page, who does only what a person could."""

from random import Random
from urllib.parse import urlsplit

from tabletop_referee.registry import GAMES

_CHOICES = "#moves[aria-busy=false] .buttons button"
_CONTROLS = f"{_CHOICES}, .hand-over button"


class Visitor:
    def __init__(self, context, url):
        self.page, self.faults, self.responses = context.new_page(), [], []
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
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
        """`seats` maps each name to `person`, `bot` or `link`."""
        page = self.page
        page.get_by_role("radio", name=GAMES[game].name).check()
        if board:
            page.get_by_label("Board").select_option(board)
        rows = page.locator("#seats .row")
        while seats and rows.count() < len(seats):
            self.press("Add a seat")
        while seats and rows.count() > len(seats):
            rows.last.get_by_role("button").click()
        for index, (name, kind) in enumerate((seats or {}).items()):
            rows.nth(index).get_by_label("Name").fill(name)
            rows.nth(index).get_by_label("Played by").select_option(kind)
        if options:
            page.get_by_text("Options", exact=True).click()
        for name, value in options.items():
            page.locator(f'[id="option:{name}"]').fill(str(value))
        return self

    def start(self, *arguments, **keywords):
        self.set_up(*arguments, **keywords).press("Start the game")
        self.page.wait_for_url("**/#table=*")
        return self

    def press(self, label):
        self.page.get_by_role("button", name=label).and_(self.page.locator("button")).first.click()

    def cell(self, name, quadrant=None):
        return self.page.locator(f'[data-cell="{name}"]' + (f'[data-quadrant="{quadrant}"]' if quadrant else ""))

    def piece(self, name):
        return self.page.locator(f'[data-piece="{name}"]').first

    def offered(self):
        """The names of the marked cells and pieces, once there is a choice to make."""
        self.page.locator(_CHOICES).first.wait_for()
        return set(self.page.locator(".offered").evaluate_all("all => all.map(e => e.dataset.cell ?? e.dataset.piece)"))

    def sees(self, text, within="#entries"):
        self.page.locator(within).get_by_text(text).first.wait_for()

    def notice(self):
        self.page.locator("#notice:not(:empty)").wait_for()
        return self.page.locator("#notice").inner_text()

    def settle(self):
        """Wait until the page wants something of a person, or the game is over."""
        self.page.locator(f"{_CONTROLS}, #ending h2").first.wait_for()

    def take_the_screen(self):
        self.settle()
        if self.page.locator(".hand-over").count():
            self.press("I am ")
            self.settle()

    def click_at_random(self, clicks, seed=0):
        """Click marked spots and buttons until the game ends. Returns how many actions have been accepted."""
        rng, page = Random(seed), self.page
        for _ in range(clicks):
            self.settle()
            if page.locator("#ending").is_visible():
                break
            spots = page.locator(".offered")
            choices = spots if spots.count() and rng.random() < 0.6 else page.locator(_CONTROLS)
            choices.nth(rng.randrange(choices.count())).dispatch_event("click")
        self.settle()
        return sum(response.ok for response in self.responses if response.url.endswith("/adjudicate"))
