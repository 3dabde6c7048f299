"""Whatever stands on a square or in the Ducts, as far as the viewer knows."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, Protocol

from tabletop_referee.drawing.lettering import centred
from tabletop_referee.drawing.palette import DANGER, GOLD, INK, WHITE, ink_on, mixed, named_colour
from tabletop_referee.drawing.parts import badge, counter, decoration, marker, piece
from tabletop_referee.drawing.svg import Child, Markup, Point, circle, square
from tabletop_schemas.xenohunters.state import SEAL_HEALTH
from tabletop_schemas.xenohunters.view import SeenCharacter, View

from ..board import EGG, SEAL, Board, Sheet
from ..position import is_hidden, whereabouts
from . import titles
from .art import ACID, ART

_XENO_HIDE = "#14181f"


class Drawer(Protocol):
    def __call__(self, at: Point, *, scale: float) -> Markup: ...


class Thing(NamedTuple):
    place: str
    draw: Drawer
    note: str = ""
    """What its square's title says of it."""


class Cast:
    """How the characters are named and drawn."""

    def __init__(self, view: View, board: Board) -> None:
        self.view, self.board = view, board
        initials = [name[0].upper() for name in board.hunters]
        distinct = len(set(initials)) == len(initials)
        self._initials = dict(zip(board.hunters, initials if distinct else "1234", strict=True))

    def sheet(self, character: SeenCharacter) -> Sheet:
        return self.board.sheets[self.view.options.stat_order][character.id]

    def name(self, character: SeenCharacter) -> str:
        return self.sheet(character).name

    def mark(self, character: SeenCharacter) -> str:
        """What tells it from the others of its kind without colour."""
        if character.kind == "hunter":
            return self._initials[character.id]
        return character.id[0].upper() + character.id[-1] if character.kind == "spawn" else "X"

    def colour(self, character: SeenCharacter) -> str:
        if character.kind == "hunter":
            return named_colour(self.board.hunters[character.id].colour)
        return named_colour(character.id.partition("-")[0]) if character.kind == "spawn" else ACID

    def token(self, character: SeenCharacter) -> Child:
        colour, mark = self.colour(character), self.mark(character)
        if character.kind == "hunter":
            return counter(colour, 21), decoration(ART("visor"), centred(mark, 0, 6, 18, ink_on(colour)))
        if character.kind == "alien":
            return circle(0, 0, 21, _XENO_HIDE, stroke=ACID, stroke_width=2.5), decoration(ART("alien"))
        body = circle(0, 0, 13.5, colour, stroke=WHITE, stroke_width=1), centred(mark, 0, 0, 16, ink_on(colour))
        return circle(0, 0, 22, _XENO_HIDE), decoration(ART("legs", scale=0.95), body)

    def described(self, character: SeenCharacter) -> str:
        return titles.of_character(character, self.sheet(character), health_of(character))

    def piece(self, character: SeenCharacter, at: Point, *shapes: Child, scale: float) -> Markup:
        title, label, colour = self.described(character), self.name(character), self.colour(character)
        return piece(
            character.id,
            title,
            at,
            shapes,
            label=label,
            colour=colour,
            player=character.player,
            on=character.at,
            scale=scale,
        )


def health_of(character: SeenCharacter) -> int:
    return 0 if character.status == "dead" else max(character.health - character.damage, 0)


def things(cast: Cast) -> Iterator[Thing]:
    view = cast.view
    for seal in view.seals:
        shapes = square(40, INK, rx=5), decoration(ART("seal")), badge(SEAL_HEALTH - seal.damage, 0, 0, INK, 11)
        yield _thing(piece, SEAL, titles.of_seal(seal), seal.id, shapes, "Seal", GOLD)
    for place in view.bombs:
        yield _thing(marker, "bomb", titles.BOMB, place, ART("bomb"), "Bomb", INK)
    for place in view.eggs:
        shell = circle(0, 0, 15, INK), decoration(ART("egg"))
        yield _thing(piece, EGG, titles.of_egg(place), place, shell, "Egg", ACID)
    for character in view.characters:
        if character.at:
            yield Thing(character.at, partial(_character, cast, character))
        elif is_hidden(character):
            name, colour = cast.name(character), cast.colour(character)
            for place in character.last_seen:
                title, ring = f"{name} was last seen {whereabouts(place)}.", trace(cast.mark(character), colour)
                yield _thing(marker, f"{character.id}-last-seen", title, place, ring, f"{name}?", colour)


def _thing(
    draw: Callable[..., Markup], name: str, title: str, place: str, shapes: Child, label: str, colour: str
) -> Thing:
    def drawn(at: Point, *, scale: float) -> Markup:
        return draw(
            name, title, at, shapes, label=label, colour=colour, on=place, scale=scale, data_id=f"{name}@{place}"
        )

    return Thing(place, drawn, title)


def trace(mark: str, colour: str) -> Child:
    """Where someone was last seen."""
    ring = circle(0, 0, 18, mixed(colour, WHITE, 0.7), stroke=INK, stroke_width=2, stroke_dasharray="3 5")
    return ring, centred(f"{mark}?", 0, 0, 16, INK)


def _character(cast: Cast, character: SeenCharacter, at: Point, *, scale: float) -> Markup:
    hidden = decoration(ART("hidden", Point(-15, -15))) if is_hidden(character) else None
    damage = badge(character.damage, 16, 15, DANGER) if character.damage else None
    return cast.piece(character, at, cast.token(character), hidden, damage, scale=scale)
