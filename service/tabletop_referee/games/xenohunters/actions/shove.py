"""Shove."""

from collections.abc import Iterator

from tabletop_referee import Illegal, action
from tabletop_schemas.xenohunters.actions import Shove
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.events import ShoveCancelled, Shoved
from tabletop_schemas.xenohunters.state import Character

from ..position import Xenohunters, is_hidden, is_visible, place_of
from ..rules import Rule
from .control import ANYONE, actors, pay, require_actor, require_beside, require_free, require_living
from .hiding import meet_allies, put, reveal, travel


def check_shove(table: Xenohunters, shove: Shove) -> None:
    shover = require_actor(table, shove, ANYONE)
    target = require_living(table, shove.target, Rule.SHOVE_DETAILS)
    if is_hidden(target) or target.at == DUCTS:
        raise Illegal(Rule.SHOVE_DETAILS, f"{table.name(target)} must be visible and outside the Ducts to be shoved.")
    require_beside(table, shover, place_of(shover), place_of(target), Rule.SHOVE_PUSH)
    beyond = square_beyond(table, shover, target)
    if beyond is None:
        raise Illegal(Rule.SHOVE_NEEDS_ROOM, f"There is a wall behind {table.name(target)}.")
    require_free(table, beyond, Rule.SHOVE_NEEDS_ROOM)


def legal_shoves(table: Xenohunters, player: str) -> Iterator[Shove]:
    for shover in actors(table, player, ANYONE):
        beside = () if shover.at == DUCTS else table.layout.beside[place_of(shover)]
        for target in table.state.characters:
            if is_visible(target) and target.at in beside and square_beyond(table, shover, target) in table.free:
                yield Shove(player=player, character=shover.id, target=target.id)


@action(Shove, check=check_shove, legal=legal_shoves)
def shove_target(table: Xenohunters, shove: Shove) -> None:
    shover, target = table.character(shove.character), table.character(shove.target)
    left, to = place_of(target), str(square_beyond(table, shover, target))
    if table.rules_version >= 3 and (in_the_way := table.everyone_at(to)):
        reveal(table, in_the_way, Rule.SHOVE_CANCELLED)
        seen_by = table.confidants(shover)
        table.tell(ShoveCancelled(rule=Rule.SHOVE_CANCELLED, seen_by=seen_by, character=shover.id, at=to))
        return
    pay(table, shove.character)
    table.tell(Shoved(rule=Rule.SHOVE_PUSH, character=shover.id, target=target.id, from_=left, to=to))
    put(table, target, to)
    still_taken = left not in table.free
    travel(table, shover, [left], Rule.SHOVE_PUSH)
    shover.crowded = still_taken
    reveal(table, [shover], Rule.SHOVE_DETAILS)
    if shover.at == left:
        meet_allies(table, shover)


def square_beyond(table: Xenohunters, shover: Character, target: Character) -> str | None:
    """Where a Shove would leave its target. None if that is a wall."""
    points = table.layout.points
    (row, column), (target_row, target_column) = points[place_of(shover)], points[place_of(target)]
    return table.layout.squares.get((2 * target_row - row, 2 * target_column - column))
