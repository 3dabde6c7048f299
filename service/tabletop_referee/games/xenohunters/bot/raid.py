"""The hunters' plan under `search`: all four look for the bomb and the detonator, and nobody waits to set it off."""

from collections.abc import Callable

from tabletop_referee import Action
from tabletop_schemas.xenohunters.actions import Drop, Rummage, Sneak
from tabletop_schemas.xenohunters.components import DUCTS
from tabletop_schemas.xenohunters.view import SeenCharacter

from ..actions.ending import is_won_by_fire
from ..position import is_visible, place_of
from . import hunters
from .outlook import FAR, Outlook


def play(outlook: Outlook) -> Action | None:
    """None once the raid is over, or where it is not enough: the plan of `heuristic` then takes over."""
    if outlook.view.burning or not is_won_by_fire(outlook.view, outlook.board) or not outlook.layout.reactors:
        return None
    for hunter in sorted(outlook.mine, key=lambda hunter: hunters.holds(outlook, hunter, "detonator")):
        for step in _STEPS if hunter.actions else ():
            if action := step(outlook, hunter):
                return action
    return None


def _detonate(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    """With the last action of the phase, by when the others have had their chance to get clear."""
    uses = [use for use in hunters.uses(outlook, hunter, "detonator") if use.at in outlook.layout.reactors]
    if not uses:
        return None
    rooms_at = outlook.layout.rooms_at
    is_in_the_blast = rooms_at[place_of(hunter)] == rooms_at[str(uses[0].at)]
    return None if is_in_the_blast and hunter.actions > 1 and _go(outlook, hunter) else uses[0]


def _rummage(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    if hunter.at not in _icons(outlook) or hunters.errand(outlook, hunter):
        return None
    drops = outlook.orders(Drop, hunter) if hunter.hand_size == outlook.sheet(hunter).carry else []
    return next(iter(outlook.orders(Rummage, hunter)), None) or outlook.best(
        drops, lambda drop: hunters.worth(outlook, hunter, drop.card)
    )


def _go(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    goals = hunters.errand(outlook, hunter) or _icons(outlook)
    if not goals or hunter.at in goals:
        return None
    barred = outlook.held_by(outlook.xenos).union(outlook.view.eggs)
    taken = barred.union(str(each.at) for each in outlook.hunters)
    steps = outlook.steps_to([goal for goal in goals if goal not in taken], outlook.walkable - barred)
    if hunter.at not in steps:
        steps = outlook.steps_to(goals, outlook.standing)
    return outlook.advance(hunter, {DUCTS: FAR} | steps)


def _lie_low(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    """One who holds the detonator and has nothing left to find keeps away from the Xenos."""
    if not hunters.holds(outlook, hunter, "detonator") or hunters.lacking(outlook) or hunters.errand(outlook, hunter):
        return None
    from_xenos = outlook.steps_to(sorted(outlook.held_by(outlook.xenos)), outlook.walkable)
    sneaks = (sneak for sneak in outlook.orders(Sneak, hunter) if sneak.to != hunter.at or is_visible(hunter))
    return outlook.best(sneaks, lambda sneak: -from_xenos.get(str(sneak.to), FAR))


def _icons(outlook: Outlook) -> list[str]:
    """The squares at which what the plan lacks, or a card that finds it, can be drawn."""
    if not (lacking := hunters.lacking(outlook)):
        return []
    stocked = {deck.id for deck in outlook.view.decks if deck.size}
    decks = stocked & {card.deck for card in outlook.board.cards.values() if card.effect in (*lacking, "search")}
    return [square for square, deck in outlook.layout.icons.items() if deck in decks and square in outlook.walkable]


_STEPS: tuple[Callable[[Outlook, SeenCharacter], Action | None], ...] = (
    _detonate,
    hunters.mine,
    hunters.prepare,
    _rummage,
    _lie_low,
    _go,
    hunters.shoot,
    hunters.cut,
    hunters.strike,
)
