"""The map: its hull, squares, room names and rulers, and the Ducts under it."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import partial
from math import ceil, sqrt
from string import digits

from tabletop_referee.drawing.geometry import SQUARE_SIDE, Box, square_centre
from tabletop_referee.drawing.lettering import centred, fitted, initials, text, width_of
from tabletop_referee.drawing.palette import CHALK, PAPER, WHITE
from tabletop_referee.drawing.parts import covered, decoration, live
from tabletop_referee.drawing.svg import Child, Markup, Point, line, rect, square
from tabletop_referee.scene import Cell, Look, Piece
from tabletop_referee.toolkit import Square, cell_name, listed, titled
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.view import View

from ..layout import DUCTS_ROOM, ICONS, SHIP_ROOM, Layout
from .art import ART, BLAZE, DOORWAY, FLOORS, HULL, HULL_EDGE, RUIN, SHIP_FLOOR
from .pieces import Thing

FITTINGS = {"+": "door", "A": "airlock", "v": "vent", "R": "reactor", "W": "console", "C": "cannon", **ICONS}

_HULL_WIDTH = 2 * SQUARE_SIDE + 2
_RULER = 24
_STARS = 70
_ROOM_NAME = 16
_DUCTS_HEIGHT = 58
_DUCTS_LABEL = 128
_NARROWEST = 420
_FATES = {"fire": "burning", "rubble": "destroyed"}
_SIGNS = {"door": "+", "vent": "vt", "console": "wc", "burning": "^", "destroyed": "~"}
_SCORCHED = {"fire": BLAZE, "rubble": RUIN}


def centre_of(layout: Layout, name: str) -> Point:
    row, column = layout.points[name]
    return square_centre(Square(column, row))


def extent(layout: Layout) -> Box:
    """The map with its rulers."""
    x, y, width, height = Box.around((centre_of(layout, name) for name in layout.points), _HULL_WIDTH / 2 + 3)
    return Box(x - _RULER, y - _RULER, max(width + _RULER, _NARROWEST), height + _RULER)


def with_ducts(box: Box) -> Box:
    return box._replace(height=box.height + _DUCTS_HEIGHT + 8)


def fate(view: View, rooms: Iterable[str]) -> str:
    """`fire`, `rubble` or nothing, for a place in one room or a door between two."""
    if not all(room in view.destroyed for room in rooms):
        return ""
    return "fire" if any(room in view.burning for room in rooms) else "rubble"


def hull(layout: Layout, box: Box) -> Child:
    # A square cap on a line of no length is a square, and these run together into one hull.
    dots = "".join("M{:g} {:g}h.01".format(*centre_of(layout, name)) for name in layout.points)
    plates = (
        line(dots, colour, _HULL_WIDTH + rim, stroke_linecap="square") for colour, rim in ((HULL_EDGE, 4), (HULL, 0))
    )
    return decoration(_stars(box), plates, _rulers(layout, box), _room_names(layout))


def ducts(view: View, box: Box, inside: Sequence[Thing]) -> tuple[Cell, list[Piece]]:
    """A strip under the map. It never grows, since a layout's cells stay put, so a crowd in it shrinks."""
    lost, width = fate(view, [DUCTS_ROOM]), box.width - _RULER - 4
    middle = Point(box.x + _RULER + 2 + width / 2, box.y + box.height + 6 + _DUCTS_HEIGHT / 2)
    strip = partial(rect, -width / 2, -_DUCTS_HEIGHT / 2, width, _DUCTS_HEIGHT, rx=10, stroke=HULL_EDGE, stroke_width=2)
    sign = Point(30 - width / 2, 0)
    ruin = live(strip(_SCORCHED[lost]), ART(lost, sign)) if lost else None
    name = text("DUCTS", sign.x + 26, 0, 18, PAPER, True)
    cell = Cell(
        DUCTS,
        kind=_FATES.get(lost, "behind every Vent"),
        look=Look((strip(HULL), ART("vent", sign), ruin, name), middle),
    )
    room = width - _DUCTS_LABEL - 8
    rows = max(1, round(sqrt(len(inside) * _DUCTS_HEIGHT / room)))
    columns = max(1, ceil(len(inside) / rows))
    pitch = min(SQUARE_SIDE, room / columns, (_DUCTS_HEIGHT - 4) / rows)
    placed = []
    for index, thing in enumerate(inside):
        row, column = divmod(index, columns)
        at = middle.plus(_DUCTS_LABEL - width / 2 + (column + 0.5) * pitch, (row - (rows - 1) / 2) * pitch)
        placed.append(thing.placed(at, pitch / SQUARE_SIDE))
    return cell, placed


