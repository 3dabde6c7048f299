"""A quadrant's layout and the supply, checked for sense and laid out for play."""

from dataclasses import dataclass
from pathlib import Path

from tabletop_referee import Impossible
from tabletop_referee.toolkit import Boards, Square, distances, flag, listed, read_rows, require_distinct
from tabletop_schemas.hirogen.components import MAX_SIDE, Components, Kind, Stock

from .rules import Rule

PLAYERS = range(3, 9)
HAZARDS = (Kind.RED, Kind.HIROGEN)
WALLS = (Kind.VERTICAL_WALL, Kind.HORIZONTAL_WALL)

_PLAYERS_A_BOARD = 4
_WHITE, _GREEN, _PLAIN = "W", "G", "."
_AROUND = [Square(column, row) for row in (-1, 0, 1) for column in (-1, 0, 1) if column or row]

Route = tuple[str, ...]
"""The edges crossed on one orthogonal way to a neighbouring square."""


@dataclass(frozen=True, eq=False)
class Board:
    """Everything is in square order: by row, then by column."""

    whites: list[str]
    green: str
    plain: dict[str, None]
    """An ordered set."""
    around: dict[str, dict[str, tuple[Route, ...]]]
    """Each square's neighbours, with the one route to an orthogonal one or the two to a diagonal one."""
    beside: dict[str, list[str]]
    """Each square's orthogonal neighbours."""
    plain_around: dict[str, list[str]]
    """Each square's plain neighbours."""
    edges: dict[str, Kind]
    """The wall that fits each edge."""
    edge_names: dict[str, str]
    """An edge's name, from its two squares in either order."""
    steps_to_green: dict[str, int]
    supply: dict[Kind, Stock]

    @property
    def start(self) -> str:
        return self.whites[0]

    def stock(self, kind: Kind, players: int) -> int:
        return self.supply[kind].count + self.supply[kind].extra * max(0, players - _PLAYERS_A_BOARD)

    def colour(self, square: str) -> str:
        return "plain" if square in self.plain else "green" if square == self.green else "white"


def build(components: Components) -> Board:
    symbols = _read_squares(components.rows)
    whites, greens, plain = (
        [square.name for square, symbol in symbols.items() if symbol == wanted] for wanted in (_WHITE, _GREEN, _PLAIN)
    )
    if len(greens) != 1:
        flag("/rows", f"A quadrant has one green square, not {len(greens)}.", Rule.BOARD_LAYOUT, unless="/rows/*")
    if len(whites) < 2:
        reason = f"A quadrant needs at least 2 white squares, not {len(whites)}."
        flag("/rows", reason, Rule.BOARD_LAYOUT, unless="/rows/*")
    if len(plain) < len(HAZARDS):
        reason = f"A quadrant needs at least 2 plain squares, for its red block and its Hirogen, not {len(plain)}."
        flag("/rows", reason, Rule.SETUP_HAZARDS, unless="/rows/*")

    around = {
        square.name: {to.name: _routes(square, to) for to in map(square.plus, _AROUND) if to in symbols}
        for square in symbols
    }
    steps_to_green = distances(greens, around.__getitem__)
    if greens and (square := next((each for each in symbols if each.name not in steps_to_green), None)):
        flag(f"/rows/{square.row}", f"Gaps cut {square.name} off from green.", Rule.BOARD_LAYOUT, unless="/rows/*")

    edges = {
        _edge(square, to): wall
        for square in symbols
        for wall, to in zip(WALLS, (square.plus(Square(1, 0)), square.plus(Square(0, 1))), strict=True)
        if to in symbols
    }
    is_plain = dict.fromkeys(plain)
    board = Board(
        whites=whites,
        green="".join(greens),
        plain=is_plain,
        around=around,
        beside={square: [to for to, routes in near.items() if len(routes) == 1] for square, near in around.items()},
        plain_around={square: [to for to in near if to in is_plain] for square, near in around.items()},
        edges=edges,
        edge_names={name: edge for edge in edges for name in (edge, "/".join(reversed(edge.split("/"))))},
        steps_to_green=steps_to_green,
        supply={stock.id: stock for stock in components.supply},
    )
    _check_supply(board, [stock.id for stock in components.supply])
    return board


def _read_squares(rows: list[str]) -> dict[Square, str]:
    symbols = {}
    for column, row, symbol in read_rows(rows, (_WHITE, _GREEN, _PLAIN), "/rows"):
        if column >= MAX_SIDE:
            raise Impossible(f"/rows/{row}", f"A quadrant is at most {MAX_SIDE} squares wide.")
        symbols[Square(column, row)] = symbol
    return symbols


def _check_supply(board: Board, kinds: list[Kind]) -> None:
    require_distinct(kinds, "/supply/{}/id")
    if missing := [kind for kind in Kind if kind not in kinds]:
        reason = f"The supply leaves out {listed(missing)}. To play without a kind, give it a count of 0."
        flag("/supply", reason, Rule.SETUP_SUPPLY)
    for kind in HAZARDS:
        for players in PLAYERS:
            if (stock := board.stock(kind, players)) < players:
                reason = f"Every quadrant starts with one {kind}, and {players} players would have only {stock}."
                flag(f"/supply/{kinds.index(kind)}", reason, Rule.SETUP_HAZARDS)
                break


def _edge(one: Square, other: Square) -> str:
    return f"{min(one, other).name}/{max(one, other).name}"


def _routes(start: Square, to: Square) -> tuple[Route, ...]:
    if start.column == to.column or start.row == to.row:
        return ((_edge(start, to),),)
    sides = (Square(start.column, to.row), Square(to.column, start.row))
    return tuple((_edge(start, side), _edge(side, to)) for side in sides)


BOARDS = Boards(Path(__file__).parent / "boards", ("holodeck",), Components, build)
