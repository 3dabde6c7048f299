"""Remembering what has been worked out about a board."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])


def per_board(most: int) -> Callable[[FunctionT], FunctionT]:
    """Caches a function whose first argument is a board. `lru_cache` would keep every custom board alive."""

    def decorate(function: FunctionT) -> FunctionT:
        memos: WeakKeyDictionary[Hashable, dict[Hashable, Any]] = WeakKeyDictionary()

        @wraps(function)
        def remembering(board: Hashable, *arguments: Hashable) -> Any:
            memo = memos.setdefault(board, {})
            try:
                return memo[arguments]
            except KeyError:
                if len(memo) >= most:
                    memo.clear()
            found = memo[arguments] = function(board, *arguments)
            return found

        return cast(FunctionT, remembering)

    return decorate
