"""Sneak, Sprint and Scuttle."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.toolkit import Listing
from tabletop_schemas.xenohunters.actions import Move, Scuttle, Sneak, Sprint
from tabletop_schemas.xenohunters.state import Character

from ..pathfinding import Gait, check_path, destinations, find_path
from ..position import Xenohunters, is_hidden, is_visible, place_of, worded
from ..rules import Rule
from .control import HUNTERS, SPAWN, THE_ALIEN, actors, pay, require_actor
from .gear import check_gifts, give_in_passing
from .hiding import act_unseen, cover_for, meet_allies, reveal, travel, vanish

GAITS: dict[type[Move], Gait] = {
    Sneak: Gait("sneak", Rule.MOVE_SNEAK, HUNTERS + THE_ALIEN, stealthy=True),
    Sprint: Gait("sprint", Rule.MOVE_SPRINT, HUNTERS + THE_ALIEN, pace=2),
    Scuttle: Gait("scuttle", Rule.MOVE_SCUTTLE, SPAWN),
}


def check_move(game: Xenohunters, move: Move) -> Move:
    gait = GAITS[type(move)]
    mover = require_actor(game, move, gait.kinds)
    check_gifts(game, mover, move.gifts)
    if not move.path:
        to = move.to or place_of(mover)
        return replace(move, path=find_path(game, mover, gait, to), to=to)
    check_path(game, mover, gait, move.path)
    if move.to not in (None, move.path[-1]):
        raise Illegal(Rule.MOVE_ORTHOGONAL, f"The path ends on {move.path[-1]}, not on {worded(str(move.to))}.")
    return replace(move, to=move.path[-1])


def apply_move(game: Xenohunters, move: Move) -> None:
    gait, mover = GAITS[type(move)], pay(game, move.character)
    path, bumped = _as_far_as_it_goes(game, mover, move.path)
    trail = [place_of(mover), *path]
    seen_on = _sneak(game, mover, trail) if gait.stealthy else _run(game, mover, trail, gait)
    if mover.at != trail[0]:
        meet_allies(game, mover)
    if bumped:
        reveal(game, [mover, *bumped], Rule.MOVE_HIDDEN_OVERLAP)
    give_in_passing(game, mover, move.gifts, trail, seen_on)


def legal_moves(model: type[Move], game: Xenohunters, player: str) -> Listing[Move]:
    def moves_of(mover: Character) -> Iterator[Move]:
        for to in destinations(game, mover, GAITS[model]):
            yield model(player=player, character=mover.id, to=to)

    return map(moves_of, actors(game, player, GAITS[model].kinds))


def _sneak(game: Xenohunters, mover: Character, trail: list[str]) -> list[str]:
    """Returns the squares on which the mover was visible."""
    if is_hidden(mover):
        act_unseen(game, mover)
        travel(game, mover, trail[1:], Rule.MOVE_SNEAK, "sneaks")
        return []
    last = vanishing_point(game, mover, trail)
    if last is None:
        travel(game, mover, trail[1:], Rule.MOVE_SNEAK, "sneaks")
        return trail
    seen, unseen = trail[1 : last + 1], trail[last + 1 :]
    if seen:
        travel(game, mover, seen, Rule.MOVE_SNEAK, "sneaks")
    vanish(game, mover, Rule.HIDE_VANISH)
    if unseen:
        travel(game, mover, unseen, Rule.MOVE_SNEAK, "sneaks")
    return trail[: last + 1]


def vanishing_point(game: Xenohunters, mover: Character, trail: list[str]) -> int | None:
    """How many steps a visible sneaker takes before it vanishes. None if it stays in view."""
    covered = list(map(cover_for(game, mover), trail))
    if game.rules_version < 2 or covered[0]:
        return covered.index(True) if any(covered) else None
    return next((steps for steps in range(len(trail)) if all(covered[steps:])), None)


def _run(game: Xenohunters, mover: Character, trail: list[str], gait: Gait) -> list[str]:
    """Returns the squares on which the mover was visible."""
    was_visible = is_visible(mover)
    travel(game, mover, trail[1:], gait.rule, f"{gait.verb}s")
    reveal(game, [mover], Rule.MOVE_SPRINT_PATH)
    return trail if was_visible else [place_of(mover)]


def _as_far_as_it_goes(game: Xenohunters, mover: Character, path: list[str]) -> tuple[list[str], list[Character]]:
    """The path as it is really walked, and the hidden enemies that cut it short."""
    if game.state.options.hidden_contact == "overlap":
        return path, []
    for index, square in enumerate(path):
        if bumped := [enemy for enemy in game.enemies_of(mover) if enemy.at == square]:
            walked, free = path[:index], game.free
            while walked and walked[-1] not in free:
                walked.pop()
            return walked, bumped
    return path, []


MOVES = [ActionRule(model, apply_move, check=check_move, legal=partial(legal_moves, model)) for model in GAITS]
