"""The ways in which the referee says no. Each becomes an RFC 9457 problem."""

from tabletop_referee.engine.catalogue import Catalogue
from tabletop_schemas.fields import plain_word, shown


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
        # Listings make these by the thousand, so the call to Refusal is spared.
        self.args, self.code, self.detail, self.members = (detail,), "illegal-action", detail, {"rule": rule}
        self.rule = rule


class Impossible(Refusal):
    """A state, set-up or set of components has the right shape, but no game could have it."""

    def __init__(self, pointer: str, reason: str, rule: Catalogue | None = None) -> None:
        super().__init__("impossible-state", f"{pointer}: {reason}", pointer=pointer, rule=rule)
        self.pointer, self.reason, self.rule = pointer, reason, rule

    def under(self, parent: str) -> "Impossible":
        """The same fault, placed within a larger document."""
        return Impossible(parent + self.pointer, self.reason, self.rule)


def other_game_in(state: object, game_id: str) -> str | None:
    """The game that a state names, if it is not this one. Asked before the schema is, as the version is."""
    named = state.get("game") if isinstance(state, dict) else None
    return named if isinstance(named, str) and plain_word(named).lower() != game_id else None


def require_version(document: object, pointer: str = "", newest: int = 1) -> None:
    """Asked before the schema is, since a later format would fail that in ways that hide the cause."""
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int | float) and not isinstance(version, bool) and version % 1 == 0 and version > newest:
        known = "version 1" if newest == 1 else f"versions 1 to {newest}"
        detail = f"This release reads {known} of the format, not {shown(version)}."
        raise Refusal("unsupported-version", detail, pointer=f"{pointer}/version")
