"""The hunters' plan under `rush` and `search`: find a bomb and a detonator, and set it off at the first chance."""

from collections.abc import Callable

from tabletop_referee import Action
from tabletop_schemas.xenohunters.actions import Drop, Move, Rummage, Sneak, Sprint, Strike, Use, Vent
from tabletop_schemas.xenohunters.components import DUCTS, EffectId
from tabletop_schemas.xenohunters.view import SeenCharacter

from ..board import EGG
from ..position import is_visible, place_of
from . import dash, hunters
from .outlook import FAR, Outlook, health_of


def play(outlook: Outlook) -> Action | None:
    """None once the raid is over: the plan of `heuristic` then takes over."""
    if outlook.view.burning:
        return None
    if outlook.is_shielded and (gift := _arm_the_bomber(outlook)):
        return gift
    # The others go first, to clear the way for the bomb and then the room for the blast.
    for hunter in sorted(
        outlook.mine, key=lambda each: [hunters.holds(outlook, each, card) for card in ("detonator", "bomb")]
    ):
        for step in _STEPS if hunter.actions else ():
            if action := step(outlook, hunter):
                return action
    return None


def _arm_the_bomber(outlook: Outlook) -> Action | None:
    """Whoever has a bomb is given a Teleporter."""
    bombers = [hunter for hunter in outlook.mine if hunters.holds(outlook, hunter, "bomb")]
    if not bombers or any(hunters.holds(outlook, each, "teleport") for each in bombers):
        return None
    return dash.hand_over(outlook, bombers[0], "teleport")


def _detonate(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    """With the last action of the phase, by when the others have had their chance to get clear."""
    uses = [use for use in hunters.uses(outlook, hunter, "detonator") if use.at in outlook.layout.reactors]
    if not uses:
        return None
    rooms_at = outlook.layout.rooms_at
    is_in_the_blast = rooms_at[place_of(hunter)] == rooms_at[str(uses[0].at)]
    if is_in_the_blast and len(outlook.hunters) == 1 and outlook.must_outlive:
        return None
    return None if is_in_the_blast and hunter.actions > 1 and _go(outlook, hunter) else uses[0]


def _search(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    finds = {outlook.board.cards[str(use.find)].effect: use for use in hunters.uses(outlook, hunter, "search")}
    return next((finds[effect] for effect in _wanted(outlook) if effect in finds), None)


def _breach(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    """Once the shield is down and a bomb is at hand, attack whatever stands beside the Reactor."""
    if outlook.is_shielded or hunters.is_mined(outlook) or "bomb" in hunters.lacking(outlook):
        return None
    health = {xeno.id: health_of(xeno) for xeno in outlook.xenos} | {EGG: 1}
    attacks: list[Use | Strike] = [*hunters.uses(outlook, hunter, "weapon"), *outlook.orders(Strike, hunter)]
    at_guards = [attack for attack in attacks if attack.at in outlook.posts and attack.target in health]
    return outlook.best(at_guards, lambda attack: (health[str(attack.target)], isinstance(attack, Strike)))


def _lurk(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    """While the Reactor is shielded, the bomber keeps out of harm's way, and ends up one jump or Sprint from it."""
    if not (outlook.is_shielded and hunters.holds(outlook, hunter, "bomb")):
        return None
    layout, cards, speed = outlook.layout, outlook.board.cards, outlook.sheet(hunter).speed
    sneaks_to_come = hunter.actions - 1 + 2 * (outlook.opens_in - 1 - outlook.view.round)
    goals, slack = outlook.posts, speed * (sneaks_to_come + 2)
    if jump := next((cards[card] for card in hunter.hand if cards[card].effect == "teleport"), None):
        goals = [at for at in layout.points if any(layout.is_within(at, post, jump.range) for post in outlook.posts)]
        slack = speed * sneaks_to_come
    steps, from_xenos = outlook.steps_to(goals, outlook.walkable), _from_xenos(outlook)

    def cost(way: Move | Vent) -> tuple[int, bool, int]:
        lateness = max(0, steps.get(str(way.to), FAR) - slack)
        return lateness, isinstance(way, Sprint), -from_xenos.get(str(way.to), FAR)

    return outlook.best(outlook.ways_to_go(hunter), cost)


def _from_xenos(outlook: Outlook) -> dict[str, int]:
    """Steps from the nearest Xeno in view, or Vent."""
    return outlook.steps_to([*sorted(outlook.held_by(outlook.xenos)), *outlook.layout.vents], outlook.walkable)


def _wanted(outlook: Outlook) -> list[EffectId]:
    """What the plan lacks. While the shield holds there is time to look for a Teleporter too."""
    can_jump = any(hunters.holds(outlook, each, "teleport") for each in outlook.mine)
    lacking = hunters.lacking(outlook)
    return [*lacking, "teleport"] if outlook.is_shielded and not can_jump else lacking


def _rummage(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    if hunter.at not in _icons(outlook) or hunters.errand(outlook, hunter):
        return None
    drops = outlook.orders(Drop, hunter) if hunter.hand_size == outlook.sheet(hunter).carry else []
    return next(iter(outlook.orders(Rummage, hunter)), None) or outlook.best(
        drops, lambda drop: hunters.worth(outlook, hunter, drop.card)
    )


def _go(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    goals = hunters.errand(outlook, hunter) or _icons(outlook) or outlook.next_to(outlook.posts)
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
    from_xenos = _from_xenos(outlook)
    sneaks = (sneak for sneak in outlook.orders(Sneak, hunter) if sneak.to != hunter.at or is_visible(hunter))
    return outlook.best(sneaks, lambda sneak: -from_xenos.get(str(sneak.to), FAR))


def _icons(outlook: Outlook) -> list[str]:
    """The squares at which what the plan lacks, or a card that finds it, can be drawn."""
    if not (wanted := _wanted(outlook)):
        return []
    stocked = {deck.id for deck in outlook.view.decks if deck.size}
    decks = stocked & {card.deck for card in outlook.board.cards.values() if card.effect in (*wanted, "search")}
    return [square for square, deck in outlook.layout.icons.items() if deck in decks and square in outlook.walkable]


_STEPS: tuple[Callable[[Outlook, SeenCharacter], Action | None], ...] = (
    _detonate,
    hunters.mine,
    _search,
    _breach,
    _lurk,
    hunters.prepare,
    _rummage,
    _lie_low,
    _go,
    hunters.shoot,
    hunters.cut,
    hunters.strike,
)
