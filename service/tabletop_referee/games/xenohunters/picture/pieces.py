"""Whatever stands on a square or in the Ducts, as far as the viewer knows."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tabletop_referee.drawing.lettering import centred
from tabletop_referee.drawing.palette import DANGER, GOLD, INK, WHITE, ink_on, mixed, named_colour
from tabletop_referee.drawing.parts import badge, counter, decoration
from tabletop_referee.drawing.svg import Child, Point, circle, square
from tabletop_referee.scene import Look, Piece
from tabletop_schemas.xenohunters.state import SEAL_HEALTH
from tabletop_schemas.xenohunters.view import SeenCharacter, View

from ..board import EGG, SEAL, Board, Sheet
from ..position import is_hidden
from .art import ACID, ART

_XENO_HIDE = "#14181f"


class Thing(NamedTuple):
    """A piece that has yet to find its spot among the others in its place."""

    piece: Piece
    shapes: Child

    def placed(self, at: Point, scale: float) -> Piece:
        return replace(self.piece, look=Look([self.shapes], at, scale))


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

    def piece(self, character: SeenCharacter) -> Piece:
        name, colour, sign = self.name(character), self.colour(character), self.mark(character)
        return Piece(character.id, on=character.at, player=character.player, label=name, colour=colour, sign=sign)


def health_of(character: SeenCharacter) -> int:
    return 0 if character.status == "dead" else max(character.health - character.damage, 0)


def things(cast: Cast) -> Iterator[Thing]:
    view = cast.view
    for seal in view.seals:
        health = SEAL_HEALTH - seal.damage
        shapes = square(40, INK, rx=5), decoration(ART("seal")), badge(health, 0, 0, INK, 11)
        yield Thing(
            Piece(SEAL, on=seal.id, id=f"{SEAL}@{seal.id}", colour=GOLD, sign="Sl", note=f"{health} health"), shapes
        )
    for place in view.bombs:
        yield Thing(Piece("bomb", kind="marker", on=place, term="Placed bomb", colour=INK, sign="Bm"), ART("bomb"))
    for place in view.eggs:
        shell = circle(0, 0, 15, INK), decoration(ART("egg"))
        yield Thing(Piece(EGG, on=place, id=f"{EGG}@{place}", colour=ACID, sign="Eg"), shell)
    for character in view.characters:
        if character.at:
            hidden = decoration(ART("hidden", Point(-15, -15))) if is_hidden(character) else None
            damage = badge(character.damage, 16, 15, DANGER) if character.damage else None
            yield Thing(cast.piece(character), (cast.token(character), hidden, damage))
        elif is_hidden(character):
            mark, colour = cast.mark(character), cast.colour(character)
            for place in character.last_seen:
                name, label = f"{character.id}-last-seen", f"{cast.name(character)}?"
                seen = Piece(
                    name, kind="marker", on=place, label=label, note="last seen here", colour=colour, sign=f"{mark}?"
                )
                yield Thing(seen, trace(mark, colour))


def trace(mark: str, colour: str) -> Child:
    """Where someone was last seen."""
    ring = circle(0, 0, 18, mixed(colour, WHITE, 0.7), stroke=INK, stroke_width=2, stroke_dasharray="3 5")
    return ring, centred(f"{mark}?", 0, 0, 16, INK)
