"""The rink, with each hamster's facing and velocity, and a card for each player."""

from collections import Counter
from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from tabletop_referee.drawing.frame import Heading, framed, on_mat, seats, victory
from tabletop_referee.drawing.geometry import HEX_RADIUS, Box, hex_centre, hexagon, polar, spread
from tabletop_referee.drawing.lettering import centred
from tabletop_referee.drawing.palette import CHALK, DANGER, GOLD, INK, WHITE, ink_on, seat_colours
from tabletop_referee.drawing.panels import Card, Item, cards, labelled, legend
from tabletop_referee.drawing.parts import arrow, badge, cell, covered, decoration, live, marker, piece
from tabletop_referee.drawing.svg import ORIGIN, Child, Markup, Point, circle, element, group, line, moved, path
from tabletop_referee.engine.game import Sight
from tabletop_referee.engine.hexes import Hex
from tabletop_referee.engine.prose import counted, listed, sentence, spaced
from tabletop_referee.games.hamsters.board import Board
from tabletop_referee.games.hamsters.picture import titles
from tabletop_referee.games.hamsters.picture.aims import Aim, aims
from tabletop_referee.games.hamsters.picture.art import ART, GROUND, MAT
from tabletop_referee.games.hamsters.position import turning_allowance
from tabletop_referee.games.hamsters.vectors import REST, as_hex, spoken
from tabletop_schemas.hamsters.actions import Answer, Fire, Program
from tabletop_schemas.hamsters.components import Direction, PowerUp
from tabletop_schemas.hamsters.state import HIT_POINTS, Hamster, View

_OUTLINES = {terrain: hexagon(colour) for terrain, colour in GROUND.items()}
_TURNS = {direction: -60 * index for index, direction in enumerate(Direction)}
_NAMES = "#4a6a85"
_LANDING = "#1f7a6d"
_FRONT = "M0 0L0-38A38 38 0 0 1 0 38z"
_CROSS = line("M-14-14 14 14M14-14-14 14", INK, 4)


class _Rink:
    """A view, with its seats' colours and numbers."""

    def __init__(self, sight: Sight[View, Board]) -> None:
        self.view, self.board, self.waiting, self.winners = sight.view, sight.board, sight.to_act, sight.winners
        self.on_ice = [hamster for hamster in self.view.hamsters if hamster.status == "alive"]
        self.colours = seat_colours(self.view.players)

    def centre(self, name: str) -> Point:
        return hex_centre(Hex.named(name))

    def seat(self, player: str) -> int:
        return self.view.players.index(player) + 1


def picture(sight: Sight[View, Board]) -> str:
    rink, view = _Rink(sight), sight.view
    box = Box.around(map(hex_centre, sight.board.tiles), HEX_RADIUS + 8)
    own = next((each for each in view.hamsters if each.player == sight.player and each.player in rink.waiting), None)
    answers = aims(view, sight.board, own) if own else {}
    hazards = list(_hazards(rink))
    ice = _hexes(rink, answers, hazards), _laid(rink, hazards), live(_courses(rink, box)), _hamsters(rink)
    roster = cards([_card(rink, hamster) for hamster in view.hamsters])
    progress = f"Turn {view.turn}" + (f" of {view.options.turn_limit}" if view.options.turn_limit else "")
    doing = "choose a facing" if view.phase == "face" else view.phase
    status = f"{seats(rink.waiting)} to {doing}" if rink.waiting else victory(rink.winners)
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


def _hazards(rink: _Rink) -> Iterator[_Hazard]:
    for token in rink.view.tokens:
        yield _Hazard(token.at, token.powerup, titles.of_powerup(token.powerup), ART(token.powerup), GOLD)
    for mine in rink.view.mines:
        colour = rink.colours[mine.owner]
        glyph = _mine(colour, rink.seat(mine.owner))
        yield _Hazard(mine.at, "laid-mine", titles.of_mine(mine), glyph, colour, mine.owner)
    for burst in rink.view.bursts:
        colour, turn = rink.colours[burst.owner], _TURNS[burst.direction]
        glyph = ART("burst", scale=1.2, turn=turn), badge(rink.seat(burst.owner), -14, 12, colour, 7)
        yield _Hazard(burst.at, "burst", titles.of_burst(burst), glyph, colour, burst.owner, turn)


def _hexes(rink: _Rink, answers: dict[Hex, list[Aim]], hazards: list[_Hazard]) -> Iterator[Markup]:
    notes: dict[str, list[str]] = {}
    for hazard in hazards:
        notes.setdefault(hazard.at, []).append(hazard.title)
    taken = {hamster.at for hamster in rink.on_ice}
    for place, tile in rink.board.tiles.items():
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
            live(_landing(aim.cooldown, aim.fatal)) if aim and rink.view.phase == "program" else None,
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


