"""A game's built-in boards, and the custom ones that tables bring."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Any, Generic, TypeVar, cast
from weakref import WeakKeyDictionary

import msgspec

from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import Impossible
from tabletop_schemas.files import BadFile, load_from, read_file
from tabletop_schemas.game import CUSTOM_BOARD, BaseComponents

ComponentsT = TypeVar("ComponentsT", bound=BaseComponents)
BoardT = TypeVar("BoardT")
FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

_CUSTOM_BOARDS_KEPT = 8


class Boards(Generic[ComponentsT, BoardT]):
    """Boards are read from `<folder>/<name>.yaml`, on top of `common.yaml` if there is one. The first is the default.

    `build` checks components for sense, raising Impossible, and lays them out as the read-only board that rules use.
    `vet` flags a part that does no harm but can never work, which is mostly a slip. Only a new game is refused for it.
    """

    def __init__(
        self,
        folder: Path,
        names: tuple[str, ...],
        model: type[ComponentsT],
        build: Callable[[ComponentsT], BoardT],
        vet: Callable[[ComponentsT, BoardT], None] = lambda components, board: None,
    ) -> None:
        self.names = names
        self.folder, self.model = folder, model
        self.components = cache(self._read)
        self._built_in = cache(lambda name: build(self.components(name)))
        self._custom = lru_cache(_CUSTOM_BOARDS_KEPT)(self._lay_out)
        self.build, self.vet = build, vet

    def board(self, name: str, components: BaseComponents | None = None) -> BoardT:
        """A built-in board by its name, or the components of a `custom` one, laid out. Either is built only once."""
        if components is None:
            return self._built_in(name)
        if name != CUSTOM_BOARD:
            raise Impossible("/board", f"A game with its own components is on the board {CUSTOM_BOARD}, not {name}.")
        try:
            return self._custom(msgspec.msgpack.encode(components))
        except Impossible as fault:
            raise fault.under("/components") from None

    def require_workable(self, components: ComponentsT) -> None:
        """Refuse components with which no new game should begin."""
        board = self.board(CUSTOM_BOARD, components)
        try:
            self.vet(components, board)
        except Impossible as fault:
            raise fault.under("/components") from None

    def require_known(self, name: str) -> None:
        """Refuse a name that is neither a built-in board's nor `custom`."""
        if name != CUSTOM_BOARD and name not in self.names:
            raise Impossible("/board", f"There is no board {name}: only {listed(self.names)}.")

    def _lay_out(self, packed: bytes) -> BoardT:
        return self.build(msgspec.msgpack.decode(packed, type=self.model))

    def _read(self, name: str) -> ComponentsT:
        self.require_known(name)
        if name == CUSTOM_BOARD:
            raise Impossible("/components", "A custom board needs its components.")
        common, own = self.folder / "common.yaml", self.folder / f"{name}.yaml"
        data: dict[str, Any] = {}
        for path in filter(Path.exists, (common, own)):
            if not isinstance(part := read_file(path), dict):
                raise BadFile(f"{path}: A board is an object of fields.")
            data |= part
        return load_from(self.model, data, own)


NO_BOARDS = Boards(Path(__file__).parent, ("standard",), BaseComponents, lambda components: None)
"""For a game that is played without a board. There is no file to read, so its components are empty."""


def per_board(most: int) -> Callable[[FunctionT], FunctionT]:
    """Caches a function whose first argument is a board. `lru_cache` would keep every custom board alive."""

    def decorate(function: FunctionT) -> FunctionT:
        memos: WeakKeyDictionary[Hashable, dict[Hashable, Any]] = WeakKeyDictionary()

        @wraps(function)
        def remembering(board: Hashable, *arguments: Hashable) -> Any:
            try:
                return memos[board][arguments]
            except KeyError:
                memo = memos.setdefault(board, {})
            if len(memo) >= most:
                memo.clear()
            found = memo[arguments] = function(board, *arguments)
            return found

        return cast(FunctionT, remembering)

    return decorate
