import pytest

from tabletop_referee.engine.grids import Hex, Square, cell_name, cell_place, read_rows
from tabletop_referee.engine.paths import distances, explore, path_to
from tabletop_referee.engine.refusals import Impossible


@pytest.mark.parametrize(("name", "place"), [("A1", (0, 0)), ("Z9", (25, 8)), ("AA10", (26, 9)), ("BA1", (52, 0))])
def test_cell_names(name, place):
    assert (cell_name(*place), cell_place(name)) == (name, place)


def test_even_numbered_rows_of_hexes_are_set_to_the_right():
    assert [cell.name for cell in Hex.named("B2").neighbours()] == ["C2", "C1", "B1", "A2", "B3", "C3"]
    assert [cell.name for cell in Hex.named("B3").neighbours()] == ["C3", "B2", "A2", "A3", "A4", "B4"]
    assert Hex.named("A1").distance(Hex.named("C5")) == 4


def test_rows_are_read_with_their_gaps():
    assert list(read_rows(["- x", " x -"], "x", "/rows")) == [(1, 0, "x"), (0, 1, "x")]
    with pytest.raises(Impossible, match=r'/rows/1: "\?" at B2'):
        list(read_rows(["x x", "x ?"], "x", "/rows"))


def test_a_search_goes_round_a_wall_and_stops_at_its_limit():
    floor = {Square(column, row) for column, row, _ in read_rows([". - .", ". . ."], ".", "")}

    def steps_from(square):
        return [step for step in square.neighbours() if step in floor]

    start, goal = Square.named("A1"), Square.named("C1")
    assert [step.name for step in path_to(goal, explore(start, steps_from, 4))] == ["A2", "B2", "C2", "C1"]
    assert goal not in explore(start, steps_from, 3)
    assert distances([start], steps_from)[goal] == 4
