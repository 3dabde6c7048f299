"""The rink's terrain, tokens and hamsters. Whatever has a direction is drawn pointing east."""

from tabletop_referee.drawing.geometry import hexagon, polar
from tabletop_referee.drawing.palette import DANGER, GOLD, INK, WHITE
from tabletop_referee.drawing.svg import Art, Child, Point, circle, ellipse, line, moved, path, rect, through
from tabletop_schemas.hamsters.components import PowerUp

MAT = "#1d3d5c"
GROUND = {
    "ice": "#e1f1fa",
    "wall": "#5b6f87",
    "pit": "#b5d6e8",
    "slope": "#b3daf2",
    "pusher": "#ffe0b0",
    "pad": "#e6dcf7",
}

_FUR = "#e5a85c"
_CRACKED = through(polar(24 if spike % 2 else 19, spike * 20) for spike in range(18)) + "z"
_SPIKES = "".join(through((polar(6, angle), polar(13, angle))) for angle in range(0, 360, 45))


def _token(*marks: Child) -> Child:
    return circle(0, 0, 16, GOLD, stroke=INK, stroke_width=1.5), marks


ART = Art(
    "hamsters",
    {
        "ice": line("M-15 11l11-8M-8 14l7-5M8 6l8-6", WHITE, 2),
        "wall": (
            hexagon("#7a8fa8", 27),
            line("M-23-8h46M-23 3h46M-22 14h44M-8-8V3M12-8V3M2 3v11M-16 3v11M-4 14v10", "#4b5d73", 1.6),
        ),
        "pit": moved(
            Point(0, 8),
            path(_CRACKED, "#12263c", stroke=WHITE, stroke_width=2),
            circle(0, 2, 12, "#060e18"),
            scale=0.82,
        ),
        "slope": line("M-12-9l8 9-8 9M-2-9l8 9-8 9M8-9l8 9-8 9", "#3f86b8", 2.6),
        "pusher": (
            line("M-17-8V8M-17 0l3-6 4 12 4-12 3 6", "#8a4a0c", 2),
            path("M-3-5h8v-6L19 0 5 11V5h-8z", "#f08a24", stroke="#8a4a0c", stroke_width=1.5),
        ),
        "pad": circle(0, 5, 15, "none", stroke="#8566c2", stroke_width=2.5, stroke_dasharray="3 5.5"),
        PowerUp.CLEATS: _token(path("M-9-9h8v6l11 3v4H-9zM-9 5h5l-2.5 5zM-2 5h5L.5 10zM5 5h5l-2.5 5z", INK)),
        PowerUp.DOUBLE_LASERS: _token(path("M-3-11l-7 12h4l-2 10 7-13h-4zM7-11L0 1h4L2 11 9-2H5z", INK)),
        PowerUp.QUAD_LASERS: _token(path("M0-13l3 10 10 3-10 3-3 10-3-10-10-3 10-3z", INK)),
        PowerUp.BRAKES: _token(
            path(through(polar(11.5, 22.5 + 45 * corner) for corner in range(8)) + "z", DANGER),
            rect(-7, -2, 14, 4, WHITE),
        ),
        PowerUp.MINE: _token(line(_SPIKES, INK, 2, transform="scale(.85)"), circle(0, 0, 7, INK)),
        "laid-mine": (line(_SPIKES, INK, 3.4), circle(0, 0, 9.5, INK)),
        "burst": (
            path("M18 0L-4-9l3 6-15-2 8 5-8 5 15-2-3 6z", "#ff3d71", stroke=INK, stroke_width=1.3),
            line("M-2 0h10", WHITE, 2),
        ),
        "head": (
            [circle(6, side * 12, 5.5, _FUR, stroke=INK, stroke_width=1.3) for side in (-1, 1)],
            [circle(6, side * 12.5, 2.8, "#f6a9b4") for side in (-1, 1)],
            path("M5-10C15-13 22-6 26 0 22 6 15 13 5 10Q9 0 5-10z", _FUR, stroke=INK, stroke_width=1.3),
            ellipse(20, 0, 4, 3.6, "#fff3df"),
            line("M15-4.5v.1M15 4.5v.1", INK, 3.2),
            line("M22-3l3-7M21-4l0-8M22 3l3 7M21 4l0 8", INK, 0.8),
            circle(25.5, 0, 2.3, "#e2607a"),
        ),
    },
)
