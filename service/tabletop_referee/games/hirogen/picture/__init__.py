"""The quadrants side by side, with the supply that they share."""

from collections.abc import Iterator
from math import ceil

from tabletop_referee import Sight
from tabletop_referee.drawing.frame import short, victory
from tabletop_referee.drawing.geometry import Box
from tabletop_referee.drawing.lettering import text, width_of
from tabletop_referee.drawing.palette import CHALK, PAPER, WHITE, seat_colours
from tabletop_referee.drawing.panels import WIDTH
from tabletop_referee.drawing.parts import decoration
from tabletop_referee.drawing.svg import Child, Point, moved, rect, square
from tabletop_referee.scene import Artwork, Cell, Look, Piece, Scene, Tray
from tabletop_referee.toolkit import counted, sentence
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.state import State

from ..board import Board
from ..position import Race, noun
from . import quadrants
from .art import ART, COLOURS, GROUND, MAT

_GAP = 18
_TALLEST = 720
_MEANINGS = {
    Kind.RED: "Red sends back",
    Kind.BLACK: "Black bars",
    Kind.BLUE: "Blue traps",
    Kind.YELLOW: "Yellow stuns",
    Kind.BROWN: "Brown slows",
    Kind.HIROGEN: "Hirogen",
    Kind.VERTICAL_WALL: "Wall",
}


def scene(sight: Sight[State, Board]) -> Scene:
    table, players = Race(sight.view, sight.board), sight.view.players
    box, colours = quadrants.extent(sight.board), seat_colours(players)
    across, down = box.width + _GAP, box.height + _GAP
    columns = max(
        range(1, len(players) + 1),
        key=lambda count: min(WIDTH / (count * across), _TALLEST / (ceil(len(players) / count) * down)),
    )
    cells: list[Cell] = []
    pieces: list[Piece] = []
    grounds = []
    for seat, player in enumerate(players):
        row, column = divmod(seat, columns)
        indent = max((row + 1) * columns - len(players), 0) / 2
        corner = Point((column + indent) * across - box.x, row * down - box.y)
        quadrant = table.quadrant(seat + 1)
        grounds.append(moved(corner, quadrants.ground(table, quadrant, box, colours[player])))
        cells += quadrants.cells(table, quadrant, corner)
        pieces += [*quadrants.objects(quadrant, corner), *quadrants.pawns(table, quadrant, corner, colours[player])]
    whole = Box(-_GAP / 2, -_GAP / 2, columns * across, ceil(len(players) / columns) * down)
    return Scene(
        cells,
        pieces,
        progress=_progress(table),
        status=_status(table),
        trays=[Tray("Supply", list(_supply(table)), 42)],
        artwork=Artwork(whole, MAT, tallest=_TALLEST, glyphs=ART, under_cells=grounds, legend=list(_key())),
    )


def _progress(table: Race) -> str:
    limit = table.state.options.round_limit
    return f"Round {min(table.state.round, limit)} of {limit}" if limit else f"Round {table.state.round}"


def _status(table: Race) -> str:
    state = table.state
    if table.finished:
        return victory(table.winners)
    if state.pending:
        return f"{short(state.pending.player)} to settle a teleport: the coin shows {state.pending.coin}"
    if state.transfer:
        return f"{short(state.turn)} to place the {noun(state.transfer.kind)} from quadrant {state.transfer.quadrant}"
    return f"{short(state.turn)} to act, with {counted(state.moves_left, 'move')} left"


def _supply(table: Race) -> Iterator[Piece]:
    for kind in Kind:
        if kind == Kind.RED:
            continue
        left = table.in_supply(kind)
        words = f"\N{MULTIPLICATION SIGN}{left}"
        width = 46 + width_of(words, 18, True)
        face = ART(kind, Point(20, 0), 0.75), text(words, 41, 0, 18, PAPER if left else CHALK, True)
        outline = rect(0, -20, width, 40, WHITE, fill_opacity=0, rx=6)
        shapes = outline, decoration(face, opacity=None if left else 0.45)
        label = f"{sentence(noun(kind))} {words}"
        yield Piece(kind, label=label, colour=COLOURS[kind], look=Look(shapes, width=width))


def _key() -> Iterator[tuple[Child, str]]:
    yield (square(52, GROUND["white"], rx=5), ART("start", Point(0, -5), 1.7)), "Start"
    yield square(52, GROUND["white"], rx=5), "White: free hop"
    yield (square(52, GROUND["green"], rx=5), ART("exit", scale=1.2)), "Exit"
    for kind, meaning in _MEANINGS.items():
        yield ART(kind, scale=1.25), meaning
    yield ART("stunned", scale=2.6), "Stunned"
