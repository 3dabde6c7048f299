"""A game's built-in boards, and the custom ones that tables bring."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from ruamel.yaml import YAML

from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import Impossible
from tabletop_schemas.bridge import load
from tabletop_schemas.game import CUSTOM_BOARD, BaseComponents

ComponentsT = TypeVar("ComponentsT", bound=BaseComponents)
BoardT = TypeVar("BoardT")

_CUSTOM_BOARDS_KEPT = 8


class Boards(Generic[ComponentsT, BoardT]):
    """Boards are read from `<folder>/<name>.yaml`, on top of `common.yaml` if there is one. The first is the default.

    `build` checks components for sense, raising Impossible, and lays them out as the read-only board that rules use.
    """

    def __init__(
        self, folder: Path, names: tuple[str, ...], model: type[ComponentsT], build: Callable[[ComponentsT], BoardT]
    ) -> None:
        self.names = names
        self._folder, self._model = folder, model
        self.components = cache(self._read)
        self._built_in = cache(lambda name: build(self.components(name)))
        self._custom = lru_cache(_CUSTOM_BOARDS_KEPT)(lambda packed: build(msgspec.msgpack.decode(packed, type=model)))

    def board(self, name: str, components: BaseComponents | None = None) -> BoardT:
        if components is None:
            return self._built_in(name)
        if name != CUSTOM_BOARD:
            raise Impossible("/board", f"A game with its own components is on the board {CUSTOM_BOARD}, not {name}.")
        try:
            return self._custom(msgspec.msgpack.encode(components))
        except Impossible as fault:
            raise fault.under("/components") from None

    def _read(self, name: str) -> ComponentsT:
        if name == CUSTOM_BOARD:
            raise Impossible("/components", "A custom board needs its components.")
        if name not in self.names:
            raise Impossible("/board", f"There is no board {name}: only {listed(self.names)}.")
        data: dict[str, Any] = {}
        for path in (self._folder / "common.yaml", self._folder / f"{name}.yaml"):
            if path.exists():
                data |= YAML(typ="safe").load(path.read_text(encoding="utf-8"))
        return load(self._model, data)
