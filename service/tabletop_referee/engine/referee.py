"""The referee's own steps, the same for every game: start, take up a state, check, apply."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol, TypeVar

import msgspec

from tabletop_referee.engine.chance import Chance
from tabletop_referee.engine.game import AnyGame, AnyPosition
from tabletop_referee.engine.position import NO_CHANCE
from tabletop_referee.engine.prose import listed
from tabletop_referee.engine.refusals import Illegal, Impossible, Refusal, require_distinct
from tabletop_schemas.base import MAX_COUNT
from tabletop_schemas.game import CUSTOM_BOARD, Action, BaseTable, Event, Roll, type_of

StateT = TypeVar("StateT", bound=BaseTable)

DEFAULT_PLAYERS = ("red", "blue", "green", "yellow", "purple", "orange", "white", "black")


class Step(NamedTuple):
    """Where a game stands after a request, and how it got there."""

    position: AnyPosition
    events: list[Event]
    rolls: list[Roll]
    action: Action | None = None
    """The action as it was applied, with anything that the referee chose."""


class Opening(Protocol):
    """What a table chooses before it starts. Whatever is None gets the game's default."""

    players: list[str] | None
    board: str | None
    options: Any
    components: Any
    setup: Any
    rules_version: int | None


def start(game: AnyGame, request: Opening, chance: Chance) -> Step:
    """Step 0 of a new game."""
    rules_version = game.pinned(request.rules_version)
    setup = request.setup or game.models.setup()
    default_board = game.default_board(setup) if game.default_board else game.boards.names[0]
    table = BaseTable(
        game=game.id,
        version=1,
        step=0,
        players=list(DEFAULT_PLAYERS[: game.usual_players]) if request.players is None else request.players,
        board=CUSTOM_BOARD if request.components else request.board or default_board,
        options=request.options or game.models.options(),
        components=request.components,
        rules_version=rules_version if rules_version > 1 else None,
    )
    board = _lay_out(game, table)
    chance.begin(0)
    position = game.set_up(table, board, setup, chance)
    chance.finish()
    position.chance = NO_CHANCE
    return Step(position, position.events, chance.rolls)


def load_position(game: AnyGame, state: BaseTable) -> AnyPosition:
    """The position of a posted state, once it is known to make sense."""
    if state.rules_version is not None and game.pinned(state.rules_version, "/state/rules_version") == 1:
        state.rules_version = None
    try:
        position: AnyPosition = game.position(state, _lay_out(game, state))
        game.validate(position)
    except Impossible as fault:
        raise fault.under("/state") from None
    return position


def check(game: AnyGame, position: AnyPosition, action: Action) -> Action:
    """Raise Illegal, or return the action with anything filled in that the referee chose."""
    require_seated(game, position, action.player)
    require_unfinished(game, position)
    if position.state.step == MAX_COUNT:
        raise Refusal("too-complex", f"A game may not run past {MAX_COUNT} steps.")
    completed: Action = game.action_rules[type_of(type(action))].check(position, action)
    return completed


def require_seated(game: AnyGame, position: AnyPosition, player: str) -> None:
    if player not in position.state.players:
        detail = f"{player} is not in this game: its players are {listed(position.state.players)}."
        raise Illegal(game.core_rules.turn, detail)


def require_unfinished(game: AnyGame, position: AnyPosition) -> None:
    if position.finished:
        raise Illegal(game.core_rules.end, f"The game is over: {listed(position.winners)} won.")


def play(game: AnyGame, position: AnyPosition, action: Action, chance: Chance) -> Action:
    """Check an action and apply it to the position itself. Returns it as applied."""
    completed = check(game, position, action)
    position.state.step += 1
    chance.begin(position.state.step)
    position.chance = chance
    game.action_rules[type_of(type(completed))].apply(position, completed)
    position.chance = NO_CHANCE
    return completed


def adjudicate(game: AnyGame, position: AnyPosition, action: Action, chance: Chance) -> Step:
    """The step that an action leads to. The given position stays as it is."""
    return advance(game, fork(position), action, chance)


def advance(game: AnyGame, position: AnyPosition, action: Action, chance: Chance) -> Step:
    """The same, for a position that its caller has no more use for."""
    completed = play(game, position, action, chance)
    chance.finish()
    return Step(position, position.events, chance.rolls, completed)


def advance_all(game: AnyGame, position: AnyPosition, actions: Iterable[Action], chance: Chance) -> Step:
    """Advances by several actions as one step. A refusal gains the `index` of its action."""
    for index, action in enumerate(actions):
        try:
            play(game, position, action, chance)
        except Refusal as refusal:
            refusal.members["index"] = index
            raise
    chance.finish()
    return Step(position, position.events, chance.rolls)


def fork(position: AnyPosition) -> AnyPosition:
    """A position that can be played on without touching the given one."""
    return type(position)(copy_of(position.state), position.board)


def copy_of(state: StateT) -> StateT:
    # Components never change and can be large, so copies share them.
    packed = msgspec.msgpack.encode(msgspec.structs.replace(state, components=None))
    copy = msgspec.msgpack.decode(packed, type=type(state))
    copy.components = state.components
    return copy


def _lay_out(game: AnyGame, table: BaseTable) -> Any:
    if len(table.players) not in game.players:
        reason = f"{game.name} takes {game.players[0]} to {game.players[-1]} players, not {len(table.players)}."
        raise Impossible("/players", reason, game.core_rules.players)
    require_distinct(table.players, "/players/{}", game.core_rules.players)
    return game.boards.board(table.board, table.components)
