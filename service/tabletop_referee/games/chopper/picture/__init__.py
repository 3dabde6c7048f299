"""The jungle, with a card for each figure."""

from collections.abc import Iterator

from tabletop_referee import Sight
from tabletop_referee.drawing.frame import short, victory
from tabletop_referee.drawing.geometry import HEX_RADIUS, Box, hex_centre, hexagon, spread
from tabletop_referee.drawing.lettering import centred
from tabletop_referee.drawing.palette import DANGER, INK, PAPER, WHITE, ink_on, mixed, seat_colours
from tabletop_referee.drawing.parts import badge, counter, covered, decoration, halo, live, plate
from tabletop_referee.drawing.svg import Child, Point, circle, joined, line
from tabletop_referee.scene import Artwork, Cell, Look, Piece, Scene, Sheet
from tabletop_referee.toolkit import Square, counted, listed
from tabletop_schemas.chopper.state import Figure, State

from ..board import Board
from ..position import Chopper, hex_of, in_play
from .art import ART, GROUND, MAT

_OUTLINES = {terrain: hexagon(colour) for terrain, colour in GROUND.items()}
_DONE = {
    "move": "moved",
    "board": "tried to board",
    "melee": "fought",
    "shoot": "shot",
    "place-claymore": "laid a claymore",
    "heal": "tried to heal",
}
_KEY = {
    "clearing": "Clearing: +1 against the Predator",
    "water": "Water: ends Camouflage",
    "fortified": "Fortified: +1 from it, -1 against it",
    "evac": "Evac: board on 2+",
}
_THINGS = {"drop": ("Medical drop", WHITE), "claymore": ("Claymore", INK)}
_CAMOUFLAGE = joined(
    circle(0, 0, 29, "none", stroke=colour, stroke_width=width, stroke_dasharray="0.1 8.2")
    for colour, width in ((INK, 6.5), ("#9ff3ff", 4.5))
)


def scene(sight: Sight[State, Board]) -> Scene:
    table = Chopper(sight.view, sight.board)
    colours = seat_colours(table.state.players)
    centres = {name: hex_centre(place) for name, place in table.board.hexes.items()}
    box, left = Box.around(centres.values(), HEX_RADIUS + 2), _hex_left(table, centres)
    return Scene(
        list(_hexes(table, centres)),
        [*_figures(table, centres, colours), *_things(table, centres)],
        progress=_progress(table),
        status=_status(table),
        sheets=[_sheet(table, figure, colours[figure.player]) for figure in table.state.figures],
        artwork=Artwork(box, MAT, tallest=600, glyphs=ART, over_cells=left, legend=list(_key())),
    )


def _progress(table: Chopper) -> str:
    limit = table.state.options.round_limit
    return f"Round {min(table.state.round, table.last_round)}" + (f" of {limit}" if limit else "")


def _status(table: Chopper) -> str:
    if table.finished:
        return victory(table.winners)
    status = f"{short(table.actor.player)} to act with {short(table.name(table.actor))}"
    return f"{status}, who has {listed(_DONE[kind] for kind in table.state.spent)}" if table.state.spent else status


def _things_on(table: Chopper, name: str) -> list[str]:
    return [
        thing for thing, cells in (("drop", table.state.drops), ("claymore", table.state.claymores)) if name in cells
    ]


def _hexes(table: Chopper, centres: dict[str, Point]) -> Iterator[Cell]:
    taken = {figure.at for figure in table.state.figures}
    for name, terrain in table.board.terrain.items():
        label = covered(centred(name, 0, -18, 13, ink_on(GROUND[terrain])), when=name in taken)
        look = Look((_OUTLINES[terrain], ART(terrain), label), centres[name])
        yield Cell(name, *Square.named(name), kind=terrain, shape="hex", sign=terrain[0], look=look)


def _things(table: Chopper, centres: dict[str, Point]) -> Iterator[Piece]:
    """Drops and claymores. One that shares its hex moves to a corner, where a figure does not hide it."""
    taken = {figure.at for figure in table.state.figures}
    for name in dict.fromkeys(table.state.drops + table.state.claymores):
        things = _things_on(table, name)
        for thing in things:
            alone, (label, colour) = len(things) == 1 and name not in taken, _THINGS[thing]
            at = centres[name].plus(0, 6) if alone else centres[name].plus(-19 if thing == "drop" else 19, -15)
            look = Look([ART(thing)], at, 1.1 if alone else 0.72)
            yield Piece(thing, kind="marker", on=name, label=label, term=label, colour=colour, look=look)


