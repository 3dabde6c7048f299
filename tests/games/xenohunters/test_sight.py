"""Lines of sight, against the geometry worked out in another way."""

from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from tabletop_referee.games.xenohunters.game import GAME

HALF = Fraction(1, 2)


def contact(start, end, square):
    """For how much of its length a segment is on a square: more than 0 if it cuts it, and 0 if it touches a corner."""
    enters, leaves = Fraction(0), Fraction(1)
    for origin, goal, centre in zip(start, end, square, strict=True):
        if origin == goal:
            if centre != origin:
                return -1, None
            continue
        first, last = sorted((centre + side - origin) / (goal - origin) for side in (-HALF, HALF))
        enters, leaves = max(enters, first), min(leaves, last)
    return leaves - enters, enters


def is_clear(open_points, start, end):
    box = product(*(range(min(pair), max(pair) + 1) for pair in zip(start, end, strict=True)))
    contacts = [contact(start, end, point) for point in box if point not in {*open_points, start, end}]
    corners = [when for length, when in contacts if length == 0]
    return not any(length > 0 for length, _ in contacts) and len(set(corners)) == len(corners)


@pytest.mark.parametrize("name", GAME.boards.names)
def test_a_line_is_clear_exactly_when_the_geometry_says_so(name):
    layout, rng = GAME.boards.board(name).layout, Random(name)
    walkable = {square for square in layout.points if rng.random() < 0.85}
    open_points = {layout.points[square] for square in walkable}
    near = [pair for pair in combinations(layout.points, 2) if layout.is_within(*pair, 6)]
    verdicts = set()
    for one, other in rng.sample(near, 400):
        expected = is_clear(open_points, layout.points[one], layout.points[other])
        assert layout.has_line(walkable, one, other) == layout.has_line(walkable, other, one) == expected, (
            one,
            other,
        )
        verdicts.add(expected)
    assert verdicts == {True, False}


@pytest.mark.parametrize(("blocked", "expected"), [({"A2"}, True), ({"B1"}, True), ({"A2", "B1"}, False)])
def test_a_corner_blocks_only_with_both_its_squares_unwalkable(blocked, expected):
    layout = GAME.boards.board("001").layout
    assert layout.has_line(layout.floor - blocked, "A1", "C3") == expected
