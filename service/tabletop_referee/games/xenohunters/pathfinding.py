"""Which paths a move may take, and the one that the referee picks when it is given only the end."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tabletop_referee import Illegal
from tabletop_referee.toolkit import explore, shortest_path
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


def allowance(table: Xenohunters, mover: Character, gait: Gait) -> int:
    return table.sheet(mover).speed * gait.pace


def destinations(table: Xenohunters, mover: Character, gait: Gait) -> list[str]:
    free = table.free
    reached = explore(place_of(mover), _steps(table, mover, gait), allowance(table, mover, gait))
    return [square for square in reached if square in free or square == mover.at]


def check_path(table: Xenohunters, mover: Character, gait: Gait, path: list[str]) -> None:
    here = place_of(mover)
    if path and here == DUCTS:
        raise _not_on_foot()
    if len(path) > (limit := allowance(table, mover, gait)):
        raise Illegal(gait.rule, f"{table.name(mover)} can {gait.verb} {limit} squares, not {len(path)}.")
    passable = _passable(table, mover, gait)
    for square in path:
        if square not in passable:
            _refuse_entry(table, mover, gait, square)
        if square not in table.layout.beside[here]:
            raise Illegal(Rule.MOVE_ORTHOGONAL, f"{square} is not directly above, below or beside {here}.")
        here = square
    if here != mover.at:
        require_free(table, here)


def find_path(table: Xenohunters, mover: Character, gait: Gait, goal: str) -> list[str]:
    start, name, limit = place_of(mover), table.name(mover), allowance(table, mover, gait)
    if goal == start:
        return []
    if DUCTS in (start, goal):
        raise _not_on_foot()
    require_free(table, goal)
    if gait.stealthy and goal not in table.layout.station:
        _refuse_entry(table, mover, gait, goal)
    steps = _steps(table, mover, gait)
    if shortest := shortest_path(start, goal, steps, limit):
        # From version 2 a Sneak's two ends decide whether it hides, so no detour helps.
        may_hide_on_the_way = table.rules_version < 2 and gait.stealthy and is_visible(mover)
        return _by_cover(table, mover, steps, shortest, limit) if may_hide_on_the_way else shortest
    if too_long := shortest_path(start, goal, steps):
        raise Illegal(gait.rule, f"{goal} is {len(too_long)} squares away, and {name} can {gait.verb} {limit}.")
    if gait.stealthy and table.layout.is_aboard(start):
        raise Illegal(Rule.MOVE_SHIP_IS_OPEN, f"{name} cannot sneak through the airlock, and must sprint out.")
    raise Illegal(Rule.MOVE_PASSING, f"Every way from {worded(start)} to {goal} is blocked.")


def _by_cover(
    table: Xenohunters, mover: Character, steps: Callable[[str], Iterable[str]], shortest: list[str], limit: int
) -> list[str]:
    """The shortest path on which a sneaker vanishes, if there is one."""
    start, covered = place_of(mover), cover_for(table, mover)
    if any(map(covered, [start, *shortest])):
        return shortest

    def onward(node: tuple[str, bool]) -> Iterator[tuple[str, bool]]:
        square, vanished = node
        return ((near, vanished or covered(near)) for near in steps(square))

    unseen = shortest_path((start, False), (shortest[-1], True), onward, limit)
    return [square for square, _ in unseen] if unseen else shortest


def _passable(table: Xenohunters, mover: Character, gait: Gait) -> frozenset[str]:
    barred = {place_of(enemy) for enemy in table.visible_enemies_of(mover)}
    if table.is_hunter(mover):
        barred.update(table.state.eggs)
    return (table.walkable & table.layout.station if gait.stealthy else table.walkable) - barred


def _steps(table: Xenohunters, mover: Character, gait: Gait) -> Callable[[str], Iterable[str]]:
    beside, passable = table.layout.beside, _passable(table, mover, gait)
    is_passable = passable.__contains__
    return lambda square: filter(is_passable, beside[square])


def _refuse_entry(table: Xenohunters, mover: Character, gait: Gait, square: str) -> None:
    require_walkable(table, square)
    name = table.name(mover)
    if gait.stealthy and square not in table.layout.station:
        where = "aboard the Starship" if table.layout.is_aboard(square) else "the airlock"
        raise Illegal(Rule.MOVE_NO_SNEAKING_ABOARD, f"{name} cannot sneak onto {square}, which is {where}.")
    for enemy in table.visible_enemies_of(mover):
        if enemy.at == square:
            raise Illegal(Rule.MOVE_PASSING, f"{name} cannot get past {table.name(enemy)} on {square}.")
    raise Illegal(Rule.EGG_SQUARE, f"{name} cannot cross the egg on {square}.")


def _not_on_foot() -> Illegal:
    return Illegal(Rule.VENT_DUCTS, "Nobody walks into or out of the Ducts: that takes a Vent.")
