"""Rule catalogues. Code, refusals, events, rolls, cases and docs all cite a rule by its id."""

from enum import StrEnum
from typing import Self

from tabletop_schemas.replies import RuleKind


class Catalogue(StrEnum):
    """A game's rules. Each member is its own id, and carries its kind and text."""

    kind: RuleKind
    text: str

    def __new__(cls, rule_id: str, kind: RuleKind, text: str) -> Self:
        rule = str.__new__(cls, rule_id)
        rule._value_, rule.kind, rule.text = rule_id, kind, text
        return rule


def printed(rule_id: str, text: str) -> tuple[str, RuleKind, str]:
    """A rule that the rulebook states."""
    return rule_id, "printed", text


def ruling(rule_id: str, text: str) -> tuple[str, RuleKind, str]:
    """Our reading of a passage that is unclear or at odds with another."""
    return rule_id, "ruling", text


def supplied(rule_id: str, text: str) -> tuple[str, RuleKind, str]:
    """What we add where the rulebook has nothing."""
    return rule_id, "supplied", text
