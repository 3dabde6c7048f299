"""What each card does, in a glossary and as an action."""

from tabletop_referee.toolkit import Description, counted, listed, sentences, titled
from tabletop_schemas.xenohunters.actions import Use
from tabletop_schemas.xenohunters.components import Card, EffectId
from tabletop_schemas.xenohunters.state import SEAL_HEALTH, Character

from ..actions.bombs import blast_rule
from ..actions.cards import EFFECTS, held_in_first_round
from ..actions.combat import in_view
from ..actions.hiding import stance_of
from ..position import Xenohunters, place_of, whereabouts, worded
from ..rules import Rule
from .phrases import all_called, called, card_name, chance_to_hit, exposure, landmark, victim

_DOES: dict[EffectId, str] = {
    "weapon": "Attacks a square in line of sight{within}, for {amount} damage on an Aim roll.",
    "grenade": "Attacks a square in line of sight{within} and the four beside it. One Aim roll does {amount} damage to "
    "all that is there, allies too.",
    "armour": "Absorbs the next {amount} damage to its user. It does not add to armour already worn.",
    "bomb": "Fixes a bomb to a square next to its user, such as a Reactor. It takes a detonator to set it off.",
    "detonator": "Sets off any one bomb, from anywhere, and destroys its room with everyone in it.",
    "seal": f"Shuts a door, airlock or Vent next to its user, until the seal has taken {SEAL_HEALTH} damage.",
    "torch": "Destroys a seal or an egg next to its user, with no roll.",
    "heal": "Removes {amount} damage from its user, or from a visible hunter next to it.",
    "jelly": "Takes its user from a Vent square into the Ducts. Coming out is another action.",
    "suppressor": "Played only in answer to a Sense, and for no action: names two false places{within} along with the "
    "true one.",
    "boost": "Takes an action and gives {amount} more, once a round.",
    "focus": "Its user's next attack hits with no roll.",
    "teleport": "Takes its user to any free square of the Station{within}, through walls.",
    "hack": "Seals any door or airlock, or removes any seal, from anywhere.",
    "search": "Takes a card of your choice from any deck, unless every copy is held.",
    "tracker": "Tells everyone where the hidden Alien is. It stays hidden.",
}


def explained(table: Xenohunters, card: Card) -> str:
    """A card's entry in the glossary."""
    within = f" within {counted(card.range, 'square')}" if card.range else ""
    return sentences(
        _DOES[card.effect].format(amount=card.amount, within=within),
        held_in_first_round(table, card) and "It cannot be used in round 1.",
        "Using it makes a hidden hunter visible." if _reveals(card) else "Using it gives nobody away.",
        f"The {titled(card.deck)} deck has {card.copies}.",
    )


def describe_use(table: Xenohunters, user: Character, use: Use) -> Description:
    card = table.board.cards[use.card]
    group = f"{table.name(user)} uses {card_name(table, card.id)}"
    choice, result, risk = _effect(table, user, card, use)
    warning = sentences(_reveals(card) and exposure(table, user), risk) or None
    if not choice:
        return Description(label=f"{group}: {result}", warning=warning)
    label = f"{group} {choice}: {result}" if result else f"{group} {choice}"
    return Description(label=label, warning=warning, group=group, choice=choice)


def _reveals(card: Card) -> bool:
    return EFFECTS[card.effect].is_attack or card.noise == "loud"


def _effect(table: Xenohunters, user: Character, card: Card, use: Use) -> tuple[str, str, str | None]:
    """What was chosen, what comes of it, and what is at risk beyond the card itself."""
    at, amount = str(use.at), card.amount or 0
    wasted = "The card is spent, and gains nothing."
    match card.effect:
        case "weapon":
            is_blind = use.target is None and all(each.at != at for each in in_view(table, user))
            risk = "Nothing is in sight there. If nobody is hiding there, the card is lost." if is_blind else None
            return f"on {victim(table, use.at, use.target)}", chance_to_hit(table, user, amount), risk
        case "grenade":
            area = (at, *table.layout.beside[at])
            caught = [each for each in table.hunters if (stance_of(table, user) if each is user else each.at) in area]
            risk = f"It would also hurt {all_called(table, caught)}." if caught else None
            return f"on {worded(at)} and all beside it", chance_to_hit(table, user, amount), risk
        case "bomb":
            is_near_miss = blast_rule(table, at) == Rule.REACTOR_NEAR_MISS
            risk = "A bomb cannot be moved, and here it would wreck the Reactor's room with no meltdown."
            return f"on {landmark(table, at)}", "", risk if is_near_miss else None
        case "detonator":
            return f"on the bomb {whereabouts(at)}", *_blast(table, at)
        case "seal" | "hack":
            return f"to {'unseal' if table.seal_at(at) else 'seal'} {landmark(table, at)}", "", None
        case "torch":
            return f"to destroy the {'seal' if table.seal_at(at) else 'egg'} {whereabouts(at)}", "", None
        case "heal":
            patient = table.character(use.target or user.id)
            healed = min(amount, patient.damage)
            return f"on {called(table, patient)}", f"restores {healed} health", None if healed else wasted
        case "teleport":
            return f"to jump to {landmark(table, at)}", "", None
        case "search":
            return f"to look for {card_name(table, str(use.find))}", "", None
        case "armour":
            return "", f"absorbs the next {amount} damage", wasted if (user.armour or 0) >= amount else None
        case "boost":
            return "", f"takes 1 action and gives {amount}", None
        case "focus":
            return "", "the next attack cannot miss", wasted if user.focused else None
        case "jelly":
            return "", "crawls into the Ducts", None
    return "", "tells everyone where the Alien is", None


def _blast(table: Xenohunters, at: str) -> tuple[str, str]:
    layout, rule = table.layout, blast_rule(table, at)
    gone = {*table.state.destroyed, *layout.rooms_at[at]}
    rooms = listed(f"the {titled(room)}" for room in layout.rooms_at[at])
    caught = [hunter for hunter in table.hunters if gone.issuperset(layout.rooms_at[place_of(hunter)])]
    spoilt = rule != Rule.REACTOR_MELTDOWN and [each for each in layout.reactors if layout.rooms_at[each][0] in gone]
    risk = sentences(
        f"The blast destroys {rooms} for good.",
        caught and f"It kills {all_called(table, caught)}.",
        spoilt and not all(map(table.is_destroyed, spoilt)) and "A Reactor is lost with it, and starts no meltdown.",
    )
    return "starts the meltdown" if rule == Rule.REACTOR_MELTDOWN else f"destroys {rooms}", risk
