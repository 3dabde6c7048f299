"""Every way in which a figure can move, found a step at a time."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from tabletop_schemas.chopper.state import Figure

from .position import Chopper, hex_of, in_play


class Route(NamedTuple):
    """A shortest legal move to one result."""

    to: str
    path: tuple[str, ...]
    tokens: frozenset[str] = frozenset()
    """The drops that a Soldier uses, or the claymores that the Predator sets off."""
    wet: bool = False
    """True if it costs the Predator its Camouflage."""


def barred_heading(game: Chopper, cell: str, heading: int) -> int | None:
    """The heading by which a Soldier that is no tracker may not leave a hex that it entered on `heading`."""
    if game.board.terrain[cell] != "jungle":
        return None
    return heading if game.state.options.jungle_exit == "no-straight" else (heading + 3) % 6


def routes(game: Chopper, figure: Figure) -> Iterator[Route]:
    if figure is game.predator:
        return _predator_routes(game, _anywhere)
    return _soldier_routes(game, figure, game.state.drops, _anywhere)


def route_to(game: Chopper, figure: Figure, goal: str, drops: Collection[str]) -> Route | None:
    """The shortest way that uses exactly these drops. The Predator's is the least harmful, and then the shortest."""
    board, farthest = game.board, game.allowance(figure, len(drops))

    def within_reach(cell: str, steps: int) -> bool:
        return steps + board.distance(cell, goal) <= farthest

    if figure is not game.predator:
        found = _soldier_routes(game, figure, drops, within_reach)
        return next((route for route in found if route.to == goal and len(route.tokens) == len(drops)), None)
    harmful = []
    for route in _predator_routes(game, within_reach):
        if route.to == goal:
            if not route.tokens and not route.wet:
                return route
            harmful.append(route)
    return min(harmful, key=lambda route: (len(route.tokens), route.wet), default=None)


def _anywhere(cell: str, steps: int) -> bool:
    return True


def _predator_routes(game: Chopper, worth_entering: Callable[[str, int], bool]) -> Iterator[Route]:
    board, claymores, camouflaged = game.board, game.state.claymores, game.camouflaged
    frontier = [Route(hex_of(game.predator), ())]
    seen = set()
    for steps in range(1, game.allowance(game.predator) + 1):
        behind, frontier = frontier, []
        for here, path, tripped, was_wet in behind:
            for cell in board.exits[here]:
                tokens = tripped | {cell} if cell in claymores else tripped
                wet = was_wet or (camouflaged and board.terrain[cell] == "water")
                if (cell, tokens, wet) not in seen:
                    seen.add((cell, tokens, wet))
                    if worth_entering(cell, steps):
                        frontier.append(Route(cell, (*path, cell), tokens, wet))
                        yield frontier[-1]


def _soldier_routes(
    game: Chopper, soldier: Figure, drops: Collection[str], worth_entering: Callable[[str, int], bool]
) -> Iterator[Route]:
    friends = {other.at for other in game.soldiers if other is not soldier and in_play(other)}
    predator_at = game.predator.at if in_play(game.predator) else None
    tracker = game.sheet(soldier).tracker
    allowances = [game.allowance(soldier, healed) for healed in range(soldier.wounds + 1)]

    def healing_choices(cell: str, used: frozenset[str]) -> tuple[frozenset[str], ...]:
        return (used, used | {cell}) if cell in drops and len(used) < soldier.wounds else (used,)

    start = hex_of(soldier)
    # Two ways into a hex differ for the steps that follow only in the heading that jungle then bars.
    queue: list[tuple[Route, int | None]] = [
        (Route(start, (), used), None) for used in healing_choices(start, frozenset())
    ]
    seen: set[tuple[str, frozenset[str], int | None]] = set()
    results = set()
    for route, barred in queue:
        here, path, used, _ = route
        if (path or used) and here not in friends and (here, used) not in results:
            results.add((here, used))
            yield route
        if len(path) >= allowances[len(used)] or (path and here == predator_at):
            continue
        for cell, heading in game.board.exits[here].items():
            if heading == barred or (cell == predator_at and cell in friends):
                continue
            then_barred = None if tracker else barred_heading(game, cell, heading)
            for tokens in healing_choices(cell, used):
                if (cell, tokens, then_barred) not in seen:
                    seen.add((cell, tokens, then_barred))
                    if worth_entering(cell, len(path) + 1):
                        queue.append((Route(cell, (*path, cell), tokens), then_barred))
