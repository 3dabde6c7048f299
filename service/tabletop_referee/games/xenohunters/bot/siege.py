"""The Xenos' plan under `search`: bar the doors to the Reactor, and hunt with whoever can be spared."""

from tabletop_referee import Action
from tabletop_schemas.xenohunters.actions import Bite, Claw, Done, Melee
from tabletop_schemas.xenohunters.view import SeenCharacter

from ..layout import Layout
from ..position import place_of
from . import xenos
from .hunters import is_mined
from .outlook import FAR, Outlook, health_of


def reactor_doors(layout: Layout) -> list[str]:
    rooms = {room for reactor in layout.reactors for room in layout.rooms_at[reactor]}
    return [door for door in layout.doors if rooms.intersection(layout.rooms_at[door])]


def play(outlook: Outlook) -> Action | None:
    """None once a bomb is on the Reactor: the plan of `heuristic` then takes over."""
    if outlook.view.burning or is_mined(outlook):
        return None
    if brood := xenos.hatch(outlook):
        return brood
    posts = _posts(outlook)
    for xeno in outlook.mine:
        if xeno.actions and (
            action := _guard(outlook, xeno, posts[xeno.id]) if xeno.id in posts else xenos.act(outlook, xeno)
        ):
            return action
    return next(outlook.choices.of(Done), None)


def _posts(outlook: Outlook) -> dict[str, dict[str, int]]:
    """For each open door, the nearest Spawn, with the steps from everywhere to that door."""
    doors = [
        door for door in reactor_doors(outlook.layout) if door in outlook.walkable and door not in outlook.view.eggs
    ]
    passable = outlook.walkable - outlook.held_by(outlook.hunters)
    spawn = [xeno for xeno in outlook.xenos if xeno.kind == "spawn"]
    if len(doors) > len(spawn):
        return {}
    ways = {door: xenos.steps_by_vent(outlook, [door], passable) for door in doors}
    pairs = sorted((ways[door].get(place_of(xeno), FAR), door, xeno.id) for door in doors for xeno in spawn)
    posts: dict[str, dict[str, int]] = {}
    for steps, door, name in pairs:
        if steps < FAR and door in ways and name not in posts:
            posts[name] = ways.pop(door)
    return posts


def _guard(outlook: Outlook, xeno: SeenCharacter, steps: dict[str, int]) -> Action | None:
    health = {hunter.id: health_of(hunter) for hunter in outlook.hunters}
    melees: list[Melee] = [*outlook.orders(Claw, xeno), *outlook.orders(Bite, xeno)]
    return outlook.advance(xeno, steps) or outlook.best(
        (melee for melee in melees if melee.target in health), lambda melee: health[str(melee.target)]
    )
