"""Rule catalogues. Code, refusals, events, rolls, cases and docs all cite a rule by its id."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Self

from tabletop_schemas.replies import RuleKind

Earlier = Mapping[int, str]
Declaration = tuple[str, RuleKind, str, int, Earlier]


class Catalogue(StrEnum):
    """A game's rules. Each member is its own id, and carries its kind and text.

    `since` is the rules version from which the text holds. `earlier` gives the texts that it replaced, each by the
    version from which it held. A rule does not exist before its first text.
    """

    kind: RuleKind
    text: str
    declaration: Declaration
    _texts: dict[int, str]

    def __new__(cls, rule_id: str, kind: RuleKind, text: str, since: int, earlier: Earlier) -> Self:
        rule = str.__new__(cls, rule_id)
        rule._value_, rule.kind, rule.text, rule._texts = rule_id, kind, text, {**earlier, since: text}
        rule.declaration = rule_id, kind, text, since, earlier
        return rule

    def text_in(self, rules_version: int) -> str | None:
        """What the rule says in that version. None if it came later."""
        held = [version for version in self._texts if version <= rules_version]
        return self._texts[max(held)] if held else None

    @property
    def section(self) -> str:
        """The part of the id after the game's: `move` in `chopper.move.speed`."""
        return self.value.split(".")[:2][-1]

    @property
    def changed_in(self) -> list[int]:
        """The versions that added or corrected the rule."""
        return sorted(self._texts.keys() - {1})


def printed(rule_id: str, text: str, *, since: int = 1, earlier: Earlier | None = None) -> Declaration:
    """A rule that the rulebook states."""
    return rule_id, "printed", text, since, earlier or {}


def ruling(rule_id: str, text: str, *, since: int = 1, earlier: Earlier | None = None) -> Declaration:
    """A reading of a passage that is unclear or at odds with another."""
    return rule_id, "ruling", text, since, earlier or {}


def supplied(rule_id: str, text: str, *, since: int = 1, earlier: Earlier | None = None) -> Declaration:
    """What is added where the rulebook has nothing."""
    return rule_id, "supplied", text, since, earlier or {}
