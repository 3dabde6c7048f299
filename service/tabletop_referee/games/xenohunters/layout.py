"""A mission's map, checked for sense and laid out as squares, rooms and doors, with its lines of sight.

A square's letter is its row and its number is its column, so that the 18 columns of a mission lie across a screen.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from tabletop_referee import Impossible
from tabletop_referee.toolkit import (
    Square,
    counted,
    distances,
    explore,
    flag,
    read_rows,
    require_distinct,
    rests_on,
)
from tabletop_schemas.xenohunters.components import DUCTS, MAX_ROOMS, MAX_SIDE, Components, DeckId, Room

from .rules import Rule

SHIP_ROOM = "starship"
DUCTS_ROOM = "ducts"
ICONS: dict[str, DeckId] = {"m": "military", "e": "engineering", "h": "medical", "s": "science"}

_WALL = "#"
_DOORS = "+A"
_STARTS = "1234"
_LEGEND = f"{_WALL}{_DOORS}{_STARTS}{''.join(ICONS)}.RWvC"


@dataclass(frozen=True, eq=False)
class Layout:
    """Every dict and list is in coordinate order."""

    symbols: dict[str, str]
    """Each square that is not a wall."""
    points: dict[str, Square]
    """Each square's letter and number, from 0."""
    squares: dict[tuple[int, int], str]
    order: dict[str, int]
    """Each place's rank, with the Ducts last."""
    beside: dict[str, tuple[str, ...]]
    """The places next to each place. The Ducts are next to themselves alone."""
    rooms: dict[str, list[str]]
    """The squares of each room, the Starship included."""
    rooms_at: dict[str, tuple[str, ...]]
    """The room that each place is in, or the two that a door joins."""
    floor: frozenset[str]
    """Where a character can be until something is sealed or destroyed."""
    station: frozenset[str]
    """The floor less the airlocks and the Starship. It includes the Ducts."""
    doors: list[str]
    """Airlocks too."""
    vents: list[str]
    reactors: list[str]
    consoles: list[str]
    icons: dict[str, DeckId]
    starts: list[str]
    """In roster order."""

    def is_aboard(self, place: str) -> bool:
        return self.rooms_at[place] == (SHIP_ROOM,)

    def is_within(self, one: str, other: str, reach: int | None) -> bool:
        """By king steps, walls ignored. Nothing outside the Ducts is in range of them."""
        if DUCTS in (one, other):
            return one == other
        return reach is None or self.points[one].distance(self.points[other]) <= reach

    def has_line(self, walkable: Container[str], one: str, other: str) -> bool:
        if DUCTS in (one, other):
            return one == other
        return self.points[one].sees(self.points[other], self.squares, walkable)


def lay_out(components: Components) -> Layout:
    read = _read(components.rows)
    squares: dict[tuple[int, int], str] = {point: point.name for point in read}
    symbols, points = {squares[point]: read[point] for point in read}, {squares[point]: point for point in read}
    beside = {squares[at]: tuple(squares[near] for near in sorted(at.neighbours()) if near in read) for at in read}

    def marked(wanted: str) -> list[str]:
        return [name for name, symbol in symbols.items() if symbol in wanted]

    for start in _STARTS:
        if (count := len(marked(start))) != 1:
            flag("/rows", f"The map needs one square marked {start}, not {count}.", Rule.SETUP_HUNTERS)
    for symbol in ("A", "R", "v", *ICONS):
        if not marked(symbol):
            flag("/rows", f"The map needs at least one square marked {symbol}.", Rule.BOARD_MISSIONS)

    starts = [square for start in _STARTS for square in marked(start)[:1]]
    rooms = _name_rooms(_find_rooms(symbols, beside), starts[0], components.rooms)
    room_of = {square: room for room, members in rooms.items() for square in members}
    rooms_at = {
        name: (room_of[name],) if name in room_of else tuple(sorted({room_of.get(near, "") for near in beside[name]}))
        for name in symbols
    }
    floor = frozenset(name for name, symbol in symbols.items() if symbol != "R") | {DUCTS}
    layout = Layout(
        symbols=symbols,
        points=points,
        squares=squares,
        order={name: rank for rank, name in enumerate([*symbols, DUCTS])},
        beside=beside | {DUCTS: (DUCTS,)},
        rooms=rooms,
        rooms_at=rooms_at | {DUCTS: (DUCTS_ROOM,)},
        floor=floor,
        station=floor - {*rooms[SHIP_ROOM], *marked("A")},
        doors=marked(_DOORS),
        vents=marked("v"),
        reactors=marked("R"),
        consoles=marked("W"),
        icons={name: ICONS[symbols[name]] for name in marked("".join(ICONS))},
        starts=starts,
    )
    _check_squares(layout)
    return layout


