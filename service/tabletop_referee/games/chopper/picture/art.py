"""The jungle's terrain, markers and figures."""

from tabletop_referee.drawing.palette import DANGER, INK, WHITE
from tabletop_referee.drawing.svg import Art, Child, Point, circle, ellipse, line, moved, path, rect
from tabletop_schemas.chopper.components import Terrain

MAT = "#1f3a2c"
GROUND: dict[Terrain, str] = {
    "clearing": "#d9cd92",
    "jungle": "#3b7a45",
    "water": "#66b1d6",
    "fortified": "#a99a83",
    "evac": "#565e68",
}

_LEAF = "M0 0Q-6-10 0-21 6-10 0 0z"


def _fern(x: float, y: float, scale: float, colour: str) -> Child:
    leaf = path(_LEAF, colour, stroke="#24552f", stroke_width=1)
    return [moved(Point(x, y), leaf, scale=scale, turn=turn) for turn in (-72, 72, -36, 36, 0)]


def _sandbags(y: float, count: int) -> Child:
    return [
        rect(14 * (bag - count / 2), y, 14, 8, "#e6d7ae", rx=4, stroke="#5f5340", stroke_width=1.2)
        for bag in range(count)
    ]


ART = Art(
    "chopper",
    {
        "jungle": (_fern(-12, 9, 0.76, "#4f9650"), _fern(12, 7, 0.72, "#4f9650"), _fern(1, 22, 0.86, "#69ae5b")),
        "clearing": line(
            "M-14 8l-3-6m3 6v-8m0 8l3-6M11 4l-3-5m3 5v-7m0 7l3-5M1 20l-3-5m3 5v-7m0 7l3-5", "#a39a55", 1.4
        ),
        "water": line(
            "M-20-2q5-5 10 0t10 0 10 0 10 0M-20 8q5-5 10 0t10 0 10 0 10 0M-10 18q5-5 10 0t10 0", "#d5eefa", 2
        ),
        "fortified": (_sandbags(10, 3), _sandbags(2, 2), _sandbags(-6, 3)),
        "evac": (
            circle(0, 7, 15, "none", stroke="#ffd75e", stroke_width=2.5),
            line("M-5 0v14M5 0v14M-5 7H5", WHITE, 3),
        ),
        "drop": (
            rect(-13, -11, 26, 22, WHITE, rx=4, stroke=INK, stroke_width=1.5),
            path("M-3-8h6v5h5v6h-5v5h-6v-5h-5v-6h5z", "#17924a"),
        ),
        "claymore": (
            line("M-7 6l-4 8m4-8l3 8M7 6l4 8m-4-8l-3 8", INK, 2),
            path("M-15-7Q0-13 15-7V8Q0 3-15 8z", "#f08a24", stroke=INK, stroke_width=1.5),
            line("M0-7v5m0 4v.1", INK, 2.6),
        ),
        "soldier": (
            path("M-7-2h14v3a7 7 0 0 1-14 0z", "#f0c9a0", stroke=INK, stroke_width=1.2),
            path("M-10-4a10 10 0 0 1 20 0l2 3h-24z", "#5d6b3a", stroke=INK, stroke_width=1.2),
            line("M-3 2.5v.1M3 2.5v.1", INK, 2),
        ),
        "predator": (
            line("M-7-9q-7 5-6 17M-5-6q-5 6-4 16M7-9q7 5 6 17M5-6q5 6 4 16", INK, 2.6),
            path("M0-15c8 0 10 6 9 12L4 10h-8l-5-13c-1-6 1-12 9-12z", "#d3d8dc", stroke=INK, stroke_width=1.2),
            path("M-7-5l6 3v2l-5-1zM7-5l-6 3v2l5-1z", INK),
            line("M0-11v.1M-2-8v.1M2-8v.1", DANGER, 2),
        ),
        "chopper": (
            line("M-20-13h44M2-13v6M-6 14h24M0 9v5m11-5v5", INK, 2.4),
            path("M-24-7l4 4h12q3-4 10-4c11 0 16 6 16 11q0 5-7 5H0q-7 0-9-7h-13z", "#5d6b3a", stroke=INK),
            ellipse(10, 0, 4.5, 3.5, "#d5eefa"),
        ),
    },
)
