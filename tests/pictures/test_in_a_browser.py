"""What only a browser can measure: where text ends, in whatever font, and what a finger hits."""

import pytest

from tabletop_referee.drawing.images import image
from tabletop_referee.registry import GAMES
from tests.browser.conftest import browser  # noqa: F401
from tests.playing import playout, started

pytestmark = pytest.mark.slow
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

_TEXTS = """font => {
    document.querySelector("svg").setAttribute("font-family", font);
    const texts = [...document.querySelectorAll("[data-part] text")];
    return texts.filter((text) => text.textContent.length > 1).map((text) => {
        const { left, right } = text.getBoundingClientRect();
        return [text.textContent, left, right];
    });
}"""
_OUTSIDE_THEIR_PART = """() => [...document.querySelectorAll("[data-part]")].flatMap((part) => {
    const [x, y, width, height] = part.dataset.box.split(" ").map(Number);
    return [...part.querySelectorAll("text, [data-cell] > :nth-child(2), [data-piece]")].filter((each) => {
        const { left, top, right, bottom } = each.getBoundingClientRect();
        return right > left && Math.max(x - left, y - top, right - x - width, bottom - y - height) > 1;
    }).map((each) => each.textContent);
})"""
_NAMES_UNDER_A_DOT = """() => [...document.querySelectorAll("[data-cell]")].filter((cell) => {
    const name = [...cell.querySelectorAll("text")].find((text) => text.textContent === cell.dataset.cell);
    const { y, height } = cell.children[1].getBBox();
    return name && name.textContent !== "DUCTS" && name.y.baseVal[0].value > y + height / 2 - 7;
}).map((cell) => cell.dataset.cell)"""


@pytest.fixture
def show(browser):  # noqa: F811
    with browser.new_page(viewport={"width": 800, "height": 1400}) as page:

        def show(game, position, style=""):
            svg = image(game, position, (position.to_act or position.state.players)[0]).decode()
            page.set_content(f'<style>body {{ margin: 0 }} {style}</style><div style="width: 800px">{svg}</div>')
            return page

        yield show


@every_game
def test_text_keeps_its_room_in_any_font_and_each_part_fits_its_box(show, game):
    names = ["Wilhelmina Montgomery-Featherstonehaugh", "Ольга", "il", "Bo"]
    *_, last = playout(game, {"players": names}, steps=30, skill=0.8)
    page = show(game, last.position)
    narrow = page.evaluate(_TEXTS, "Liberation Sans")
    for font in ("DejaVu Sans", "monospace"):
        for (words, *ends), (_, *usual) in zip(page.evaluate(_TEXTS, font), narrow, strict=True):
            assert ends == pytest.approx(usual, abs=2), words
        assert page.evaluate(_OUTSIDE_THEIR_PART) == []
    assert page.evaluate(_NAMES_UNDER_A_DOT) == []


def test_an_edge_on_offer_is_hit_from_well_inside_a_square_and_otherwise_is_not(show):
    game = GAMES["hirogen"]

    def hit(style):
        page = show(game, started(game).position, style)
        box = page.locator('[data-quadrant="1"][data-cell="C1"] > rect').bounding_box()
        point = [box["x"] + box["width"] * 0.65, box["y"] + box["height"] / 2]
        return page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('[data-cell]').dataset.cell", point)

    assert hit("") == "C1"
    assert hit("[data-reach] { pointer-events: all }") == "C1/D1"
