"""Breadth-first search over cells, or over anything else that a move must remember."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

NodeT = TypeVar("NodeT", bound=Hashable)


def explore(
    start: NodeT, steps_from: Callable[[NodeT], Iterable[NodeT]], limit: int | None = None
) -> dict[NodeT, NodeT]:
    """Every node within `limit` steps, nearest first, with the node before it on a shortest way there."""
    came_from = {start: start}
    frontier = [start]
    taken = 0
    while frontier and taken != limit:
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
