from itertools import pairwise
from math import dist

import pytest

from tabletop_referee.games.candyland.picture.road import Road
from tabletop_referee.registry import GAMES
from tests.boards import LARGEST, SMALL, track
from tests.pictures.reading import assert_fit_for_a_page, cells, drawn, stamps, words
from tests.playing import started

BOARDS = [
    *(pytest.param(*board, id=name) for name, board in SMALL.items()),
    *(pytest.param(*board, id=name, marks=pytest.mark.slow) for name, board in LARGEST.items()),
]


@pytest.mark.parametrize(("name", "make", "size"), BOARDS)
def test_a_board_of_any_shape_fits_the_frame(name, make, size):
    game = GAMES[name]
    root = drawn(game, started(game, {"components": make(*size)}).position)
    assert_fit_for_a_page(root, game)
    assert int(root.get("viewBox").split()[-1]) < 1100


def test_every_colour_of_a_track_has_a_sign_of_its_own():
    game, colours = GAMES["candyland"], [f"tint-{number}" for number in range(12)]
    root = drawn(game, started(game, {"components": track(13, colours)}).position)
    spaces = [node for node in cells(root) if node.get("data-cell") not in ("0", "13")]
    signs = {(*(mark.get("d") for mark in node[2].iter("path")), *words(node)[1:], *stamps(node)) for node in spaces}
    assert len(signs) == len({node[1].get("fill") for node in spaces}) == 12
    assert "Tint 11" in words(root)


@pytest.mark.parametrize("spaces", [*range(3, 160, 6), 2001])
def test_a_road_is_unbroken_and_inside_its_box(spaces):
    road = Road(spaces)
    centres, box = [road.centre(number) for number in range(spaces)], road.box
    assert all(40 < dist(*pair) < 50 for pair in pairwise(centres))
    assert all(box.x + 22 < x < box.x + box.width - 22 and box.y + 22 < y < box.y + box.height - 22 for x, y in centres)
