"""The referee's own steps, the same for every game: start, take up a state, check, apply."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

import msgspec

from tabletop_referee.engine import audiences, posted, turns
from tabletop_referee.engine.chance import Chance
from tabletop_referee.engine.defaults import empty_state
from tabletop_referee.engine.game import Game
from tabletop_referee.engine.names import respell
from tabletop_referee.engine.refusals import Impossible, Refusal
from tabletop_referee.engine.table import NO_CHANCE, Table
from tabletop_referee.engine.turn_order import Decision
from tabletop_referee.engine.validation import require_distinct, rests_on
from tabletop_schemas.base import MAX_COUNT
from tabletop_schemas.game import CUSTOM_BOARD, Action, BaseState, Event, Roll

StateT = TypeVar("StateT", bound=BaseState)

DEFAULT_PLAYERS: tuple[str, ...] = ("red", "blue", "green", "yellow", "purple", "orange", "white", "black")
DEFAULT_PLAYERS += ("pink", "brown", "grey", "teal", "lime", "navy", "gold", "silver")


class Step(NamedTuple):
    """Where a game stands after a request, and how it got there."""

    position: Table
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


def start(game: Game, request: Opening, chance: Chance) -> Step:
    """Step 0 of a new game."""
    step = set_up(game, request, chance)
    if not game.hides_fields:
        audiences.require_hiding_place(game, step.position.state.players, step.rolls)
    elif not game.marks_secret_rolls:
        audiences.settle(
            game, step.position, step.events, step.rolls, lambda dice: set_up(game, request, dice).position
        )
    return step


def set_up(game: Game, request: Opening, chance: Chance) -> Step:
    """The same, before it is known who may see each roll."""
    rules_version = game.pinned(request.rules_version)
    setup = request.setup or game.models.setup()
    default_board = game.default_board(setup) if game.default_board else game.boards.names[0]
    default_board = game.earlier_boards.get(rules_version, {}).get(default_board, default_board)
    state = empty_state(
        game.state,
        game=game.id,
        version=rules_version,
        step=0,
        players=list(DEFAULT_PLAYERS[: game.usual_players]) if request.players is None else request.players,
        board=CUSTOM_BOARD if request.components else request.board or default_board,
        options=request.options or game.models.options(),
        components=request.components,
        rules_version=rules_version if rules_version > 1 else None,
    )
    position = game.position(state, _lay_out(game, state), chance)
    chance.begin(0, state.players[0])
    position.turns.start(position)
    if game.set_up:
        fill_in: Callable[..., None] = game.set_up
        fill_in(*(position, setup) if game.setup else (position,))
    turns.play_to_next_choice(game, position)
    chance.finish()
    position.chance = NO_CHANCE
    return Step(position, position.events, chance.rolls)


def load_position(game: Game, state: BaseState) -> Table:
    """The position of a posted state, once it is known to make sense."""
    if state.rules_version is not None and game.pinned(state.rules_version, "/state/rules_version") == 1:
        state.rules_version = None
    # We wrote the state, so its names agree. Only an editor's own Unicode form could have changed one.
    if not all(map(str.isascii, state.players)):
        respell(state, state.players)
    try:
        position: Table = game.position(state, _lay_out(game, state))
        posted.validate(game, position)
    except Impossible as fault:
        raise fault.under("/state") from None
    return position


def check(game: Game, position: Table, action: Action) -> Action:
    """Raise Illegal, or return the action with anything filled in that the referee chose."""
    if position.state.step == MAX_COUNT:
        raise Refusal("too-complex", f"A game may not run past {MAX_COUNT} steps.")
    return turns.checked(game, position, action)


def check_and_apply(game: Game, position: Table, action: Action, chance: Chance) -> Action:
    """Check an action and apply it to the position itself. Returns it as applied."""
    completed = check(game, position, action)
    before = fork(position) if game.hides_fields and not game.marks_secret_rolls else None
    told, rolled = len(position.events), len(chance.rolls)
    apply(game, position, completed, chance)
    if not game.hides_fields:
        audiences.require_hiding_place(game, position.state.players, chance.rolls[rolled:])
    elif before:
        rerun = partial(_applied, game, before, completed)
        audiences.settle(game, position, position.events[told:], chance.rolls[rolled:], rerun)
    return completed


def _applied(game: Game, before: Table, action: Action, chance: Chance) -> Table:
    apply(game, after := fork(before), action, chance)
    return after


def apply(
    game: Game, position: Table, action: Action, chance: Chance, pending: Decision | None = None
) -> turns.Waiting:
    """Apply an action, as `check` has returned it, to the position itself. Give `pending` if it is at hand."""
    position.state.step += 1
    chance.begin(position.state.step, action.player)
    position.chance = chance
    waiting = turns.carry_out(game, position, action, pending)
    position.chance = NO_CHANCE
    return waiting


def adjudicate(game: Game, position: Table, action: Action, chance: Chance) -> Step:
    """The step that an action leads to. The given position stays as it is."""
    return advance(game, fork(position), action, chance)


def advance(game: Game, position: Table, action: Action, chance: Chance) -> Step:
    """The same, for a position that its caller has no more use for."""
    completed = check_and_apply(game, position, action, chance)
    chance.finish()
    return Step(position, position.events, chance.rolls, completed)


def advance_all(game: Game, position: Table, actions: Iterable[Action], chance: Chance) -> Step:
    """Advances by several actions as one step. A refusal gains the `index` of its action."""
    for index, action in enumerate(actions):
        try:
            check_and_apply(game, position, action, chance)
        except Refusal as refusal:
            refusal.members["index"] = index
            raise
    chance.finish()
    return Step(position, position.events, chance.rolls)


def resign_together(game: Game, position: Table, players: Sequence[str], chance: Chance) -> Step:
    """Advances by one step in which all these players resign."""
    return advance(game, position, turns.ResignTogether(player=players[0], others=list(players[1:])), chance)


def fork(position: Table) -> Table:
    """A position that can be played on without touching the given one."""
    copy = type(position)(copy_of(position.state), position.board)
    copy.imposed = position.imposed
    return copy


def copy_of(state: StateT) -> StateT:
    """A deep copy of a state."""
    # Components never change and can be large, so copies share them.
    packed = msgspec.msgpack.encode(msgspec.structs.replace(state, components=None))
    copy = msgspec.msgpack.decode(packed, type=type(state))
    copy.components = state.components
    return copy


def _lay_out(game: Game, state: BaseState) -> Any:
    if len(state.players) not in game.players:
        raise Impossible("/players", game.wrong_count(len(state.players)), game.core_rules.players)
    require_distinct(state.players, "/players/{}", game.core_rules.players)
    rests_on("/players")
    return game.boards.board(state.board, state.components)
