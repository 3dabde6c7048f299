"""Where a game's cells and pieces are, in one shape for every game, and the requests for its pictures."""

from typing import Literal

from tabletop_schemas.base import Count, Model, Name

PieceKind = Literal["piece", "card", "die", "marker"]


class LayoutCell(Model):
    """A place on the board."""

    id: str
    """Unique on the board. It is what actions call the cell, unless there is a `name`."""
    x: int
    """Its middle, in pixels from the left of `board.png`."""
    y: int
    """In pixels from the top."""
    name: str | None = None
    """What actions call it, on a board that repeats its names in each `quadrant`."""
    quadrant: int | None = None
    player: str | None = None
    """Whose part of the board it is in."""
    edge: bool = False
    """True for the edge between two cells."""
    means: list[str] | None = None
    """The asking player's actions that name no cell but end here, simplest first. Each is a query string of fields."""


class LayoutPiece(Model):
    """Something that the viewer may see on the board or beside it."""

    id: str
    """Unique among the pieces, and the same from step to step. It is what actions call it, unless there is a `name`."""
    label: str
    """A short name for people."""
    kind: PieceKind
    """A `marker` lies on a cell. No action names it, nor a `die`."""
    description: str
    """What it is and does, with its numbers."""
    name: str | None = None
    """What actions call it, if several pieces can go by that name. For a marker, its sort."""
    player: str | None = None
    """Its owner."""
    at: str | None = None
    """The `id` of its cell. Absent if it is off the board, or the viewer may not know where it is."""
    x: int | None = None
    """With `at`: where the picture has it, clear of the others on its cell."""
    y: int | None = None
    holder: str | None = None
    """For a card or a die: the player, or the `id` of the piece, that holds it. Absent if it is on the table."""
    pile: str | None = None
    """The field of the view that it is in, such as `hands` or `trick`."""
    face: str | None = None
    """What a card or a die shows. A card of the standard deck is its rank and suit, as in `10H` and `QS`."""
    face_down: int | None = None
    """In place of `face`: how many cards or dice this stands for, which the viewer cannot read."""
    colour: str | None = None
    """As `#rrggbb`."""
    facing: int | None = None
    """In degrees clockwise from east, for a piece that has a front."""
    secret: bool = False
    """True if a spectator may not know of it, or where it is. Show it to the viewer alone."""


class Layout(Model):
    """A board's cells, and the pieces that one viewer may see. A game without a board has no cells."""

    width: int
    """Of `board.png`, in pixels."""
    height: int
    cells: list[LayoutCell]
    pieces: list[LayoutPiece]
    image_version: str | None = None
    """A text that changes whenever the empty board may look different. Give it to `board.png` as `v`."""


class BoardImageQuery(Model):
    """Which built-in board is wanted, and for how many."""

    board: Name | None = None
    """The game's default board, if absent."""
    players: Count | None = None
    """How many play. The game's usual number, if absent."""
    v: Name | None = None
    """The layout's `image_version`, for a client that keeps an image for ever by its URL. It changes nothing else."""
