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
    game = Chopper(sight.view, sight.board)
    colours = seat_colours(game.state.players)
    centres = {name: hex_centre(place) for name, place in game.board.hexes.items()}
    box, left = Box.around(centres.values(), HEX_RADIUS + 2), _hex_left(game, centres)
    return Scene(
        list(_hexes(game, centres)),
        [*_figures(game, centres, colours), *_things(game, centres)],
        progress=_progress(game),
        status=_status(game),
        sheets=[_sheet(game, figure, colours[figure.player]) for figure in game.state.figures],
        artwork=Artwork(box, MAT, tallest=600, glyphs=ART, over_cells=left, legend=list(_key())),
    )


def _progress(game: Chopper) -> str:
    limit = game.state.options.round_limit
    return f"Round {min(game.state.round, game.last_round)}" + (f" of {limit}" if limit else "")


def _status(game: Chopper) -> str:
    if game.finished:
        return victory(game.winners)
    status = f"{short(game.actor.player)} to act with {short(game.name(game.actor))}"
    return f"{status}, who has {listed(_DONE[kind] for kind in game.state.spent)}" if game.state.spent else status


def _things_on(game: Chopper, name: str) -> list[str]:
    return [thing for thing, cells in (("drop", game.state.drops), ("claymore", game.state.claymores)) if name in cells]


def _hexes(game: Chopper, centres: dict[str, Point]) -> Iterator[Cell]:
    taken = {figure.at for figure in game.state.figures}
    for name, terrain in game.board.terrain.items():
        label = covered(centred(name, 0, -18, 13, ink_on(GROUND[terrain])), when=name in taken)
        look = Look((_OUTLINES[terrain], ART(terrain), label), centres[name])
        yield Cell(name, *Square.named(name), kind=terrain, shape="hex", sign=terrain[0], look=look)


def _things(game: Chopper, centres: dict[str, Point]) -> Iterator[Piece]:
    """Drops and claymores. One that shares its hex moves to a corner, where a figure does not hide it."""
    taken = {figure.at for figure in game.state.figures}
    for name in dict.fromkeys(game.state.drops + game.state.claymores):
        things = _things_on(game, name)
        for thing in things:
            alone, (label, colour) = len(things) == 1 and name not in taken, _THINGS[thing]
            at = centres[name].plus(0, 6) if alone else centres[name].plus(-19 if thing == "drop" else 19, -15)
            look = Look([ART(thing)], at, 1.1 if alone else 0.72)
            yield Piece(thing, kind="marker", on=name, label=label, term=label, colour=colour, look=look)


def _hex_left(game: Chopper, centres: dict[str, Point]) -> Child:
    """A ring, not an arrow: a state does not keep the path."""
    if game.finished or not game.state.moved_from:
        return None
    at = centres[game.state.moved_from].plus(0, 6)
    return live(circle(*at, 15, "none", stroke=WHITE, stroke_width=3, stroke_dasharray="3 6"))


def _figures(game: Chopper, centres: dict[str, Point], colours: dict[str, str]) -> Iterator[Piece]:
    for figure, at, scale in spread(filter(in_play, game.state.figures), hex_of, centres.__getitem__, 60):
        hidden = figure is game.predator and game.camouflaged
        shapes = (
            _token(game, figure, colours[figure.player]),
            halo(24) if figure is game.actor and not game.finished else None,
            decoration(_CAMOUFLAGE) if hidden else None,
            # Two names in one hex would overlap.
            plate(_called(game, figure), 0, -27 if figure is game.predator and scale < 1 else 19, 13, 70),
            badge(figure.wounds, 21, 2, DANGER) if figure.wounds else None,
        )
        yield _piece(game, figure, colours[figure.player], Look(shapes, at.plus(0, 3), scale))


def _piece(game: Chopper, figure: Figure, colour: str, look: Look | None = None) -> Piece:
    name = _called(game, figure)
    return Piece(figure.id, on=figure.at, player=figure.player, label=name, sign=name[:2], colour=colour, look=look)


def _token(game: Chopper, figure: Figure, colour: str) -> Child:
    return counter(colour, 20), decoration(ART(game.sheet(figure).side))


def _called(game: Chopper, figure: Figure) -> str:
    return game.name(figure).removeprefix("the ")


def _sheet(game: Chopper, figure: Figure, colour: str) -> Sheet:
    whole = game.fatal_wound(figure)
    if in_play(figure):
        emblem, lines = _token(game, figure, colour), _abilities(game, figure)
    else:
        mark = ART("chopper", scale=0.68) if figure.status == "aboard" else line("M-13-13 13 13M13-13-13 13", INK, 4)
        emblem, lines = (counter(mixed(colour, PAPER, 0.6), 20), decoration(mark)), [figure.status.capitalize()]
    acting = figure is game.actor and not game.finished
    return Sheet(
        figure=_piece(game, figure, colour),
        emblem=emblem,
        title=_called(game, figure),
        subtitle=figure.player,
        health=(max(whole - figure.wounds, 0), whole),
        lines=lines,
        flag="to act" if acting else "winner" if figure.player in game.winners and figure.status != "dead" else "",
        out=figure.status == "dead",
    )


def _abilities(game: Chopper, figure: Figure) -> list[str]:
    sheet = game.sheet(figure)
    traits = {
        f"mud -{sheet.mud}": sheet.mud,
        "tracker": sheet.tracker,
        "tough": sheet.tough,
        counted(game.state.claymores_left, "claymore"): sheet.claymores,
        f"camouflage -{sheet.camouflage}": sheet.camouflage and game.camouflaged,
        f"heals on {sheet.heal}+": sheet.heal,
    }
    weapon = sheet.weapon
    return [
        f"Move {game.allowance(figure)}, melee {sheet.melee}+",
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
