"""The bodies of the game routes. Each is generic in one game's models."""

from typing import Annotated, ClassVar, Generic, Literal, TypeVar

from msgspec import Meta

from tabletop_schemas.base import Count, Model, Name, PlayerName, Players, RulesVersion, pattern
from tabletop_schemas.constraints import AtLeastOne, AtMostOne, Constraint, OnlyWith

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
ActionTypeT = TypeVar("ActionTypeT", bound=str)
OptionsT = TypeVar("OptionsT")
ComponentsT = TypeVar("ComponentsT")
SetupT = TypeVar("SetupT")

MAX_BATCH = 1000
PAGE_SIZE = 500

Seed = Annotated[str, Meta(min_length=1, max_length=256)]
ClientSeed = Annotated[str, Meta(max_length=256)]
SessionId = Annotated[str, Meta(min_length=1, max_length=64), pattern("[A-Za-z0-9_-]+", "a session's id")]
ScriptedRoll = Annotated[int, Meta(ge=0, le=1_000_000)] | Annotated[str, Meta(max_length=100)]
ScriptedRolls = Annotated[list[ScriptedRoll], Meta(max_length=10_000)]
Include = Annotated[list[Literal["actions", "views", "pieces"]], Meta(max_length=3)]

PictureFormat = Literal["svg", "png", "text"]
PicturePart = Literal["whole", "board", "empty-board"]
BotName = Literal["heuristic", "random", "search"]

_STATES = ("state", "step")
_ONE_SOURCE = AtMostOne(("seed", "rolls", "session"))


class Rolled(Model):
    """A request that may roll. With no source named, rolls come from the operating system."""

    seed: Seed | None = None
    """Derive the rolls from this text, so that the same request gets the same reply."""
    client_seed: ClientSeed | None = None
    """Mixed into every derived roll."""
    rolls: ScriptedRolls | None = None
    """The results of real dice and cards, in order."""


class BotSeat(Model):
    """A seat that the service plays."""

    player: PlayerName
    bot: BotName = "heuristic"


class NewRequest(Rolled, Generic[OptionsT, ComponentsT, SetupT]):
    """How to start a game. Every field is optional."""

    constraints: ClassVar[tuple[Constraint, ...]] = (
        _ONE_SOURCE,
        OnlyWith("client_seed", ("seed", "session")),
        OnlyWith("bots", ("session",)),
    )

    players: Players | None = None
    """The players' names, in seat order."""
    board: Name | None = None
    """A built-in board. With `components`, the game's board is `custom`."""
    options: OptionsT | None = None
    components: ComponentsT | None = None
    setup: SetupT | None = None
    rules_version: RulesVersion | None = None
    """One of the game's `rules_versions`. The newest, if absent."""
    session: SessionId | None = None
    """Play the game in this session, with its dice."""
    bots: Annotated[list[BotSeat], Meta(max_length=16)] | None = None
    """In a session: the seats that the service plays. They get no token."""
    include: Include = []
    """Add the legal `actions`, each player's `views` or the layout's `pieces` to the result."""


class AdjudicateRequest(Rolled, Generic[StateT, ActionT]):
    """A state and the action proposed on it."""

    constraints: ClassVar[tuple[Constraint, ...]] = (
        AtLeastOne(_STATES),
        AtMostOne(_STATES),
        _ONE_SOURCE,
        AtMostOne(("seed", "rolls", "step")),
        OnlyWith("client_seed", ("seed",)),
    )

    state: StateT | None = None
    step: Count | None = None
    """In a session, in place of `state`: the step that the action answers. Any step of a simultaneous phase will do."""
    action: ActionT
    session: SessionId | None = None
    """Roll this session's dice and log the step."""
    include: Include = []
    """Add the legal `actions`, each player's `views` or the layout's `pieces` to the result."""


class BatchRequest(Rolled, Generic[StateT, ActionT]):
    """A state and several actions, of which all or none are applied."""

    constraints: ClassVar[tuple[Constraint, ...]] = (AtMostOne(("seed", "rolls")), OnlyWith("client_seed", ("seed",)))

    state: StateT
    actions: Annotated[list[ActionT], Meta(max_length=MAX_BATCH)]
    include: Include = []
    """Add the legal `actions`, each player's `views` or the layout's `pieces` to the result."""


class Query(Model, Generic[StateT]):
    """A question about a state. It changes nothing and rolls nothing."""

    constraints: ClassVar[tuple[Constraint, ...]] = (AtLeastOne((*_STATES, "session")), AtMostOne(_STATES))

    state: StateT | None = None
    step: Count | None = None
    """In a session, in place of `state`: any step so far. With neither, the newest."""
    session: SessionId | None = None
    """The session that the state belongs to."""


class ActionQuery(Query[StateT], Generic[StateT, ActionT]):
    """A state and an action to ask about."""

    action: ActionT


class ActionsQuery(Query[StateT], Generic[StateT, ActionTypeT]):
    """A state and the player whose legal actions are wanted."""

    player: PlayerName
    type: ActionTypeT | None = None
    """List only actions of this type."""
    limit: Annotated[int, Meta(ge=1, le=5000)] = PAGE_SIZE
    after: Count = 0
    """The `next_after` of the previous page."""
    describe: bool = False
    """Add each action in the players' words, and whose move it is."""
    compact: bool = False
    """Leave out of `actions` the combinations that `picks` stands for."""


class ViewQuery(Query[StateT]):
    """A state and the player who looks at it."""

    player: PlayerName | None = None
    """Absent for a spectator."""


class RenderQuery(ViewQuery[StateT]):
    """A state, the player who looks at it, and the picture that is wanted."""

    format: PictureFormat = "svg"
    part: PicturePart = "whole"
    """`board` leaves out the heading and the panels, and `empty-board` the pieces too."""


class RulesQuery(Model):
    """Which version of the rules is wanted."""

    rules_version: RulesVersion | None = None
    """The newest, if absent."""


class BoardQuery(Model):
    """Which built-in board is wanted."""

    board: Name | None = None
    """The game's default board, if absent."""
