"""What a tap on a square, a character or a card explains."""

from tabletop_referee.toolkit import listed, sentences, titled
from tabletop_schemas.xenohunters.components import Card
from tabletop_schemas.xenohunters.state import SEAL_HEALTH, Seal
from tabletop_schemas.xenohunters.view import SeenCharacter, View

from ..board import Board, Sheet, title_of
from ..position import is_alive, is_hidden, whereabouts, worded
from ..view import as_known
from ..words.cards import explained

_FITTINGS = {
    "door": "A door: a blast stops here, and it can be sealed.",
    "airlock": "The airlock, between the Station and the Starship. It can be sealed.",
    "vent": "A Vent: a Xeno, or a hunter with Medical Jelly, can enter the Ducts from here.",
    "reactor": "A Reactor: a bomb that goes off on it starts the meltdown.",
    "console": "The Warp Console: a hunter here can launch the Starship, which ends the game.",
    "cannon": "A cannon.",
}
_FATES = {"fire": "Burning: nobody can enter.", "rubble": "Destroyed: nobody can enter."}
BOMB = "A bomb: a Detonator sets it off, which destroys its room and all in it."


def of_square(name: str, rooms: tuple[str, ...], fitting: str | None, fate: str) -> str:
    icon = fitting and f"A hunter here can Rummage for a card from the {titled(fitting)} deck."
    about = _FATES.get(fate) or _FITTINGS.get(fitting or "") or icon
    return f"{name}: {listed(map(titled, rooms))}." + (f" {about}" if about else "")


def of_ducts(fate: str) -> str:
    return f"The Ducts. {_FATES.get(fate) or 'Every Vent leads here, and all inside are next to each other.'}"


def of_card(view: View, board: Board, card: Card) -> str:
    return f"{title_of(card)}. {explained(as_known(view, board), card)}"


def of_egg(place: str) -> str:
    return f"An egg {whereabouts(place)}. Xenos hatch from it, and 1 damage destroys it."


def of_seal(seal: Seal) -> str:
    return f"A seal on {seal.id}, with {SEAL_HEALTH - seal.damage} of {SEAL_HEALTH} health. Nobody can pass it."


def of_character(character: SeenCharacter, sheet: Sheet, health: int) -> str:
    where = f" {whereabouts(character.at)}" if character.at else ""
    if not character.at and is_hidden(character) and character.last_seen:
        where = f", last seen at {' or '.join(map(worded, character.last_seen))}"
    return sentences(
        f"{sheet.name} ({character.player}) is {character.status}{where}.",
        f"Health {health} of {character.health}.",
        f"Aim {sheet.aim}: hits on {sheet.aim} or more, for {sheet.melee_damage} damage in melee.",
        f"Speed {sheet.speed}.",
        sheet.carry and f"Carry {sheet.carry}.",
        is_alive(character) and character.armour and f"Armour will absorb {character.armour} more damage.",
        is_alive(character) and character.focused and "Its next attack hits without a roll.",
    )
