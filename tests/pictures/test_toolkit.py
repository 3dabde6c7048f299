from importlib.resources import files
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st

from tabletop_referee.drawing.geometry import hex_centre, huddle
from tabletop_referee.drawing.lettering import fitted, width_of, wrapped
from tabletop_referee.drawing.palette import INK, WHITE, ink_on, seat_colours
from tabletop_referee.drawing.svg import element, number
from tabletop_referee.engine.grids import Hex


@given(st.text("a<>&\"';#]!-\x00\x0b\n\x7f\ud800\uffff"))
def test_any_text_gives_one_well_formed_element(words):
    node = ElementTree.fromstring(element("text", words, data_name=words).encode())
    assert (len(node), list(node.attrib)) == (0, ["data-name"])


def test_text_survives_and_what_xml_cannot_hold_is_marked():
    node = ElementTree.fromstring(element("text", "<b>&amp;\x00\ud800", data_name="\"'<"))
    assert node.text == "<b>&amp;\ufffd\ufffd"
    assert node.get("data-name") == "\"'<"


@pytest.mark.parametrize(("value", "written"), [(100, "100"), (100.0, "100"), (0.0, "0"), (1 / 3, "0.333")])
def test_numbers_are_short(value, written):
    assert number(value) == written


@given(st.text("iW m.\u0301é\u30cf\ufdfd", max_size=60), st.integers(20, 300))
def test_fitted_and_wrapped_text_keeps_to_its_width(words, width):
    for said in (fitted(words, width, 15), *wrapped(words, width, 15)):
        assert width_of(said, 15) <= width + 1e-6


@pytest.mark.parametrize("bold", [False, True])
def test_widths_are_those_of_the_font_that_we_ship(bold):
    font = TTFont(files("tabletop_referee.drawing") / "fonts" / f"LiberationSans-{'Bold' if bold else 'Regular'}.ttf")
    for letter in [*map(chr, range(32, 127)), *"é…°"]:
        advance, _ = font["hmtx"][font.getBestCmap()[ord(letter)]]
        assert width_of(letter, font["head"].unitsPerEm, bold) == pytest.approx(advance, rel=0.01), letter


def test_only_text_that_is_too_long_is_cut():
    assert fitted("Dutch", 100, 15) == "Dutch"
    assert fitted("W" * 40, 50, 10) == "WWWW…"


def test_players_named_for_colours_get_them_and_no_two_share_one():
    usual = seat_colours(["red", "blue", "green"])
    colours = seat_colours(["Blue", "ann", "red", "blue"])
    assert (colours["Blue"], colours["ann"], colours["red"]) == (usual["blue"], usual["green"], usual["red"])
    assert len(set(colours.values())) == 4


def test_ink_contrasts():
    assert (ink_on("#ffff00"), ink_on("#0000ff")) == (INK, WHITE)


def test_a_hex_is_equally_far_from_its_neighbours():
    home = Hex.named("C4")
    assert {round(dist(hex_centre(home), hex_centre(other)), 1) for other in home.neighbours()} == {58.9}


@pytest.mark.parametrize("count", range(1, 21))
def test_huddled_pieces_stay_in_their_cell_and_apart(count):
    spots = huddle(count, 48)
    assert len(spots) == count
    assert all(max(abs(at.x), abs(at.y)) < 24 for at, _ in spots)
    assert all(dist(one, other) >= 32 * scale for (one, scale), (other, _) in combinations(spots, 2))
