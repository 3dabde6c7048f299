"""What can happen in Xenohunters."""

from tabletop_schemas.game import Event


class PhaseBegan(Event):
    """A side's phase started."""

    round: int
    phase: str


class Finished(Event):
    """A seat ended its part of the phase."""

    player: str


class Moved(Event):
    """A character went somewhere. Others see only the part of the path on which it was visible."""

    character: str
    from_: str
    to: str
    path: list[str]


class ActedUnseen(Event):
    """A hidden character spent an action. Sneaking, standing still and using a Vent all look like this."""

    character: str


class Vanished(Event):
    """A visible character became hidden."""

    character: str
    at: str


class Revealed(Event):
    """A hidden character became visible."""

    character: str
    at: str


class Displaced(Event):
    """A revealed character gave way to whatever held its square."""

    character: str
    from_: str
    to: str


class Met(Event):
    """Two hunters, one of them hidden at least, came to share a square. Only they are told."""

    character: str
    target: str
    at: str


class Shoved(Event):
    """A character was pushed one square."""

    character: str
    target: str
    from_: str
    to: str


class Attacked(Event):
    """A character attacked a square."""

    character: str
    at: str


class FoundNothing(Event):
    """An attack had no victim, so no die was rolled."""

    character: str
    at: str


class Aimed(Event):
    """An attack hit or missed. A focused attacker has no `roll`."""

    character: str
    targets: list[str]
    needed: int
    roll: int | None = None
    hit: bool


class Wounded(Event):
    """A character was hit for `amount`, less what its armour `absorbed`, and now has `damage`."""

    character: str
    amount: int
    absorbed: int
    damage: int


class Healed(Event):
    """A hunter lost `amount` of its damage, and now has `damage`."""

    character: str
    amount: int
    damage: int


class Strengthened(Event):
    """A hunter gained armour, actions or a sure hit."""

    character: str
    effect: str
    amount: int


class Died(Event):
    """A character left the board. A hidden one has no `at`."""

    character: str
    cause: str
    at: str | None = None


class SpawnGranted(Event):
    """A hunter's death gave the Xenos three more Spawn to hatch."""

    player: str
    characters: list[str]


class Asked(Event):
    """A seat must make a decision."""

    player: str
    question: str


class ChoseSide(Event):
    """A seat with no hunter left chose its side, and took over `characters`."""

    player: str
    side: str
    characters: list[str]


class Sensed(Event):
    """The Alien Sensed a hunter."""

    character: str
    target: str


class Located(Event):
    """A hidden character's place was announced: one of `places`, which are in coordinate order."""

    character: str
    places: list[str]


class EggPlaced(Event):
    """An egg appeared."""

    at: str


class EggDestroyed(Event):
    """An egg was lost."""

    at: str


class Consented(Event):
    """A seat agreed to a brood, or did not."""

    player: str
    agreed: bool


class Hatched(Event):
    """A Xeno came into play from an egg."""

    character: str
    at: str


class Drew(Event):
    """A hunter took a card from a deck."""

    character: str
    deck: str


class Searched(Event):
    """A hunter searched a deck, which was then shuffled."""

    character: str
    deck: str
    found: bool


class Listened(Event):
    """A die said whether a rummaging hunter was heard."""

    character: str
    roll: int
    heard: bool


class Gave(Event):
    """A hunter handed cards to an ally."""

    character: str
    target: str
    count: int


class Discarded(Event):
    """Unused cards went under a deck."""

    character: str
    deck: str
    count: int


class CardsShown(Event):
    """The faces of the cards in the event before, for the seats that may know them."""

    character: str
    cards: list[str]


class Used(Event):
    """A hunter played a card, which went under its deck."""

    character: str
    card: str


class Sealed(Event):
    """A square was sealed."""

    at: str


class SealCancelled(Event):
    """Someone stood where a seal was to go. The card and the action are kept."""

    character: str
    at: str


class SealDamaged(Event):
    """A seal was hit for `amount`, and now has `damage`."""

    at: str
    amount: int
    damage: int


class SealRemoved(Event):
    """A seal was broken, cut, hacked or burnt."""

    at: str


class BombPlaced(Event):
    """A bomb was drilled into place."""

    at: str


class Exploded(Event):
    """A bomb went off."""

    at: str
    meltdown: bool


class BombLost(Event):
    """A bomb was destroyed without going off."""

    at: str


class FireSpread(Event):
    """The meltdown reached more rooms."""

    rooms: list[str]


class Destroyed(Event):
    """Rooms were destroyed, with everything in them."""

    rooms: list[str]


class Warped(Event):
    """The Starship left, with `characters` aboard."""

    character: str
    characters: list[str]


class Ended(Event):
    """The game is over."""

    winner: str
    ending: str
    medal: str | None = None
    extermination: bool


ALL = tuple(event for event in Event.__subclasses__() if event.__module__ == __name__)
