"""A mission's map and medals, the characters' sheets and the equipment cards."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from tabletop_schemas.base import Cell, Label, Model, Name, pattern
from tabletop_schemas.game import BaseComponents
from tabletop_schemas.maps import Map

DUCTS = "DUCTS"
MISSIONS = 4
MAX_SIDE = 64
MAX_ROOMS = 100
MAX_CARDS = 480
MAX_CARRY = 12
MAX_AMOUNT = 20

Place = Annotated[
    str,
    Meta(min_length=2, max_length=5),
    pattern(f"([A-Z]{{1,2}}[1-9][0-9]{{0,2}}|{DUCTS})", f"a square, such as C7, or {DUCTS}", fold="upper"),
]
Mission = Annotated[int, Meta(ge=1, le=MISSIONS)]
Amount = Annotated[int, Meta(ge=1, le=MAX_AMOUNT)]
Aim = Annotated[int, Meta(ge=1, le=6)]
Health = Annotated[int, Meta(ge=1, le=99)]
Speed = Annotated[int, Meta(ge=1, le=MAX_CARRY)]
Headcount = Annotated[int, Meta(ge=1, le=4)]

DeckId = Literal["military", "engineering", "medical", "science"]
MedalId = Literal["bronze", "silver", "gold"]
Colour = Literal["red", "blue", "orange", "green"]
EffectId = Literal[
    "weapon",
    "grenade",
    "armour",
    "bomb",
    "detonator",
    "seal",
    "torch",
    "heal",
    "jelly",
    "suppressor",
    "boost",
    "focus",
    "teleport",
    "hack",
    "search",
    "tracker",
]


class Marked(Model):
    """A name tied to a square."""

    id: Name
    at: Cell


class Room(Marked):
    """A Station room's name, tied to any one of its squares."""

    shielded_rounds: Annotated[int, Meta(ge=0, le=99)] = 0
    """For this many rounds no bomb can be put on a Reactor in it."""


class Medal(Model):
    """What a hunter win must also achieve to earn a medal. Each medal needs those below it too."""

    id: MedalId
    meltdown: bool = False
    """A Reactor has been blown up."""
    escaped: Headcount | None = None
    """At least this many hunters warp away."""
    escapee: Name | None = None
    """This hunter warps away."""
    extermination: bool = False
    """No Xeno and no egg is left, while a hunter lives."""
    survivors: Headcount | None = None
    """At least this many hunters are alive at the end."""


class XenoSheet(Model):
    """The stats of the Alien, or of every Spawn."""

    aim: Aim
    """The lowest roll that hits."""
    health: Health
    speed: Speed


class HunterSheet(Model):
    """A hunter's stats."""

    id: Name
    colour: Colour
    """Also the colour of the Spawn that the hunter's death brings."""
    deck: DeckId
    """The deck that the hunter is dealt from, and rummages in without noise."""
    aim: Aim
    """The lowest roll that hits."""
    health: Health
    carry: Speed
    """The most cards that the hunter may hold."""
    speed: Speed


class Card(Model):
    """One kind of equipment card."""

    id: Name
    name: Label | None = None
    """What events call it, if not its id with capitals."""
    deck: DeckId
    copies: Annotated[int, Meta(ge=1, le=MAX_CARDS)]
    noise: Literal["loud", "sneaky"]
    """A loud card reveals its user."""
    effect: EffectId
    amount: Amount | None = None
    """Damage dealt (weapon, grenade), absorbed (armour) or removed (heal), or actions gained (boost)."""
    range: Annotated[int, Meta(ge=1, le=MAX_SIDE)] | None = None
    """In king steps, for a weapon, grenade, teleport or suppressor. Without it there is no limit."""


class Components(BaseComponents):
    """A mission's map and medals, the characters' sheets and the equipment cards."""

    map: ClassVar[Map] = Map(cells_in=("rooms", "starts"))

    mission: Mission
    """Its place in a campaign, the number of eggs at the start, and the number of cards dealt to each hunter."""
    rows: Annotated[list[Annotated[str, Meta(max_length=3 * MAX_SIDE)]], Meta(max_length=MAX_SIDE)]
    """The map. Rows are lettered from A and columns numbered from 1; spaces are ignored.

    `.` floor, `#` wall, `-` outside, `+` door, `A` airlock, `R` Reactor, `W` Warp Console, `v` Vent, `C` cannon, `m`
    Military, `e` Engineering, `h` Medical and `s` Science icon, `1` to `4` the hunters' squares on the Starship.
    """
    rooms: Annotated[list[Room], Meta(max_length=MAX_ROOMS)] = []
    """Names for Station rooms, each with any one of its squares. A room without one is named like `room-a1`."""
    starts: Annotated[list[Marked], Meta(max_length=4)] = []
    """Hunters who start somewhere other than their numbered squares."""
    medals: Annotated[list[Medal], Meta(max_length=3)]
    """From the lowest up."""
    hunters: Annotated[list[HunterSheet], Meta(min_length=4, max_length=4)]
    """In roster order."""
    alien: XenoSheet
    spawn: XenoSheet
    cards: Annotated[list[Card], Meta(max_length=100)]
