"""A scene as plain text: for a chat, a screen reader, a log or a language model."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

from tabletop_referee.drawing.captions import Captions, owned
from tabletop_referee.drawing.frame import seen_by
from tabletop_referee.engine.prose import listed, sentences, spaced
from tabletop_referee.engine.sight import Sight
from tabletop_referee.scene import Cell, Piece, Scene, Sheet
from tabletop_schemas.bidi import without_bidi_controls

_WALL, _CROWD = "#", "*"
_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
_HEXES = (
    "Hexes: every second row is set half a hex to the right of the ruler. "
    "Each hex touches the two beside it, and the two nearest in the rows above and below."
)


def written(sight: Sight[Any, Any], scene: Scene, captions: Captions) -> str:
    """A heading, each map with its key, where the pieces are, and then the sheets and the trays."""
    # A status cuts long names short.
    to_act = "" if all(player in scene.status for player in sight.to_act) else f"To act: {listed(sight.to_act)}"
    heading = [sight.title, scene.progress, scene.status, to_act, seen_by(sight.player)]
    on_board = {piece.name for piece in scene.pieces}
    trays = (
        f"{tray.heading}: {_row(pieces, captions)}"
        for tray in scene.trays
        if (pieces := [piece for piece in tray.pieces if piece.kind != "note" or piece.name not in on_board])
    )
    blocks = [
        filter(None, heading),
        *_board(scene, captions),
        (_sheet(each, captions) for each in scene.sheets),
        chain(trays, scene.remarks),
    ]
    return _paragraphs(blocks)


def written_board(scene: Scene, captions: Captions) -> str:
    """Only the maps, and where the pieces are."""
    return _paragraphs(_board(scene, captions))


def _paragraphs(blocks: Iterable[Iterable[str]]) -> str:
    return without_bidi_controls("\n\n".join(filter(None, map("\n".join, blocks)))) + "\n"


class _Signs:
    """What stands for each kind of cell and each sort of piece on a map. No two that were made up are alike."""

    def __init__(self, scene: Scene) -> None:
        mapped = [cell for cell in scene.cells if cell.row is not None]
        self.kinds = {cell.kind: cell.sign for cell in mapped if cell.sign}
        self._taken = {_WALL, _CROWD, *self.kinds.values()}
        for kind, _ in Counter(cell.kind for cell in mapped if cell.kind not in self.kinds).most_common():
            self.kinds[kind] = self._claim(chain("." * (not scene.walled or not kind), kind.lower(), ascii_lowercase))
        self.sorts: dict[str, str] = {}
        on_a_map = {cell.id for cell in mapped}
        for piece in scene.pieces:
            if piece.cell_id in on_a_map and (sort := owned(piece)) not in self.sorts:
                wanted = chain(
                    [piece.sign, piece.sign.lower()], (piece.player or sort).upper(), ascii_uppercase, digits
                )
                self.sorts[sort] = self._claim(wanted)

    def _claim(self, wanted: Iterable[str]) -> str:
        usable = (sign for sign in wanted if re.fullmatch(r"\.|[a-zA-Z0-9?]{1,3}", sign))
        spare = (first + second for first in ascii_uppercase for second in ascii_lowercase)
        sign = next((sign for sign in chain(usable, spare) if sign not in self._taken), "?")
        self._taken.add(sign)
        return sign


def _board(scene: Scene, captions: Captions) -> Iterator[Iterable[str]]:
    signs, cells = _Signs(scene), {cell.id: cell for cell in scene.cells}
    standing = defaultdict[str | None, list[Piece]](list)
    for piece in scene.pieces:
        standing[piece.cell_id].append(piece)

    def sign(cell: Cell) -> str:
        here = standing.get(cell.id, [])
        return _CROWD if len(here) > 1 else signs.sorts[owned(here[0])] if here else signs.kinds[cell.kind]

    key = [f"{sign} {kind or 'empty'}" for kind, sign in signs.kinds.items()]
    if key:
        walls, is_hex = [f"{_WALL} wall"] * scene.walled, scene.cells[0].shape == "hex"
        crowds = [f"{_CROWD} several pieces"] * any(len(here) > 1 for here in standing.values())
        yield [f"Key: {'; '.join([*key, *walls, *crowds])}.", *[_HEXES] * is_hex]
    for quadrant, members in groupby(scene.cells, lambda cell: cell.quadrant):
        area = [cell for cell in members if not cell.edge]
        if quadrant:
            yield [f"Quadrant {quadrant} ({area[0].player})"]
        yield _map({(cell.row, cell.column or 0): (cell, sign(cell)) for cell in area if cell.row is not None}, scene)
        if others := [f"{cell.name} {cell.kind}".strip() for cell in area if cell.row is None]:
            yield [f"{'Also' if key else 'Cells'}: {'; '.join(others)}."]
        yield _pieces([piece for piece in scene.pieces if piece.quadrant == quadrant], cells, signs, captions)


def _map(slots: dict[tuple[int, int], tuple[Cell, str]], scene: Scene) -> Iterator[str]:
    """Rows of signs between rulers. Where the names are not made of a row's and a column's, each sign has its own."""
    if not slots:
        return
    rows, columns = (range(min(numbers), max(numbers) + 1) for numbers in zip(*slots, strict=True))
    rulers = _rulers({place: str(cell.name) for place, (cell, _) in slots.items()})
    marks = {place: sign if rulers else f"{cell.name}:{sign}" for place, (cell, sign) in slots.items()}
    down, across = rulers or ({}, {})
    width, margin = max(map(len, [*marks.values(), *across.values()])) + 1, max(map(len, down.values()), default=-1) + 1
    shift = (width + 1) // 2 if scene.cells[0].shape == "hex" else 0
    width = 2 * shift or width
    if rulers:
        yield (" " * margin + "".join(across.get(column, "").ljust(width) for column in columns)).rstrip()
    for row in rows:
        line = "".join(marks.get((row, column), _WALL * scene.walled).ljust(width) for column in columns)
        yield (down.get(row, "").ljust(margin + row % 2 * shift) + line).rstrip()


def _rulers(names: dict[tuple[int, int], str]) -> tuple[dict[int, str], dict[int, str]] | None:
    """What to call each row and each column, if every name is letters for one and a number for the other."""
    halves = {place: (name.rstrip(digits), name[len(name.rstrip(digits)) :]) for place, name in names.items()}
    for way in (1, -1):
        down = {row: half[::way][0] for (row, _), half in halves.items()}
        across = {column: half[::way][1] for (_, column), half in halves.items()}
        if all(all(half) and (down[row], across[column])[::way] == half for (row, column), half in halves.items()):
            return down, across
    return None


def _pieces(pieces: Sequence[Piece], cells: dict[str, Cell], signs: _Signs, captions: Captions) -> Iterator[str]:
    """A line for each sort of piece, with the terrain that its sign hides."""
    sorts = defaultdict[str, list[str]](list)
    for piece in pieces:
        kind, standing = cells[piece.cell_id or ""].kind, captions.standing(piece)
        facing = piece.facing is not None and not standing and f"facing {_COMPASS[round(piece.facing / 45) % 8]}"
        place = sentences(_id(piece), f"on {piece.on}", signs.kinds.get(kind, ".") != "." and f"({kind})", facing)
        sorts[owned(piece)].append(f"{place}: {standing}" if standing else place)
    for sort, places in sorts.items():
        yield sentences(sort in signs.sorts and f"{signs.sorts[sort]} =", sort, "; ".join(places))


def _id(piece: Piece) -> str:
    """What actions call it, unless its label says so."""
    name = str(piece.name)
    is_named = piece.kind in ("piece", "card") and not piece.face_down
    return f"[{name}]" if is_named and spaced(name).casefold() not in spaced(piece.label).casefold() else ""


def _row(pieces: Sequence[Piece], captions: Captions) -> str:
    """Cards of the standard deck go by the names that actions use."""
    said = [
        str(piece.name) + owned(piece).removeprefix(piece.label)
        if piece.kind == "card" and piece.sign
        else sentences(owned(piece), _id(piece), (standing := captions.standing(piece)) and f"({standing})")
        for piece in pieces
    ]
    return ("; " if any("," in words for words in said) else ", ").join(said)


def _sheet(sheet: Sheet, captions: Captions) -> str:
    name = _id(sheet.figure) if sheet.figure else ""
    health = sheet.health and "health {} of {}".format(*sheet.health)
    piles = (
        f"{spaced(pile or 'holds')}: {_row(list(pieces), captions)}"
        for pile, pieces in groupby(sheet.pieces, lambda piece: piece.pile)
    )
    facts = "; ".join(filter(None, (sheet.subtitle, health, *sheet.lines, *piles)))
    return sentences(sheet.title, name, sheet.flag and f"({sheet.flag})") + (f": {facts}" if facts else "")
