"""Where a scene's cells and pieces are, in the pixels of the board's image."""

from collections import Counter

from tabletop_referee.drawing.captions import Captions
from tabletop_referee.drawing.frame import BLANK, mat_around
from tabletop_referee.drawing.geometry import Box
from tabletop_referee.drawing.staging import staged
from tabletop_referee.drawing.tracing import traced
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.secrecy import sight_for
from tabletop_referee.engine.table import Table
from tabletop_referee.results import AnyResult
from tabletop_referee.scene import Cell, Look, Piece
from tabletop_schemas.layouts import Layout, LayoutCell, LayoutPiece

BOARD_PIXELS = 2048
"""The longer side of a board's image, however many cells it has."""


def pixels_of(board: Box) -> tuple[int, int]:
    """The size of a board's image."""
    zoom = BOARD_PIXELS / max(board.width, board.height)
    return max(round(board.width * zoom), 1), max(round(board.height * zoom), 1)


def layout_for(game: Game, position: Table, player: str | None) -> Layout:
    """The board, and the pieces that a player or a spectator may see."""
    sight = sight_for(game, position, player)
    if game.picture:
        scene, board = traced(game.picture(sight))
        pieces = [(piece, piece.note or piece.label) for piece in scene.pieces]
    else:
        scene = staged(game, sight)
        board = mat_around(Box(*scene.artwork.box), scene.artwork.tallest) if scene.artwork else None
        captions = Captions(game, sight, scene)
        pieces = [(piece, captions.of_piece(piece)) for piece in scene.every_piece() if piece.kind != "note"]
    board = board or BLANK
    width, height = pixels_of(board)
    cells = [_cell(cell, board) for cell in scene.cells]
    layout = Layout(width=width, height=height, cells=cells, pieces=[_piece(*each, board) for each in pieces])
    _number_twins(layout.pieces)
    if pieces and player is not None and game.has_secrets:
        public = {(piece.id, piece.at) for piece in layout_for(game, position, None).pieces}
        for piece in layout.pieces:
            piece.secret = (piece.id, piece.at) not in public
    return layout


def add_pieces(result: AnyResult, game: Game, position: Table, seat: str | None = None) -> None:
    """Give a result its seat's pieces or a spectator's, and each of its `views` that player's."""
    result.pieces = layout_for(game, position, seat).pieces
    for view in result.views or ():
        is_same = view.player == seat or not game.has_secrets
        view.pieces = result.pieces if is_same else layout_for(game, position, view.player).pieces


def _pixel(look: Look | None, board: Box) -> tuple[int, int]:
    assert look
    (x, y), (width, height) = look.at, pixels_of(board)
    return round((x - board.x) * width / board.width), round((y - board.y) * height / board.height)


def _cell(cell: Cell, board: Box) -> LayoutCell:
    x, y = _pixel(cell.look, board)
    return LayoutCell(
        id=cell.id,
        x=x,
        y=y,
        name=str(cell.name) if cell.quadrant else None,
        quadrant=cell.quadrant,
        player=cell.player,
        edge=cell.edge,
        means=cell.queries or None,
    )


def _piece(piece: Piece, description: str, board: Box) -> LayoutPiece:
    assert piece.kind != "note"
    name, at = str(piece.name), piece.cell_id
    own = piece.id or (
        f"{name}@{at}" if piece.kind == "marker" else "/".join(filter(None, (piece.holder, piece.pile, name)))
    )
    x, y = _pixel(piece.look, board) if at else (None, None)
    return LayoutPiece(
        id=own,
        label=piece.label or name,
        kind=piece.kind,
        description=description,
        name=None if own == name else name,
        player=piece.player,
        at=at,
        x=x,
        y=y,
        holder=piece.holder,
        pile=piece.pile,
        face=str(piece.sign or name) if piece.kind in ("card", "die") and not piece.face_down else None,
        face_down=piece.face_down,
        colour=piece.colour,
        facing=None if piece.facing is None else piece.facing % 360,
    )


def _number_twins(pieces: list[LayoutPiece]) -> None:
    seen = Counter[str]()
    for piece in pieces:
        seen[piece.id] += 1
        if seen[piece.id] > 1:
            piece.name, piece.id = piece.name or piece.id, f"{piece.id}#{seen[piece.id]}"
