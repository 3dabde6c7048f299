"""The jungle, with a card for each figure."""

from collections.abc import Iterator

from tabletop_referee import Sight
from tabletop_referee.drawing.frame import Heading, framed, on_mat, short, victory
from tabletop_referee.drawing.geometry import HEX_RADIUS, Box, hex_centre, hexagon, spread
from tabletop_referee.drawing.lettering import centred
from tabletop_referee.drawing.palette import DANGER, INK, PAPER, WHITE, ink_on, mixed, seat_colours
from tabletop_referee.drawing.panels import Card, cards, legend
from tabletop_referee.drawing.parts import (
    arrow,
    badge,
    cell,
    counter,
    covered,
    decoration,
    halo,
    live,
    marker,
    piece,
    plate,
)
from tabletop_referee.drawing.svg import ORIGIN, Child, Markup, Point, circle, joined, line
from tabletop_referee.toolkit import counted, listed
from tabletop_schemas.chopper.state import Figure, State

from ..board import Board
from ..position import Chopper, hex_of, in_play
from . import titles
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


def picture(sight: Sight[State, Board]) -> str:
    game = Chopper(sight.view, sight.board)
    colours = seat_colours(game.state.players)
    centres = {name: hex_centre(place) for name, place in game.board.hexes.items()}
    jungle = _hexes(game, centres), live(_trail(game, centres)), _figures(game, centres, colours)
    markers = _things(game, centres)
    roster = [_card(game, figure, colours[figure.player]) for figure in game.state.figures]
    panels = (
        on_mat((jungle, markers), Box.around(centres.values(), HEX_RADIUS + 2), MAT, 600),
        cards(roster),
        legend(_key()),
    )
    return framed(Heading("Get to the Chopper!!!", _progress(game), _status(game), sight.player), ART, panels)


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


def _hexes(game: Chopper, centres: dict[str, Point]) -> Iterator[Markup]:
    taken = {figure.at for figure in game.state.figures}
    for name, terrain in game.board.terrain.items():
        label = covered(centred(name, 0, -18, 13, ink_on(GROUND[terrain])), when=name in taken)
        title = titles.of_hex(game, name, _things_on(game, name))
        yield cell(name, title, centres[name], _OUTLINES[terrain], ART(terrain), label)


def _things(game: Chopper, centres: dict[str, Point]) -> Iterator[Markup]:
    """Drops and claymores. One that shares its hex moves to a corner, where a figure does not hide it."""
    taken = {figure.at for figure in game.state.figures}
    for name in dict.fromkeys(game.state.drops + game.state.claymores):
        things = _things_on(game, name)
        for thing in things:
            alone, (label, colour) = len(things) == 1 and name not in taken, _THINGS[thing]
            at = centres[name].plus(0, 6) if alone else centres[name].plus(-19 if thing == "drop" else 19, -15)
            glyph = ART(thing, scale=1.1 if alone else 0.72)
            yield marker(thing, titles.of_thing(game, thing), at, glyph, label=label, colour=colour, on=name)


def _trail(game: Chopper, centres: dict[str, Point]) -> Child:
    start, end = game.state.moved_from, game.actor.at
    if game.finished or start is None or end is None or start == end:
        return None
    (x, y), (to_x, to_y) = centres[start], centres[end]
    share = 1 - 0.45 / game.board.distance(start, end)
    return arrow(centres[start], Point(x + (to_x - x) * share, y + (to_y - y) * share), WHITE, 4, dashed=True)


def _figures(game: Chopper, centres: dict[str, Point], colours: dict[str, str]) -> Iterator[Markup]:
    for figure, at, scale in spread(filter(in_play, game.state.figures), hex_of, centres.__getitem__, 60):
        hidden = figure is game.predator and game.camouflaged
        yield piece(
            figure.id,
            titles.of_figure(game, figure),
            at.plus(0, 3),
            _token(game, figure, colours[figure.player]),
            halo(24) if figure is game.actor and not game.finished else None,
            decoration(_CAMOUFLAGE) if hidden else None,
            # Two names in one hex would overlap.
            plate(_called(game, figure), 0, -27 if figure is game.predator and scale < 1 else 19, 13, 70),
            badge(figure.wounds, 21, 2, DANGER) if figure.wounds else None,
            label=_called(game, figure),
            colour=colours[figure.player],
            player=figure.player,
            on=figure.at,
            scale=scale,
        )


def _token(game: Chopper, figure: Figure, colour: str) -> Child:
    return counter(colour, 20), decoration(ART(game.sheet(figure).side))


def _called(game: Chopper, figure: Figure) -> str:
    return game.name(figure).removeprefix("the ")


def _card(game: Chopper, figure: Figure, colour: str) -> Card:
    whole, token = game.fatal_wound(figure), _token(game, figure, colour)
    name, about = _called(game, figure), titles.of_figure(game, figure)
    if in_play(figure):
        emblem, lines = decoration(token), _abilities(game, figure)
    else:
        mark = ART("chopper", scale=0.68) if figure.status == "aboard" else line("M-13-13 13 13M13-13-13 13", INK, 4)
        shapes = counter(mixed(colour, PAPER, 0.6), 20), decoration(mark)
        emblem = piece(figure.id, about, ORIGIN, shapes, label=name, colour=colour, player=figure.player)
        lines = [figure.status.capitalize()]
    acting = figure is game.actor and not game.finished
    return Card(
        emblem=emblem,
        title=name,
        subtitle=figure.player,
        health=(max(whole - figure.wounds, 0), whole),
        lines=lines,
        flag="to act" if acting else "winner" if figure.player in game.winners and figure.status != "dead" else "",
        out=figure.status == "dead",
        about=about,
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
