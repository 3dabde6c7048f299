"""The winding track, with a card for each player and one for the deck."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from tabletop_referee.drawing.frame import Heading, framed, on_mat, short, victory
from tabletop_referee.drawing.layouts import huddle, spread
from tabletop_referee.drawing.palette import INK, WHITE, seat_colours
from tabletop_referee.drawing.panels import Card, cards, legend
from tabletop_referee.drawing.parts import decoration, piece
from tabletop_referee.drawing.svg import ORIGIN, Child, Markup, Point, moved, rect, square
from tabletop_referee.engine.game import Sight
from tabletop_referee.engine.prose import counted, titled
from tabletop_referee.games.candyland.board import Board
from tabletop_referee.games.candyland.picture.art import ART, MAT, PINK, Flavour, flavours, pawn, sweet_for
from tabletop_referee.games.candyland.picture.road import Road
from tabletop_referee.games.candyland.picture.track import HOLDS, rainbow, spot, track
from tabletop_referee.games.candyland.position import CandyLand
from tabletop_schemas.candyland.state import State, Unit

_COLOURS_IN_LEGEND = 24


def picture(sight: Sight[State, Board]) -> str:
    game, board = CandyLand(sight.view, sight.board), sight.board
    road, colours = Road(len(board.spaces)), seat_colours(game.state.players)
    looks = flavours(space.terrain for space in board.spaces[:-1] if space.terrain)
    land = track(board, road, looks), _units(game, road, colours)
    roster = [*(_player(game, player, colour) for player, colour in colours.items()), _deck(game, looks)]
    panels = on_mat(land, road.box, MAT, 620), cards(roster), legend(_key(board, looks))
    heading = Heading("Candy Land", f"{board.home} spaces", _status(game), sight.player)
    return framed(heading, ART, panels)


def _status(game: CandyLand) -> str:
    state = game.state
    if game.finished:
        return victory(game.winners)
    return f"{short(state.turn)} to play {titled(state.pending)}" if state.pending else f"{short(state.turn)} to draw"


def _units(game: CandyLand, road: Road, colours: dict[str, str]) -> Iterator[Markup]:
    for unit, at, scale in spread(game.state.units, lambda unit: unit.space, partial(spot, road), 52):
        yield piece(
            unit.id,
            f"{game.name_of(unit)} on {unit.space}" + ", resting" * unit.resting,
            at.plus(0, 9 if unit.space == 0 else 1),
            pawn(colours[unit.player], unit.id),
            decoration(ART("one-turn", Point(16, -18))) if unit.resting else None,
            player=unit.player,
            on=unit.space,
            scale=scale * 1.05,
        )


def _player(game: CandyLand, player: str, colour: str) -> Card:
    units = game.units_of(player)
    if len(units) == 1:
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


def _deck(game: CandyLand, looks: dict[str, Flavour]) -> Card:
    state = game.state
    face: Child = ART("lollipop", scale=0.85)
    if state.pending:
        card = game.board.cards[state.pending]
        face = ART(sweet_for(state.pending), scale=0.85)
        if card.terrain:
            spots = huddle(card.count or 1, 28)
            face = [moved(at, _swatch(looks[card.terrain]), scale=0.4 * scale) for at, scale in spots]
    stock = partial(rect, -16, -20, 32, 40, rx=5, stroke=INK, stroke_width=1.3)
    return Card(
        emblem=decoration(moved(ORIGIN, stock(PINK), turn=-10), stock(WHITE if state.pending else PINK), face),
        title="Deck",
        subtitle=counted(len(state.deck), "card"),
        lines=[f"Showing {titled(state.pending)}"] if state.pending else [],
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
