"""The winding track, with a card for each player and one for the deck."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from tabletop_referee import Sight
from tabletop_referee.drawing.frame import FACE, Heading, framed, on_mat, short, victory
from tabletop_referee.drawing.geometry import huddle, spread
from tabletop_referee.drawing.lettering import centred, wrapped
from tabletop_referee.drawing.palette import INK, WHITE, seat_colours
from tabletop_referee.drawing.panels import Card, cards, legend
from tabletop_referee.drawing.parts import decoration, piece
from tabletop_referee.drawing.svg import ORIGIN, Child, Markup, Point, element, moved, rect, square
from tabletop_referee.toolkit import counted, sentences, spaced, titled
from tabletop_schemas.candyland.state import State, Unit

from ..board import Board
from ..position import CandyLand
from .art import ART, MAT, PINK, Flavour, flavours, pawn, sweet_for
from .road import Road
from .track import HOLDS, rainbow, spot, track

_COLOURS_IN_LEGEND = 24


def picture(sight: Sight[State, Board]) -> str:
    game, board = CandyLand(sight.view, sight.board), sight.board
    road, colours = Road(len(board.spaces)), seat_colours(game.state.players)
    looks = flavours(space.terrain for space in board.spaces[:-1] if space.terrain)
    faces = {name: _face(board, name, looks) for name in board.cards}
    land = track(board, road, looks), _units(game, road, colours)
    roster = [*(_player(game, player, colour) for player, colour in colours.items()), _deck(game, faces)]
    panels = on_mat(land, road.box, MAT, 620), cards(roster), legend(_key(board, looks))
    heading = Heading("Candy Land", f"{board.home} spaces", _status(game), sight.player)
    return framed(heading, ART, panels, faces)


def _status(game: CandyLand) -> str:
    state = game.state
    if game.finished:
        return victory(game.winners)
    return f"{short(state.turn)} to play {titled(state.pending)}" if state.pending else f"{short(state.turn)} to draw"


def _units(game: CandyLand, road: Road, colours: dict[str, str]) -> Iterator[Markup]:
    for unit, at, scale in spread(game.state.units, lambda unit: unit.space, partial(spot, road), 52):
        outlook = _outlook(game, unit)
        yield piece(
            unit.id,
            sentences(f"{game.name_of(unit)}, {_place(game, unit)}.", outlook and f"{outlook}."),
            at.plus(0, 9 if unit.space == 0 else 1),
            pawn(colours[unit.player], unit.id),
            decoration(ART("one-turn", Point(16, -18))) if unit.resting else None,
            label=game.name_of(unit),
            colour=colours[unit.player],
            player=unit.player,
            on=unit.space,
            scale=scale * 1.05,
        )


def _player(game: CandyLand, player: str, colour: str) -> Card:
    units = game.units_of(player)
    if not units:
        subtitle, lines = "Resigned", []
    elif len(units) == 1:
        subtitle, lines = _place(game, units[0]).capitalize(), [_outlook(game, units[0])]
    else:
        subtitle = f"{sum(map(game.is_home, units))} of {len(units)} home"
        lines = [f"Unit {unit.id}: {_place(game, unit)}" for unit in units]
    return Card(
        emblem=decoration(moved(Point(0, 2), pawn(colour, units[0].id if len(units) == 1 else ""), scale=0.8)),
        title=player,
        subtitle=subtitle,
        lines=lines,
        flag="winner" if player in game.winners else "to act" if player in game.to_act else "",
        out=not units,
    )


def _place(game: CandyLand, unit: Unit) -> str:
    return "home" if game.is_home(unit) else f"on {unit.space}" if unit.space else "at start"


def _outlook(game: CandyLand, unit: Unit) -> str:
    space = game.board.spaces[unit.space]
    if unit.resting:
        return "Loses a turn"
    if space.sticky == "until-terrain":
        return f"Stuck until {space.terrain}"
    return "" if game.is_home(unit) else f"{game.board.home - unit.space} to go"


def _deck(game: CandyLand, faces: dict[str, Child]) -> Card:
    state = game.state
    back = partial(rect, -16, -21, 32, 42, PINK, rx=4, stroke=INK, stroke_width=1.3)
    top = moved(ORIGIN, faces[state.pending], scale=0.36) if state.pending else (back(), ART("lollipop", scale=0.85))
    left = f"The deck has {counted(len(state.deck), 'card')} left."
    return Card(
        emblem=decoration(moved(ORIGIN, back(), turn=-10), top),
        title="Deck",
        subtitle=counted(len(state.deck), "card"),
        lines=[f"Showing {titled(state.pending)}"] if state.pending else [],
        about=f"{left} {_effect(game.board, state.pending)}" if state.pending else left,
    )


def _face(board: Board, name: str, looks: dict[str, Flavour]) -> Child:
    card = board.cards[name]
    figure: Child = ART(sweet_for(name), scale=2)
    if card.terrain:
        spots = huddle(card.count or 1, 76)
        figure = [moved(at, _swatch(looks[card.terrain]), scale=1 if len(spots) == 1 else 0.64) for at, _ in spots]
    lines = wrapped(titled(name), FACE.width - 10, 13, bold=True)[:2]
    return (
        element("title", _effect(board, name)),
        rect(FACE.x + 2, FACE.y + 2, FACE.width - 4, FACE.height - 4, WHITE, rx=10, stroke=INK, stroke_width=3),
        moved(Point(0, -16), figure),
        [centred(said, 0, 46 - 7 * len(lines) + 14 * row, 13, INK) for row, said in enumerate(lines)],
    )


def _effect(board: Board, name: str) -> str:
    card = board.cards[name]
    if not card.terrain:
        return f"{titled(name)}: go to space {board.named[name]}."
    nth = ("next", "second", "third", "fourth")[(card.count or 1) - 1]
    return f"{titled(name)}: move to the {nth} {spaced(card.terrain)} space."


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
