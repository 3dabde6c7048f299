"""Every way in which a figure can move, found a step at a time."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from tabletop_referee.toolkit import per_board
from tabletop_schemas.chopper.state import Figure

from .board import MAX_HEXES, Board
from .position import Chopper, hex_of, in_play

# Within these a figure has a few hundred routes, which are worth keeping. Beyond them it may have tens of thousands.
_SHORT_MOVE, _FEW_TOKENS = 6, 1


class Route(NamedTuple):
    """A shortest legal move to one result."""

    to: str
    path: tuple[str, ...]
    tokens: frozenset[str] = frozenset()
    """The drops that a Soldier uses, or the claymores that the Predator sets off."""
    wet: bool = False
    """True if it costs the Predator its Camouflage."""


class _Prowl(NamedTuple):
    """All that the Predator's routes depend on."""

    start: str
    farthest: int
    tokens: frozenset[str]
    camouflaged: bool

    def routes(self, board: Board, worth_entering: Callable[[str, int], bool] | None = None) -> Iterator[Route]:
        start, farthest, claymores, camouflaged = self
        frontier = [Route(start, ())]
        seen = set()
        for steps in range(1, farthest + 1):
            behind, frontier = frontier, []
            for here, path, tripped, was_wet in behind:
                for cell in board.exits[here]:
                    tokens = tripped | {cell} if cell in claymores else tripped
                    wet = was_wet or (camouflaged and board.terrain[cell] == "water")
                    if (cell, tokens, wet) not in seen:
                        seen.add((cell, tokens, wet))
                        if worth_entering is None or worth_entering(cell, steps):
                            frontier.append(Route(cell, (*path, cell), tokens, wet))
                            yield frontier[-1]


class _March(NamedTuple):
    """All that a Soldier's routes depend on. It may cross its friends, so they only rule out where it stops."""

    start: str
    allowances: tuple[int, ...]
    """By the number of wounds healed."""
    tokens: frozenset[str]
    jungle_exit: str | None
    """None for a tracker."""
    predator_at: str | None
    is_predator_engaged: bool

    @property
    def farthest(self) -> int:
        return self.allowances[-1]

    def routes(self, board: Board, worth_entering: Callable[[str, int], bool] | None = None) -> Iterator[Route]:
        start, allowances, drops, jungle_exit, predator_at, is_predator_engaged = self

        def healing_choices(cell: str, used: frozenset[str]) -> tuple[frozenset[str], ...]:
            return (used, used | {cell}) if cell in drops and len(used) + 1 < len(allowances) else (used,)

        # Two ways into a hex differ for the steps that follow only in the heading that jungle then bars.
        queue: list[tuple[str, tuple[str, ...], frozenset[str], int | None]]
        queue = [(start, (), used, None) for used in healing_choices(start, frozenset())]
        seen: set[tuple[str, frozenset[str], int | None]] = set()
        results = set()
        for here, path, used, barred in queue:
            if (here, used) not in results and (path or used):
                results.add((here, used))
                yield Route(here, path, used)
            if len(path) >= allowances[len(used)] or (path and here == predator_at):
                continue
            for cell, heading, then_barred in _ways_out(board, jungle_exit, here):
                if heading == barred or (is_predator_engaged and cell == predator_at):
                    continue
                for tokens in healing_choices(cell, used) if drops else (used,):
                    if (node := (cell, tokens, then_barred)) not in seen:
                        seen.add(node)
                        if worth_entering is None or worth_entering(cell, len(path) + 1):
                            queue.append((cell, (*path, cell), tokens, then_barred))


@per_board(MAX_HEXES)
def _ways_out(board: Board, jungle_exit: str | None, here: str) -> list[tuple[str, int, int | None]]:
    """Each neighbour, with the heading of the step there and the heading that is then barred."""
    return [
        (cell, heading, barred_heading(board, jungle_exit, cell, heading) if jungle_exit else None)
        for cell, heading in board.exits[here].items()
    ]


def barred_heading(board: Board, jungle_exit: str, cell: str, heading: int) -> int | None:
    """The heading by which a Soldier that is no tracker may not leave a hex that it entered on `heading`."""
    if board.terrain[cell] != "jungle":
        return None
    return heading if jungle_exit == "no-straight" else (heading + 3) % 6


def routes(game: Chopper, figure: Figure) -> Iterable[Route]:
    mover = _mover(game, figure, game.state.drops)
    is_small = mover.farthest <= _SHORT_MOVE and len(mover.tokens) <= _FEW_TOKENS
    found = _kept_routes(game.board, mover) if is_small else mover.routes(game.board)
    friends = _friends_of(game, figure)
    return (route for route in found if route.to not in friends) if friends else found


def route_to(game: Chopper, figure: Figure, goal: str, drops: Collection[str]) -> Route | None:
    """The shortest way that uses exactly these drops. The Predator's is the least harmful, and then the shortest."""
    board, farthest = game.board, game.allowance(figure, len(drops))

    if goal in _friends_of(game, figure):
        return None
    mover = _mover(game, figure, drops)
    # A detour is seldom needed, and a search for the direct ways alone is much narrower.
    for limit in dict.fromkeys((min(board.distance(mover.start, goal), farthest), farthest)):
        harmful = []
        for route in _routes_to(board, mover, goal, limit):
            if len(route.tokens) == len(drops) and not route.wet:
                return route
            harmful.append(route)
    if figure is not game.predator:
        return None
    return min(harmful, key=lambda route: (len(route.tokens), route.wet), default=None)


def _routes_to(board: Board, mover: _Prowl | _March, goal: str, limit: int) -> Iterator[Route]:
    def within_reach(cell: str, steps: int) -> bool:
        return steps + board.distance(cell, goal) <= limit

    return (route for route in mover.routes(board, within_reach) if route.to == goal)


def _mover(game: Chopper, figure: Figure, drops: Collection[str]) -> _Prowl | _March:
    """Whatever is out of reach is left out, so that more positions share their routes."""
    start, predator, farthest = hex_of(figure), game.predator, game.allowance(figure)

    def is_near(cell: str) -> bool:
        return game.board.distance(start, cell) <= farthest

    if figure is predator:
        return _Prowl(start, farthest, frozenset(filter(is_near, game.state.claymores)), game.camouflaged)
    allowances = tuple(game.allowance(figure, healed) for healed in range(figure.wounds + 1))
    farthest = allowances[-1]
    predator_at = predator.at if in_play(predator) and is_near(hex_of(predator)) else None
    return _March(
        start,
        allowances,
        frozenset(filter(is_near, drops if figure.wounds else ())),
        None if game.sheet(figure).tracker else game.state.options.jungle_exit,
        predator_at,
        predator_at is not None and predator_at in _friends_of(game, figure),
    )


def _friends_of(game: Chopper, figure: Figure) -> list[str | None]:
    """The hexes on which a figure cannot stop."""
    return (
        [] if figure is game.predator else [each.at for each in game.soldiers if each is not figure and in_play(each)]
    )


@per_board(150)
def _kept_routes(board: Board, mover: _Prowl | _March) -> tuple[Route, ...]:
    return tuple(mover.routes(board))
