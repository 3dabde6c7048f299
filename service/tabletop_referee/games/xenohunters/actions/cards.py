"""Using a card: what all cards have in common, and the table of their effects."""

from collections.abc import Iterator

from tabletop_referee import ActionRule, Illegal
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


def check_use(game: Xenohunters, use: Use) -> None:
    user = require_actor(game, use, HUNTERS, rule=Rule.GEAR_NO_XENOS)
    require_cards(game, user, [use.card], Rule.GEAR_USE)
    effect, play = _play_of(game, user, use)
    for field, value in (("at", use.at), ("target", use.target), ("find", use.find)):
        if value is not None and field not in effect.takes:
            raise Illegal(Rule.GEAR_CARDS, f'{game.title(use.card)} has no use for "{field}".')
    if _must_wait(game, play):
        raise Illegal(Rule.GEAR_FIRST_ROUND, f"{game.title(use.card)} cannot be used until round 2.")
    effect.check(game, play)


def apply_use(game: Xenohunters, use: Use) -> None:
    effect, play = _play_of(game, game.character(use.character), use)
    if effect.foiled(game, play):
        return
    user = pay(game, use.character)
    put_under(game, user, use.card)
    text = f"{game.name(user)} uses {game.title(use.card)}."
    game.tell(Used(rule=Rule.GEAR_USE, text=text, character=user.id, card=use.card))
    if effect.is_attack or play.card.noise == "loud":
        reveal(game, [user], Rule.COMBAT_REVEALS_ATTACKER if effect.is_attack else Rule.GEAR_NOISE)
    effect.apply(game, play)


def legal_uses(game: Xenohunters, player: str) -> Iterator[Use]:
    for user in actors(game, player, HUNTERS):
        for card in dict.fromkeys(user.hand):
            effect, play = _play_of(game, user, Use(player=player, character=user.id, card=card))
            for use in () if _must_wait(game, play) else effect.candidates(game, play):
                if effect.exact or _passes(game, effect, play._replace(use=use)):
                    yield use


def _play_of(game: Xenohunters, user: Character, use: Use) -> tuple[Effect, Play]:
    card = game.board.cards[use.card]
    effect = EFFECTS[card.effect]
    stance = stance_of(game, user) if effect.is_attack or card.noise == "loud" else place_of(user)
    return effect, Play(use, user, card, stance)


def held_in_first_round(game: Xenohunters, card: Card) -> bool:
    # Either card alone can get a bomb to a Reactor before the Xenos have moved.
    return game.rules_version >= 2 and card.effect in ("teleport", "boost")


def _must_wait(game: Xenohunters, play: Play) -> bool:
    return game.state.round == 1 and held_in_first_round(game, play.card)


def _passes(game: Xenohunters, effect: Effect, play: Play) -> bool:
    try:
        effect.check(game, play)
    except Illegal:
        return False
    return True


USE = ActionRule(Use, apply_use, check=check_use, legal=legal_uses)
