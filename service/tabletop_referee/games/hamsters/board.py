"""The arena, checked for sense and laid out for play."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from tabletop_referee.toolkit import (
    NO_CELL,
    Boards,
    Hex,
    counted,
    distances,
    flag,
    per_board,
    read_rows,
    require_distinct,
    separately,
)
from tabletop_schemas.hamsters.components import MAX_SIDE, Components, Direction, PowerUp, Start, Tile

from .rules import Rule
from .vectors import UNIT, arc


@dataclass(frozen=True, eq=False)
class Board:
    tiles: dict[Hex, Tile]
    """Every hex, walls included, row by row."""
    names: dict[Hex, str]
    """The hexes that are not walls. Whatever lies outside them bounces a hamster."""
    hexes: dict[str, Hex]
    """The same hexes, by name."""
    pits: frozenset[Hex]
    slopes: dict[Hex, Hex]
    pushers: dict[Hex, Hex]
    pads: dict[str, None]
    """An ordered set."""
    starts: dict[int, list[Start]]
    """By the number of players."""
    tokens: list[PowerUp]
    supply: Counter[PowerUp]

    def terrain(self, cell: str) -> str:
        tile = self.tiles.get(self.hexes.get(cell) or Hex.named(cell))
        return tile.terrain if tile else "outside"

    @per_board(10_000)
    def front(self, cell: str, facing: Direction) -> tuple[str | None, ...]:
        """The three hexes that a laser covers from here. None is a wall."""
        return tuple(self.names.get(self.hexes[cell].plus(step)) for step in arc(facing))

    def obstacle(self, cell: str) -> str:
        """Why nothing can stand on a cell, or nothing if it can."""
        terrain = self.terrain(cell)
        if terrain == "outside":
            return f"{cell} is outside the arena."
        return f"{cell} is a {terrain}." if terrain in ("wall", "pit") else ""


def build(components: Components) -> Board:
    legend = _read_legend(components.legend)
    for index, row in enumerate(components.rows):
        if (width := len(row.replace(" ", ""))) > MAX_SIDE:
            flag(f"/rows/{index}", f"A row holds at most {MAX_SIDE} symbols, not {width}.")
    tiles = {Hex.at(column, row): legend[symbol] for column, row, symbol in read_rows(components.rows, legend, "/rows")}
    names = {place: place.name for place, tile in tiles.items() if tile.terrain != "wall"}

    def pointing(terrain: str) -> dict[Hex, Hex]:
        return {
            place: UNIT[tile.direction] for place, tile in tiles.items() if tile.direction and tile.terrain == terrain
        }

    board = Board(
        tiles=tiles,
        names=names,
        hexes={name: place for place, name in names.items()},
        pits=frozenset(place for place, tile in tiles.items() if tile.terrain == "pit"),
        slopes=pointing("slope"),
        pushers=pointing("pusher"),
        pads={names[place]: None for place, tile in tiles.items() if tile.terrain == "pad"},
        starts={len(starts): starts for starts in components.starts},
        tokens=components.tokens,
        supply=Counter(components.tokens),
    )
    separately(_check_starts, board, components.starts)
    if len(board.tokens) < len(board.pads):
        reason = f"Each pad needs a token: {counted(len(board.pads), 'pad')}, {counted(len(board.tokens), 'token')}."
        flag("/tokens", reason, Rule.POWERUP_GAIN, unless="/legend/*/symbol")
    return board


def _read_legend(tiles: list[Tile]) -> dict[str, Tile]:
    require_distinct((tile.symbol for tile in tiles), "/legend/{}/symbol")
    for index, tile in enumerate(tiles):
        if tile.symbol == NO_CELL:
            flag(f"/legend/{index}/symbol", f'"{NO_CELL}" always means that there is no hex.')
        if (tile.terrain in ("slope", "pusher")) != (tile.direction is not None):
            reason = f'"{tile.symbol}" ({tile.terrain}) {"cannot have" if tile.direction else "needs"} a direction.'
            flag(f"/legend/{index}/direction", reason)
    return {tile.symbol: tile for tile in tiles}


def _check_starts(board: Board, seatings: list[list[Start]]) -> None:
    if not seatings:
        flag("/starts", "An arena needs starts for 2, 3 or 4 players.", Rule.SETUP_OWN_SIDE)
    require_distinct((f"A list of {len(starts)} starts" for starts in seatings), "/starts/{}")
    for index, starts in enumerate(seatings):
        if len(starts) < 2:
            flag(f"/starts/{index}", f"A game needs 2 to 4 starts, not {len(starts)}.", Rule.SETUP_PLAYERS)
        require_distinct((start.at for start in starts), f"/starts/{index}/{{}}/at", Rule.COLLISION_SAME_SPACE)
        for seat, start in enumerate(starts):
            if reason := board.obstacle(start.at):
                unread = f"/rows/{Hex.named(start.at).r}"
                flag(f"/starts/{index}/{seat}/at", reason, Rule.SETUP_OWN_SIDE, unless=unread)


def vet(components: Components, board: Board) -> None:
    def reach_of(*starts: Start) -> dict[Hex, int]:
        places = (board.hexes[start.at] for start in starts)
        return distances(places, lambda place: filter(board.names.__contains__, place.neighbours()))

    reached = reach_of(*(start for seating in components.starts for start in seating))
    for pad in board.pads:
        if (place := board.hexes[pad]) not in reached:
            flag(f"/rows/{place.r}", f"Walls keep every hamster from the pad on {pad}.", Rule.POWERUP_GAIN)
    for index, (first, *others) in enumerate(components.starts):
        reached = reach_of(first)
        for seat, start in enumerate(others, 1):
            if board.hexes[start.at] not in reached:
                flag(f"/starts/{index}/{seat}/at", f"Walls part {start.at} from {first.at}, so the two can never meet.")


BOARDS = Boards(Path(__file__).parent / "boards", ("rink",), Components, build, vet)