def _hex_left(table: Chopper, centres: dict[str, Point]) -> Child:
    """A ring, not an arrow: a state does not keep the path."""
    if table.finished or not table.state.moved_from:
        return None
    at = centres[table.state.moved_from].plus(0, 6)
    return live(circle(*at, 15, "none", stroke=WHITE, stroke_width=3, stroke_dasharray="3 6"))


def _figures(table: Chopper, centres: dict[str, Point], colours: dict[str, str]) -> Iterator[Piece]:
    for figure, at, scale in spread(filter(in_play, table.state.figures), hex_of, centres.__getitem__, 60):
        hidden = figure is table.predator and table.camouflaged
        shapes = (
            _token(table, figure, colours[figure.player]),
            halo(24) if figure is table.actor and not table.finished else None,
            decoration(_CAMOUFLAGE) if hidden else None,
            # Two names in one hex would overlap.
            plate(_called(table, figure), 0, -27 if figure is table.predator and scale < 1 else 19, 13, 70),
            badge(figure.wounds, 21, 2, DANGER) if figure.wounds else None,
        )
        yield _piece(table, figure, colours[figure.player], Look(shapes, at.plus(0, 3), scale))


def _piece(table: Chopper, figure: Figure, colour: str, look: Look | None = None) -> Piece:
    name = _called(table, figure)
    return Piece(figure.id, on=figure.at, player=figure.player, label=name, sign=name[:2], colour=colour, look=look)


def _token(table: Chopper, figure: Figure, colour: str) -> Child:
    return counter(colour, 20), decoration(ART(table.sheet(figure).side))


def _called(table: Chopper, figure: Figure) -> str:
    return table.name(figure).removeprefix("the ")


def _sheet(table: Chopper, figure: Figure, colour: str) -> Sheet:
    whole = table.fatal_wound(figure)
    if in_play(figure):
        emblem, lines = _token(table, figure, colour), _abilities(table, figure)
    else:
        mark = ART("chopper", scale=0.68) if figure.status == "aboard" else line("M-13-13 13 13M13-13-13 13", INK, 4)
        emblem, lines = (counter(mixed(colour, PAPER, 0.6), 20), decoration(mark)), [figure.status.capitalize()]
    acting = figure is table.actor and not table.finished
    return Sheet(
        figure=_piece(table, figure, colour),
        emblem=emblem,
        title=_called(table, figure),
        subtitle=figure.player,
        health=(max(whole - figure.wounds, 0), whole),
        lines=[*lines, *["Wins for nobody"] * figure.abandoned],
        flag="to act" if acting else "winner" if figure.player in table.winners and figure.status != "dead" else "",
        out=figure.status == "dead",
    )


def _abilities(table: Chopper, figure: Figure) -> list[str]:
    sheet = table.sheet(figure)
    traits = {
        f"mud -{sheet.mud}": sheet.mud,
        "tracker": sheet.tracker,
        "tough": sheet.tough,
        counted(table.state.claymores_left, "claymore"): sheet.claymores,
        f"camouflage -{sheet.camouflage}": sheet.camouflage and table.camouflaged,
        f"heals on {sheet.heal}+": sheet.heal,
    }
    weapon = sheet.weapon
    return [
        f"Move {table.allowance(figure)}, melee {sheet.melee}+",
        f"{'Splash' if weapon.kind == 'splash' else 'Shot'} {weapon.accuracy}+, range {weapon.range}",
        ", ".join(trait for trait, has in traits.items() if has).capitalize(),
    ]


def _key() -> Iterator[tuple[Child, str]]:
    for terrain, outline in _OUTLINES.items():
        yield (outline, ART(terrain)), _KEY.get(terrain, terrain.title())
    yield ART("drop", scale=1.8), "Medical drop"
    yield ART("claymore", scale=1.8), "Claymore"
    yield badge(1, 0, 0, DANGER, 22), "Wounds"
    yield _CAMOUFLAGE, "Camouflage"
    yield halo(24), "To act"
