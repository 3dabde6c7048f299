"""What a Xenohunters player can do."""

from typing import Annotated, Literal

from msgspec import Meta

from tabletop_schemas.base import Cell, Model, Name
from tabletop_schemas.game import Action
from tabletop_schemas.xenohunters.components import Place
from tabletop_schemas.xenohunters.state import MAX_CHARACTERS, Hand

Places = Annotated[list[Place], Meta(max_length=MAX_CHARACTERS)]


class Order(Action):
    """An action by one character."""

    character: Name


class Gift(Model):
    """Cards for an ally, handed over if the move meets it."""

    to: Name
    cards: Hand


class Move(Order):
    """A move by `path` or `to`. With neither, the character stays where it is."""

    path: Annotated[list[Cell], Meta(max_length=100)] = []
    """The squares entered, in order."""
    to: Place | None = None
    """Where to stop. Without a path the referee takes a shortest way, or in rules version 1 one that hides a Sneak."""
    gifts: Annotated[list[Gift], Meta(max_length=3)] = []
    """A hunter's gifts in passing."""


class Sneak(Move):
    """A hunter or the Alien moves up to its Speed, and hides if it starts or ends where no visible enemy sees it."""


class Sprint(Move):
    """A hunter or the Alien moves up to twice its Speed, and is revealed."""


class Scuttle(Move):
    """A Spawn moves up to its Speed."""


class Vent(Order):
    """Go from a Vent square into the Ducts, or come out on one."""

    to: Place
    """`DUCTS`, or a Vent square."""


class Melee(Order):
    """An attack on the attacker's own square or one next to it."""

    at: Place | None = None
    """The square attacked. It may be left out when the target is a character."""
    target: Name | None = None
    """A visible enemy, `egg` or `seal`. If absent: the first enemy revealed there, or else whatever is in sight."""


class Strike(Melee):
    """A hunter's melee attack, for 1 damage."""


class Claw(Melee):
    """The Alien's melee attack, for 3 damage."""


class Bite(Melee):
    """A Spawn's melee attack, for 1 damage."""


class Shove(Order):
    """Push a visible neighbour one square away, and take its place."""

    target: Name


class Rummage(Order):
    """A hunter draws from the deck whose icon it stands on."""


class Use(Order):
    """A hunter plays a card."""

    card: Name
    at: Place | None = None
    """The square to attack, bomb, detonate, seal, cut, hack or teleport to."""
    target: Name | None = None
    """The victim of a weapon, as in a melee attack, or the hunter to heal."""
    find: Name | None = None
    """The card that a Search AI looks for."""


class Give(Order):
    """A hunter hands cards to an ally, at no cost."""

    to: Name
    cards: Hand


class Drop(Order):
    """A hunter puts a card under its deck unused, at no cost."""

    card: Name


class Warp(Order):
    """A hunter on the Warp Console launches the Starship, which ends the game."""


class Sense(Order):
    """The Alien makes a hidden hunter say where it is."""

    target: Name


class Answer(Action):
    """Say where a Sensed hunter is. The referee gives the true place."""

    decoys: Places = []
    """Two false places to announce with it, which spends a Metabolic Suppressor."""
    card: Name | None = None
    """The card to spend on the decoys. By default, the first in the hand that can."""


class PlaceEgg(Action):
    """The Alien's seat places one of the starting eggs."""

    at: Place


class Lay(Order):
    """The Alien lays an egg next to itself."""

    at: Place


class Hatch(Action):
    """Bring Xenos into play from one egg, for one action each."""

    egg: Place
    brood: Annotated[list[Name], Meta(max_length=MAX_CHARACTERS)]
    """At least one is the player's own. The Alien, or else the first, takes the egg's square."""
    squares: Places = []
    """For the player's other hatchlings, in order. By default, the first free squares next to the egg."""


class Permit(Action):
    """The Alien's seat allows or denies another seat's use of an egg."""

    allow: bool


class Join(Action):
    """A seat named in a brood takes part, or declines."""

    accept: bool
    squares: Places = []
    """For its hatchlings that do not take the egg's square, in order. By default, the first free ones."""


class ChooseSide(Action):
    """A seat with no hunter left takes over its Spawn, or stays with the hunters and watches."""

    side: Literal["hunters", "xenos"]


class Done(Action):
    """End this seat's part of the phase. Unspent actions lapse."""


ALL = (
    PlaceEgg,
    Answer,
    Permit,
    Join,
    ChooseSide,
    Done,
    Warp,
    Rummage,
    Sense,
    Strike,
    Claw,
    Bite,
    Shove,
    Vent,
    Lay,
    Hatch,
    Give,
    Drop,
    Use,
    Sneak,
    Sprint,
    Scuttle,
)
