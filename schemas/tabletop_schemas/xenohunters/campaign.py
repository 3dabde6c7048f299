"""How a mission ended, and the record that a campaign carries from one mission to the next."""

from typing import Annotated, Literal

from msgspec import Meta

from tabletop_schemas.base import Model, Name
from tabletop_schemas.xenohunters.components import MISSIONS, MedalId

Winner = Literal["hunters", "xenos", "nobody"]
Ending = Literal[
    "xenos-dead", "hunters-dead", "all-dead", "sacrifice", "escape", "stowaway", "retreat", "round-limit", "resignation"
]
Hunters = Annotated[list[Name], Meta(max_length=4)]


class Debrief(Model):
    """How a mission ended."""

    winner: Winner
    ending: Ending
    """`sacrifice` is the last hunter's death in a meltdown, and `retreat` a Warp with no meltdown."""
    medal: MedalId | None = None
    """The best medal earned."""
    extermination: bool = False
    escaped: Hunters = []
    """The hunters who warped away."""


class Campaign(Model, omit_defaults=False):
    """A campaign so far. An empty one starts a campaign; the one in a finished state starts the next mission."""

    version: Literal[1] = 1
    """The version of this format."""
    missions: Annotated[list[Debrief], Meta(max_length=MISSIONS)] = []
    """The missions played, from the first."""
    dead: Hunters = []
    """The hunters who will not come back."""
    runs: Annotated[list[Literal["hunter-run", "extinction-run"]], Meta(max_length=2)] = []
    """The honours of a finished campaign."""
