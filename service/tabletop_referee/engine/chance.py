"""All chance passes through one object, which records every roll."""

import hmac
import secrets
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.prose import counted, listed
from tabletop_referee.engine.refusals import Refusal
from tabletop_schemas.game import Roll
from tabletop_schemas.problems import NeededRoll


class Ask(NamedTuple):
    """A roll that the rules call for. Its faces are equally likely, and may repeat."""

    kind: str
    faces: Sequence[str]
    rule: Catalogue
    purpose: str
    player: str
    """Who would roll it at a real table."""
    is_secret: bool
    """True if some player may not see how it falls."""


@cache
def _die_faces(sides: int) -> tuple[str, ...]:
    return tuple(str(number) for number in range(1, sides + 1))


class Chance(ABC):
    numbers_cards = True
    """False where no roll is recorded or replayed, so that a deck need not be put in order for a draw."""

    def __init__(self) -> None:
        self.rolls: list[Roll] = []
        self.step = 0
        self.index = 0
        self.player = ""

    def die(
        self, rule: Catalogue, purpose: str, *, sides: int = 6, by: str = "", seen_by: list[str] | None = None
    ) -> int:
        """`by`, here and below, is the player who rolls, where that is not the one who acts."""
        return self._roll(f"d{sides}", _die_faces(sides), rule, purpose, by, seen_by)

    def coin(self, rule: Catalogue, purpose: str, *, by: str = "", seen_by: list[str] | None = None) -> bool:
        """True for heads."""
        return self._roll("coin", ("heads", "tails"), rule, purpose, by, seen_by) == 1

    def pick(
        self,
        candidates: Sequence[str],
        rule: Catalogue,
        purpose: str,
        *,
        kind: str = "card",
        by: str = "",
        seen_by: list[str] | None = None,
        secret: bool = False,
    ) -> str:
        """Pick from candidates in the order of the components. `secret` says that players cannot see the set."""
        return candidates[self._roll(kind, candidates, rule, purpose, by, seen_by, secret) - 1]

    def begin(self, step: int, player: str = "") -> None:
        """The next roll is the first of the step that yields `step`, in which `player` acts."""
        self.step, self.index, self.player = step, 0, player

    def finish(self) -> None:  # noqa: B027 (only a script has anything to check)
        """The request needs no more rolls."""

    @abstractmethod
    def number_for(self, ask: Ask) -> int:
        """A number from 1 to the count of faces."""

    def _roll(
        self,
        kind: str,
        faces: Sequence[str],
        rule: Catalogue,
        purpose: str,
        by: str,
        seen_by: list[str] | None,
        secret: bool = False,
    ) -> int:
        player = by or (seen_by[0] if seen_by and self.player not in seen_by else self.player)
        number = self.number_for(Ask(kind, faces, rule, purpose, player, seen_by is not None))
        self.index += 1
        self.rolls.append(
            Roll(
                kind=kind,
                sides=len(faces),
                number=number,
                result=faces[number - 1],
                rule=rule,
                purpose=purpose,
                seen_by=seen_by,
                secret=secret,
            )
        )
        return number


class NoChance(Chance):
    """In force whenever no action is being applied, so that a check or a listing cannot use up a roll."""

    def number_for(self, ask: Ask) -> int:
        raise RuntimeError(f"{ask.rule} rolled while no action was being applied.")


class Fresh(Chance):
    def number_for(self, ask: Ask) -> int:
        return secrets.randbelow(len(ask.faces)) + 1


def derive(seed: str, client_seed: str, step: int, index: int, sides: int) -> int:
    """The published derivation of a roll. Values past the last whole multiple of `sides` would bias it."""
    attempt = 0
    while True:
        digest = hmac.digest(seed.encode(), f"{client_seed}:{step}:{index}:{attempt}".encode(), "sha256")
        if (value := int.from_bytes(digest[:4], "big")) < 2**32 - 2**32 % sides:
            return value % sides + 1
        attempt += 1


class Seeded(Chance):
    def __init__(self, seed: str, client_seed: str = "") -> None:
        super().__init__()
        self._seed, self._client_seed = seed, client_seed

    def number_for(self, ask: Ask) -> int:
        return derive(self._seed, self._client_seed, self.step, self.index, len(ask.faces))


class Scripted(Chance):
    """Results that the caller brings, from real dice or a test."""

    def __init__(self, results: Sequence[int | str]) -> None:
        super().__init__()
        self._results = [str(result).lower() for result in results]

    def number_for(self, ask: Ask) -> int:
        used = len(self.rolls)
        if used < len(self._results):
            for number, face in enumerate(ask.faces, 1):
                if face.lower() == self._results[used]:
                    return number
        counts = Counter(ask.faces)
        choices = list(counts)
        roll = NeededRoll(
            kind=ask.kind, purpose=ask.purpose, choices=choices, rule=ask.rule, player=ask.player, secret=ask.is_secret
        )
        if len(choices) < len(ask.faces):
            roll.counts = list(counts.values())
        if used == len(self._results):
            raise Refusal("rolls-needed", f"Roll {used + 1} is needed ({ask.kind}): {ask.purpose}.", roll=roll)
        detail = f'Roll {used + 1} ({ask.purpose}) cannot be "{self._results[used]}": only {listed(choices, "or")}.'
        raise Refusal("rolls-mismatch", detail, pointer=f"/rolls/{used}", roll=roll)

    def finish(self) -> None:
        used = len(self.rolls)
        if used < len(self._results):
            detail = f"The rules called for {counted(used, 'roll')}, not {len(self._results)}."
            raise Refusal("rolls-mismatch", detail, pointer=f"/rolls/{used}")
