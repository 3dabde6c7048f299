"""The hunters' plan: find a bomb and a detonator, mine the Reactor, set it off, and run for the Starship."""

from collections.abc import Callable, Iterable

from tabletop_referee import Action
from tabletop_schemas.xenohunters.actions import Drop, Rummage, Strike, Use, Warp
from tabletop_schemas.xenohunters.components import DUCTS, DeckId, EffectId
from tabletop_schemas.xenohunters.view import SeenCharacter

from ..board import EGG, SEAL
from ..layout import SHIP_ROOM
from ..position import is_visible, place_of
from .outlook import FAR, Outlook, health_of

# Best kept first. A full hand drops from the other end, and drops what is not listed before anything else.
_WORTH: tuple[EffectId, ...] = ("detonator", "bomb", "search", "weapon", "heal", "boost", "armour", "teleport")
_FIGHTERS_AIM = 3
_ALIEN_BLOW = 3


def play(outlook: Outlook) -> Action | None:
    # Whoever holds a detonator goes last, so that the others can clear the room first.
    for hunter in sorted(outlook.mine, key=lambda hunter: holds(outlook, hunter, "detonator")):
        for step in _STEPS if hunter.actions else ():
            if action := step(outlook, hunter):
                return action
    return None


def _warp(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    layout, burning = outlook.layout, outlook.view.burning
    if not burning or any(xeno.at and layout.is_aboard(xeno.at) for xeno in outlook.xenos):
        return None
    stragglers = [each for each in outlook.hunters if not (each.at and layout.is_aboard(each.at))]
    last_call = SHIP_ROOM in _next_to_burn(outlook) and not any(
        each.actions for each in stragglers if each in outlook.mine
    )
    return next(iter(outlook.orders(Warp, hunter)), None) if last_call or not stragglers else None


def _detonate(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    rooms_at = outlook.layout.rooms_at
    for use in uses(outlook, hunter, "detonator"):
        if use.at in outlook.layout.reactors:
            caught = [each for each in outlook.hunters if each.at and rooms_at[each.at] == rooms_at[str(use.at)]]
            is_desperate = hunter.actions == 1 and health_of(hunter) <= 2 * _ALIEN_BLOW
            would_lose = caught == outlook.hunters and outlook.must_outlive
            if not caught or (is_desperate and not would_lose):
                return use
    return None


def mine(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    bombs = () if is_mined(outlook) else uses(outlook, hunter, "bomb")
    return next((use for use in bombs if use.at in outlook.layout.reactors), None)


def prepare(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    missing, cards = lacking(outlook), outlook.board.cards
    searches = (use for use in uses(outlook, hunter, "search") if cards[str(use.find)].effect in missing)
    heals = (use for use in uses(outlook, hunter, "heal") if use.target == hunter.id and hunter.damage >= _ALIEN_BLOW)
    armours = uses(outlook, hunter, "armour") if not hunter.armour and _threats(outlook, hunter) else []
    return next(iter([*uses(outlook, hunter, "boost"), *searches, *heals, *armours]), None)


def shoot(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    health, cards = {xeno.id: health_of(xeno) for xeno in outlook.xenos}, outlook.board.cards

    def waste(use: Use) -> tuple[int, int]:
        amount = cards[use.card].amount or 0
        return -min(amount, health[str(use.target)]), amount

    return outlook.best((use for use in uses(outlook, hunter, "weapon") if use.target in health), waste)


def _brawl(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    return strike(outlook, hunter) if _is_fighter(outlook, hunter) and not outlook.view.burning else None


def _rummage(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    deck = outlook.layout.icons.get(place_of(hunter))
    if deck not in _decks_for(outlook, hunter) or errand(outlook, hunter):
        return None
    if rummages := outlook.orders(Rummage, hunter):
        return rummages[0]
    drops = outlook.orders(Drop, hunter) if hunter.hand_size == outlook.sheet(hunter).carry else []
    return outlook.best(drops, lambda drop: worth(outlook, hunter, drop.card))


def _go(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    goals = errand(outlook, hunter) or _icons(outlook, hunter) or _hunting_posts(outlook)
    if hunter.at in goals:
        return None
    taken = outlook.held_by([*outlook.hunters, *outlook.xenos]).union(outlook.view.eggs)
    passable = outlook.walkable - outlook.held_by(outlook.xenos) - set(outlook.view.eggs)
    steps = outlook.steps_to([goal for goal in goals if goal not in taken], passable)
    if hunter.at not in steps:
        steps = outlook.steps_to(goals, outlook.standing)
    steps.setdefault(DUCTS, FAR)
    return outlook.advance(hunter, steps)


def strike(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    health = {xeno.id: health_of(xeno) for xeno in outlook.xenos} | {EGG: 1, SEAL: FAR}
    strikes = (strike for strike in outlook.orders(Strike, hunter) if strike.target)
    return outlook.best(strikes, lambda strike: health[str(strike.target)])


def cut(outlook: Outlook, hunter: SeenCharacter) -> Action | None:
    return next(iter(uses(outlook, hunter, "torch")), None)


def errand(outlook: Outlook, hunter: SeenCharacter) -> list[str]:
    """Where the plan needs this hunter, if it is past looking for cards."""
    layout = outlook.layout
    if outlook.view.burning or (is_mined(outlook) and not lacking(outlook)):
        ship = [square for square in layout.rooms[SHIP_ROOM] if square in outlook.walkable]
        pilot = next((each for each in outlook.hunters if each.at in layout.consoles), hunter)
        return [square for square in layout.consoles if square in ship and pilot is hunter] or ship
    if holds(outlook, hunter, "bomb") and not is_mined(outlook):
        return outlook.posts
    return []


def _icons(outlook: Outlook, hunter: SeenCharacter) -> list[str]:
    decks = _decks_for(outlook, hunter)
    return [square for square, deck in outlook.layout.icons.items() if deck in decks and square in outlook.walkable]


def _decks_for(outlook: Outlook, hunter: SeenCharacter) -> set[DeckId]:
    """The stocked decks that hold what this hunter is looking for."""
    wanted: Iterable[EffectId] = lacking(outlook)
    if _is_fighter(outlook, hunter) and len(outlook.hunters) > 2:
        wanted = () if sum(_effect(outlook, card) == "weapon" for card in hunter.hand) > 1 else ("weapon",)
    elif wanted:
        wanted = (*wanted, "search")
    stocked = {deck.id for deck in outlook.view.decks if deck.size}
    return stocked & {card.deck for card in outlook.board.cards.values() if card.effect in wanted}


def _hunting_posts(outlook: Outlook) -> list[str]:
    prey = [place_of(xeno) for xeno in outlook.xenos if is_visible(xeno)]
    return outlook.next_to(place for place in [*prey, *outlook.view.eggs] if place != DUCTS)


def lacking(outlook: Outlook) -> list[EffectId]:
    """What the plan still lacks, as far as this seat can see."""
    if outlook.view.burning:
        return []
    needed: tuple[EffectId, ...] = ("detonator",) if is_mined(outlook) else ("bomb", "detonator")
    return [effect for effect in needed if not any(holds(outlook, each, effect) for each in outlook.hunters)]


def is_mined(outlook: Outlook) -> bool:
    return any(at in outlook.layout.reactors for at in outlook.view.bombs)


def _next_to_burn(outlook: Outlook) -> set[str]:
    joined = (outlook.layout.rooms_at[door] for door in outlook.layout.doors)
    return {room for pair in joined if set(pair) & set(outlook.view.burning) for room in pair}


def _threats(outlook: Outlook, hunter: SeenCharacter) -> list[SeenCharacter]:
    here = place_of(hunter)
    return [
        xeno for xeno in outlook.xenos if xeno.at and outlook.layout.is_within(here, xeno.at, outlook.sheet(xeno).speed)
    ]


def _is_fighter(outlook: Outlook, hunter: SeenCharacter) -> bool:
    return outlook.sheet(hunter).aim <= _FIGHTERS_AIM


def _effect(outlook: Outlook, card: str) -> EffectId:
    return outlook.board.cards[card].effect


def holds(outlook: Outlook, hunter: SeenCharacter, effect: EffectId) -> bool:
    return any(_effect(outlook, card) == effect for card in hunter.hand)


def uses(outlook: Outlook, hunter: SeenCharacter, effect: EffectId) -> list[Use]:
    uses = outlook.orders(Use, hunter) if holds(outlook, hunter, effect) else []
    return [use for use in uses if _effect(outlook, use.card) == effect]


def worth(outlook: Outlook, hunter: SeenCharacter, card: str) -> int:
    effect = _effect(outlook, card)
    return len(_WORTH) - _WORTH.index(effect) if effect in _WORTH and hunter.hand.count(card) == 1 else 0


_STEPS: tuple[Callable[[Outlook, SeenCharacter], Action | None], ...] = (
    _warp,
    _detonate,
    mine,
    prepare,
    shoot,
    _rummage,
    _brawl,
    _go,
    cut,
    strike,
)
