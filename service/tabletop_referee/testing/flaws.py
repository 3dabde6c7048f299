"""What the harness finds wrong with a game, in its author's terms."""

import json
from collections.abc import Iterator
from enum import StrEnum

from tabletop_referee.testing.playouts import as_data

_LONGEST_SHOWN = 200


class Kind(StrEnum):
    REFUSED = "A listed action is refused"
    UNLISTED = "A legal action is not listed"
    STUCK = "A player is stuck"
    LEAK = "A secret leaks"
    CHANCE = "A roll bypasses chance"
    STATE = "Play reaches a state that the referee would not take back"
    CHANGED = "A question changes the state"
    CITATION = "An event or a roll is not declared"
    SAMPLE = "A sampled state does not fit its view"
    UNWATCHED = "A playout skips more than wording"
    WORDS = "Two actions have one label"
    CRASH = "The game's code fails"


class Flaw(Exception):
    """A promise that a game breaks. `place` is filled in by whoever knows how the game got there."""

    def __init__(self, kind: Kind, detail: str) -> None:
        super().__init__(f"{kind}. {detail}")
        self.kind, self.detail, self.place = kind, detail, ""


def shown(value: object) -> str:
    text = json.dumps(as_data(value), ensure_ascii=False)
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "..."


def difference(one: object, other: object) -> str | None:
    """The first place at which two models differ, with the value in each."""
    if one == other:
        return None
    found = (
        f"{at} is {shown(a)} in one and {shown(b)} in the other" for at, a, b in _apart(as_data(one), as_data(other))
    )
    return next(found, None)


def _apart(one: object, other: object, pointer: str = "") -> Iterator[tuple[str, object, object]]:
    if isinstance(one, dict) and isinstance(other, dict):
        for name in one | other:
            yield from _apart(one.get(name), other.get(name), f"{pointer}/{name}")
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for index, pair in enumerate(zip(one, other, strict=True)):
            yield from _apart(*pair, f"{pointer}/{index}")
    elif one != other:
        yield pointer or "/", one, other
