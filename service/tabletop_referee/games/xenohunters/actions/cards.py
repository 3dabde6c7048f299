"""Using a card: what all cards have in common, and the table of their effects."""

from collections.abc import Iterator

from tabletop_referee import Illegal, action
from tabletop_referee.toolkit import Listing
from tabletop_schemas.xenohunters.actions import Use
from tabletop_schemas.xenohunters.components import Card, EffectId
from tabletop_schemas.xenohunters.events import Used
from tabletop_schemas.xenohunters.state import Character

from ..position import Xenohunters, place_of
from ..rules import Rule
from . import bombs, combat, gadgets, seals, sense, vents
from .control import HUNTERS, actors, pay, require_actor
from .decks import put_under, require_cards
from .effect import Effect, Play
from .hiding import reveal, stance_of

EFFECTS: dict[EffectId, Effect] = {
    "weapon": combat.WEAPON,
    "grenade": combat.GRENADE,
    "armour": gadgets.ARMOUR,
    "bomb": bombs.BOMB,
    "detonator": bombs.DETONATOR,
    "seal": seals.SEALANT,
    "torch": seals.TORCH,
    "heal": gadgets.HEAL,
    "jelly": vents.JELLY,
    "suppressor": sense.SUPPRESSOR,
    "boost": gadgets.BOOST,
    "focus": gadgets.FOCUS,
    "teleport": gadgets.TELEPORT,
    "hack": seals.HACK,
    "search": gadgets.SEARCH,
    "tracker": gadgets.TRACKER,
}


def check_use(table: Xenohunters, use: Use) -> None:
    user = require_actor(table, use, HUNTERS, rule=Rule.GEAR_NO_XENOS)
    require_cards(table, user, [use.card], Rule.GEAR_USE)
    effect, play = _play_of(table, user, use)
    for field, value in (("at", use.at), ("target", use.target), ("find", use.find)):
        if value is not None and field not in effect.takes:
            raise Illegal(Rule.GEAR_CARDS, f'{table.title(use.card)} has no use for "{field}".')
    if _must_wait(table, play):
        raise Illegal(Rule.GEAR_FIRST_ROUND, f"{table.title(use.card)} cannot be used until round 2.")
    effect.check(table, play)


def legal_uses(table: Xenohunters, player: str) -> Listing[Use]:
    def uses_of(user: Character, card: str) -> Iterator[Use]:
        effect, play = _play_of(table, user, Use(player=player, character=user.id, card=card))
        for use in () if _must_wait(table, play) else effect.candidates(table, play):
            if effect.exact or _passes(table, effect, play._replace(use=use)):
                yield use

    return [uses_of(user, card) for user in actors(table, player, HUNTERS) for card in dict.fromkeys(user.hand)]


@action(Use, check=check_use, legal=legal_uses)
def use_card(table: Xenohunters, use: Use) -> None:
    effect, play = _play_of(table, table.character(use.character), use)
    if effect.foiled(table, play):
        return
    user = pay(table, use.character)
    put_under(table, user, use.card)
    table.tell(Used(rule=Rule.GEAR_USE, character=user.id, card=use.card))
    if effect.is_attack or play.card.noise == "loud":
        reveal(table, [user], Rule.COMBAT_REVEALS_ATTACKER if effect.is_attack else Rule.GEAR_NOISE)
    effect.apply(table, play)


def _play_of(table: Xenohunters, user: Character, use: Use) -> tuple[Effect, Play]:
    card = table.board.cards[use.card]
    effect = EFFECTS[card.effect]
    stance = stance_of(table, user) if effect.is_attack or card.noise == "loud" else place_of(user)
    return effect, Play(use, user, card, stance)


def held_in_first_round(table: Xenohunters, card: Card) -> bool:
    # Either card alone can get a bomb to a Reactor before the Xenos have moved.
    return table.rules_version >= 2 and card.effect in ("teleport", "boost")


def _must_wait(table: Xenohunters, play: Play) -> bool:
    return table.state.round == 1 and held_in_first_round(table, play.card)


def _passes(table: Xenohunters, effect: Effect, play: Play) -> bool:
    try:
        effect.check(table, play)
    except Illegal:
        return False
    return True
