"""The rink, with each hamster's facing and velocity, and a card for each player."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from tabletop_referee import Sight
from tabletop_referee.drawing.frame import Heading, framed, on_mat, seats, victory
from tabletop_referee.drawing.geometry import HEX_RADIUS, Box, hex_centre, hexagon, spread
from tabletop_referee.drawing.lettering import centred
from tabletop_referee.drawing.palette import CHALK, DANGER, GOLD, INK, WHITE
from tabletop_referee.drawing.panels import cards, legend
from tabletop_referee.drawing.parts import arrow, badge, cell, covered, live, marker, piece
from tabletop_referee.drawing.svg import Child, Markup, Point, circle, moved, path
from tabletop_referee.toolkit import Hex, sentence, spaced
from tabletop_schemas.hamsters.components import Direction, PowerUp
from tabletop_schemas.hamsters.state import View

from ..board import Board
from ..vectors import REST, as_hex
from . import titles
from .aims import Aim, aims
from .art import ART, GROUND, MAT
from .roster import Scene, card_of, figure_of

_OUTLINES = {terrain: hexagon(colour) for terrain, colour in GROUND.items()}
_TURNS = {direction: -60 * index for index, direction in enumerate(Direction)}
_NAMES = "#4a6a85"
_LANDING = "#1f7a6d"
_FRONT = "M0 0L0-38A38 38 0 0 1 0 38z"


def picture(sight: Sight[View, Board]) -> str:
    scene, view = Scene(sight), sight.view
    box = Box.around(map(hex_centre, sight.board.tiles), HEX_RADIUS + 8)
    own = next((each for each in view.hamsters if each.player == sight.player and each.player in scene.waiting), None)
    answers = aims(view, sight.board, own) if own else {}
    hazards = list(_hazards(scene))
    ice = _hexes(scene, answers, hazards), _laid(scene, hazards), live(_courses(scene, box)), _hamsters(scene)
    roster = cards([card_of(scene, hamster) for hamster in view.hamsters])
    progress = f"Turn {view.turn}" + (f" of {view.options.turn_limit}" if view.options.turn_limit else "")
    doing = "choose a facing" if view.phase == "face" else view.phase
    status = f"{seats(scene.waiting)} to {doing}" if scene.waiting else victory(scene.winners)
    panels = on_mat(ice, box, MAT, 610), roster, legend(_key(view, bool(answers) and view.phase == "program"))
    return framed(Heading(sight.title, progress, status, sight.player), ART, panels)


class _Hazard(NamedTuple):
    at: str
    name: str
    title: str
    glyph: Child
    colour: str
    owner: str | None = None
    facing: int | None = None


def _hazards(scene: Scene) -> Iterator[_Hazard]:
    for token in scene.view.tokens:
        yield _Hazard(token.at, token.powerup, titles.of_powerup(token.powerup), ART(token.powerup), GOLD)
    for mine in scene.view.mines:
        colour = scene.colours[mine.owner]
        glyph = _mine(colour, scene.seat(mine.owner))
        yield _Hazard(mine.at, "laid-mine", titles.of_mine(mine), glyph, colour, mine.owner)
    for burst in scene.view.bursts:
        colour, turn = scene.colours[burst.owner], _TURNS[burst.direction]
        glyph = ART("burst", scale=1.2, turn=turn), badge(scene.seat(burst.owner), -14, 12, colour, 7)
        yield _Hazard(burst.at, "burst", titles.of_burst(burst), glyph, colour, burst.owner, turn)


def _hexes(scene: Scene, answers: dict[Hex, list[Aim]], hazards: list[_Hazard]) -> Iterator[Markup]:
    notes: dict[str, list[str]] = {}
    for hazard in hazards:
        notes.setdefault(hazard.at, []).append(hazard.title)
    taken = {hamster.at for hamster in scene.on_ice}
    for place, tile in scene.board.tiles.items():
        name, terrain, meant = place.name, tile.terrain, answers.get(place, [])
        aim = meant[0] if meant else None
        glyph = ART(terrain, Point(0, 5), 0.95, _TURNS[tile.direction]) if tile.direction else ART(terrain)
        label = centred(name, 0, -18, 13, WHITE if terrain == "wall" else _NAMES)
        yield cell(
            name,
            " ".join([titles.of_hex(name, tile), *notes.get(name, ()), *([aim.words] if aim else [])]),
            hex_centre(place),
            _OUTLINES[terrain],
            glyph,
            live(_landing(aim.cooldown, aim.fatal)) if aim and scene.view.phase == "program" else None,
            covered(label, when=name in taken),
            data_means=aim.means if aim else None,
            data_means_also=" ".join(other.means for other in meant[1:]) or None,
            data_warning=aim.words if aim and aim.fatal else None,
        )


def _landing(cooldown: int, fatal: bool) -> Child:
    rim = hexagon("none", HEX_RADIUS - 4, stroke=DANGER if fatal else _LANDING, stroke_width=5 if fatal else 3)
    if fatal:
        return rim, badge("!", 17, 13, DANGER)
    return rim, badge(cooldown, 17, 13, _LANDING, 8) if cooldown else None


def _laid(scene: Scene, hazards: list[_Hazard]) -> Iterator[Markup]:
    taken = {hamster.at for hamster in scene.on_ice}
    for hazard, at, scale in spread(hazards, lambda hazard: hazard.at, scene.centre, 44):
        crowded = hazard.at in taken
        yield marker(
            hazard.name,
            hazard.title,
            at.plus(-17, 19) if crowded else at.plus(0, 6),
            hazard.glyph,
            label=sentence(spaced(hazard.name)),
            colour=hazard.colour,
            player=hazard.owner,
            on=hazard.at,
            scale=scale * (0.6 if crowded else 1),
            data_facing=hazard.facing,
        )


def _mine(colour: str, seat: int) -> Child:
    return ART("laid-mine", scale=1.2), badge(seat, 0, 0, colour, 7.5)


def _courses(scene: Scene, box: Box) -> Iterator[Markup]:
    for hamster in scene.on_ice:
        start, colour = scene.centre(hamster.at), scene.colours[hamster.player]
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


def _hamsters(scene: Scene) -> Iterator[Markup]:
    present = (hamster for hamster in scene.view.hamsters if hamster.status != "dead")
    for hamster, at, scale in spread(present, lambda hamster: hamster.at, scene.centre, 54):
        fallen = hamster.status == "fallen"
        yield piece(
            hamster.player,
            titles.of_hamster(hamster),
            at,
            figure_of(scene, hamster, _TURNS[hamster.facing]),
            colour=scene.colours[hamster.player],
            player=hamster.player,
            on=hamster.at,
            scale=scale * (0.7 if fallen else 1.12),
            data_facing=_TURNS[hamster.facing],
        )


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
