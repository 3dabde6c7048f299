"""A game of Xenohunters, secrets and all."""

from typing import Annotated, Literal

from msgspec import Meta

from tabletop_schemas.base import MAX_COUNT, Cell, Count, Model, Name, PlayerName, Players
from tabletop_schemas.game import BaseOptions, BaseState
from tabletop_schemas.xenohunters.campaign import Campaign, Debrief
from tabletop_schemas.xenohunters.components import (
    MAX_AMOUNT,
    MAX_CARDS,
    MAX_CARRY,
    MAX_ROOMS,
    Amount,
    Components,
    Place,
)

MAX_CHARACTERS = 20
MAX_BROOD = 5
MAX_EGGS = 6
MAX_BOMBS = 3
MAX_SEALS = 12
SEAL_HEALTH = 6

Status = Literal["visible", "hidden", "dead", "unhatched"]
Phase = Literal["eggs", "hunters", "xenos"]
StatOrder = Literal["aim-health-carry-speed", "aim-health-speed-carry"]
Hand = Annotated[list[Name], Meta(max_length=MAX_CARRY)]
Rooms = Annotated[list[Name], Meta(max_length=MAX_ROOMS + 1)]


class Options(BaseOptions):
    """Xenohunters' options."""

    stat_order: StatOrder = "aim-health-carry-speed"
    """How to read the four unlabelled numbers on a hunter's sheet. The second order swaps Carry Limit and Speed."""
    starting_spawn: Literal["ducts", "must-hatch", "none"] = "ducts"
    """Whether the three purple Spawn start alive in the Ducts, have to hatch first, or stay in the box."""
    team_vision: Literal["off", "on"] = "off"
    """With `on`, allied seats see each other's positions and hands."""
    hidden_contact: Literal["overlap", "bump"] = "overlap"
    """With `bump`, a move stops short of a hidden enemy, both are revealed, and the action is spent."""
    egg_limit: Literal["six-a-game", "six-at-once"] = "six-a-game"
    """With `six-at-once`, the Alien may Lay whenever fewer than six eggs are in play."""
    last_hunter_dies_in_meltdown: Literal["hunters-win", "xenos-win"] = "hunters-win"
    """Who wins if the last hunter dies after the Reactor has blown, while a Xeno or an egg is left. From rules
    version 2, on mission 004 it is always the Xenos."""
    warp_without_meltdown: Literal["standard", "no-winner", "xenos-win"] = "standard"
    """Who wins if the Starship leaves with the Reactor intact. A new game turns `standard` into `xenos-win`, or
    before rules version 3 into `no-winner`."""
    round_limit: Count = 40
    """The last round, unless a meltdown is running. 0 for no limit."""


class Piece(Model):
    """What a state and a view both say of a character."""

    id: Name
    """A hunter's name, `alien`, or a Spawn's colour and number, such as `purple-1`."""
    player: PlayerName
    status: Status
    at: Place | None = None
    """Absent when it is out of play, and in the view of a seat that may not know."""
    last_seen: Annotated[list[Place], Meta(max_length=3)] = []
    """Where a hidden character was last seen or announced: three places after a Metabolic Suppressor."""
    damage: Annotated[int, Meta(ge=0, le=99)]
    actions: Annotated[int, Meta(ge=0, le=MAX_AMOUNT + 3)]
    """How many it has left this round."""
    hand: Hand = []
    """A hunter's cards. Absent in the view of a seat that may not know."""
    armour: Amount | None = None
    """How much more damage its armour will absorb."""
    focused: bool = False
    """True if its next attack hits without a roll."""
    boosted: bool = False
    """True if it has taken Adrenaline this round."""
    crowded: bool = False
    """True if it was revealed on a square that is not free, and had nowhere to give way to."""


class Character(Piece):
    """A hunter, the Alien or a Spawn."""


class Seal(Model):
    """A sealed door, airlock or Vent."""

    id: Cell
    """Its square."""
    damage: Annotated[int, Meta(ge=0, le=SEAL_HEALTH - 1)]


class Handover(Model):
    """A gift that cannot be repeated until someone pays for an action."""

    from_: Name
    to: Name


class Hatchling(Model):
    """A member of a brood that is about to hatch."""

    id: Name
    at: Place | None = None
    """Absent until its seat has agreed."""


class Question(Model, tag_field="type"):
    """A decision that holds up the game."""

    player: PlayerName
    """Who must answer."""


class SenseQuestion(Question, tag="sense"):
    """A Sensed hunter must say where it is, with `answer`."""

    character: Name


class BroodQuestion(Question):
    """A decision about a brood."""

    asker: PlayerName
    egg: Place
    brood: Annotated[list[Hatchling], Meta(min_length=1, max_length=MAX_BROOD)]


class LeaveQuestion(BroodQuestion, tag="leave"):
    """The Alien's seat must allow or deny another seat's use of an egg, with `permit`."""


class JoinQuestion(BroodQuestion, tag="join"):
    """A seat named in a brood must choose its squares or decline, with `join`."""


class SideQuestion(Question, tag="side"):
    """A seat with no hunter left must say whether it goes over to the Xenos, with `choose-side`."""


Decision = SenseQuestion | LeaveQuestion | JoinQuestion | SideQuestion


class PublicState(BaseState):
    """The part of a game of Xenohunters that everyone knows."""

    game: Literal["xenohunters"]
    options: Options
    components: Components | None = None
    round: Annotated[int, Meta(ge=1, le=MAX_COUNT)]
    phase: Phase
    """`eggs` while the Alien places the starting eggs."""
    done: Players = []
    """The seats that have ended their part of this phase."""
    pending: Annotated[list[Decision], Meta(max_length=4)] = []
    """Decisions to be made, in order, before anything else."""
    eggs: Annotated[list[Place], Meta(max_length=MAX_EGGS)] = []
    eggs_laid: Count
    """How often the Alien has used Lay."""
    bombs: Annotated[list[Place], Meta(max_length=MAX_BOMBS)] = []
    seals: Annotated[list[Seal], Meta(max_length=MAX_SEALS)] = []
    destroyed: Rooms = []
    """The rooms that are gone, among which `starship` and `ducts` may be."""
    burning: Rooms = []
    """The destroyed rooms that the meltdown has reached. Empty until a Reactor blows."""
    gifts: Annotated[list[Handover], Meta(max_length=12)] = []
    """The gifts made since the last paid action."""
    denied: Players = []
    """The seats that were denied an egg in this phase."""
    outcome: Debrief | None = None
    """Present once the game is over."""
    campaign: Campaign | None = None
    """In a campaign, the record so far. It takes in this mission when the game ends."""


class State(PublicState):
    """A game of Xenohunters. A deck holds every card of its colour that is in no hand."""

    characters: Annotated[list[Character], Meta(max_length=MAX_CHARACTERS)]
    """Hunters, the Alien, then Spawn. A hunter's three Spawn join the list when it dies."""
    under: Annotated[list[Name], Meta(max_length=MAX_CARDS)] = []
    """Cards put under their decks, oldest first. They are drawn in this order once the cards above have gone."""
