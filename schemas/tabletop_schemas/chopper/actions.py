"""What a figure can do in its turn."""

from typing import Annotated

from msgspec import Meta

from tabletop_schemas.base import Cell, Name
from tabletop_schemas.chopper.components import MAX_DROPS
from tabletop_schemas.game import Action


class FigureAction(Action):
    """What a player does with a figure."""

    figure: Name | None = None
    """The figure that acts. If absent, the one whose turn it is."""


class Move(FigureAction):
    """Make the turn's whole move, along `path` or by a way to `to` that the referee finds."""

    to: Cell | None = None
    """Where to finish. Without a `path`, the Predator is led round claymores, and then round water, where it can be."""
    path: Annotated[list[Cell], Meta(max_length=100)] | None = None
    """The hexes entered, in order."""
    heal_at: Annotated[list[Cell], Meta(max_length=MAX_DROPS)] = []
    """The medical drops that a Soldier uses on the way. With no `to` or `path`, it heals where it stands."""


class Melee(FigureAction):
    """Attack an enemy in the same hex, who then strikes back."""

    target: Name | None = None
    """If absent, the Predator, or for the Predator the Soldier in its hex."""


class Shoot(FigureAction):
    """Make the ranged or splash attack on the figure's sheet."""

    target: Name | None = None
    """The Predator must name a Soldier. A Soldier need not name the Predator."""


class BoardChopper(FigureAction, tag="board"):
    """Try to climb from an Evac hex to the chopper."""


class PlaceClaymore(FigureAction):
    """Leave a claymore in the figure's own hex."""


class Heal(FigureAction):
    """Roll to remove one of the Predator's wounds. Soldiers heal by moving with `heal_at`."""


class EndTurn(FigureAction):
    """Give up any actions that are left and pass the turn on."""
