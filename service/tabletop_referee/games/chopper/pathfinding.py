"""Every way in which a figure can move, found a step at a time."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from msgspec import Struct

from tabletop_schemas.chopper.state import Figure

from .position import Chopper, hex_of, in_play

BARS = {"no-straight": (0, 1, 2, 3, 4, 5), "no-reverse": (3, 4, 5, 0, 1, 2)}
"""For each reading of jungle: by the heading on which a Soldier entered it, the one on which it may not leave."""

Bound = Callable[[str, int], bool] | None
"""Whether a search need enter a hex, after so many steps."""


class Route(Struct):
    """A shortest legal move to one result."""

    to: str
    path: tuple[str, ...]
    tokens: frozenset[str] = frozenset()
    """The drops that a Soldier uses, or the claymores that the Predator sets off."""
    wet: bool = False
    """True if it costs the Predator its Camouflage."""


def routes(table: Chopper, figure: Figure) -> Iterator[Route]:
    """The shortest first."""
    return _prowls(table, None) if figure is table.predator else _marches(table, figure, table.state.drops, None)


def route_to(table: Chopper, figure: Figure, goal: str, drops: Collection[str]) -> Route | None:
    """The shortest way that uses exactly these drops. The Predator's is the least harmful, and then the shortest."""
    board, farthest = table.board, table.allowance(figure, len(drops))
    search = partial(_prowls, table) if figure is table.predator else partial(_marches, table, figure, drops)
    ways = search(lambda cell, steps: steps + board.distance(cell, goal) <= farthest)
    arrivals = (route for route in ways if route.to == goal)
    if figure is table.predator:
        return min(arrivals, key=lambda route: (len(route.tokens), route.wet), default=None)
    return next((route for route in arrivals if len(route.tokens) == len(drops)), None)


def _prowls(table: Chopper, bound: Bound) -> Iterator[Route]:
    board, claymores, farthest = table.board, table.state.claymores, table.allowance(table.predator)
    water = board.hexes_of["water"] if table.camouflaged else ()
    queue, seen = [Route(hex_of(table.predator), ())], set()
    for route in queue:
        if len(route.path) == farthest:
            return
        for cell in board.exits[route.to]:
            tokens, wet = route.tokens | {cell} if cell in claymores else route.tokens, route.wet or cell in water
            if (result := (cell, tokens, wet)) not in seen:
                seen.add(result)
                if bound is None or bound(cell, len(route.path) + 1):
                    queue.append(Route(cell, (*route.path, cell), tokens, wet))
                    yield queue[-1]


def _marches(table: Chopper, soldier: Figure, drops: Collection[str], bound: Bound) -> Iterator[Route]:
    """A Soldier may cross its friends, so they only rule out where it stops."""
    start, predator_at = hex_of(soldier), table.predator.at if in_play(table.predator) else None
    friends = [each.at for each in table.soldiers if each is not soldier and in_play(each)]
    full_hex = predator_at if predator_at in friends else None
    allowances = [table.allowance(soldier, healed) for healed in range(soldier.wounds + 1)]
    exits, jungle, bars = table.board.exits, table.jungle_for(soldier), BARS[table.state.options.jungle_exit]

    def healing_choices(cell: str, used: frozenset[str]) -> tuple[frozenset[str], ...]:
        return (used, used | {cell}) if cell in drops and len(used) < soldier.wounds else (used,)

    # Two ways into a hex differ for the steps that follow only in the heading that jungle then bars.
    queue: list[tuple[str, tuple[str, ...], frozenset[str], int | None]]
    queue = [(start, (), used, None) for used in healing_choices(start, frozenset())]
    seen, results = set(), {(start, used) for _, _, used, _ in queue if used}
    yield from (Route(start, (), used) for _, used in results)
    for here, path, used, barred in queue:
        if len(path) >= allowances[len(used)] or (path and here == predator_at):
            continue
        for cell, heading in exits[here].items():
            if heading == barred or cell == full_hex or (bound and not bound(cell, len(path) + 1)):
                continue
            then_barred = bars[heading] if cell in jungle else None
            for tokens in healing_choices(cell, used) if cell in drops else (used,):
                if (node := (cell, tokens, then_barred)) not in seen:
                    seen.add(node)
                    queue.append((cell, onward := (*path, cell), tokens, then_barred))
                    if (cell, tokens) not in results and cell not in friends:
                        results.add((cell, tokens))
                        yield Route(cell, onward, tokens)
