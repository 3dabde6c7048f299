from itertools import product

import pytest

from tabletop_referee.engine.grids import DIRECTIONS, Hex
from tabletop_referee.games.hamsters.vectors import cut, mirror, path, spoken, total

VECTORS = [Hex(q, r) for q, r in product(range(-18, 19), repeat=2) if abs(q + r) <= 18]


@pytest.mark.parametrize(
    ("vector", "expected"), [((3, 2), (2, 1)), ((4, -1), (3, -1)), ((3, 3), (1, 2)), ((1, 1), (1, 1))]
)
def test_cutting_to_three(vector, expected):
    assert cut(Hex(*vector), 3) == expected


def test_paths_off_the_axes():
    assert path(Hex(2, 1)) == ((1, 0), (0, 1), (1, 0))
    assert path(Hex(1, 1)) == ((0, 1), (1, 0))


def test_a_path_is_single_steps_that_add_up_to_its_vector():
    for vector in VECTORS:
        steps = path(vector)
        assert set(steps) <= set(DIRECTIONS)
        assert (len(steps), total(list(steps))) == (vector.length, vector)


def test_a_mirror_keeps_length_reverses_the_step_and_undoes_itself():
    for vector, step in product(VECTORS, DIRECTIONS):
        assert mirror(vector, step).length == vector.length
        assert mirror(mirror(vector, step), step) == vector
        assert mirror(step, step) == step.times(-1)


def test_velocities_in_words():
    assert [spoken(Hex(*each)) for each in ((0, 0), (-3, 0), (2, 1))] == ["rest", "3 west", "2 east and 1 south-east"]
