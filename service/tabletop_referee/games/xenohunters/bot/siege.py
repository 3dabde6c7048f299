"""The Xenos' plan under `search`: hold the ways to the Reactor, and hunt with whoever can be spared."""

from tabletop_referee import Action
from tabletop_schemas.xenohunters.actions import Bite, Done, PlaceEgg
from tabletop_schemas.xenohunters.view import SeenCharacter

from ..layout import Layout
from ..position import place_of
from . import xenos
from .hunters import is_mined
from .outlook import FAR, Outlook

_STARTING_SPAWN = 3


def reactor_doors(layout: Layout) -> list[str]:
    rooms = {room for reactor in layout.reactors for room in layout.rooms_at[reactor]}
    return [door for door in layout.doors if rooms.intersection(layout.rooms_at[door])]


def nest(outlook: Outlook) -> Action | None:
    """Eggs take the squares beside a Reactor that are too many for the Spawn, since a Teleporter passes any door."""
    posts = _open_posts(outlook)
    steps = outlook.steps_to(outlook.layout.starts, outlook.walkable)
    placings = (placing for placing in outlook.choices.of(PlaceEgg) if placing.at in posts)
    return outlook.best(placings, lambda placing: -steps.get(placing.at, FAR)) if len(posts) > _STARTING_SPAWN else None


def play(outlook: Outlook) -> Action | None:
    """None once a bomb is on the Reactor: the plan of `heuristic` then takes over."""
    if outlook.view.burning or is_mined(outlook):
        return None
    if brood := xenos.hatch(outlook):
        return brood
    posts = _posts(outlook)
    for xeno in outlook.mine:
        if xeno.actions and (
            action := _guard(outlook, xeno, posts[xeno.id]) if xeno.id in posts else _hunt(outlook, xeno)
        ):
            return action
    return next(outlook.choices.of(Done), None)


def guards(outlook: Outlook) -> set[str]:
    """The Spawn that have a square beside a Reactor to hold."""
    return set(_posts(outlook)) if _can_hold_the_posts(outlook) else set()


def _can_hold_the_posts(outlook: Outlook) -> bool:
    """All but one at least, with no more guards than the first brood. More would be missed in the hunt."""
    spawn = sum(xeno.kind == "spawn" for xeno in outlook.xenos)
    return len(_open_posts(outlook)) <= min(spawn, _STARTING_SPAWN) + 1


def _posts(outlook: Outlook) -> dict[str, dict[str, int]]:
    """For each square to hold, the nearest Spawn, with the steps from everywhere to that square."""
    passable = outlook.walkable - outlook.held_by(outlook.hunters)
    spawn = [xeno for xeno in outlook.xenos if xeno.kind == "spawn"]
    squares = _open_posts(outlook) if _can_hold_the_posts(outlook) else _gates(outlook)
    ways = {square: xenos.steps_by_vent(outlook, [square], passable) for square in squares}
    pairs = sorted((ways[square].get(place_of(xeno), FAR), square, xeno.id) for square in squares for xeno in spawn)
    posts: dict[str, dict[str, int]] = {}
    for steps, square, name in pairs:
        if steps < FAR and square in ways and name not in posts:
            posts[name] = ways.pop(square)
    return posts


def _open_posts(outlook: Outlook) -> list[str]:
    """The squares beside a Reactor that have no egg."""
    return [at for at in outlook.posts if at not in outlook.view.eggs]


def _gates(outlook: Outlook) -> list[str]:
    """Each open door to a Reactor. One blow clears an egg, so where one bars the door, the square behind it."""
    layout = outlook.layout
    halls = {layout.rooms_at[reactor] for reactor in layout.reactors}
    gates = []
    for door in filter(outlook.walkable.__contains__, reactor_doors(layout)):
        behind = [near for near in outlook.next_to([door]) if layout.rooms_at[near] in halls]
        gates += behind[:1] if door in outlook.view.eggs else [door]
    return gates


def _hunt(outlook: Outlook, xeno: SeenCharacter) -> Action | None:
    """A Spawn cannot sense, so while any hunter is in view it does not bite at where another was once seen."""
    action, seen = xenos.act(outlook, xeno), sorted(outlook.held_by(outlook.hunters))
    if isinstance(action, Bite) and not action.target and seen:
        return outlook.advance(xeno, xenos.steps_by_vent(outlook, outlook.next_to(seen), outlook.walkable)) or action
    return action


def _guard(outlook: Outlook, xeno: SeenCharacter, steps: dict[str, int]) -> Action | None:
    return outlook.advance(xeno, steps) or xenos.maul(outlook, xeno)