def lost_rooms(view: View, layout: Layout) -> Iterator[Piece]:
    """The squares show a room's fate. These tell it to a mod, whose board is always the empty one."""
    for room in view.destroyed:
        lost, members = fate(view, [room]), layout.rooms.get(room)
        if members:
            label, on = f"{titled(room)}: {_FATES[lost]}", members[len(members) // 2]
            look = Look((), centre_of(layout, on))
            colour, sign = _SCORCHED[lost], _SIGNS[_FATES[lost]]
            yield Piece(
                lost, kind="marker", on=on, label=label, term="Destroyed room", colour=colour, sign=sign, look=look
            )


def uncovered(view: View, layout: Layout, covered: Iterable[str]) -> Markup:
    """A small copy of each icon, Vent or console that something stands on."""
    return live(
        ART(FITTINGS[symbol], centre_of(layout, name).plus(15, -15), 0.6)
        for name in dict.fromkeys(covered)
        if (symbol := layout.symbols[name]) in ("v", "W", *ICONS) and not fate(view, layout.rooms_at[name])
    )


def _stars(box: Box) -> Markup:
    # Multiples of these two numbers scatter evenly and never repeat.
    spots = ((index * 0.7549 % 1, index * 0.5698**2 % 1) for index in range(1, _STARS))
    width, height = box.width - _RULER, box.height - _RULER
    dots = "".join(f"M{box.x + _RULER + x * width:.0f} {box.y + _RULER + y * height:.0f}h.01" for x, y in spots)
    return line(dots, WHITE, 2.4, opacity=0.6)


def _rulers(layout: Layout, box: Box) -> Iterator[Markup]:
    rows, columns = zip(*layout.points.values(), strict=True)
    for row in range(min(rows), max(rows) + 1):
        yield centred(cell_name(row, 0).rstrip(digits), box.x + 10, row * SQUARE_SIDE, 18, CHALK)
    for column in range(min(columns), max(columns) + 1):
        yield centred(column + 1, column * SQUARE_SIDE, box.y + 10, 18, CHALK)


def squares(view: View, layout: Layout, taken: Container[str]) -> Iterator[Cell]:
    floors = {room: FLOORS[index % len(FLOORS)] for index, room in enumerate(layout.rooms)} | {SHIP_ROOM: SHIP_FLOOR}
    fates = {rooms: fate(view, rooms) for rooms in set(layout.rooms_at.values())}
    letters = initials(layout.rooms)
    for name, symbol in layout.symbols.items():
        rooms = layout.rooms_at[name]
        lost, fitting = fates[rooms], FITTINGS.get(symbol)
        colour = floors[rooms[0]] if len(rooms) == 1 else DOORWAY
        row, column = layout.points[name]
        marks: Child
        if fitting:
            marks = ART(fitting, scale=1.1, turn=90 * (symbol == "+" and (row, column + 1) not in layout.squares))
        else:
            marks = covered(centred(name, 0, -13, 14, "#4a5568", bold=False), when=name in taken)
        ruin = live(_tile(_SCORCHED[lost]), ART(lost, scale=0.85)) if lost else None
        feature, where = _FATES.get(lost) or fitting, listed(map(titled, rooms))
        yield Cell(
            name,
            column,
            row,
            kind=f"{feature} icon" if feature in ICONS.values() else feature or where,
            sign=_SIGNS.get(feature, feature[:2]) if feature else letters[rooms[0]],
            note=f"{where}." if feature else "",
            look=Look((_tile(colour), marks, ruin), centre_of(layout, name)),
        )


def _tile(colour: str) -> Markup:
    return square(SQUARE_SIDE - 2, colour, rx=3)


def _room_names(layout: Layout) -> Iterator[Markup]:
    """Each name goes on a wall of its room: the upper one, unless only the lower one is long enough."""
    for room, members in layout.rooms.items():
        name = titled(room)
        needed = width_of(name, _ROOM_NAME, True)
        walls = [(run, side) for side in (-1, 1) for run in _walls(layout, members, side)]
        if walls:
            run, side = max(walls, key=lambda wall: min(len(wall[0]) * SQUARE_SIDE + 16, needed))
            x, y = centre_of(layout, run[0])
            words = fitted(name, len(run) * SQUARE_SIDE + 16, _ROOM_NAME, True)
            indent = min(0, (len(run) * SQUARE_SIDE - width_of(words, _ROOM_NAME, True)) / 2)
            yield text(words, x - SQUARE_SIDE / 2 + 2 + indent, y + side * 35, _ROOM_NAME, PAPER, True)


def _walls(layout: Layout, members: list[str], side: int) -> list[list[str]]:
    """The unbroken runs of a room's squares that have wall above them (-1) or below them (1)."""
    runs: list[list[str]] = []
    for name in members:
        row, column = layout.points[name]
        if (row + side, column) not in layout.squares:
            if runs and layout.points[runs[-1][-1]] == (row, column - 1):
                runs[-1].append(name)
            else:
                runs.append([name])
    return runs
