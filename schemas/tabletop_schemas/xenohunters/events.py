"""What can happen in Xenohunters."""

from typing import Annotated, get_args

from tabletop_schemas.base import Name, PlayerName, words
from tabletop_schemas.game import Event
from tabletop_schemas.xenohunters.campaign import Ending, Winner
from tabletop_schemas.xenohunters.components import DeckId, EffectId, MedalId, Place
from tabletop_schemas.xenohunters.state import Phase

Deck = Annotated[str, words(*get_args(DeckId))]
Cause = Annotated[Name, words("strike", "claw", "bite", "blast", "fire", "left-behind")]


class PhaseBegan(Event):
    """A side's phase started."""

    round: int
    phase: Annotated[str, words(*get_args(Phase))]


class Finished(Event):
    """A seat ended its part of the phase."""

    player: PlayerName


class Moved(Event):
    """A character went somewhere. Others see only the part of the path on which it was visible."""

    character: Name
    from_: Place
    to: Place
    path: list[Place]


class ActedUnseen(Event):
    """A hidden character spent an action. Sneaking, standing still and using a Vent all look like this."""

    character: Name


class Vanished(Event):
    """A visible character became hidden."""

    character: Name
    at: Place


class Revealed(Event):
    """A hidden character became visible."""

    character: Name
    at: Place


class Displaced(Event):
    """A revealed character gave way to whatever held its square."""

    character: Name
    from_: Place
    to: Place


class Met(Event):
    """Two hunters, one of them hidden at least, came to share a square. Only they are told."""

    character: Name
    target: Name
    at: Place


class ShoveCancelled(Event):
    """Someone was hiding on the square that a Shove needed. The action is kept."""

    character: Name
    at: Place


class Shoved(Event):
    """A character was pushed one square."""

    character: Name
    target: Name
    from_: Place
    to: Place


class Attacked(Event):
    """A character attacked a square."""

    character: Name
    at: Place


class FoundNothing(Event):
    """An attack had no victim, so no die was rolled."""

    character: Name
    at: Place


class Aimed(Event):
    """An attack hit or missed. A focused attacker has no `roll`."""

    character: Name
    targets: list[Annotated[Name, words("egg", "seal")]]
    needed: int
    roll: int | None = None
    hit: bool


class Wounded(Event):
    """A character was hit for `amount`, less what its armour `absorbed`, and now has `damage`."""

    character: Name
    amount: int
    absorbed: int
    damage: int


class Healed(Event):
    """A hunter lost `amount` of its damage, and now has `damage`."""

    character: Name
    amount: int
    damage: int


class Strengthened(Event):
    """A hunter gained armour, actions or a sure hit."""

    character: Name
    effect: Annotated[str, words(*get_args(EffectId))]
    amount: int


class Died(Event):
    """A character left the board. A hidden one has no `at`."""

    character: Name
    cause: Cause
    at: Place | None = None


class SpawnGranted(Event):
    """A hunter's death gave the Xenos three more Spawn to hatch."""

    player: PlayerName
    characters: list[Name]


class Asked(Event):
    """A seat must make a decision."""

    player: PlayerName
    question: Annotated[str, words("sense", "leave", "join", "side")]


class ChoseSide(Event):
    """A seat with no hunter left chose its side, and took over `characters`."""

    player: PlayerName
    side: Annotated[str, words("hunters", "xenos")]
    characters: list[Name]


class Sensed(Event):
    """The Alien Sensed a hunter."""

    character: Name
    target: Name


class Located(Event):
    """A hidden character's place was announced: one of `places`, which are in coordinate order."""

    character: Name
    places: list[Place]


class EggPlaced(Event):
    """An egg appeared."""

    at: Place


class EggDestroyed(Event):
    """An egg was lost."""

    at: Place


class Consented(Event):
    """A seat agreed to a brood, or did not."""

    player: PlayerName
    agreed: bool


class Hatched(Event):
    """A Xeno came into play from an egg."""

    character: Name
    at: Place


class Drew(Event):
    """A hunter took a card from a deck."""

    character: Name
    deck: Deck


class Searched(Event):
    """A hunter searched a deck, which was then shuffled."""

    character: Name
    deck: Deck
    found: bool


class Listened(Event):
    """A die said whether a rummaging hunter was heard."""

    character: Name
    roll: int
    heard: bool


class Gave(Event):
    """A hunter handed cards to an ally."""

    character: Name
    target: Name
    count: int


class Discarded(Event):
    """Unused cards went under a deck."""

    character: Name
    deck: Deck
    count: int


class CardsShown(Event):
    """The faces of the cards in the event before, for the seats that may know them."""

    character: Name
    cards: list[Name]


class Used(Event):
    """A hunter played a card, which went under its deck."""

    character: Name
    card: Name


class Sealed(Event):
    """A square was sealed."""

    at: Place


class SealCancelled(Event):
    """Someone stood where a seal was to go. The card and the action are kept."""

    character: Name
    at: Place


class SealDamaged(Event):
    """A seal was hit for `amount`, and now has `damage`."""

    at: Place
    amount: int
    damage: int


class SealRemoved(Event):
    """A seal was broken, cut, hacked or burnt."""

    at: Place


class BombPlaced(Event):
    """A bomb was drilled into place."""

    at: Place


class Exploded(Event):
    """A bomb went off."""

    at: Place
    meltdown: bool


class BombLost(Event):
    """A bomb was destroyed without going off."""

    at: Place


class FireSpread(Event):
    """The meltdown reached more rooms."""

    rooms: list[str]


class Destroyed(Event):
    """Rooms were destroyed, with everything in them."""

    rooms: list[str]


class Warped(Event):
    """The Starship left, with `characters` aboard."""

    character: Name
    characters: list[Name]


class Ended(Event):
    """The game is over."""

    winner: Annotated[str, words(*get_args(Winner))]
    ending: Annotated[str, words(*get_args(Ending))]
    medal: Annotated[str, words(*get_args(MedalId))] | None = None
    extermination: bool


ALL = tuple(event for event in Event.__subclasses__() if event.__module__ == __name__)