def _laid(rink: _Rink, hazards: list[_Hazard]) -> Iterator[Markup]:
    taken = {hamster.at for hamster in rink.on_ice}
    for hazard, at, scale in spread(hazards, lambda hazard: hazard.at, rink.centre, 44):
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


def _courses(rink: _Rink, box: Box) -> Iterator[Markup]:
    for hamster in rink.on_ice:
        start, colour = rink.centre(hamster.at), rink.colours[hamster.player]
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


def _hamsters(rink: _Rink) -> Iterator[Markup]:
    present = (hamster for hamster in rink.view.hamsters if hamster.status != "dead")
    for hamster, at, scale in spread(present, lambda hamster: hamster.at, rink.centre, 54):
        fallen = hamster.status == "fallen"
        yield piece(
            hamster.player,
            titles.of_hamster(hamster),
            at,
            _hamster(rink, hamster, _TURNS[hamster.facing]),
            colour=rink.colours[hamster.player],
            player=hamster.player,
            on=hamster.at,
            scale=scale * (0.7 if fallen else 1.12),
            data_facing=_TURNS[hamster.facing],
        )


def _hamster(rink: _Rink, hamster: Hamster, turn: float) -> Child:
    colour, back = rink.colours[hamster.player], polar(-5, turn)
    body = circle(*back, 17, colour, stroke=INK, stroke_width=1.5)
    return body, decoration(ART("head", turn=turn), centred(rink.seat(hamster.player), *back, 17, ink_on(colour)))


def _card(rink: _Rink, hamster: Hamster) -> Card:
    player, dead = hamster.player, hamster.status == "dead"
    figure = moved(Point(0, 2), _hamster(rink, hamster, -90), scale=0.85)
    if dead:
        shapes = group(figure, opacity=0.5), decoration(_CROSS)
        emblem = piece(player, titles.of_hamster(hamster), ORIGIN, shapes, colour=rink.colours[player], player=player)
    else:
        emblem = decoration(figure)
    answered = player in rink.view.answered
    return Card(
        emblem=emblem,
        title=player,
        subtitle="Dead" if dead else f"{hamster.at}, ready" if answered else f"On {hamster.at}",
        health=(hamster.hp, HIT_POINTS),
        lines=[*_condition(rink, hamster), *(_plan(answer) for answer in rink.view.answers if answer.player == player)],
        items=[_held(kind, count) for kind, count in Counter(hamster.powerups).items()],
        flag=f"to {rink.view.phase}" if player in rink.waiting else "winner" if player in rink.winners else "",
        out=dead,
        about=titles.of_hamster(hamster),
    )


def _condition(rink: _Rink, hamster: Hamster) -> Iterator[str]:
    if hamster.points:
        yield counted(hamster.points, "point")
    if hamster.status != "alive":
        yield f"Died in turn {hamster.died_in}" if hamster.status == "dead" else "Fallen into a pit"
        return
    velocity = as_hex(hamster.velocity)
    yield "At rest" if velocity == REST else f"Sliding {spoken(velocity)}"
    if hamster.hurt_by:
        yield f"Hurt by {listed(hamster.hurt_by)}"
    if hamster.cooldown:
        yield f"Cooldown: {counted(hamster.cooldown, 'turn')}"
    if rink.view.phase == "face" and hamster.player in rink.waiting:
        yield f"May turn {60 * turning_allowance(hamster.acceleration, rink.view.options.reorientation)}\N{DEGREE SIGN}"


def _plan(answer: Answer) -> str:
    if isinstance(answer, Program):
        push = f"{answer.size} {answer.direction}" if answer.direction else "brakes" if answer.brakes else "coast"
        plan = push + ", cleats" * answer.cleats + ", mine" * answer.drop_mine
    elif isinstance(answer, Fire):
        plan = "quad burst" if answer.quad else f"shoot {answer.target}" if answer.target else "hold fire"
    else:
        plan = f"face {answer.direction}" if answer.direction else "keep facing"
    return f"Secret: {plan}"


def _held(kind: PowerUp, count: int) -> Item:
    words = spaced(kind) + (f" ({count})" if count > 1 else "")
    item = labelled(ART(kind, scale=1.7), words, INK, 14, 0.38)
    return Item(group(element("title", titles.of_powerup(kind)), item.markup), item.width + 4)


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
