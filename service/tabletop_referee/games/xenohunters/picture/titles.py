"""What a tap on a square, a character or a card explains."""

from tabletop_referee.engine.prose import counted, listed, titled
from tabletop_referee.games.xenohunters.board import Sheet, title_of
from tabletop_referee.games.xenohunters.position import is_alive, is_hidden, whereabouts, worded
from tabletop_schemas.xenohunters.components import Card
from tabletop_schemas.xenohunters.state import SEAL_HEALTH, Seal
from tabletop_schemas.xenohunters.view import SeenCharacter

_FITTINGS = {
    "door": "A door: a blast stops here, and it can be sealed.",
    "airlock": "The airlock, between the Station and the Starship. It can be sealed.",
    "vent": "A Vent: a Xeno, or a hunter with Medical Jelly, can enter the Ducts from here.",
    "reactor": "A Reactor: a bomb that goes off on it starts the meltdown.",
    "console": "The Warp Console: a hunter here can launch the Starship, which ends the game.",
    "cannon": "A cannon.",
}
_FATES = {"fire": "Burning: nobody can enter.", "rubble": "Destroyed: nobody can enter."}
_EFFECTS = {
    "weapon": "attack a target in sight {reach}, for {amount} damage",
    "grenade": "attack a square {reach} and the four beside it, for {amount} damage, to allies too",
    "armour": "absorb the next {amount} damage",
    "bomb": "fix a bomb to a neighbouring square or Reactor",
    "detonator": "set off any one bomb, which destroys its room and all in it",
    "seal": "seal a neighbouring door, airlock or Vent",
    "torch": "destroy a neighbouring seal or egg",
    "heal": "remove up to {amount} damage from a hunter",
    "jelly": "enter the Ducts from a Vent",
    "suppressor": "when Sensed, name two false squares {reach} along with the true one",
    "boost": "gain {actions}, once a round",
    "focus": "the next attack hits without a roll",
    "teleport": "jump to a free Station square {reach}",
    "hack": "remove any seal, or seal any door",
    "search": "take a card of your choice from its deck, if it is there",
    "tracker": "announce where a hidden Alien is",
}
BOMB = "A bomb: a Detonator sets it off, which destroys its room and all in it."


def of_square(name: str, rooms: tuple[str, ...], fitting: str | None, fate: str) -> str:
    icon = fitting and f"A hunter here can Rummage for a card from the {titled(fitting)} deck."
    about = _FATES.get(fate) or _FITTINGS.get(fitting or "") or icon
    return f"{name}: {listed(map(titled, rooms))}." + (f" {about}" if about else "")


def of_ducts(fate: str) -> str:
    return f"The Ducts. {_FATES.get(fate) or 'Every Vent leads here, and all inside are next to each other.'}"


def of_card(card: Card) -> str:
    reach = f"within {counted(card.range, 'square')}" if card.range else "at any range"
    effect = _EFFECTS[card.effect].format(amount=card.amount, reach=reach, actions=counted(card.amount or 0, "action"))
    noise = "Loud: using it reveals you." if card.noise == "loud" else "Sneaky: using it does not reveal you."
    return f"{title_of(card)}: {effect}. {noise}"


def of_egg(place: str) -> str:
    return f"An egg {whereabouts(place)}. Xenos hatch from it, and 1 damage destroys it."


def of_seal(seal: Seal) -> str:
    return f"A seal on {seal.id}, with {SEAL_HEALTH - seal.damage} of {SEAL_HEALTH} health. Nobody can pass it."


def of_character(character: SeenCharacter, sheet: Sheet, health: int) -> str:
    where = f" {whereabouts(character.at)}" if character.at else ""
    if not character.at and is_hidden(character) and character.last_seen:
        where = f", last seen at {' or '.join(map(worded, character.last_seen))}"
    facts = (
        f"{sheet.name} ({character.player}) is {character.status}{where}.",
        f"Health {health} of {character.health}.",
        f"Aim {sheet.aim}: hits on {sheet.aim} or more, for {sheet.melee_damage} damage in melee.",
        f"Speed {sheet.speed}.",
        sheet.carry and f"Carry {sheet.carry}.",
        is_alive(character) and character.armour and f"Armour will absorb {character.armour} more damage.",
        is_alive(character) and character.focused and "Its next attack hits without a roll.",
    )
    return " ".join(fact for fact in facts if fact)
