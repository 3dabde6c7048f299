"""A game's scene for one viewer, with all that the game left out filled in."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, cycle
from typing import Any

from tabletop_referee.drawing import stock
from tabletop_referee.drawing.frame import seats, victory
from tabletop_referee.drawing.geometry import HEX_RADIUS, SQUARE_SIDE, Box, hex_centre, spread, square_centre
from tabletop_referee.drawing.palette import PAPER, seat_colours
from tabletop_referee.drawing.plain import furnished
from tabletop_referee.drawing.svg import Point
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.grids import Hex, Square
from tabletop_referee.engine.prose import sentence, spaced
from tabletop_referee.engine.refusals import BadGame
from tabletop_referee.engine.sight import Sight
from tabletop_referee.scene import Artwork, Cell, Look, Piece, Scene, Tray
from tabletop_schemas.table import Question

_MAT = "#24508f"
_TERRAINS = (PAPER, "#a9d18e", "#8ec5e6", "#d9b382", "#b9bcbc", "#f0a8a0", "#f3dd7a", "#c5a8e0")
_IN_A_ROW = 10


def staged(game: Game, sight: Sight[Any, Any], *, initialled: bool = True) -> Scene:
    """It has a status and panels. Each cell, and each piece on one, has a look.

    With `initialled`, where there are several sorts of counter, each gets its initial for a sign. Colour then tells the
    players' counters apart, so this will not do for text.
    """
    scene = game.scene(sight) if game.scene else Scene()
    scene = replace(scene, pieces=_named(scene.pieces, sight.view.players, initialled))
    if not (scene.sheets or scene.trays):
        scene = furnished(scene, sight, game.state)
    elif spare := [piece for piece in scene.pieces if piece.on is None]:
        on_board = [piece for piece in scene.pieces if piece.on is not None]
        scene = replace(scene, pieces=on_board, trays=[*scene.trays, Tray("Supply", spare)])
    scene = replace(scene, progress=scene.progress or _progress(game, sight), status=scene.status or _status(sight))
    return _on_a_board(scene) if scene.cells or scene.pieces else scene


def _progress(game: Game, sight: Sight[Any, Any]) -> str:
    if game.turns and game.turns.round is None:
        return ""
    return f"Round {number}" if isinstance(number := getattr(sight.view, "round", None), int) else ""


def _status(sight: Sight[Any, Any]) -> str:
    asked = getattr(sight.view, "asked", None)
    doing = spaced(asked.action) if isinstance(asked, Question) else "act"
    return f"{seats(sight.to_act)} to {doing}" if sight.to_act else victory(sight.winners)


def _named(pieces: Sequence[Piece], players: Sequence[str], initialled: bool) -> list[Piece]:
    """Each has a label and its player's colour."""
    colours, is_mixed = seat_colours(players), len({piece.name for piece in pieces}) > 1

    def named(piece: Piece) -> Piece:
        label = piece.label or sentence(spaced(str(piece.name)))
        is_counter = piece.look is None and piece.kind in ("piece", "marker")
        sign = piece.sign or (label[:1] if initialled and is_counter and is_mixed else "")
        colour = piece.colour or (colours.get(piece.player or "") if is_counter else None)
        return replace(piece, label=label, sign=sign, colour=colour)

    return list(map(named, pieces))


def _on_a_board(scene: Scene) -> Scene:
    colours = dict(zip(dict.fromkeys(cell.kind for cell in scene.cells), cycle(_TERRAINS)))
    below = max((cell.row + 1 for cell in scene.cells if cell.row is not None), default=0)
    track = (Square(index % _IN_A_ROW, below + index // _IN_A_ROW) for index in count())

    def drawn(cell: Cell) -> Cell:
        place = next(track) if cell.column is None or cell.row is None else Square(cell.column, cell.row)
        at = hex_centre(Hex.at(*place)) if cell.shape == "hex" else square_centre(place)
        return replace(cell, look=Look(stock.cell_shapes(cell, cell.colour or colours[cell.kind]), at))

    cells = [cell if cell.look else drawn(cell) for cell in scene.cells]
    centres = {cell.id: Point(*cell.look.at) for cell in cells if cell.look}
    if len(centres) < len(cells):
        raise BadGame("Two cells of the scene have the same name.")
    if strays := [piece for piece in scene.pieces if piece.cell_id not in centres]:
        raise BadGame(f"The scene has {strays[0].name} on {strays[0].on}, which is not one of its cells.")
    pieces = [piece for piece in scene.pieces if piece.look]
    unplaced = (piece for piece in scene.pieces if not piece.look)
    for piece, at, scale in spread(unplaced, lambda piece: piece.cell_id or "", centres.__getitem__, SQUARE_SIDE):
        size = scale * 0.8 if piece.kind == "card" else scale
        pieces.append(replace(piece, look=Look(stock.piece_look(piece).shapes, at, size)))
    kinds = {cell.kind: cell.look.shapes[0] for cell in cells if cell.kind and cell.look}
    legend = [(outline, sentence(kind)) for kind, outline in kinds.items()]
    artwork = scene.artwork or Artwork(Box.around(centres.values(), HEX_RADIUS), _MAT, legend=legend)
    return replace(scene, cells=cells, pieces=pieces, artwork=artwork)
