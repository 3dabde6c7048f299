"""A scene as plain text: for a chat, a screen reader, a log or a language model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import Any

from tabletop_referee.drawing.captions import Captions, owned
from tabletop_referee.drawing.frame import seen_by
from tabletop_referee.drawing.plain import for_one
from tabletop_referee.drawing.staging import staged
from tabletop_referee.drawing.text_map import TextMap
from tabletop_referee.drawing.tracing import traced
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import listed, sentences, spaced
from tabletop_referee.engine.sight import Sight
from tabletop_referee.scene import Piece, Scene, Sheet
from tabletop_schemas.bidi import without_bidi_controls
from tabletop_schemas.requests import PicturePart

_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


def written(game: Game, sight: Sight[Any, Any], part: PicturePart = "whole") -> str:
    """A heading, each map with its key, where the pieces are, and then the sheets and the trays."""
    scene = _scene(game, sight, part)
    captions = Captions(game, sight, scene)
    blocks = list(_board(scene, sight.view.players, captions))
    if part == "whole":
        sheets = (_sheet(each, captions) for each in scene.sheets)
        blocks = [_heading(sight, scene), *blocks, sheets, chain(_trays(scene, captions), scene.remarks)]
    return without_bidi_controls("\n\n".join(filter(None, map("\n".join, blocks)))) + "\n"


def _scene(game: Game, sight: Sight[Any, Any], part: PicturePart) -> Scene:
    scene = staged(game, sight, initialled=False)
    if game.picture:
        drawn, _ = traced(game.picture(sight))
        places = {cell.id for cell in drawn.cells}
        scene = replace(scene, cells=drawn.cells, pieces=[each for each in drawn.pieces if each.cell_id in places])
    # Such a marker only repeats, for a layout, what its cell shows.
    terrain = {(cell.id, cell.sign) for cell in scene.cells if cell.sign}
    pieces = [each for each in scene.pieces if each.kind != "marker" or (each.cell_id, each.sign) not in terrain]
    return replace(
        scene, pieces=() if part == "empty-board" else pieces, sheets=scene.sheets if part == "whole" else ()
    )


def _heading(sight: Sight[Any, Any], scene: Scene) -> Iterable[str]:
    # A status cuts long names short.
    to_act = "" if all(player in scene.status for player in sight.to_act) else f"To act: {listed(sight.to_act)}"
    resigned = f"Resigned: {listed(sight.view.resigned)}" if sight.view.resigned else ""
    return filter(None, (sight.title, scene.progress, scene.status, to_act, resigned, seen_by(sight.player)))


def _board(scene: Scene, players: Sequence[str], captions: Captions) -> Iterator[Iterable[str]]:
    chart = TextMap(scene, players)
    yield chart.key()
    for quadrant, members in groupby(scene.cells, lambda cell: cell.quadrant):
        area = [cell for cell in members if not cell.edge]
        if quadrant:
            yield [f"Quadrant {quadrant} ({area[0].player})"]
        yield chart.rows(area)
        if others := [f"{cell.name} {cell.kind}".strip() for cell in area if cell.row is None]:
            yield [f"{'Also' if chart.kinds else 'Cells'}: {'; '.join(others)}."]
        yield _pieces([piece for piece in scene.pieces if piece.quadrant == quadrant], scene, chart, captions)


def _pieces(pieces: Sequence[Piece], scene: Scene, chart: TextMap, captions: Captions) -> Iterator[str]:
    """A line for each sort of piece, with the terrain that its sign hides. What a sheet tells is left to the sheet."""
    hidden = {cell.id: f"({cell.kind})" for cell in scene.cells if chart.kinds.get(cell.kind, ".") != "."}
    with_sheets = {sheet.figure.name for sheet in scene.sheets if sheet.figure}
    sorts = defaultdict[str, list[str]](list)
    for piece in pieces:
        standing = piece.note if piece.name in with_sheets else captions.standing(piece)
        facing = piece.facing is not None and "facing" not in standing and _facing(piece.facing)
        place = sentences(_id(piece), f"on {piece.on}", hidden.get(piece.cell_id or ""), facing)
        sorts[owned(piece)].append(f"{place}: {standing}" if standing else place)
    for sort, places in sorts.items():
        is_bare = all(place.startswith("on ") and ":" not in place for place in places)
        said = f"on {', '.join(place.removeprefix('on ') for place in places)}" if is_bare else "; ".join(places)
        yield sentences(sort in chart.sorts and f"{chart.sorts[sort]} =", sort, said)


def _facing(degrees: int) -> str:
    return f"facing {_COMPASS[round(degrees / 45) % 8]}"


def _trays(scene: Scene, captions: Captions) -> Iterator[str]:
    on_board = {piece.name for piece in scene.pieces}
    for tray in scene.trays:
        if pieces := [piece for piece in tray.pieces if piece.kind != "note" or piece.name not in on_board]:
            yield f"{tray.heading}: {_row(pieces, captions)}"


def _id(piece: Piece) -> str:
    """What actions call it, unless its label says so."""
    name = str(piece.name)
    is_named = piece.kind in ("piece", "card") and not (piece.face_down or piece.anonymous)
    return f"[{name}]" if is_named and spaced(name).casefold() not in spaced(piece.label).casefold() else ""


def _row(pieces: Sequence[Piece], captions: Captions) -> str:
    said = [_in_a_row(piece, captions) for piece in pieces]
    return ("; " if any("," in words for words in said) else ", ").join(said)


def _in_a_row(piece: Piece, captions: Captions) -> str:
    """Cards of the standard deck go by the names that actions use. The label of a common stock says all there is."""
    if piece.kind == "card" and piece.sign:
        return str(piece.name) + owned(piece).removeprefix(piece.label)
    standing = captions.standing(piece) if piece.player else piece.note
    return sentences(owned(piece), _id(piece), standing and f"({standing})")


def _sheet(sheet: Sheet, captions: Captions) -> str:
    name = _id(sheet.figure) if sheet.figure else ""
    health = sheet.health and "health {} of {}".format(*sheet.health)
    piles = (
        f"{spaced(for_one(pile or 'holds'))}: {_row(list(pieces), captions)}"
        for pile, pieces in groupby(sheet.pieces, lambda piece: piece.pile)
    )
    facts = "; ".join(filter(None, (sheet.subtitle, health, *sheet.lines, *piles)))
    return sentences(sheet.title, name, sheet.flag and f"({sheet.flag})") + (f": {facts}" if facts else "")
