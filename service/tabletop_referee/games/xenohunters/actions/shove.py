"""Shove."""

from collections.abc import Iterator

from tabletop_referee import ActionRule, Illegal
from tabletop_schemas.xenohunters.actions import Shove
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.events import ShoveCancelled, Shoved
from tabletop_schemas.xenohunters.state import Character

from ..position import Xenohunters, is_hidden, is_visible, place_of
from ..rules import Rule
from .control import ANYONE, actors, pay, require_actor, require_beside, require_free, require_living
from .hiding import meet_allies, put, reveal, travel


def check_shove(game: Xenohunters, shove: Shove) -> None:
    shover = require_actor(game, shove, ANYONE)
    target = require_living(game, shove.target, Rule.SHOVE_DETAILS)
    if is_hidden(target) or target.at == DUCTS:
        raise Illegal(Rule.SHOVE_DETAILS, f"{game.name(target)} must be visible and outside the Ducts to be shoved.")
    require_beside(game, shover, place_of(shover), place_of(target), Rule.SHOVE_PUSH)
    beyond = square_beyond(game, shover, target)
    if beyond is None:
        raise Illegal(Rule.SHOVE_NEEDS_ROOM, f"There is a wall behind {game.name(target)}.")
    require_free(game, beyond, Rule.SHOVE_NEEDS_ROOM)


def apply_shove(game: Xenohunters, shove: Shove) -> None:
    shover, target = game.character(shove.character), game.character(shove.target)
    left, to = place_of(target), str(square_beyond(game, shover, target))
    if game.rules_version >= 3 and (in_the_way := game.everyone_at(to)):
        reveal(game, in_the_way, Rule.SHOVE_CANCELLED)
        text, seen_by = f"{to} is occupied, so {game.name(shover)} keeps the action.", game.confidants(shover)
        game.tell(ShoveCancelled(rule=Rule.SHOVE_CANCELLED, text=text, seen_by=seen_by, character=shover.id, at=to))
        return
    pay(game, shove.character)
    text = f"{game.name(shover)} shoves {game.name(target)} from {left} to {to}."
    game.tell(Shoved(rule=Rule.SHOVE_PUSH, text=text, character=shover.id, target=target.id, from_=left, to=to))
    put(game, target, to)
    still_taken = left not in game.free
    travel(game, shover, [left], Rule.SHOVE_PUSH, "follows")
    shover.crowded = still_taken
    reveal(game, [shover], Rule.SHOVE_DETAILS)
    if shover.at == left:
        meet_allies(game, shover)


def legal_shoves(game: Xenohunters, player: str) -> Iterator[Shove]:
    for shover in actors(game, player, ANYONE):
        beside = () if shover.at == DUCTS else game.layout.beside[place_of(shover)]
        for target in game.state.characters:
            if is_visible(target) and target.at in beside and square_beyond(game, shover, target) in game.free:
                yield Shove(player=player, character=shover.id, target=target.id)


def square_beyond(game: Xenohunters, shover: Character, target: Character) -> str | None:
    """Where a Shove would leave its target. None if that is a wall."""
    points = game.layout.points
    (row, column), (target_row, target_column) = points[place_of(shover)], points[place_of(target)]
    return game.layout.squares.get((2 * target_row - row, 2 * target_column - column))


SHOVE = ActionRule(Shove, apply_shove, check=check_shove, legal=legal_shoves)
