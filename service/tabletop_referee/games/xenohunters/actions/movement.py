"""Sneak, Sprint and Scuttle."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tabletop_referee import action
from tabletop_referee.toolkit import Listing, route_of
from tabletop_schemas.xenohunters.actions import Move, Scuttle, Sneak, Sprint
from tabletop_schemas.xenohunters.state import Character

from ..pathfinding import Gait, check_path, destinations, find_path
from ..position import Xenohunters, is_hidden, is_visible, place_of
from ..rules import Rule
from .control import HUNTERS, SPAWN, THE_ALIEN, actors, pay, require_actor
from .gear import check_gifts, give_in_passing
from .hiding import act_unseen, cover_for, meet_allies, reveal, travel, vanish

GAITS: dict[type[Move], Gait] = {
    Sneak: Gait("sneak", Rule.MOVE_SNEAK, HUNTERS + THE_ALIEN, stealthy=True),
    Sprint: Gait("sprint", Rule.MOVE_SPRINT, HUNTERS + THE_ALIEN, pace=2),
    Scuttle: Gait("scuttle", Rule.MOVE_SCUTTLE, SPAWN),
}


def check_move(table: Xenohunters, move: Move) -> Move:
    gait = GAITS[type(move)]
    mover = require_actor(table, move, gait.kinds)
    check_gifts(table, mover, move.gifts)
    check, find = partial(check_path, table, mover, gait), partial(find_path, table, mover, gait)
    to, path = route_of(move, place_of(mover), Rule.MOVE_ORTHOGONAL, check=check, find=find)
    return replace(move, to=to, path=path)


def make_move(table: Xenohunters, move: Move) -> None:
    gait, mover = GAITS[type(move)], pay(table, move.character)
    path, bumped = _as_far_as_it_goes(table, mover, move.path)
    trail = [place_of(mover), *path]
    seen_on = _sneak(table, mover, trail) if gait.stealthy else _run(table, mover, trail, gait)
    if mover.at != trail[0]:
        meet_allies(table, mover)
    if bumped:
        reveal(table, [mover, *bumped], Rule.MOVE_HIDDEN_OVERLAP)
    give_in_passing(table, mover, move.gifts, trail, seen_on)


def legal_moves(model: type[Move], table: Xenohunters, player: str) -> Listing[Move]:
    def moves_of(mover: Character) -> Iterator[Move]:
        for to in destinations(table, mover, GAITS[model]):
            yield model(player=player, character=mover.id, to=to)

    return map(moves_of, actors(table, player, GAITS[model].kinds))


def _sneak(table: Xenohunters, mover: Character, trail: list[str]) -> list[str]:
    """Returns the squares on which the mover was visible."""
    if is_hidden(mover):
        act_unseen(table, mover)
        travel(table, mover, trail[1:], Rule.MOVE_SNEAK)
        return []
    last = vanishing_point(table, mover, trail)
    if last is None:
        travel(table, mover, trail[1:], Rule.MOVE_SNEAK)
        return trail
    seen, unseen = trail[1 : last + 1], trail[last + 1 :]
    if seen:
        travel(table, mover, seen, Rule.MOVE_SNEAK)
    vanish(table, mover, Rule.HIDE_VANISH)
    if unseen:
        travel(table, mover, unseen, Rule.MOVE_SNEAK)
    return trail[: last + 1]


def vanishing_point(table: Xenohunters, mover: Character, trail: list[str]) -> int | None:
    """How many steps a visible sneaker takes before it vanishes. None if it stays in view."""
    covered = list(map(cover_for(table, mover), trail))
    if table.rules_version < 2 or covered[0]:
        return covered.index(True) if any(covered) else None
    return next((steps for steps in range(len(trail)) if all(covered[steps:])), None)


def _run(table: Xenohunters, mover: Character, trail: list[str], gait: Gait) -> list[str]:
    """Returns the squares on which the mover was visible."""
    was_visible = is_visible(mover)
    travel(table, mover, trail[1:], gait.rule)
    reveal(table, [mover], Rule.MOVE_SPRINT_PATH)
    return trail if was_visible else [place_of(mover)]


def _as_far_as_it_goes(table: Xenohunters, mover: Character, path: list[str]) -> tuple[list[str], list[Character]]:
    """The path as it is really walked, and the hidden enemies that cut it short."""
    if table.state.options.hidden_contact == "overlap":
        return path, []
    for index, square in enumerate(path):
        if bumped := [enemy for enemy in table.enemies_of(mover) if enemy.at == square]:
            walked, free = path[:index], table.free
            while walked and walked[-1] not in free:
                walked.pop()
            return walked, bumped
    return path, []


MOVES = [action(model, check=check_move, legal=partial(legal_moves, model))(make_move) for model in GAITS]
