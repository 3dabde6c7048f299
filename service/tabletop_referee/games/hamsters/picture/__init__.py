"""The rink, with each hamster's facing and velocity, and a card for each player."""

from collections import Counter
from collections.abc import Iterator
from math import dist

from tabletop_referee.drawing.frame import Heading, framed, on_mat, seats, victory
from tabletop_referee.drawing.layouts import HEX_RADIUS, Box, hex_centre, hexagon, polar, spread
from tabletop_referee.drawing.lettering import centred
from tabletop_referee.drawing.palette import CHALK, DANGER, INK, WHITE, ink_on, seat_colours
from tabletop_referee.drawing.panels import Card, Item, cards, labelled, legend
from tabletop_referee.drawing.parts import arrow, badge, cell, decoration, piece
from tabletop_referee.drawing.svg import ORIGIN, Child, Markup, Point, circle, group, line, moved, path
from tabletop_referee.engine.game import Sight
from tabletop_referee.engine.hexes import Hex
from tabletop_referee.engine.prose import counted
from tabletop_referee.games.hamsters.board import Board
from tabletop_referee.games.hamsters.picture.aims import aims
from tabletop_referee.games.hamsters.picture.art import ART, GROUND, MAT
from tabletop_referee.games.hamsters.position import Hamsters
from tabletop_referee.games.hamsters.vectors import REST, as_hex, spoken
from tabletop_schemas.hamsters.actions import Answer, Fire, Program
from tabletop_schemas.hamsters.components import Direction, PowerUp
from tabletop_schemas.hamsters.state import HIT_POINTS, Hamster, State, Table, View

_OUTLINES = {terrain: hexagon(colour) for terrain, colour in GROUND.items()}
_TURNS = {direction: -60 * index for index, direction in enumerate(Direction)}
_FRONT = "M0 0L0-38A38 38 0 0 1 0 38z"
_CROSS = line("M-14-14 14 14M14-14-14 14", INK, 4)


class _Rink:
    """The public part of a game, and who has answered."""

    def __init__(self, view: View, board: Board) -> None:
        self.view, self.board = view, board
        self.game = Hamsters(State(**{name: getattr(view, name) for name in Table.__struct_fields__}), board)
        self.waiting = [hamster.player for hamster in self.game.asked if hamster.player not in view.answered]
        self.colours = seat_colours(view.players)

    def centre(self, name: str) -> Point:
        return hex_centre(Hex.named(name))

    def seat(self, player: str) -> int:
        return self.view.players.index(player) + 1


def picture(sight: Sight[View, Board]) -> str:
    rink, view = _Rink(sight.view, sight.board), sight.view
    box = Box.around(map(hex_centre, sight.board.tiles), HEX_RADIUS + 8)
    ice = _hexes(rink, sight.player), decoration(_hazards(rink), _courses(rink, box)), _hamsters(rink)
    roster = cards([_card(rink, hamster) for hamster in view.hamsters])
    progress = f"Turn {view.turn}" + (f" of {view.options.turn_limit}" if view.options.turn_limit else "")
    waiting = f"{seats(rink.waiting)} to {'choose a facing' if view.phase == 'face' else view.phase}"
    heading = Heading(
        "HamstersOnIce", progress, victory(rink.game.winners) if rink.game.finished else waiting, sight.player
    )
    return framed(heading, ART, (on_mat(ice, box, MAT, 610), roster, legend(_key(view))))


def _hexes(rink: _Rink, viewer: str | None) -> Iterator[Markup]:
    means = aims(rink.game, rink.game.hamster(viewer)) if viewer and viewer in rink.waiting else {}
    notes: dict[str, list[str]] = {}
    for token in rink.view.tokens:
        notes.setdefault(token.at, []).append(f"{token.powerup} token")
    for mine in rink.view.mines:
        notes.setdefault(mine.at, []).append(f"{mine.owner}'s mine")
    for burst in rink.view.bursts:
        notes.setdefault(burst.at, []).append(f"{burst.owner}'s burst going {burst.direction}")
    for place, tile in rink.board.tiles.items():
        name, terrain = place.name, tile.terrain
        glyph = ART(terrain, Point(0, 5), 0.95, _TURNS[tile.direction]) if tile.direction else ART(terrain)
        dark = terrain in ("pit", "wall")
        label = centred(name, 0, 0 if terrain == "pit" else -18, 13, WHITE if dark else "#4a6a85")
        title = ", ".join([f"{name}: {terrain} {tile.direction or ''}".rstrip(), *notes.get(name, ())])
        yield cell(name, title, hex_centre(place), _OUTLINES[terrain], glyph, label, data_means=means.get(place))


