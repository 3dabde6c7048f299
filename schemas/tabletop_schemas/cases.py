"""Rule cases as data: the format of our own rule tests and of users' contract tests."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from tabletop_schemas.base import Model, Name, PlayerName, RulesVersion, pattern
from tabletop_schemas.constraints import AtLeastOne, Constraint
from tabletop_schemas.requests import ScriptedRolls

Data = dict[str, Any]
FilePath = Annotated[
    str, Meta(min_length=1, max_length=1000), pattern(r"[^\x00]*", "a path, from the folder of the case file")
]

EXPECTATIONS = ("then", "result", "events", "no_events", "refused", "views", "legal", "not_legal")


class ExpectedView(Model):
    """What one player must see afterwards."""

    player: PlayerName | None = None
    """Absent for a spectator."""
    view: Data


class Case(Model):
    """One scene: a new game, what differs, the actions, their rolls and what must follow."""

    constraints: ClassVar[tuple[Constraint, ...]] = (AtLeastOne(EXPECTATIONS),)

    name: Annotated[str, Meta(min_length=1, max_length=300)]
    rules: list[str] = []
    """The ids of the rules that the case proves."""
    rules_version: RulesVersion | None = None
    """The version of the rules to play under, in place of the file's."""
    components_file: FilePath | None = None
    """A file of components to play with, in place of the case file's. `new.components` is laid over it."""
    new: Data = {}
    """The body of `new`, merged over the file's."""
    given: Data = {}
    """What differs from the new game's state."""
    when: Data | list[Data] = []
    """One action, or several in order."""
    rolls: ScriptedRolls = []
    """Every result that the actions roll, in order."""
    then: Data | None = None
    """What the state must hold afterwards."""
    result: Data | None = None
    """What the rest of the result must hold: `to_act`, `finished`, `winners`, `ending`, `standings`, `rolls`."""
    events: list[Data] = []
    """Events that must happen in this order. Others may come between."""
    no_events: list[Data] = []
    """Events that must not happen."""
    refused: str | None = None
    """The rule, or problem code, that must refuse the last action. With no action: `new` or the given state."""
    says: list[int | str] = []
    """Pieces of text that the refusal's `detail` must hold."""
    views: list[ExpectedView] = []
    legal: list[Data] = []
    """Actions that must be legal afterwards."""
    not_legal: list[Data] = []
    """Actions that a rule must refuse afterwards."""

    @property
    def actions(self) -> list[Data]:
        return self.when if isinstance(self.when, list) else [self.when]


class CaseFile(Model):
    """A file of cases for one game."""

    version: Literal[1]
    """The version of this format."""
    game: Name
    rules_version: RulesVersion | None = None
    """The version of the rules that every case is played under. The newest, if absent."""
    components_file: FilePath | None = None
    """A file of components that every case plays with. `new.components` is laid over it."""
    new: Data = {}
    """The body of `new` for every case."""
    cases: Annotated[list[Case], Meta(min_length=1)]


class Vector(Model):
    """One request, and the reply that it must get."""

    name: str
    """The case that it comes from, and which step of it."""
    rules: list[str]
    """The rules that the case proves, and those that this reply and its earlier actions' cite."""
    route: str
    request: Data
    """The body to post."""
    status: int
    reply: Data
