"""What a table arranges before a mission."""

from typing import Annotated

from msgspec import Meta

from tabletop_schemas.base import Model, Name, PlayerName
from tabletop_schemas.xenohunters.campaign import Campaign
from tabletop_schemas.xenohunters.components import MISSIONS, Place


class Role(Model):
    """Who plays a hunter."""

    id: Name
    player: PlayerName


class Setup(Model):
    """Who plays what. Whatever is left out is shared among the seats that have no role yet, in seat order."""

    alien: PlayerName | None = None
    """By default, the first seat with no other role."""
    hunters: Annotated[list[Role], Meta(max_length=4)] = []
    spawn: PlayerName | None = None
    """Who runs the starting Spawn. By default a seat left over when every hunter has one, or else the Alien's."""
    eggs: Annotated[list[Place], Meta(max_length=MISSIONS)] = []
    """Starting eggs that the Alien has already chosen. It places any others with `place-egg`."""
    campaign: Campaign | None = None
    """The record so far, to play this mission as part of a campaign."""
