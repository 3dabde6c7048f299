"""The rink, with each hamster's facing and velocity, and a card for each player."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import dist

from tabletop_referee import Sight
from tabletop_referee.drawing.frame import seats, victory
from tabletop_referee.drawing.geometry import HEX_RADIUS, Box, hex_centre, hexagon, spread
from tabletop_referee.drawing.lettering import centred
from tabletop_referee.drawing.palette import CHALK, DANGER, GOLD, INK, WHITE
from tabletop_referee.drawing.parts import arrow, badge, covered, live
from tabletop_referee.drawing.svg import Child, Markup, Point, circle, moved, path
from tabletop_referee.scene import Artwork, Cell, Look, Piece, Scene
from tabletop_referee.toolkit import Hex, Square, sentence, spaced
from tabletop_schemas.hamsters.components import Direction, PowerUp
from tabletop_schemas.hamsters.state import View

from ..board import Board
from ..vectors import REST, as_hex
from .aims import Aim, aims
from .art import ART, GROUND, MAT
from .roster import Roster, figure_of, piece_of, sheet_of

_OUTLINES = {terrain: hexagon(colour) for terrain, colour in GROUND.items()}
_TURNS = {direction: -60 * index for index, direction in enumerate(Direction)}
_SIGNS = {"ice": ".", "wall": "#", "pit": "o", "slope": "s", "pusher": "p", "pad": "_"}
_NAMES = "#4a6a85"
_LANDING = "#1f7a6d"
_FRONT = "M0 0L0-38A38 38 0 0 1 0 38z"


def scene(sight: Sight[View, Board]) -> Scene:
    roster, view = Roster(sight), sight.view
    box = Box.around(map(hex_centre, sight.board.tiles), HEX_RADIUS + 8)
    own = next((each for each in view.hamsters if each.player == sight.player and each.player in sight.to_act), None)
    answers = aims(view, sight.board, own) if own else {}
    doing = "choose a facing" if view.phase == "face" else view.phase
    key = list(_key(view, bool(answers) and view.phase == "program"))
    return Scene(
        list(_hexes(roster, answers)),
        [*_placed(roster, _hazards(roster)), *_hamsters(roster)],
        progress=f"Turn {view.turn}" + (f" of {view.options.turn_limit}" if view.options.turn_limit else ""),
        status=f"{seats(sight.to_act)} to {doing}" if sight.to_act else victory(sight.winners),
        sheets=[sheet_of(roster, hamster) for hamster in view.hamsters],
        artwork=Artwork(box, MAT, tallest=610, glyphs=ART, over_cells=live(_courses(roster, box)), legend=key),
    )


def _hazards(roster: Roster) -> Iterator[tuple[Piece, Child]]:
    """Each with its glyph."""
    for token in roster.view.tokens:
        name = sentence(spaced(token.powerup))
        yield Piece(token.powerup, kind="marker", on=token.at, term=name, colour=GOLD), ART(token.powerup)
    for mine in roster.view.mines:
        colour, sign = roster.colours[mine.owner], f"m{roster.seat(mine.owner)}"
        laid = Piece("laid-mine", kind="marker", on=mine.at, player=mine.owner, term="Mine", colour=colour, sign=sign)
        yield laid, (ART("laid-mine", scale=1.2), badge(roster.seat(mine.owner), 0, 0, colour, 7.5))
    for burst in roster.view.bursts:
        colour, turn = roster.colours[burst.owner], _TURNS[burst.direction]
        flying = Piece(
            "burst",
            kind="marker",
            on=burst.at,
            player=burst.owner,
            term="Quad lasers",
            colour=colour,
            facing=turn,
            sign=f"q{roster.seat(burst.owner)}",
        )
        yield flying, (ART("burst", scale=1.2, turn=turn), badge(roster.seat(burst.owner), -14, 12, colour, 7))


def _hexes(roster: Roster, answers: dict[Hex, list[Aim]]) -> Iterator[Cell]:
    taken = {hamster.at for hamster in roster.on_ice}
    for place, tile in roster.board.tiles.items():
        name, terrain, way, meant = place.name, tile.terrain, tile.direction, answers.get(place, [])
        aim = meant[0] if meant else None
        shapes = (
            _OUTLINES[terrain],
            ART(terrain, Point(0, 5), 0.95, _TURNS[way]) if way else ART(terrain),
            live(_landing(aim.cooldown, aim.fatal)) if aim and roster.view.phase == "program" else None,
            covered(centred(name, 0, -18, 13, WHITE if terrain == "wall" else _NAMES), when=name in taken),
        )
        yield Cell(
            name,
            *Square.named(name),
            kind=f"{terrain} to the {way}" if way else terrain,
            shape="hex",
            sign=_SIGNS[terrain] + "".join(word[0].upper() for word in (way or "").replace("-", " ").split()),
            note=aim.words if aim else "",
            means=[each.means for each in meant],
            warning=aim.words if aim and aim.fatal else None,
            look=Look(shapes, hex_centre(place)),
        )


def _landing(cooldown: int, fatal: bool) -> Child:
    rim = hexagon("none", HEX_RADIUS - 4, stroke=DANGER if fatal else _LANDING, stroke_width=5 if fatal else 3)
    if fatal:
        return rim, badge("!", 17, 13, DANGER)
    return rim, badge(cooldown, 17, 13, _LANDING, 8) if cooldown else None


def _placed(roster: Roster, hazards: Iterable[tuple[Piece, Child]]) -> Iterator[Piece]:
    taken = {hamster.at for hamster in roster.on_ice}
    for (hazard, glyph), at, scale in spread(hazards, lambda pair: str(pair[0].on), roster.centre, 44):
        look = (
            Look([glyph], at.plus(-17, 19), scale * 0.6) if hazard.on in taken else Look([glyph], at.plus(0, 6), scale)
        )
        yield replace(hazard, look=look)


def _courses(roster: Roster, box: Box) -> Iterator[Markup]:
    for hamster in roster.on_ice:
        start, colour = roster.centre(hamster.at), roster.colours[hamster.player]
        yield moved(start, path(_FRONT, colour, opacity=0.3), turn=_TURNS[hamster.facing])
        if (velocity := as_hex(hamster.velocity)) != REST:
            end = _within(box, start, hex_centre(velocity))
            yield arrow(start, end, colour, 6)
            if dist(start, end) > 2 * HEX_RADIUS:
                yield badge(velocity.length, (start.x + end.x) / 2, (start.y + end.y) / 2, INK, 10)


def _within(box: Box, start: Point, step: Point) -> Point:
    """Where a step ends, or where it leaves the box."""
    share = 1.0
    for origin, change, low, size in ((start.x, step.x, box.x, box.width), (start.y, step.y, box.y, box.height)):
        if change:
            share = min(share, ((low + size if change > 0 else low) - origin) / change)
    return start.plus(step.x * share, step.y * share)


def _hamsters(roster: Roster) -> Iterator[Piece]:
    present = (hamster for hamster in roster.view.hamsters if hamster.status != "dead")
    for hamster, at, scale in spread(present, lambda hamster: hamster.at, roster.centre, 54):
        turn, size = _TURNS[hamster.facing], 0.7 if hamster.status == "fallen" else 1.12
        look = Look([figure_of(roster, hamster, turn)], at, scale * size)
        yield replace(piece_of(roster, hamster), facing=turn, look=look)


def _key(view: View, programming: bool) -> Iterator[tuple[Child, str]]:
    if programming:
        yield (_OUTLINES["ice"], hexagon("none", 28, stroke=_LANDING, stroke_width=8)), "Where a program stops you"
        yield badge(1, 0, 0, _LANDING, 22), "Turns of cooldown after it"
        yield badge("!", 0, 0, DANGER, 22), "You would fall in"
    for terrain in ("wall", "pit", "slope", "pusher", "pad"):
        yield (_OUTLINES[terrain], ART(terrain)), terrain.title()
    yield arrow(Point(-26, 0), Point(30, 0), CHALK, 10), "Velocity"
    yield moved(Point(-14, 0), path(_FRONT, CHALK, opacity=0.7), scale=0.8), "Front"
    if view.options.powerups:
        yield (circle(0, 0, 28, GROUND["ice"]), ART("laid-mine", scale=1.7), circle(0, 0, 8, DANGER)), "Laid mine"
        yield ART("burst", scale=1.7), "Burst"
        for kind in PowerUp:
            yield ART(kind, scale=1.7), sentence(spaced(kind))
