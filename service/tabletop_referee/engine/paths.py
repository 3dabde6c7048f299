"""Breadth-first search over cells, or over anything else that a move must remember, and the path of a move."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sized
from itertools import starmap, tee
from typing import Protocol, TypeVar

from tabletop_referee.engine.catalogue import Catalogue
from tabletop_referee.engine.refusals import Illegal

NodeT = TypeVar("NodeT", bound=Hashable)


def explore(
    start: NodeT, steps_from: Callable[[NodeT], Iterable[NodeT]], limit: int | None = None, goal: NodeT | None = None
) -> dict[NodeT, NodeT]:
    """Every node within `limit` steps, nearest first, with the node before it on a shortest way there.

    It goes no farther than `goal`.
    """
    came_from = {start: start}
    frontier = [start]
    taken = 0
    while frontier and taken != limit and goal not in came_from:
        behind, frontier = frontier, []
        for node in behind:
            for step in steps_from(node):
                if step not in came_from:
                    came_from[step] = node
                    frontier.append(step)
        taken += 1
    return came_from


def path_to(goal: NodeT, came_from: Mapping[NodeT, NodeT]) -> list[NodeT]:
    """The nodes entered on the way to one that `explore` found."""
    path = []
    while came_from[goal] != goal:
        path.append(goal)
        goal = came_from[goal]
    return path[::-1]


def shortest_path(
    start: NodeT, goal: NodeT, steps_from: Callable[[NodeT], Iterable[NodeT]], limit: int | None = None
) -> list[NodeT] | None:
    """The nodes entered on a shortest way. None if there is none within `limit` steps."""
    came_from = explore(start, steps_from, limit, goal)
    return path_to(goal, came_from) if goal in came_from else None


class Way(Protocol):
    @property
    def path(self) -> Sized: ...


WayT = TypeVar("WayT", bound=Way)


def by_length(ways: Iterable[WayT], longest: int) -> Iterator[Iterator[WayT]]:
    """Ways that come shortest first, as a group for each length. Reading one searches no farther than it needs."""

    def of_length(length: int, own: Iterable[WayT]) -> Iterator[WayT]:
        for way in own:
            if len(way.path) > length:
                return
            if len(way.path) == length:
                yield way

    return starmap(of_length, enumerate(tee(ways, longest + 1)))


class Movement(Protocol):
    """An action that gives the cells that it enters, or only where it ends."""

    @property
    def to(self) -> str | None: ...

    @property
    def path(self) -> list[str] | None: ...


def route_of(
    move: Movement, start: str, rule: Catalogue, *, check: Callable[[list[str]], None], find: Callable[[str], list[str]]
) -> tuple[str, list[str]]:
    """Where a move ends, and its path: the one given, once `check` has passed it, or else what `find` gives for `to`.

    Both raise Illegal. `rule` is cited if `to` and `path` disagree.
    """
    # Some clients cannot tell an empty list from an absent one, so `to` decides unless there are steps.
    if move.to and not move.path:
        return move.to, find(move.to)
    check(path := move.path or [])
    if move.to and move.to != path[-1]:
        raise Illegal(rule, f"The path ends on {path[-1]}, not on {move.to}.")
    return path[-1] if path else start, path


def distances(starts: Iterable[NodeT], steps_from: Callable[[NodeT], Iterable[NodeT]]) -> dict[NodeT, int]:
    """The fewest steps from any of `starts` to every node that can be reached."""
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for node in queue:
        for step in steps_from(node):
            if step not in found:
                found[step] = found[node] + 1
                queue.append(step)
    return found
