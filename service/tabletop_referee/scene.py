"""What a viewer has in front of them, as data. The picture, the layout and the text all come from a `Scene`."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, NamedTuple, Protocol, TypeAlias
from urllib.parse import urlencode

Shapes: TypeAlias = str | Iterable["Shapes"] | None
"""SVG, as `drawing.svg` makes it."""
Fields: TypeAlias = Mapping[str, str | int | bool | None]


class Look(NamedTuple):
    """A game's own drawing of a cell or a piece, in place of the stock one."""

    shapes: Sequence[Shapes]
    """Drawn about the origin. A cell's first is its outline."""
    at: tuple[float, float] = (0, 0)
    """Where the origin goes: on the board, or from the left end of its room in a row."""
    scale: float = 1
    width: float = 0
    """The room that it takes in a row."""


@dataclass(frozen=True)
class Cell:
    """A place on the board."""

    name: str | int
    """What actions call it."""
    column: int | None = None
    row: int | None = None
    """From 0, at the top left. Cells with no column and row follow one another, as on a track."""
    _: KW_ONLY
    kind: str = ""
    """Its terrain, in a few words."""
    shape: Literal["square", "circle", "hex"] = "square"
    """Every second row of hexes is set half a hex to the right."""
    colour: str | None = None
    sign: str = ""
    """One or two characters for the map in text. By default, a letter of its kind."""
    note: str = ""
    means: Fields | Sequence[Fields] = ()
    """The fields of each action that names no cell, but that a click here stands for. None is a field left out."""
    warning: str | None = None
    """Why the first of those actions is fatal."""
    quadrant: int | None = None
    """On a board that repeats its names for each `player`."""
    player: str | None = None
    edge: bool = False
    """True for the line between two cells, named as `C3/D3`. In text, a piece on it is drawn as a wall."""
    look: Look | None = None

    @property
    def id(self) -> str:
        return _in_quadrant(self.name, self.quadrant)

    @property
    def queries(self) -> list[str]:
        """`means`, as query strings."""
        actions = [self.means] if isinstance(self.means, Mapping) else self.means
        return [urlencode({name: _in_query(value) for name, value in fields.items()}) for fields in actions]


@dataclass(frozen=True)
class Piece:
    """Something on the board, in a hand or in a pile."""

    name: str | int
    """What actions call it."""
    _: KW_ONLY
    on: str | int | None = None
    """The name of its cell."""
    player: str | None = None
    kind: Literal["piece", "card", "die", "marker", "note"] = "piece"
    """No action names a `marker`, which lies on a cell. A `note` is only words in a row, and is not in the layout."""
    label: str = ""
    """A short name for people. By default, its name."""
    colour: str | None = None
    """By default, its player's."""
    sign: str = ""
    """One or two characters for the stock counter and the map in text. Text omits a marker with its cell's sign."""
    note: str = ""
    """How it stands, where the guide does not say."""
    term: str = ""
    """The term in the guide's glossary that explains it, where no entry lists its name."""
    facing: int | None = None
    """In degrees clockwise from east."""
    face_down: int | None = None
    """For cards or dice that the viewer cannot read: how many this stands for."""
    holder: str | None = None
    """The player, or the name of the piece, that holds it."""
    pile: str | None = None
    quadrant: int | None = None
    id: str | None = None
    """Tells it from others of its name, from step to step. By default: its holder, pile and name."""
    anonymous: bool = False
    """True if the labels of actions tell it by its place, so that the text can leave out its name."""
    look: Look | None = None

    @property
    def cell_id(self) -> str | None:
        return None if self.on is None else _in_quadrant(self.on, self.quadrant)


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """A panel for one player or figure."""

    title: str
    subtitle: str = ""
    health: tuple[int, int] | None = None
    """What is left, and the whole."""
    lines: Sequence[str] = ()
    pieces: Sequence[Piece] = ()
    flag: str = ""
    """A word on a gold tab, for whoever is to act or has won."""
    out: bool = False
    figure: Piece | None = None
    """Whose sheet it is. While that piece is on no cell, the emblem stands for it."""
    emblem: Shapes = None
    """Drawn about the origin, about 40 across."""


class Tray(NamedTuple):
    """A row of pieces beside the board."""

    heading: str
    pieces: Sequence[Piece]
    line_height: float = 36


class Glyphs(Protocol):
    @property
    def definitions(self) -> str: ...


@dataclass(frozen=True)
class Artwork:
    """What surrounds a game's own looks. None of it reaches the layout or the text."""

    box: tuple[float, float, float, float]
    """The board's left, top, width and height."""
    mat: str
    _: KW_ONLY
    tallest: float = 580
    glyphs: Glyphs | None = None
    under_cells: Shapes = None
    over_cells: Shapes = None
    over_pieces: Shapes = None
    legend: Sequence[tuple[Shapes, str]] = ()
    faces: Mapping[str, Shapes] = field(default_factory=dict)
    """The cards that a roll can give, by its `result`."""


@dataclass(frozen=True)
class Scene:
    """All that one viewer sees. Unless it has sheets or trays of its own, the view's fields are shown beside it."""

    cells: Sequence[Cell] = ()
    pieces: Sequence[Piece] = ()
    _: KW_ONLY
    covers: Collection[str] = ()
    """The view's fields that the cells and pieces already show."""
    walled: bool = False
    """True if a gap between cells is a wall."""
    progress: str = ""
    status: str = ""
    """Who is to act, or how the game ended."""
    sheets: Sequence[Sheet] = ()
    trays: Sequence[Tray] = ()
    remarks: Sequence[str] = ()
    """Sentences that the text has room for, and the picture has not."""
    artwork: Artwork | None = None

    def every_piece(self) -> Iterator[Piece]:
        """On the board, on the sheets and in the trays."""
        yield from self.pieces
        for sheet in self.sheets:
            yield from [sheet.figure] if sheet.figure and sheet.figure.on is None else ()
            yield from sheet.pieces
        for tray in self.trays:
            yield from tray.pieces


def _in_quadrant(name: str | int, quadrant: int | None) -> str:
    return f"{quadrant}:{name}" if quadrant else str(name)


def _in_query(value: str | int | bool | None) -> str:
    return "true" if value is True else "" if value is None or value is False else str(value)