def _hazards(rink: _Rink) -> Iterator[Markup]:
    view = rink.view
    things: list[tuple[str, Child]] = [(token.at, ART(token.powerup)) for token in view.tokens]
    things += [(mine.at, _mine(rink.colours[mine.owner], rink.seat(mine.owner))) for mine in view.mines]
    for burst in view.bursts:
        owner = badge(rink.seat(burst.owner), -14, 12, rink.colours[burst.owner], 7)
        things.append((burst.at, (ART("burst", scale=1.2, turn=_TURNS[burst.direction]), owner)))
    taken = {hamster.at for hamster in rink.game.on_ice}
    for (name, glyph), at, scale in spread(things, lambda thing: thing[0], rink.centre, 44):
        if name in taken:
            yield moved(at.plus(-17, 19), glyph, scale=scale * 0.6)
        else:
            yield moved(at.plus(0, 6), glyph, scale=scale)


def _mine(colour: str, seat: int) -> Child:
    return ART("laid-mine", scale=1.2), badge(seat, 0, 0, colour, 7.5)


def _courses(rink: _Rink, box: Box) -> Iterator[Markup]:
    for hamster in rink.game.on_ice:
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
        motion = "fallen" if fallen else f"facing {hamster.facing}, velocity {spoken(as_hex(hamster.velocity))}"
        yield piece(
            hamster.player,
            f"{hamster.player} on {hamster.at}, {hamster.hp} HP, {motion}",
            at,
            _hamster(rink, hamster, _TURNS[hamster.facing]),
            player=hamster.player,
            on=hamster.at,
            scale=scale * (0.7 if fallen else 1.12),
        )


def _hamster(rink: _Rink, hamster: Hamster, turn: float) -> Child:
    colour, back = rink.colours[hamster.player], polar(-5, turn)
    body = circle(*back, 17, colour, stroke=INK, stroke_width=1.5)
    return body, decoration(ART("head", turn=turn), centred(rink.seat(hamster.player), *back, 17, ink_on(colour)))


def _card(rink: _Rink, hamster: Hamster) -> Card:
    player, dead = hamster.player, hamster.status == "dead"
    figure = moved(Point(0, 2), _hamster(rink, hamster, -90), scale=0.85)
    if dead:
        title = f"{player}, dead"
        emblem = piece(player, title, ORIGIN, group(figure, opacity=0.5), decoration(_CROSS), player=player)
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
        flag=f"to {rink.view.phase}" if player in rink.waiting else "winner" if player in rink.game.winners else "",
        out=dead,
    )


def _condition(rink: _Rink, hamster: Hamster) -> Iterator[str]:
    if hamster.points:
        yield counted(hamster.points, "point")
    if hamster.status != "alive":
        yield f"Died in turn {hamster.died_in}" if hamster.status == "dead" else "Fallen into a pit"
        return
    velocity = as_hex(hamster.velocity)
    yield "At rest" if velocity == REST else f"Sliding {spoken(velocity)}"
    if hamster.cooldown:
        yield f"Cooldown: {counted(hamster.cooldown, 'turn')}"
    if rink.view.phase == "face" and hamster.player in rink.waiting:
        yield f"May turn {60 * rink.game.turning_allowance(hamster)}\N{DEGREE SIGN}"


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
    words = kind.replace("-", " ") + (f" ({count})" if count > 1 else "")
    item = labelled(ART(kind, scale=1.7), words, INK, 14, 0.38)
    return Item(decoration(item.markup), item.width + 4)


def _key(view: View) -> Iterator[tuple[Child, str]]:
    for terrain in ("wall", "pit", "slope", "pusher", "pad"):
        yield (_OUTLINES[terrain], ART(terrain)), terrain.title()
    yield arrow(Point(-26, 0), Point(30, 0), CHALK, 10), "Velocity"
    yield moved(Point(-14, 0), path(_FRONT, CHALK, opacity=0.7), scale=0.8), "Front"
    if view.options.powerups:
        yield (circle(0, 0, 28, GROUND["ice"]), ART("laid-mine", scale=1.7), circle(0, 0, 8, DANGER)), "Laid mine"
        yield ART("burst", scale=1.7), "Burst"
        for kind in PowerUp:
            yield ART(kind, scale=1.7), kind.replace("-", " ").capitalize()
