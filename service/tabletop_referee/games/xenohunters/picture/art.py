"""The Station's fittings, markers and creatures."""

from tabletop_referee.drawing.geometry import polar
from tabletop_referee.drawing.palette import GOLD, INK, WHITE
from tabletop_referee.drawing.svg import ORIGIN, Art, Child, circle, line, moved, path, rect, square, through
from tabletop_schemas.xenohunters.components import DeckId

MAT = "#0b1020"
HULL = "#323d52"
HULL_EDGE = "#66779a"
FLOORS = ("#b7c3d1", "#b3c6c6", "#c0bfd1")
SHIP_FLOOR = "#efe6cf"
DOORWAY = "#8592a6"
RUIN = "#201c22"
BLAZE = "#6e1d12"
ACID = "#b6f24a"
DECKS: dict[DeckId, str] = {"military": "#c43636", "engineering": "#c9660c", "medical": "#1e8747", "science": "#2a6fd6"}

_TEETH = "".join(through((polar(6, angle), polar(10, angle))) for angle in range(0, 360, 45))
_BLADE = path("M0 0L-7-12A14 14 0 0 1 7-12z", INK)


def _icon(deck: DeckId, *sign: Child) -> Child:
    return square(28, DECKS[deck], rx=7, stroke=WHITE, stroke_width=1.5), sign


def _gate(colour: str) -> Child:
    """Across a passage that runs from west to east."""
    stripes = line("M-5-9l10-7M-5 1l10-7M-5 11l10-7M-5 19l10-7", INK, 3, stroke_linecap="butt")
    return rect(-6, -22, 12, 44, colour, stroke=INK, stroke_width=1.5), stripes


ART = Art(
    "xenohunters",
    {
        "military": _icon("military", line("M-8-1l8-7 8 7M-8 8l8-7 8 7", WHITE, 3)),
        "engineering": _icon(
            "engineering",
            line(_TEETH, WHITE, 4, stroke_linecap="butt"),
            circle(0, 0, 5, "none", stroke=WHITE, stroke_width=4),
        ),
        "medical": _icon("medical", path("M-3-9h6v6h6v6H3v6h-6V3h-6v-6h6z", WHITE)),
        "science": _icon("science", path("M-4-10h8v2H3v5l6 10q1 2-2 2H-7q-3 0-2-2l6-10v-5h-1z", WHITE)),
        "door": _gate(GOLD),
        "airlock": (
            circle(0, 0, 17, "#6fe0f0", stroke=INK, stroke_width=2),
            circle(0, 0, 9, "none", stroke=INK, stroke_width=2.5),
            line("M-12 0h24M0-12v24", INK, 2.5),
        ),
        "vent": (
            square(28, "#1d2533", rx=4, stroke="#66779a", stroke_width=2),
            line("M-9-8H9M-9-2.7H9M-9 2.7H9M-9 8H9", "#a9b8d0", 2.2),
        ),
        "reactor": (
            circle(0, 0, 18, ACID, stroke=INK, stroke_width=2),
            [moved(ORIGIN, _BLADE, turn=turn) for turn in (60, 180, 300)],
            circle(0, 0, 3.5, INK, stroke=ACID, stroke_width=2),
        ),
        "console": (
            rect(-16, -13, 32, 25, "#1d2533", rx=4, stroke="#66779a", stroke_width=2),
            line("M-9-6l6 5.5-6 5.5M1-6l6 5.5-6 5.5", "#6fe0f0", 2.8),
        ),
        "cannon": (
            line("M0 4L12-11", INK, 7),
            path("M-13 13a13 13 0 0 1 26 0z", "#66779a", stroke=INK, stroke_width=1.5),
        ),
        "rubble": path("M-16 12l4-9 8 2 2 8zM2 4l7-7 8 6-5 7zM2 18l3-5 5 5zM-5-4l2-5 4 4z", "#564e59"),
        "fire": (
            path("M1-16C3-7 13-3 13 7A13 12 0 0 1-13 7c0-5 3-8 5-11 1 3 2 4 4 5C-5-5-3-12 1-16z", "#f5701f"),
            path("M1 1c1 5 6 6 6 11A7 6.5 0 0 1-7 12C-7 7-1 7 1 1z", "#ffd84d"),
        ),
        "egg": (
            path("M0-18C10-18 15-3 15 5A15 13 0 0 1-15 5c0-8 5-23 15-23z", "#9fb04c", stroke=INK, stroke_width=1.8),
            line("M0-17v9m-7-4l7 4 7-4", "#3f4d1c", 2),
            line("M-7 4v.1M5 1v.1M1 10v.1M9 8v.1", "#dfeb9a", 3.5),
        ),
        "bomb": (
            line("M6-8q4-8 10-6", INK, 2.5),
            circle(0, 3, 13, INK, stroke=WHITE, stroke_width=1.8),
            line("M-7 1q1-4 5-5", WHITE, 2),
            circle(16, -14, 4, "#ff5a2b", stroke=GOLD, stroke_width=2),
        ),
        "seal": (
            square(40, "#5c6678", rx=5, stroke=INK, stroke_width=2),
            line("M-14-14 14 14M14-14-14 14", "#ffb03a", 6),
        ),
        "visor": (path("M-11-5a11 10 0 0 1 22 0z", INK, stroke=WHITE, stroke_width=1), line("M-5-9h6", "#6fe0f0", 2)),
        "alien": (
            path("M0-17c9 0 13 7 12 15L6 14H-6l-6-16c-1-8 3-15 12-15z", ACID),
            path("M-10-5l8 4v3l-7-2zM10-5l-8 4v3l7-2zM-6 7H6L4 13H-4z", "#14181f"),
            path("M-5 7l1.5 4L-2 7l2 4 2-4 1.5 4L5 7z", WHITE),
            line("M0-15v9M-5-14l1 6M5-14l-1 6", "#5d8a1c", 1.4),
        ),
        "legs": line(
            "M-8-8l-7-2-1-7M8-8l7-2 1-7M-11-1l-6-2-4 4M11-1l6-2 4 4M-10 6l-6 2-1 6M10 6l6 2 1 6M-4 11l-2 8M4 11l2 8",
            ACID,
            2.2,
        ),
        "hidden": (
            circle(0, 0, 9, INK, stroke=WHITE, stroke_width=1.3),
            line("M-6-2q6 6 12 0M-4 1l-1.5 2.5M0 2v3M4 1l1.5 2.5", WHITE, 1.5),
        ),
        "action": path("M2-8l-7 9h4l-1 7 7-9H1z", GOLD, stroke=INK, stroke_width=1),
    },
)
