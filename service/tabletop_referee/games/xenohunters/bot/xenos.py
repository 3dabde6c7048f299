"""The Xenos' plan: keep the brood hatched, run down one hunter after another, and stow away if the Reactor blows."""

from collections.abc import Iterable

from tabletop_referee import Action
from tabletop_referee.toolkit import explore, path_to
from tabletop_schemas.xenohunters.actions import Bite, Claw, Hatch, Lay, Melee, PlaceEgg, Sense
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.state import MAX_EGGS
from tabletop_schemas.xenohunters.view import SeenCharacter

from ..board import ALIEN, SEAL
from ..position import is_alive, is_hidden, is_visible, place_of
from .outlook import FAR, Outlook, health_of

_EGGS_IN_RESERVE = 2
_WORTH_AN_EGG = 2


def nest(outlook: Outlook) -> Action | None:
    """One egg goes in the Ducts, out of harm's way. Each other bars the last door on the best way to a Reactor."""
    layout, eggs = outlook.layout, outlook.view.eggs
    wanted = [DUCTS] if DUCTS not in eggs else []
    for passable in (outlook.walkable - set(eggs), outlook.walkable):
        wanted += [square for square in reversed(_way_to_reactor(outlook, passable)) if square in layout.doors]
    placings = {placing.at: placing for placing in outlook.choices.of(PlaceEgg)}
    return next((placings[at] for at in [*wanted, DUCTS] if at in placings), None)


def _way_to_reactor(outlook: Outlook, passable: frozenset[str]) -> list[str]:
    layout = outlook.layout
    reached = explore(layout.starts[0], lambda square: [near for near in layout.beside[square] if near in passable])
    goals = set(outlook.posts)
    return next((path_to(square, reached) for square in reached if square in goals), [])


def play(outlook: Outlook) -> Action | None:
    if brood := hatch(outlook):
        return brood
    for xeno in outlook.mine:
        if xeno.actions and (action := act(outlook, xeno)):
            return action
    return None


def hatch(outlook: Outlook) -> Hatch | None:
    if not next(outlook.choices.of(Hatch), None):
        return None
    view = outlook.view
    steps = steps_by_vent(outlook, outlook.next_to(_quarry(outlook)), outlook.walkable)
    best = outlook.best(
        outlook.choices.of(Hatch), lambda each: (ALIEN not in each.brood, -len(each.brood), steps.get(each.egg, FAR))
    )
    # The last egg is the Alien's spare life, unless it can lay another.
    can_spare = len(view.eggs) > 1 or view.eggs_laid < MAX_EGGS or not outlook.xenos
    return best if best and (ALIEN in best.brood or can_spare) else None


def act(outlook: Outlook, xeno: SeenCharacter) -> Action | None:
    melees = melees_of(outlook, xeno)
    if _guard(outlook) is xeno:
        return _take_console(outlook, xeno) or maul(outlook, xeno) or _lay(outlook, xeno)
    return (
        _breed(outlook, xeno)
        or maul(outlook, xeno)
        or _sense(outlook, xeno)
        or _grope(outlook, xeno, melees)
        or _chase(outlook, xeno)
        or next((melee for melee in melees if melee.target == SEAL), None)
        or _lay(outlook, xeno)
    )


def _breed(outlook: Outlook, xeno: SeenCharacter) -> Lay | None:
    """One action that brings back three Spawn does more harm than one blow."""
    waiting = [each for each in outlook.view.characters if each.kind == "spawn" and not is_alive(each) and each.actions]
    return _lay(outlook, xeno) if len(waiting) >= _WORTH_AN_EGG and not outlook.view.eggs else None


def melees_of(outlook: Outlook, xeno: SeenCharacter) -> list[Melee]:
    """Its attacks, but for any that could lose the game: in a meltdown the Xenos need a hunter to fly them out."""
    melees: list[Melee] = [*outlook.orders(Claw, xeno), *outlook.orders(Bite, xeno)]
    needs_a_pilot = (
        outlook.view.burning and len(outlook.hunters) == 1 and not (outlook.must_outlive or outlook.is_version_1)
    )
    if needs_a_pilot and health_of(outlook.hunters[0]) <= outlook.sheet(xeno).melee_damage:
        return [melee for melee in melees if melee.target == SEAL]
    return melees


def maul(outlook: Outlook, xeno: SeenCharacter) -> Melee | None:
    """A hunter on the console comes first, and then the one that is nearest to death."""
    rank = {hunter.id: (hunter.at not in outlook.layout.consoles, health_of(hunter)) for hunter in outlook.hunters}
    melees = (melee for melee in melees_of(outlook, xeno) if melee.target in rank)
    return outlook.best(melees, lambda melee: rank[str(melee.target)])


def _guard(outlook: Outlook) -> SeenCharacter | None:
    """Who should hold the console: anyone during a meltdown, and before it a Spawn that is near hunters aboard."""
    layout, burning = outlook.layout, outlook.view.burning
    if not (layout.consoles and burning) and not _gangway(outlook):
        return None
    steps = steps_by_vent(outlook, layout.consoles, outlook.walkable)
    known = [xeno for xeno in outlook.xenos if xeno.at in steps]
    if not burning:
        spawn = (xeno for xeno in known if xeno.kind == "spawn")
        known = [xeno for xeno in spawn if steps[place_of(xeno)] <= _pace(outlook, xeno) * xeno.actions]
    return min(known, key=lambda xeno: steps[place_of(xeno)] / _pace(outlook, xeno), default=None)


