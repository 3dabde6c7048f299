"""A game's declaration: all that the rest of the service knows about it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar, Unpack, get_type_hints

from tabletop_referee.engine import defaults, hidden
from tabletop_referee.engine.actions import ActionOptions, ActionT, AnyActionRule, action, simultaneous, values_of
from tabletop_referee.engine.boards import NO_BOARDS, Boards
from tabletop_referee.engine.bounds import add_bounds
from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.hooks import BotHooks, DisplayHooks
from tabletop_referee.engine.prose import counted, listed
from tabletop_referee.engine.refusals import BadGame, Refusal
from tabletop_referee.engine.table import CoreRules, Table
from tabletop_referee.engine.turn_order import AllAtOnce, BySeat, TurnOrder
from tabletop_schemas.base import Model
from tabletop_schemas.bridge import field_for
from tabletop_schemas.game import Action, BaseState, Event, Models, Resign, Resigned
from tabletop_schemas.table import EVENTS, NoSetup, State

if TYPE_CHECKING:
    from tabletop_referee.engine.match import Match


FunctionT = TypeVar("FunctionT", bound=Callable[[Any, Any], None])

MOST_PLAYERS = 16


@dataclass(eq=False)
class Game(BotHooks, DisplayHooks):
    """A game. It needs an id, a name, `players`, a `state`, its `rules` and an action; all else has a default.

    Unless it says otherwise, each function here is given the game's `Table` first.
    """

    id: str
    """As it appears in routes and rule ids: letters and digits joined by hyphens."""
    name: str
    _: KW_ONLY
    players: range
    state: type[BaseState]
    """Its `options` field gives the game's options."""
    rules: type[Catalogue]
    """Once the game is made, this also holds any rules that the engine supplies."""
    summary: str = ""
    usual_players: int = 0
    """How many `new` seats when it is given no names. By default, the fewest."""
    rules_version: int = 1
    """The newest. Every version from 1 up to it can be played."""
    actions: Sequence[AnyActionRule] = ()
    """In the order in which they are listed. `action` and `simultaneous` add to it."""
    events: Sequence[type[Event]] = EVENTS
    """The types of event that the game tells. One whose state extends `State` always has the engine's too."""
    narrate: Callable[[Any, Any], str] | None = None
    """Words an event that is told with no `text`, from the table as it then stands. Without it: its name and fields."""
    position: type[Table] = Table
    """A subclass of `Table`, with the game's own predicates."""
    turns: TurnOrder | None = None
    """Whose turn it is, and how it passes. Without it, the `position`'s, or else by seat."""
    boards: Boards[Any, Any] = NO_BOARDS
    default_board: Callable[[Any], str] | None = None
    """Picks, from the `setup`, the board for a request that names none. Without it, the first."""
    earlier_boards: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """For an older rules version, the board that it gets by default in place of each that came later."""

    setup: type[Model] | None = None
    """What a table may arrange before it starts. If there is one, `set_up` is given it too."""
    set_up: Callable[[Any], None] | Callable[[Any, Any], None] | None = None
    """Fills in a new state, whose fields hold their defaults or else are empty. A bad `setup` raises Impossible."""
    validate: Callable[[Any], None] | None = None
    """Raises Impossible, with a pointer into a posted state. Whatever passes must be safe for every other function.

    Without it, a state that fits the schema is tried, and is called impossible if the rules trip over it.
    """
    aftermath: Callable[[Any], None] | None = None
    """What follows the set-up and every action by itself."""
    resign: Callable[[Any, str], None] | None = None
    """Clears up after a player who has resigned. The turn then passes, if it was theirs."""
    resignation_ends: bool = False
    """True if the game cannot go on without a player. The others then win, unless `resign` calls `finish`."""
    out_of_turn: Callable[[Any, Any], object] | None = None
    """Given an action that the engine is about to refuse as out of turn, it may raise Illegal with a closer rule."""

    view: Callable[[Any, str | None], BaseState] | None = None
    """What a player, or a spectator, may know, where `Hidden` and `Private` fields cannot say it.

    Its return annotation gives the view's schema.
    """
    marks_secret_rolls: bool = False
    """True if every secret roll is given `seen_by`. It spares the engine working out who may see the others."""
    fingerprint: str | None = field(default=None, init=False)
    """A hash of an outside game's code, from when it was loaded. None for the referee's own games."""

    def __post_init__(self) -> None:
        self._require_sense()
        self.usual_players = self.usual_players or self.players[0]
        for model in filter(None, (self.state, self.setup)):
            add_bounds(model)
            field_for(model)
        self.has_own_view = self.view not in (None, hidden.derived_view(self.state))
        self.hides_fields = self.has_own_view or bool(hidden.secrets_of(self.state))
        if self.has_own_view and (declared := hidden.secrets_of(self.state)):
            raise BadGame(f"A game's own `view` would not hide {listed(declared)}. Give one or the other.")
        self.view = self.view or hidden.derived_view(self.state)
        if issubclass(self.state, State):
            self.events = (*EVENTS, *self.events)
        self.position = self._own_table()

    def _own_table(self) -> type[Table]:
        """A class of table that has what this game declares."""
        table = self.position
        by_default = BySeat() if issubclass(self.state, State) and table.turns is Table.turns else table.turns
        turns = self.turns or by_default
        if missing := [name for name in (*turns.fields, turns.round) if name and not hasattr(self.state, name)]:
            raise BadGame(f"{type(turns).__name__} needs {self.state.__name__} to have the field {listed(missing)}.")
        if turns is Table.turns and table.in_turn is Table.in_turn:
            raise BadGame(f"{self.state.__name__} must extend tabletop_referee.State, unless the game has `turns`.")
        members = {"turns": turns, "has_secrets": self.has_secrets, "resignation_ends": self.resignation_ends}
        if self.narrate:
            members["narrate"] = self.narrate
        if not hasattr(table, "core_rules"):
            self.rules, members["core_rules"] = defaults.core_rules(
                self.id, self.rules, self.players, self.state, resignation_ends=self.resignation_ends
            )
        return type(table.__name__, (table,), members)

    def new(
        self,
        players: Sequence[str] | int | None = None,
        *,
        seed: str | None = None,
        board: str | None = None,
        options: Model | Mapping[str, object] | None = None,
        setup: Model | Mapping[str, object] | None = None,
        rules_version: int | None = None,
        rolls: Sequence[int | str] | None = None,
    ) -> "Match":
        """Start a match in this process. The arguments are those of the route `new`; `players` may be a count."""
        from tabletop_referee.engine.match import Match

        terms = {"board": board, "options": options, "setup": setup, "rules_version": rules_version}
        return Match.start(self, players, terms, seed, rolls)

    def action(
        self, model: type[ActionT], **options: Unpack[ActionOptions[ActionT]]
    ) -> Callable[[FunctionT], FunctionT]:
        """Decorates the function that carries out a type of action, and adds it to the game."""
        return partial(self._add, action(model, **options))

    def simultaneous(
        self, model: type[ActionT], **options: Unpack[ActionOptions[ActionT]]
    ) -> Callable[[FunctionT], FunctionT]:
        """The same for an action that is kept secret. The function is given all the answers, once they are in."""
        if "answers" not in self.state.__struct_fields__:
            raise BadGame(f"{self.state.__name__} needs the field `answers: list[{model.__name__}] = []`.")
        return partial(self._add, simultaneous(model, **options))

    def _add(self, declare: Callable[[Any], AnyActionRule], function: FunctionT) -> FunctionT:
        self.actions = [*self.actions, declare(function)]
        return function

    @property
    def core_rules(self) -> CoreRules:
        return self.position.core_rules

    @property
    def has_secrets(self) -> bool:
        return self.view is not None

    @property
    def rules_versions(self) -> range:
        return range(1, self.rules_version + 1)

    def wrong_count(self, players: int) -> str:
        """The sentence that refuses so many players."""
        fewest = f"{self.players[0]} to " if len(self.players) > 1 else ""
        return f"{self.name} takes {fewest}{counted(self.players[-1], 'player')}, not {players}."

    def pinned(self, rules_version: int | None, pointer: str = "/rules_version") -> int:
        """The rules version that was asked for, or the newest. Refuses one that this release does not have."""
        if rules_version is None:
            return self.rules_version
        if rules_version not in self.rules_versions:
            known = listed(list(map(str, self.rules_versions)))
            detail = f"{self.name} has no rules version {rules_version} in this release: only {known}."
            raise Refusal("unsupported-version", detail, pointer=pointer)
        return rules_version

    @cached_property
    def models(self) -> Models:
        """The game's schemas, with the engine's own. Ask only once every action has been declared."""
        self._require_known_phases()
        hidden.require_honoured(self.state, *(rule.model for rule in self.actions), *self.events)
        return Models(
            state=self.state,
            view=get_type_hints(self.view).get("return", self.state) if self.view else self.state,
            options=defaults.options_of(self.state),
            components=self.boards.model,
            setup=self.setup or NoSetup,
            actions=(*(rule.model for rule in self.actions), Resign),
            events=tuple(dict.fromkeys((*self.events, Resigned))),
        )

    @cached_property
    def action_rules(self) -> dict[str, AnyActionRule]:
        """Each type of action by its `type`, in the order of listing. Resigning is the engine's, and is not here."""
        return {rule.type: rule for rule in self.actions}

    @cached_property
    def rule_for(self) -> dict[type[Action], AnyActionRule]:
        """The same, by model."""
        return {rule.model: rule for rule in self.actions}

    @cached_property
    def unasked_rules(self) -> dict[str, AnyActionRule]:
        """The types of action that may be legal while no decision is pending."""
        return {name: rule for name, rule in self.action_rules.items() if not rule.asked}

    @cached_property
    def rules_by_phase(self) -> dict[object, dict[str, AnyActionRule]]:
        """The same for each phase that an action names, and under None for any other. Empty if none names one."""
        named = [phase for rule in self.actions for phase in rule.phases]
        return {
            phase: {name: rule for name, rule in self.unasked_rules.items() if phase in (rule.phases or [phase])}
            for phase in ([*named, None] if named else [])
        }

    def _require_known_phases(self) -> None:
        kinds = {field.name: field.type for field in defaults.struct_type(self.state).fields}
        known = [getattr(value, "value", value) for value in values_of(kinds["phase"])] if "phase" in kinds else None
        for rule in self.actions:
            for phase in rule.phases:
                if known is None or (known and phase not in known):
                    raise BadGame(f"{rule.model.__name__} is for the phase {phase!r}, which the state's `phase` lacks.")
        secret = [rule.type for rule in self.actions if rule.resolve]
        turns = self.position.turns
        for phase in turns.phases if isinstance(turns, AllAtOnce) else ():
            if phase not in secret:
                raise BadGame(f"AllAtOnce asks for {phase}, which must be declared with `simultaneous`.")

    def _require_sense(self) -> None:
        if not re.fullmatch("[a-z][a-z0-9]*(-[a-z0-9]+)*", self.id) or len(self.id) > 40:
            raise BadGame(f"The id {self.id!r} must be up to 40 lower-case letters and digits, joined by hyphens.")
        if not (
            isinstance(self.players, range)
            and self.players
            and 1 <= min(self.players) <= max(self.players) <= MOST_PLAYERS
        ):
            raise BadGame(f"`players` must be a range within 1 to {MOST_PLAYERS}, such as range(2, 5) for 2 to 4.")
        if self.usual_players and self.usual_players not in self.players:
            raise BadGame(f"`usual_players` is {self.usual_players}, which is not in `players`.")
        if not issubclass(self.state, BaseState):
            raise BadGame(f"{self.state.__name__} must extend tabletop_referee.State.")
        if strays := [rule for rule in self.rules if not rule.startswith(f"{self.id}.")]:
            raise BadGame(f"A rule's id starts with the game's and a dot, which rules out {listed(strays)}.")
