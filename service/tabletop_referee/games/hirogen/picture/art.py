"""The holodeck's blocks, walls and hunters. Each colour of block bears a sign of what it does."""

from tabletop_referee.drawing.palette import INK, WHITE, mixed
from tabletop_referee.drawing.svg import Art, Child, circle, line, path, rect, square
from tabletop_schemas.hirogen.components import Kind

MAT = "#10151d"
GRID = "#b98d2c"
GROUND = {"plain": "#2b3442", "white": "#eef0ee", "green": "#2c9c55"}

_BEAM = "#6ff0ff"
COLOURS = {
    Kind.RED: "#cf3438",
    Kind.BLACK: "#07080a",
    Kind.BLUE: "#2b6fdb",
    Kind.YELLOW: "#f4c520",
    Kind.BROWN: "#8a5a30",
    Kind.HIROGEN: "#9fb0b8",
    Kind.VERTICAL_WALL: _BEAM,
    Kind.HORIZONTAL_WALL: _BEAM,
}


def _block(kind: Kind, *sign: Child) -> Child:
    colour = COLOURS[kind]
    return square(39, colour, rx=5, stroke=mixed(colour, WHITE, 0.5), stroke_width=2), sign


ART = Art(
    "hirogen",
    {
        Kind.RED: _block(Kind.RED, line("M8 11V-1a7.5 7.5 0 0 0-15 0v6M-12 1l5 6 5-6", WHITE, 3.2)),
        Kind.BLACK: _block(Kind.BLACK, line("M-10-10 10 10M10-10-10 10", "#aab1bb", 3.6)),
        Kind.BLUE: _block(Kind.BLUE, line("M-12-12h24v24h-24zM-4-12v24M4-12v24", WHITE, 2.2)),
        Kind.YELLOW: _block(Kind.YELLOW, path("M4-15L-10 3h8l-3 12L10-4H2z", INK)),
        Kind.BROWN: _block(Kind.BROWN, path("M-9-12H9L2 0l7 12H-9l7-12z", "none", stroke="#ffe9c9", stroke_width=2.6)),
        Kind.HIROGEN: (
            path("M0-20l8 6 10-4-2 20-9 17H-7l-9-17-2-20 10 4z", "#9fb0b8", stroke=INK, stroke_width=1.6),
            path("M-13-5L0-1l13-4-2 9-11 3-11-3z", INK),
            line("M-9-1l5 2M9-1L4 1", "#ff5a4f", 2.6),
            line("M0-16v10M-4 11v4M0 11v5M4 11v4", "#4c5a63", 1.6),
        ),
        Kind.VERTICAL_WALL: rect(-4, -25, 8, 50, _BEAM, rx=4, stroke=INK, stroke_width=1.5),
        Kind.HORIZONTAL_WALL: rect(-25, -4, 50, 8, _BEAM, rx=4, stroke=INK, stroke_width=1.5),
        "exit": line("M-9 14V-6a9 9 0 0 1 18 0v20M-14 14h28M0-4v11m-4-4l4 4 4-4", WHITE, 2.4),
        "start": path("M0-6l3 6.5 7 .8-5.2 4.7 1.5 7L0 9.5-6.3 13l1.5-7L-10 1.3l7-.8z", "#b4bcc4"),
        "stunned": (circle(0, 0, 8, "#f4c520", stroke=INK, stroke_width=1.2), path("M2-6l-6 7h3.5L-2 6l6-7H.5z", INK)),
    },
)