def _take_console(outlook: Outlook, xeno: SeenCharacter) -> Action | None:
    passable = outlook.walkable - outlook.held_by(outlook.hunters)
    return outlook.advance(xeno, steps_by_vent(outlook, outlook.layout.consoles, passable))


def _sense(outlook: Outlook, xeno: SeenCharacter) -> Sense | None:
    """A bot has no memory, so the Alien senses with its first action and trusts the answer for that phase."""
    if xeno.actions < outlook.sheet(xeno).actions or _is_in_reach(outlook, xeno, outlook.held_by(outlook.hunters)):
        return None
    health = {hunter.id: health_of(hunter) for hunter in outlook.hunters}
    return outlook.best(outlook.orders(Sense, xeno), lambda sense: (health[sense.target], sense.target))


def _grope(outlook: Outlook, xeno: SeenCharacter, melees: list[Melee]) -> Melee | None:
    """Attack a square where a hidden hunter may be."""
    if _is_in_reach(outlook, xeno, outlook.held_by(outlook.hunters)):
        return None
    suspect = _suspect(outlook)
    return outlook.best((melee for melee in melees if melee.at in suspect and not melee.target), lambda melee: 0)


def _chase(outlook: Outlook, xeno: SeenCharacter) -> Action | None:
    seen = outlook.held_by(outlook.hunters)
    prey = sorted(seen) if _is_in_reach(outlook, xeno, seen) else _quarry(outlook)
    gangway = _gangway(outlook)
    taken = outlook.held_by([*outlook.hunters, *outlook.xenos]).union(outlook.view.eggs, gangway) - {DUCTS}
    posts = [post for post in outlook.next_to(prey) if post not in taken or post == xeno.at]
    steps = steps_by_vent(outlook, posts, outlook.walkable - seen)
    if xeno.at not in steps:
        steps = steps_by_vent(outlook, prey, outlook.standing)
    return outlook.advance(xeno, steps | {square: FAR for square in gangway if square != xeno.at})


def _gangway(outlook: Outlook) -> list[str]:
    """Squares to keep clear: hunters shut in on the Starship would warp away, where that gets them a draw."""
    layout = outlook.layout
    may_draw = layout.consoles and (outlook.view.options.warp_without_meltdown == "no-winner" or outlook.is_version_1)
    if not may_draw or not any(hunter.at and layout.is_aboard(hunter.at) for hunter in outlook.hunters):
        return []
    airlocks = [door for door in layout.doors if door not in layout.station]
    return [*airlocks, *outlook.next_to(airlocks)]


def _lay(outlook: Outlook, xeno: SeenCharacter) -> Lay | None:
    if len(outlook.view.eggs) >= _EGGS_IN_RESERVE:
        return None
    return outlook.best(outlook.orders(Lay, xeno), lambda lay: outlook.layout.icons.get(lay.at) != "engineering")


def _quarry(outlook: Outlook) -> list[str]:
    return [*(place_of(hunter) for hunter in outlook.hunters if is_visible(hunter)), *_suspect(outlook)]


def _suspect(outlook: Outlook) -> list[str]:
    """Where the weakest hidden hunter, the one that the Alien senses, was last placed."""
    hidden = filter(is_hidden, outlook.hunters)
    weakest = min(hidden, key=lambda hunter: (health_of(hunter), hunter.id), default=None)
    return weakest.last_seen if weakest else []


def _is_in_reach(outlook: Outlook, xeno: SeenCharacter, prey: set[str]) -> bool:
    """Whether a Xeno could get next to one of these squares and still attack."""
    steps = steps_by_vent(outlook, outlook.next_to(sorted(prey)), outlook.walkable - prey)
    return steps.get(place_of(xeno), FAR) <= _pace(outlook, xeno) * (xeno.actions - 1)


def _pace(outlook: Outlook, xeno: SeenCharacter) -> int:
    return outlook.sheet(xeno).speed * (2 if xeno.kind == "alien" else 1)


def steps_by_vent(outlook: Outlook, goals: Iterable[str], passable: frozenset[str]) -> dict[str, int]:
    """Steps to the goals, counting the action that a Vent takes as a Spawn's move."""
    steps = outlook.steps_to(goals, passable)
    vents = [vent for vent in outlook.layout.vents if vent in passable]
    crawl = outlook.board.sheets[outlook.view.options.stat_order]["purple-1"].speed
    exits = [steps[vent] + crawl for vent in vents if vent in steps]
    if DUCTS in passable and (exits or DUCTS in steps):
        steps.setdefault(DUCTS, min(exits, default=0))
        for place, walk in outlook.steps_to(vents, passable).items():
            steps[place] = min(steps.get(place, FAR), walk + crawl + steps[DUCTS])
    return steps
