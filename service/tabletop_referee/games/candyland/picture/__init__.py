"""The winding track, with a card for each player and one for the deck."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

from tabletop_referee import Sight
from tabletop_referee.drawing.frame import FACE, short, victory
from tabletop_referee.drawing.geometry import huddle, spread
from tabletop_referee.drawing.lettering import centred, wrapped
from tabletop_referee.drawing.palette import INK, WHITE, seat_colours
from tabletop_referee.drawing.parts import decoration
from tabletop_referee.drawing.svg import ORIGIN, Child, Point, element, moved, rect, square
from tabletop_referee.scene import Artwork, Look, Piece, Scene, Sheet
from tabletop_referee.toolkit import counted, titled
from tabletop_schemas.candyland.state import State, Unit

from ..board import Board, card_in_words
from ..position import CandyLand
from ..words import effect
from .art import ART, MAT, PINK, Flavour, flavours, pawn, sweet_for
from .road import Road
from .track import HOLDS, rainbow, roadside, space_at, spot

_COLOURS_IN_LEGEND = 24


def scene(sight: Sight[State, Board]) -> Scene:
    table, board = CandyLand(sight.view, sight.board), sight.board
    road, colours = Road(len(board.spaces)), seat_colours(table.state.players)
    looks = flavours(space.terrain for space in board.spaces[:-1] if space.terrain)
    faces = {name: _face(board, name, looks) for name in board.cards}
    (ground, signs), key = roadside(board, road), list(_key(board, looks))
    left = ", ".join(f"{count} {card_in_words(board.cards[name])}" for name, count in Counter(table.state.deck).items())
    return Scene(
        [space_at(board, road, number, looks) for number in range(len(board.spaces))],
        list(_units(table, road, colours)),
        progress=f"{board.home} spaces",
        status=_status(table),
        sheets=[*(_player(table, player, colour) for player, colour in colours.items()), _deck(table, faces)],
        remarks=[f"Left to draw: {left or 'none'}."],
        artwork=Artwork(
            road.box, MAT, tallest=620, glyphs=ART, under_cells=ground, over_cells=signs, legend=key, faces=faces
        ),
    )


def _status(table: CandyLand) -> str:
    state = table.state
    if table.finished:
        return victory(table.winners)
    return f"{short(state.turn)} to play {titled(state.pending)}" if state.pending else f"{short(state.turn)} to draw"


def _units(table: CandyLand, road: Road, colours: dict[str, str]) -> Iterator[Piece]:
    for unit, at, scale in spread(table.state.units, lambda unit: unit.space, partial(spot, road), 52):
        colour = colours[unit.player]
        shapes = pawn(colour, unit.id), decoration(ART("one-turn", Point(16, -18))) if unit.resting else None
        look = Look(shapes, at.plus(0, 9 if unit.space == 0 else 1), scale * 1.05)
        yield Piece(unit.id, on=unit.space, player=unit.player, label=table.name_of(unit), colour=colour, look=look)


def _player(table: CandyLand, player: str, colour: str) -> Sheet:
    units = table.units_of(player)
    if not units:
        subtitle, lines = "Resigned", []
    elif len(units) == 1:
        subtitle, lines = _place(table, units[0]).capitalize(), [_outlook(table, units[0])]
    else:
        subtitle = f"{sum(map(table.is_home, units))} of {len(units)} home"
        lines = [f"Unit {unit.id}: {_place(table, unit)}" for unit in units]
    return Sheet(
        emblem=moved(Point(0, 2), pawn(colour, units[0].id if len(units) == 1 else ""), scale=0.8),
        title=player,
        subtitle=subtitle,
        lines=lines,
        flag="winner" if player in table.winners else "to act" if player in table.to_act else "",
        out=not units,
    )


def _place(table: CandyLand, unit: Unit) -> str:
    return "home" if table.is_home(unit) else f"on {unit.space}" if unit.space else "at start"


def _outlook(table: CandyLand, unit: Unit) -> str:
    space = table.board.spaces[unit.space]
    if unit.resting:
        return "Loses a turn"
    if space.sticky == "until-terrain":
        return f"Stuck until {space.terrain}"
    return "" if table.is_home(unit) else f"{table.board.home - unit.space} to go"


def _deck(table: CandyLand, faces: dict[str, Child]) -> Sheet:
    state = table.state
    back = partial(rect, -16, -21, 32, 42, PINK, rx=4, stroke=INK, stroke_width=1.3)
    top = moved(ORIGIN, faces[state.pending], scale=0.36) if state.pending else (back(), ART("lollipop", scale=0.85))
    return Sheet(
        emblem=(moved(ORIGIN, back(), turn=-10), top),
        title="Deck",
        subtitle=counted(len(state.deck), "card"),
        lines=[f"Showing {titled(state.pending)}"] if state.pending else [],
    )


def _face(board: Board, name: str, looks: dict[str, Flavour]) -> Child:
    card = board.cards[name]
    figure: Child = ART(sweet_for(name), scale=2)
    if card.terrain:
        spots = huddle(card.count or 1, 76)
        figure = [moved(at, _swatch(looks[card.terrain]), scale=1 if len(spots) == 1 else 0.64) for at, _ in spots]
    lines = wrapped(titled(name), FACE.width - 10, 13, bold=True)[:2]
    return (
        element("title", f"{titled(name)}. {effect(board, card)}"),
        rect(FACE.x + 2, FACE.y + 2, FACE.width - 4, FACE.height - 4, WHITE, rx=10, stroke=INK, stroke_width=3),
        moved(Point(0, -16), figure),
        [centred(said, 0, 46 - 7 * len(lines) + 14 * row, 13, INK) for row, said in enumerate(lines)],
    )


def _swatch(look: Flavour) -> Child:
    return square(54, look.colour, rx=10), moved(ORIGIN, look.sign, scale=2.3)


def _key(board: Board, looks: dict[str, Flavour]) -> Iterator[tuple[Child, str]]:
    for name, look in islice(looks.items(), _COLOURS_IN_LEGEND):
        yield _swatch(look), titled(name)
    if len(looks) > _COLOURS_IN_LEGEND:
        yield None, f"and {len(looks) - _COLOURS_IN_LEGEND} more"
    if any(not space.terrain for space in board.spaces[1:-1]):
        yield (square(54, PINK, rx=10), ART("sweet", scale=1.4)), "Named space"
    if any(space.shortcut for space in board.spaces):
        yield rainbow(), "Shortcut"
    for hold, meaning in HOLDS.items():
        if any(space.sticky == hold for space in board.spaces):
            yield ART(hold, scale=2.8), meaning
