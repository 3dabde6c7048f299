"""A scene as SVG."""

from collections.abc import Iterator
from typing import Any

from tabletop_referee.drawing import parts, stock
from tabletop_referee.drawing.captions import Captions
from tabletop_referee.drawing.frame import FACE, Heading, framed, on_mat
from tabletop_referee.drawing.geometry import Box
from tabletop_referee.drawing.lettering import centred, fitted
from tabletop_referee.drawing.palette import CHALK
from tabletop_referee.drawing.panels import Card, Item, Panel, cards, legend, tray
from tabletop_referee.drawing.staging import staged
from tabletop_referee.drawing.svg import ORIGIN, Art, Child, Markup, Point, Value, element, group, moved, transform
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.sight import Sight
from tabletop_referee.scene import Cell, Look, Piece, Scene, Sheet, Tray

_CAPTION = 20


def painted(game: Game, sight: Sight[Any, Any]) -> str:
    scene = staged(game, sight)
    artwork, heading = scene.artwork, Heading(sight.title, scene.progress, scene.status, sight.player)
    glyphs = artwork.glyphs if artwork and artwork.glyphs else Art(game.id, {})
    return framed(heading, glyphs, _panels(scene, Captions(game, sight, scene)), _faces(scene))


def _panels(scene: Scene, captions: Captions) -> Iterator[Panel]:
    if artwork := scene.artwork:
        cells = (_cell(cell, captions) for cell in scene.cells)
        pieces = (_piece(piece, piece.look, captions) for piece in scene.pieces if piece.look)
        board = artwork.under_cells, cells, artwork.over_cells, pieces, artwork.over_pieces
        yield on_mat(board, Box(*artwork.box), artwork.mat, artwork.tallest)
    if scene.sheets:
        yield cards([_sheet(sheet, captions) for sheet in scene.sheets])
    yield from (_tray(each, captions) for each in scene.trays)
    if artwork and artwork.legend:
        yield legend(artwork.legend)


def _faces(scene: Scene) -> dict[str, Child]:
    """The game's own, and those of the stock cards on show."""
    shown = (each for each in scene.every_piece() if each.kind == "card" and not (each.look or each.face_down))
    looks = {str(card.name): stock.piece_look(card) for card in shown}
    faces = {name: moved(ORIGIN, look.shapes, scale=(FACE.width - 6) / look.width) for name, look in looks.items()}
    return {**faces, **(scene.artwork.faces if scene.artwork else {})}


def _cell(cell: Cell, captions: Captions) -> Markup:
    assert cell.look
    (outline, *marks), means = cell.look.shapes, cell.queries
    return parts.cell(
        cell.name,
        captions.of_cell(cell),
        Point(*cell.look.at),
        outline,
        marks,
        data_means=means[0] if means else None,
        data_means_also=" ".join(means[1:]) or None,
        data_warning=cell.warning,
        data_quadrant=cell.quadrant,
        data_player=cell.player,
        data_edge="" if cell.edge else None,
    )


def _piece(piece: Piece, look: Look, captions: Captions) -> Markup:
    title, at = captions.of_piece(piece), Point(*look.at)
    if piece.kind in ("note", "die") or piece.face_down:
        shapes = element("title", title), look.shapes
        return group(shapes, transform=transform(at, look.scale), data_live=None if piece.on is None else "")
    data: dict[str, Value] = {
        "data_id": piece.id,
        "data_facing": piece.facing,
        "data_holder": piece.holder,
        "data_pile": piece.pile,
        "data_quadrant": piece.quadrant,
    }
    draw = parts.marker if piece.kind == "marker" else parts.piece
    label, colour, player, on = piece.label, piece.colour, piece.player, piece.on
    return draw(
        piece.name, title, at, look.shapes, label=label, colour=colour, player=player, on=on, scale=look.scale, **data
    )


def _item(piece: Piece, captions: Captions) -> Item:
    look = piece.look or stock.piece_look(piece)
    return Item(_piece(piece, look, captions), look.width, _height(piece))


def _height(piece: Piece) -> float:
    return 0 if piece.look else {"card": stock.CARD_HEIGHT + 6, "note": 32, "die": 38}.get(piece.kind, 46)


def _sheet(sheet: Sheet, captions: Captions) -> Card:
    figure = sheet.figure
    stands_in = figure and figure.on is None
    return Card(
        emblem=_piece(figure, Look([sheet.emblem]), captions)
        if figure and stands_in
        else parts.decoration(sheet.emblem),
        title=sheet.title,
        subtitle=sheet.subtitle,
        health=sheet.health,
        lines=[fitted(line, 900, 15) for line in sheet.lines],
        items=[_item(piece, captions) for piece in sheet.pieces],
        flag=sheet.flag,
        out=sheet.out,
        about=captions.of_piece(figure) if figure else "",
    )


def _tray(row: Tray, captions: Captions) -> Panel:
    items = (_played(piece, _item(piece, captions)) for piece in row.pieces)
    return tray(fitted(row.heading, 200, 15, True), items, row.line_height)


def _played(piece: Piece, item: Item) -> Item:
    """A card on the table has the name of whoever played it underneath."""
    if piece.kind != "card" or piece.holder or not piece.player:
        return item
    width = max(item.width, 76)
    name = centred(fitted(piece.player, width, 14), width / 2, item.height / 2, 14, CHALK, bold=False)
    card = moved(Point((width - item.width) / 2, -_CAPTION / 2), item.markup)
    return Item(group(card, name), width, item.height + _CAPTION)
