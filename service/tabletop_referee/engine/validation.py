"""Checks that a posted state or a board makes sense. A request stops at the first fault; `referee validate` goes on."""

from collections.abc import Callable, Container, Hashable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import TypeVarTuple

from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.refusals import Impossible

Ts = TypeVarTuple("Ts")


@dataclass
class Findings:
    """The faults of one document, in the order in which the checks came on them."""

    faults: list[Impossible] = field(default_factory=list)
    is_partial: bool = False
    """True if some check had to be left out or cut short."""

    def has_fault_in(self, place: str) -> bool:
        return any(fnmatchcase(f"{fault.pointer}/", f"{place}/*") for fault in self.faults)

    def gather(self, check: Callable[[], object]) -> None:
        """Run a check to its end, with `flag` taking note and not raising."""
        token = _FINDINGS.set(self)
        try:
            separately(check)
        finally:
            _FINDINGS.reset(token)


_FINDINGS: ContextVar[Findings | None] = ContextVar("findings", default=None)


def flag(pointer: str, reason: str, rule: Catalogue | None = None, *, unless: str | None = None) -> None:
    """Raise Impossible. Under `referee validate`, note the fault and return, so that the check goes on.

    `unless` is a place, such as `/units/*/player`, where an earlier fault would explain this one.
    """
    if (findings := _FINDINGS.get()) is None:
        raise Impossible(pointer, reason, rule)
    if unless is not None and findings.has_fault_in(unless):
        findings.is_partial = True
    else:
        findings.faults.append(Impossible(pointer, reason, rule))


def rests_on(*places: str) -> None:
    """Under `referee validate`, end this check if a fault was found in any of these places. "" is anywhere."""
    if (findings := _FINDINGS.get()) and any(map(findings.has_fault_in, places)):
        raise LookupError(f"This check rests on {places}.")


def separately(check: Callable[[*Ts], object], *arguments: *Ts) -> None:
    """Call a check. Under `referee validate`, the checks after it run however this one ends."""
    try:
        check(*arguments)
    except Exception as error:
        findings = _FINDINGS.get()
        if findings and isinstance(error, Impossible):
            findings.faults.append(error)
        elif not (findings and findings.faults):
            # Only a fault that is already known excuses a check for tripping.
            raise
        findings.is_partial = True


def require_distinct(values: Iterable[Hashable], pointer: str, rule: Catalogue | None = None) -> None:
    """Flag each value that repeats, None aside. `{}` in the pointer stands for its index."""
    seen: set[Hashable] = set()
    for index, value in enumerate(values):
        if value is not None and value in seen:
            flag(pointer.format(index), f"{value} appears twice.", rule)
        seen.add(value)


def require_players(seated: Container[str], names: Iterable[str], pointer: str, rule: Catalogue | None = None) -> None:
    """Flag each name that is not a player's. `{}` in the pointer stands for its index."""
    for index, name in enumerate(names):
        if name not in seated:
            flag(pointer.format(index), f"{name} is not in this game.", rule)
