"""The checks that actions share: who may act, on whom, and where. They read only what the actor may know."""

from collections.abc import Callable
from typing import TypeVar

from tabletop_referee import Illegal
from tabletop_referee.toolkit import listed
from tabletop_schemas.xenohunters.actions import Order
from tabletop_schemas.xenohunters.state import Character, Question
from tabletop_schemas.xenohunters.view import Kind

from ..position import Xenohunters, is_alive, is_visible, worded
from ..rules import Rule

OrderT = TypeVar("OrderT", bound=Order)
QuestionT = TypeVar("QuestionT", bound=Question)

HUNTERS: tuple[Kind, ...] = ("hunter",)
THE_ALIEN: tuple[Kind, ...] = ("alien",)
SPAWN: tuple[Kind, ...] = ("spawn",)
ANYONE = HUNTERS + THE_ALIEN + SPAWN

_KINDS = {"hunter": "a hunter", "alien": "the Alien", "spawn": "a Spawn"}
_PHASES = {
    "eggs": "The Alien is still placing eggs",
    "hunters": "It is the hunters' phase",
    "xenos": "It is the Xenos' phase",
}


def asked(table: Xenohunters, model: type[QuestionT]) -> QuestionT:
    """The decision that is due, in an action that answers it."""
    question = table.state.pending[0]
    assert isinstance(question, model)
    return question


def require_turn(table: Xenohunters, player: str) -> None:
    phase = table.state.phase
    if table.side_of(player) != phase:
        rule = Rule.SETUP_EGGS if phase == "eggs" else Rule.TURN_PHASES
        raise Illegal(rule, f"{_PHASES[phase]}, so {player} cannot do that now.")
    if player in table.state.done:
        raise Illegal(Rule.TURN_DONE, f"{player} has already declared this phase done.")


def require_character(table: Xenohunters, name: str, rule: Rule) -> Character:
    character = table.find(name)
    if character is None:
        raise Illegal(rule, f"There is no {name} in this game: only {listed(c.id for c in table.state.characters)}.")
    return character


def require_living(table: Xenohunters, name: str, rule: Rule) -> Character:
    character = require_character(table, name, rule)
    if not is_alive(character):
        raise Illegal(rule, f"{table.name(character)} is {character.status}.")
    return character


def require_actor(
    table: Xenohunters, order: Order, kinds: tuple[Kind, ...], *, paid: bool = True, rule: Rule = Rule.TURN_OWN_ACTIONS
) -> Character:
    """The character that an order is for. `rule` is cited if it is of the wrong kind."""
    actor = require_character(table, order.character, Rule.TURN_CONTROL)
    sheet = table.sheet(actor)
    if actor.player != order.player:
        raise Illegal(Rule.TURN_CONTROL, f"{sheet.name} is played by {actor.player}, not by {order.player}.")
    if not is_alive(actor):
        raise Illegal(
            Rule.DEATH_HUNTER if table.is_hunter(actor) else Rule.DEATH_XENO, f"{sheet.name} is {actor.status}."
        )
    require_turn(table, order.player)
    if sheet.kind not in kinds:
        allowed = listed((_KINDS[kind] for kind in kinds), "or")
        raise Illegal(rule, f"{sheet.name} cannot {type(order).__name__}: only {allowed} can.")
    if paid and not actor.actions:
        raise Illegal(Rule.TURN_BUDGET, f"{sheet.name} has used all {sheet.actions} of this round's actions.")
    return actor


def actors(table: Xenohunters, player: str, kinds: tuple[Kind, ...], *, paid: bool = True) -> list[Character]:
    """The characters that `require_actor` accepts, for a player who is to act."""
    if table.state.phase == "eggs":
        return []
    return [
        each
        for each in table.state.characters
        if each.player == player and each.at and (each.actions or not paid) and table.sheet(each).kind in kinds
    ]


def by_each_hunter(model: type[OrderT]) -> Callable[[Xenohunters, str], list[OrderT]]:
    """The candidates of an order that names only its hunter."""
    return lambda table, player: [model(player=player, character=each.id) for each in actors(table, player, HUNTERS)]


def pay(table: Xenohunters, name: str) -> Character:
    actor = table.character(name)
    actor.actions -= 1
    table.state.gifts = []
    return actor


def require_intact(table: Xenohunters, place: str, rule: Rule | None = None) -> None:
    """A place that is neither a wall nor destroyed. `rule`, here and below, is cited instead of the obstacle's own."""
    if place not in table.layout.order:
        raise Illegal(rule or Rule.BOARD_WALKABLE, f"{place} is a wall, or off the map.")
    if table.is_destroyed(place):
        raise Illegal(rule or Rule.BOMB_NO_ENTRY, f"Nothing is left of {worded(place)}.")


def require_walkable(table: Xenohunters, place: str, rule: Rule | None = None) -> None:
    if place in table.walkable:
        return
    require_intact(table, place, rule)
    if table.seal_at(place):
        raise Illegal(rule or Rule.SEAL_PLACE, f"{place} is sealed.")
    raise Illegal(rule or Rule.BOARD_WALKABLE, f"{place} is a Reactor.")


def require_free(table: Xenohunters, place: str, rule: Rule | None = None) -> None:
    if place in table.free:
        return
    require_walkable(table, place, rule)
    if place in table.state.eggs:
        raise Illegal(rule or Rule.EGG_SQUARE, f"There is an egg on {place}.")
    holder = next(each for each in table.state.characters if is_visible(each) and each.at == place)
    raise Illegal(rule or Rule.MOVE_ONE_PER_SQUARE, f"{table.name(holder)} is standing on {place}.")


def require_beside(table: Xenohunters, actor: Character, stance: str, place: str, rule: Rule) -> None:
    if place not in table.layout.beside[stance]:
        raise Illegal(rule, f"From {worded(stance)}, {table.name(actor)} is not next to {worded(place)}.")
