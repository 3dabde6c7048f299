"""The replies of the game routes."""

from typing import Generic, Literal, TypeVar

from tabletop_schemas.base import Model
from tabletop_schemas.game import EndingKind, Roll, Standing
from tabletop_schemas.layouts import LayoutPiece
from tabletop_schemas.sessions import Seat, Session
from tabletop_schemas.words import Description

StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
ActionT = TypeVar("ActionT")
EventT = TypeVar("EventT")
ComponentsT = TypeVar("ComponentsT")

RuleKind = Literal["printed", "ruling", "supplied"]


class PlayerView(Model, Generic[ViewT, EventT]):
    """A step as one player may know it."""

    player: str
    view: ViewT
    events: list[EventT]
    rolls: list[Roll]
    pieces: list[LayoutPiece] | None = None
    """On request: the pieces that the player may see."""


class Result(Model, Generic[StateT, ViewT, ActionT, EventT]):
    """A game after a step, and how it came about."""

    state: StateT | None = None
    """The whole state, secrets included. A seat in a session does not get it."""
    view: ViewT | None = None
    """What a seat, a spectator or a blind host gets to read, from the deal on."""
    events: list[EventT]
    rolls: list[Roll]
    to_act: list[str]
    """The players who have a legal action."""
    finished: bool
    winners: list[str]
    ending: EndingKind | None = None
    """Once the game is finished: why."""
    standings: list[Standing] | None = None
    """Once the game is finished: every player, best first."""
    rules_version: int
    """The version of the rules that this game is played under."""
    actions: list[ActionT] | None = None
    """On request: the legal actions of those in `to_act`."""
    actions_truncated: bool = False
    """True if `actions` was cut short."""
    views: list[PlayerView[ViewT, EventT]] | None = None
    """On request: the step as each player may know it."""
    pieces: list[LayoutPiece] | None = None
    """On request: the pieces that a seat in a session may see, or else those that a spectator may."""
    session: Session | None = None
    """In a session: its facts at this step. Keep the newest as a receipt."""
    player: str | None = None
    """For a seat in a session: whose seat it is."""
    seats: list[Seat] | None = None
    """From `new` in a session: each player's token, or invitation. Bots are left out."""
    spectator_token: str | None = None
    """From `new` in a session: reads what is public, and does nothing else."""


class Verdict(Model):
    """The action is legal. An illegal one gets a problem instead."""

    legal: bool


class Pick(Model):
    """A type of action that chooses some of several things, such as three cards of a hand."""

    type: str
    field: str
    """The field that takes the list of those chosen, in any order."""
    among: list[str | int]
    """What there is to choose from. A thing may be chosen as often as it is here."""
    labels: list[str]
    """One for each of `among`."""
    least: int
    most: int
    prompt: str


class ActionPage(Model, Generic[ActionT]):
    """A page of legal actions."""

    actions: list[ActionT]
    """Each can be posted unchanged."""
    types: list[str]
    """Every type of action that is open to the player, whatever the filter."""
    picks: list[Pick] = []
    """The types that a picker can offer. A rule may still forbid some of their combinations."""
    next_after: int | None = None
    """Present while there are more."""
    descriptions: list[Description] | None = None
    """With `describe`: one for each of `actions`, in the same order."""
    status: str | None = None
    """With `describe`: whose move it is and with what, or how the game ended."""


class ViewReply(Model, Generic[ViewT]):
    """What one player, or a spectator, may know."""

    view: ViewT


class ComponentsReply(Model, Generic[ComponentsT]):
    """A built-in board, as `new` takes it."""

    components: ComponentsT


class RuleEntry(Model):
    """One rule."""

    id: str
    kind: RuleKind
    """`printed` is in the rulebook, a `ruling` reads an unclear passage, and `supplied` fills a hole."""
    topic: str
    """A heading that related rules share. Its wording may change."""
    text: str
    changed_in: list[int] | None = None
    """The rules versions that added or corrected this rule. Absent if it is the same in all."""


class RuleList(Model):
    """A game's rule catalogue."""

    rules: list[RuleEntry]


class OptionEntry(Model):
    """One option of a game: a flag, a number with its range, or a word with its `values`."""

    name: str
    description: str
    default: bool | int | str
    values: list[int | str] | None = None
    minimum: int | None = None
    maximum: int | None = None


class ActionTypeEntry(Model):
    """One type of action, and what it takes besides `player` and `type`."""

    type: str
    fields: list[str]
    required: list[str]
    """Those of `fields` that cannot be left out."""


class FirstGame(Model):
    """A fair game for a newcomer against bots, with the usual number of players."""

    seat: int
    """The newcomer's, counted from 1."""
    bot: str
    """For every other seat."""
    board: str | None = None
    """Absent for the default board."""


class GameEntry(Model):
    """One game."""

    id: str
    name: str
    summary: str
    is_built_in: bool
    """False for a game that the operator added."""
    min_players: int
    max_players: int
    usual_players: int
    """How many `new` seats when it is given no `players`."""
    boards: list[str]
    """The first is the default."""
    board_titles: dict[str, str]
    """What people call each board."""
    options: list[OptionEntry]
    rules_version: int
    """The newest version of the rules, which a new game gets. It grows when a correction changes an outcome."""
    rules_versions: list[int]
    """Every version that can be played."""
    has_secrets: bool
    has_campaign: bool
    """True if `setup.campaign` starts a campaign, which each finished state's `campaign` then carries on."""
    action_types: list[ActionTypeEntry]
    bots: list[str]
    """The bots that can play it. The first is the default."""
    first_game: FirstGame


class GameList(Model):
    """The games that this service referees."""

    games: list[GameEntry]


class Health(Model):
    """The service answers."""

    status: str