def _read(rows: Sequence[str]) -> dict[Square, str]:
    for row, text in enumerate(rows):
        if (width := len(text.replace(" ", ""))) > MAX_SIDE:
            flag(f"/rows/{row}", f"A row has at most {MAX_SIDE} squares, not {width}.")
    cells = read_rows(rows, _LEGEND, "/rows", lettered_rows=True)
    squares = {Square(letter, number): symbol for letter, number, symbol in cells if symbol != _WALL}
    rests_on("/rows")
    return squares


def _find_rooms(symbols: dict[str, str], beside: dict[str, tuple[str, ...]]) -> list[list[str]]:
    def short_of_doors(name: str) -> list[str]:
        return [near for near in beside[name] if symbols[near] not in _DOORS]

    firsts: dict[str, str] = {}
    rooms: dict[str, list[str]] = {}
    for name, symbol in symbols.items():
        if symbol not in _DOORS:
            if name not in firsts:
                firsts |= dict.fromkeys(explore(name, short_of_doors), name)
            rooms.setdefault(firsts[name], []).append(name)
    if len(rooms) > MAX_ROOMS:
        raise Impossible("/rows", f"A map has at most {MAX_ROOMS} rooms, not {len(rooms)}.")
    return list(rooms.values())


def _name_rooms(rooms: list[list[str]], aboard: str, labels: list[Room]) -> dict[str, list[str]]:
    require_distinct((label.id for label in labels), "/rooms/{}/id")
    index_of = {square: index for index, members in enumerate(rooms) for square in members}
    plain_names = [f"room-{members[0].lower()}" for members in rooms]
    names = {index_of[aboard]: SHIP_ROOM}
    for number, label in enumerate(labels):
        if label.id in (SHIP_ROOM, DUCTS_ROOM, *plain_names):
            flag(f"/rooms/{number}/id", f"The name {label.id} is kept for the referee's use.")
        elif label.at not in index_of:
            flag(f"/rooms/{number}/at", f"{label.at} is not in a room.")
        elif (index := index_of[label.at]) in names:
            flag(f"/rooms/{number}/at", f"The room of {label.at} is already named {names[index]}.")
        elif label.id not in names.values():
            names[index] = label.id
    return {names.get(index, plain_names[index]): members for index, members in enumerate(rooms)}


def _check_squares(layout: Layout) -> None:
    # Fire goes where a walker can, so this also ensures that a meltdown ends.
    reached = distances(layout.starts[:1], lambda name: layout.beside[name] if name in layout.floor else ())
    for name, symbol in layout.symbols.items():
        pointer, rooms = f"/rows/{layout.points[name][0]}", layout.rooms_at[name]
        if symbol in _DOORS and "" in rooms:
            flag(pointer, f"The door on {name} touches another door.", Rule.BOARD_DOORS)
        elif symbol in _DOORS and len(rooms) != 2:
            reason = f"The door on {name} touches {counted(len(rooms), 'room')}, and must join 2."
            flag(pointer, reason, Rule.BOARD_DOORS)
        elif symbol in _DOORS and (symbol == "A") != (SHIP_ROOM in rooms):
            reason = f"{name} must be an airlock if it leads to the Starship, and a plain door if not."
            flag(pointer, reason, Rule.BOARD_AIRLOCK)
        if symbol in f"W{_STARTS}" and not layout.is_aboard(name):
            flag(pointer, f"The {symbol} on {name} belongs on the Starship.", Rule.BOARD_MISSIONS)
        if symbol in "Rv" and layout.is_aboard(name):
            flag(pointer, f"The {symbol} on {name} belongs on the Station.", Rule.BOARD_MISSIONS)
        if name not in reached and symbol != "R":
            flag(pointer, f"Nobody could walk from the Starship to {name}.", Rule.BOARD_MISSIONS, unless="/rows")
    if not any(name in reached for name in layout.reactors):
        flag("/rows", "Nobody could walk up to a Reactor.", Rule.BOARD_MISSIONS, unless="/rows")
