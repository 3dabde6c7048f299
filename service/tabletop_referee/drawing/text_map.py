"""A board as rows of letters, with rulers and a key."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from string import ascii_lowercase, ascii_uppercase, digits

from tabletop_referee.drawing.captions import owned
from tabletop_referee.drawing.lettering import initials
from tabletop_referee.scene import Cell, Piece, Scene

_WALL, _CROWD = "#", "*"
_HEXES = (
    "Hexes: every second row is set half a hex to the right of the ruler. "
    "Each hex touches the two beside it, and the two nearest in the rows above and below."
)


class TextMap:
    """Gives a sign to each kind of cell and each sort of piece, and draws with them."""

    def __init__(self, scene: Scene, players: Sequence[str]) -> None:
        self._is_walled, self._is_hex = scene.walled, any(cell.shape == "hex" for cell in scene.cells)
        self._standing = defaultdict[str | None, list[Piece]](list)
        for piece in scene.pieces:
            self._standing[piece.cell_id].append(piece)
        self._walls = {cell.id for cell in scene.cells if cell.edge and cell.id in self._standing}
        mapped = [cell for cell in scene.cells if cell.row is not None]
        self.kinds = {cell.kind: cell.sign for cell in mapped if cell.sign}
        self._taken = {_WALL, _CROWD, *self.kinds.values()}
        for kind, _ in Counter(cell.kind for cell in mapped if cell.kind not in self.kinds).most_common():
            self.kinds[kind] = self._claim(chain("." * (not scene.walled or not kind), kind.lower(), ascii_lowercase))
        self._is_crowded = any(len(self._standing[cell.id]) > 1 for cell in mapped)
        self.sorts = self._sign_pieces([piece for cell in mapped for piece in self._standing[cell.id]], players)

    def _sign_pieces(self, pieces: Sequence[Piece], players: Sequence[str]) -> dict[str, str]:
        """A player's letter comes from the seats alone, so that it does not pass to another as pieces come and go."""
        letters, sorts = initials(players), dict[str, str]()
        is_mixed = len({piece.name for piece in pieces if piece.player and not piece.sign}) > 1
        for piece in sorted(pieces, key=lambda each: (not each.sign, not each.player, owned(each))):
            if (sort := owned(piece)) not in sorts:
                own = letters.get(piece.player or "", "").upper()
                own += sort[:1].lower() if own and is_mixed else ""
                sorts[sort] = self._claim([piece.sign, piece.sign.lower(), own, *sort.upper(), *ascii_uppercase])
        return sorts

    def _claim(self, wanted: Iterable[str]) -> str:
        usable = (sign for sign in wanted if re.fullmatch(r"\.|[a-zA-Z0-9?]{1,3}", sign))
        spare = (first + second for first in ascii_uppercase for second in ascii_lowercase)
        sign = next((sign for sign in chain(usable, spare) if sign not in self._taken), "?")
        self._taken.add(sign)
        return sign

    def key(self) -> Iterator[str]:
        entries = [
            *(f"{sign} {kind or 'empty'}" for kind, sign in self.kinds.items()),
            *[f"{_WALL} wall"] * self._is_walled,
            *["| and - a wall between two squares"] * bool(self._walls),
            *[f"{_CROWD} several pieces"] * self._is_crowded,
        ]
        if self.kinds:
            yield f"Key: {'; '.join(entries)}."
            yield from [_HEXES] * self._is_hex

    def rows(self, cells: Iterable[Cell]) -> Iterator[str]:
        """Signs between rulers. Where the names are not made of a row's and a column's, each sign has its own."""
        slots = {(cell.row, cell.column or 0): cell for cell in cells if cell.row is not None}
        if not slots:
            return
        rows, columns = (range(min(numbers), max(numbers) + 1) for numbers in zip(*slots, strict=True))
        rulers = _rulers({place: str(cell.name) for place, cell in slots.items()})
        marks = {place: f"{'' if rulers else f'{cell.name}:'}{self._sign(cell)}" for place, cell in slots.items()}
        down, across = rulers or ({}, {})
        width = max(map(len, [*marks.values(), *across.values()])) + 1
        margin = max(map(len, down.values()), default=-1) + 1
        shift = (width + 1) // 2 if self._is_hex else 0
        width = 2 * shift or width

        def wall(mark: str, one: tuple[int, int], other: tuple[int, int]) -> str:
            is_there = one in slots and other in slots and f"{slots[one].id}/{slots[other].name}" in self._walls
            return mark if is_there else " "

        if rulers:
            yield (" " * margin + "".join(across.get(column, "").ljust(width) for column in columns)).rstrip()
        for y in rows:
            line = (
                marks.get((y, x), _WALL * self._is_walled).ljust(width - 1) + wall("|", (y, x), (y, x + 1))
                for x in columns
            )
            yield (down.get(y, "").ljust(margin + y % 2 * shift) + "".join(line)).rstrip()
            if below := "".join(wall("-", (y, x), (y + 1, x)).ljust(width) for x in columns).rstrip():
                yield " " * margin + below

    def _sign(self, cell: Cell) -> str:
        here = self._standing[cell.id]
        return _CROWD if len(here) > 1 else self.sorts[owned(here[0])] if here else self.kinds[cell.kind]


def _rulers(names: dict[tuple[int, int], str]) -> tuple[dict[int, str], dict[int, str]] | None:
    """What to call each row and each column, if every name is letters for one and a number for the other."""
    halves = {place: (name.rstrip(digits), name[len(name.rstrip(digits)) :]) for place, name in names.items()}
    for way in (1, -1):
        down = {row: half[::way][0] for (row, _), half in halves.items()}
        across = {column: half[::way][1] for (_, column), half in halves.items()}
        if all(all(half) and (down[row], across[column])[::way] == half for (row, column), half in halves.items()):
            return down, across
    return None
