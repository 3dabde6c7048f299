"""What a cell or a piece says of itself. The explanations are those of the game's guide."""

from collections import defaultdict
from typing import Any

from tabletop_referee.engine.game import Game
from tabletop_referee.engine.prose import sentences
from tabletop_referee.engine.sight import Sight
from tabletop_referee.scene import Cell, Piece, Scene
from tabletop_schemas.words import GlossaryEntry


class Captions:
    def __init__(self, game: Game, sight: Sight[Any, Any], scene: Scene) -> None:
        glossary = game.guide(sight).glossary if game.guide else []
        self._terms = {entry.term: entry for entry in glossary}
        self._of_cell = defaultdict[str, list[GlossaryEntry]](list)
        self._of_piece = defaultdict[str, list[GlossaryEntry]](list)
        self._markers = defaultdict[str | None, list[Piece]](list)
        for entry in glossary:
            for name in dict.fromkeys(entry.cells):
                self._of_cell[name].append(entry)
            for name in entry.pieces:
                self._of_piece[name].append(entry)
        for piece in scene.pieces:
            if piece.kind == "marker":
                self._markers[piece.cell_id].append(piece)

    def of_cell(self, cell: Cell) -> str:
        """With the markers on it, since a click goes through them."""
        name = f"{cell.name} in {cell.player}'s quadrant" if cell.quadrant else cell.name
        markers = (f"{owned(marker)}." for marker in self._markers.get(cell.id, ()))
        explained = (_explained(entry, cell.kind) for entry in self._of_cell.get(str(cell.name), ()))
        return sentences(f"{name}: {cell.kind}." if cell.kind else f"{name}.", cell.note, *markers, *explained)

    def of_piece(self, piece: Piece) -> str:
        entries = [self._terms[piece.term]] if piece.term in self._terms else self._of_piece.get(str(piece.name), [])
        standing = self.standing(piece)
        explained = (_explained(entry, piece.label) for entry in entries)
        return sentences(f"{_heading(piece)}: {standing}." if standing else f"{_heading(piece)}.", *explained)

    def standing(self, piece: Piece) -> str:
        """The `now` of its own entry in the guide, that of any other entry that names it first, and its note.

        It leaves out a leading label, owner and place, which every caption has.
        """
        name = str(piece.name)
        entries = [each for each in self._of_piece.get(name, ()) if each.now and each.pieces[0] == name]
        facts = [f"{each.term}: {each.now}" if index else each.now for index, each in enumerate(entries)]
        said = ", ".join(filter(None, (*facts, piece.note)))
        for known in (piece.label, f"{piece.player}'s", f"on {piece.on}"):
            said = said.removeprefix(f"{known}, ")
        return said


def owned(piece: Piece) -> str:
    """Its label, with its player unless the label or its place says who that is."""
    label, player = piece.label or str(piece.name), piece.player
    return label if not player or piece.holder or label == player or f"{player}'s" in label else f"{label} ({player})"


def _heading(piece: Piece) -> str:
    name = f"A die that shows {piece.name}" if piece.kind == "die" and not piece.face_down else owned(piece)
    return name if piece.on is None else f"{name} on {piece.on}"


def _explained(entry: GlossaryEntry, subject: str) -> str:
    return entry.text if entry.term.casefold() == subject.casefold() else f"{entry.term}: {entry.text}"
