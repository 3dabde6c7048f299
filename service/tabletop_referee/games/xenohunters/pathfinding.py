"""Which paths a move may take, and the one that the referee picks when it is given only the end."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tabletop_referee import Illegal
from tabletop_referee.toolkit import explore, path_to
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.state import Character
from tabletop_schemas.xenohunters.view import Kind

from .actions.control import require_free, require_walkable
from .actions.hiding import cover_for
from .position import Xenohunters, is_visible, place_of, worded
from .rules import Rule


class Gait(NamedTuple):
    """A way of moving."""

    verb: str
    rule: Rule
    kinds: tuple[Kind, ...]
    pace: int = 1
    """Squares for each point of Speed."""
    stealthy: bool = False


def allowance(game: Xenohunters, mover: Character, gait: Gait) -> int:
    return game.sheet(mover).speed * gait.pace


def destinations(game: Xenohunters, mover: Character, gait: Gait) -> list[str]:
    free = game.free
    reached = explore(place_of(mover), _steps(game, mover, gait), allowance(game, mover, gait))
    return [square for square in reached if square in free or square == mover.at]


def check_path(game: Xenohunters, mover: Character, gait: Gait, path: list[str]) -> None:
    here = place_of(mover)
    if path and here == DUCTS:
        raise _not_on_foot()
    if len(path) > (limit := allowance(game, mover, gait)):
        raise Illegal(gait.rule, f"{game.name(mover)} can {gait.verb} {limit} squares, not {len(path)}.")
    passable = _passable(game, mover, gait)
    for square in path:
        if square not in passable:
            _refuse_entry(game, mover, gait, square)
        if square not in game.layout.beside[here]:
            raise Illegal(Rule.MOVE_ORTHOGONAL, f"{square} is not directly above, below or beside {here}.")
        here = square
    if here != mover.at:
        require_free(game, here)


def find_path(game: Xenohunters, mover: Character, gait: Gait, goal: str) -> list[str]:
    start, name, limit = place_of(mover), game.name(mover), allowance(game, mover, gait)
    if goal == start:
        return []
    if DUCTS in (start, goal):
        raise _not_on_foot()
    require_free(game, goal)
    if gait.stealthy and goal not in game.layout.station:
        _refuse_entry(game, mover, gait, goal)
    steps = _steps(game, mover, gait)
    if goal in (reached := explore(start, steps, limit)):
        shortest = path_to(goal, reached)
        # From version 2 a Sneak's two ends decide whether it hides, so no detour helps.
        may_hide_on_the_way = game.rules_version < 2 and gait.stealthy and is_visible(mover)
        return _by_cover(game, mover, steps, shortest, limit) if may_hide_on_the_way else shortest
    if goal in (reached := explore(start, steps)):
        distance = len(path_to(goal, reached))
        raise Illegal(gait.rule, f"{goal} is {distance} squares away, and {name} can {gait.verb} {limit}.")
    if gait.stealthy and game.layout.is_aboard(start):
        raise Illegal(Rule.MOVE_SHIP_IS_OPEN, f"{name} cannot sneak through the airlock, and must sprint out.")
    raise Illegal(Rule.MOVE_PASSING, f"Every way from {worded(start)} to {goal} is blocked.")


def _by_cover(
    game: Xenohunters, mover: Character, steps: Callable[[str], Iterable[str]], shortest: list[str], limit: int
) -> list[str]:
    """The shortest path on which a sneaker vanishes, if there is one."""
    start, covered = place_of(mover), cover_for(game, mover)
    if any(map(covered, [start, *shortest])):
        return shortest

    def onward(node: tuple[str, bool]) -> Iterator[tuple[str, bool]]:
        square, vanished = node
        return ((near, vanished or covered(near)) for near in steps(square))

    reached, goal = explore((start, False), onward, limit), (shortest[-1], True)
    return [square for square, _ in path_to(goal, reached)] if goal in reached else shortest


def _passable(game: Xenohunters, mover: Character, gait: Gait) -> frozenset[str]:
    barred = {place_of(enemy) for enemy in game.visible_enemies_of(mover)}
    if game.is_hunter(mover):
        barred.update(game.state.eggs)
    return (game.walkable & game.layout.station if gait.stealthy else game.walkable) - barred


def _steps(game: Xenohunters, mover: Character, gait: Gait) -> Callable[[str], Iterable[str]]:
    beside, passable = game.layout.beside, _passable(game, mover, gait)
    is_passable = passable.__contains__
    return lambda square: filter(is_passable, beside[square])


def _refuse_entry(game: Xenohunters, mover: Character, gait: Gait, square: str) -> None:
    require_walkable(game, square)
    name = game.name(mover)
    if gait.stealthy and square not in game.layout.station:
        where = "aboard the Starship" if game.layout.is_aboard(square) else "the airlock"
        raise Illegal(Rule.MOVE_NO_SNEAKING_ABOARD, f"{name} cannot sneak onto {square}, which is {where}.")
    for enemy in game.visible_enemies_of(mover):
        if enemy.at == square:
            raise Illegal(Rule.MOVE_PASSING, f"{name} cannot get past {game.name(enemy)} on {square}.")
    raise Illegal(Rule.EGG_SQUARE, f"{name} cannot cross the egg on {square}.")


def _not_on_foot() -> Illegal:
    return Illegal(Rule.VENT_DUCTS, "Nobody walks into or out of the Ducts: that takes a Vent.")
