"""The players, pieces and cells of one case. A name that is none of them could never be in an event."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tabletop_referee.testing.vocabulary import Vocabulary, scalars_in
from tabletop_schemas.cases import Data

_NUMBERED_PLACES = ("at", "from", "to", "path", "space")


@dataclass
class Scene:
    vocabulary: Vocabulary
    states: list[Data]
    """From the new game to the last."""

    @property
    def players(self) -> list[str]:
        players: list[str] = self.states[-1]["players"]
        return players

    @cached_property
    def cells(self) -> list[str]:
        """As actions call them. Empty for a game without a board."""
        return list(dict.fromkeys(cell.get("name") or cell["id"] for cell in self._layout))

    @cached_property
    def words(self) -> list[str]:
        """Every text that the game holds anywhere, as a value or as a key."""
        held = [each for pair in scalars_in(self._data) for each in pair if isinstance(each, str)]
        return list(dict.fromkeys([*held, *self.cells, *self.vocabulary.words]))

    def names(self, field: str) -> list[Any]:
        """What a field that holds a name can be. `figure` is one of `figures`; `target` is anything with a name."""
        if pieces := self._pieces(field):
            return pieces
        listed = [item for key, items in self._lists if key != "players" for item in items if isinstance(item, str)]
        keyed = [value for key, value in scalars_in(self._data) if key in ("id", field) and isinstance(value, str)]
        return list(dict.fromkeys([*keyed, *listed]))

    def numbers(self, field: str) -> list[int]:
        """What a number can be if it stands for a piece or a place. Empty if it is a plain amount."""
        if field in _NUMBERED_PLACES:
            return [int(cell) for cell in self.cells if cell.isdecimal()]
        if field == "quadrant":
            return list(dict.fromkeys(cell[field] for cell in self._layout if field in cell))
        return [piece for piece in self._pieces(field) if isinstance(piece, int)]

    def _pieces(self, field: str) -> list[Any]:
        records = [item for key, items in self._lists if key in (field, f"{field}s") for item in items]
        return list(dict.fromkeys(item["id"] for item in records if isinstance(item, dict) and "id" in item))

    @property
    def _layout(self) -> list[Data]:
        return self.vocabulary.board_of(self.states[-1])[1]

    @cached_property
    def _data(self) -> list[Data]:
        return [*self.states, self.vocabulary.board_of(self.states[-1])[0]]

    @cached_property
    def _lists(self) -> list[tuple[str, list[Any]]]:
        return list(_lists_in(self._data, ""))


def _lists_in(value: object, key: str) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _lists_in(member, name)
    elif isinstance(value, list):
        yield key, value
        for item in value:
            yield from _lists_in(item, key)
