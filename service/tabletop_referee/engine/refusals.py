"""The ways in which the referee says no. Each becomes an RFC 9457 problem."""

from collections.abc import Container, Hashable, Iterable

from tabletop_referee.engine.catalogue import Catalogue
from tabletop_schemas.fields import shown


class Refusal(Exception):
    """A problem `code`, a sentence that a player understands, and any further members of the problem."""

    def __init__(self, code: str, detail: str, **members: object) -> None:
        super().__init__(detail)
        self.code, self.detail, self.members = code, detail, members


class BadGame(Exception):
    """A game is declared wrongly. The message is for its author."""


class Illegal(Refusal):
    """A rule forbids the action."""

    def __init__(self, rule: Catalogue, detail: str) -> None:
        super().__init__("illegal-action", detail, rule=rule)
        self.rule = rule


class Impossible(Refusal):
    """A state, set-up or set of components has the right shape, but no game could have it."""

    def __init__(self, pointer: str, reason: str, rule: Catalogue | None = None) -> None:
        super().__init__("impossible-state", f"{pointer}: {reason}", pointer=pointer, rule=rule)
        self.pointer, self.reason, self.rule = pointer, reason, rule

    def under(self, parent: str) -> "Impossible":
        """The same fault, placed within a larger document."""
        return Impossible(parent + self.pointer, self.reason, self.rule)


def require_distinct(values: Iterable[Hashable], pointer: str, rule: Catalogue | None = None) -> None:
    """Refuse the first value that repeats, None aside. `{}` in the pointer stands for its index."""
    seen: set[Hashable] = set()
    for index, value in enumerate(values):
        if value is not None and value in seen:
            raise Impossible(pointer.format(index), f"{value} appears twice.", rule)
        seen.add(value)


def require_players(seated: Container[str], names: Iterable[str], pointer: str, rule: Catalogue | None = None) -> None:
    """Refuse the first name that is not a player's. `{}` in the pointer stands for its index."""
    for index, name in enumerate(names):
        if name not in seated:
            raise Impossible(pointer.format(index), f"{name} is not in this game.", rule)


def require_version(document: object, pointer: str = "") -> None:
    """Asked before the schema is, since a later format would fail that in ways that hide the cause."""
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int | float) and not isinstance(version, bool) and version != 1 and version % 1 == 0:
        detail = f"This release reads version 1 of the format, not {shown(version)}."
        raise Refusal("unsupported-version", detail, pointer=f"{pointer}/version")
