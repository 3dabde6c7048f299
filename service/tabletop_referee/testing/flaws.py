"""What the harness finds wrong with a game, in its author's terms."""

import contextlib
import json
import traceback
from collections.abc import Iterator
from enum import StrEnum
from itertools import zip_longest
from pathlib import Path

from tabletop_referee.cpu_limit import CpuLimit
from tabletop_referee.engine.refusals import Refusal
from tabletop_referee.testing.playouts import as_data

_LONGEST_SHOWN = 200
_MOST_SECONDS = 5
_REFEREE = str(Path(__file__).parents[1])


class Kind(StrEnum):
    REFUSED = "A listed action is refused"
    UNLISTED = "A legal action is not listed"
    STUCK = "A player is stuck"
    LEAK = "A secret leaks"
    CHANCE = "A roll bypasses chance"
    KEY_ORDER = "A rule depends on the order of a dict"
    STATE = "Play reaches a state that the referee would not take back"
    CHANGED = "A question changes the state"
    CITATION = "An event or a roll is not declared"
    SAMPLE = "A sampled state does not fit its view"
    UNWATCHED = "A playout skips more than wording"
    WORDS = "Two actions have one label"
    ENDLESS = "The game does not end"
    HANG = "A rule does not return"
    BASELINE = "The game differs from its baseline"
    CRASH = "The game's code fails"


class Flaw(Exception):
    """A promise that a game breaks. `place` is filled in by whoever knows how the game got there."""

    def __init__(self, kind: Kind, detail: str) -> None:
        super().__init__(f"{kind}. {detail}")
        self.kind, self.detail, self.place = kind, detail, ""


@contextlib.contextmanager
def reported() -> Iterator[None]:
    """Makes a Flaw of any error in the game's code, and of code that runs on and on."""
    try:
        with CpuLimit(_MOST_SECONDS):
            yield
    except Flaw:
        raise
    except Exception as error:
        if isinstance(error, Refusal) and error.code == "too-complex" and error.__cause__:
            raise Flaw(
                Kind.HANG, f"One step took over {_MOST_SECONDS} s, in:\n{_own_lines(error.__cause__)}"
            ) from error
        # A `next` that finds nothing comes out of the harness's generators as a RuntimeError, without the game's lines.
        cause = error.__cause__ if isinstance(error.__cause__, StopIteration) else error
        raise Flaw(Kind.CRASH, f"{type(cause).__name__}: {cause}\n{_own_lines(cause)}") from error


def _own_lines(error: BaseException) -> str:
    """The last lines of the game's own code that led to an error."""
    frames = traceback.extract_tb(error.__traceback__)
    elsewhere = (_REFEREE, contextlib.__file__)
    own = [each for each in frames if not each.filename.startswith(elsewhere) or "games" in Path(each.filename).parts]
    return "".join(traceback.format_list((own or frames)[-3:])).rstrip()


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
    elif isinstance(one, list) and isinstance(other, list) and shown(one) == shown(other):
        # Cut short, the two would read the same.
        yield from ((f"{pointer}/{index}", a, b) for index, (a, b) in enumerate(zip_longest(one, other)) if a != b)
    elif one != other:
        yield pointer or "/", one, other
