"""A track and its deck."""

from typing import Annotated, Literal

from msgspec import Meta

from tabletop_schemas.base import Model, Name
from tabletop_schemas.game import BaseComponents

MAX_SPACES = 2000
MAX_CARDS = 1000

SpaceNumber = Annotated[int, Meta(ge=0, le=MAX_SPACES)]


class Space(Model):
    """One space. It has a colour, a name or both."""

    terrain: Name | None = None
    """Its colour."""
    name: Name | None = None
    shortcut: SpaceNumber | None = None
    """The space that a unit finishing here goes on to."""
    sticky: Literal["until-terrain", "one-turn"] | None = None
    """How a unit finishing here is held."""


class Card(Model):
    """One kind of card. It shows squares of a colour, or names a space."""

    terrain: Name | None = None
    count: Annotated[int, Meta(ge=1, le=4)] | None = None
    """How many squares a colour card shows. One, if absent."""
    name: Name | None = None
    copies: Annotated[int, Meta(ge=1, le=MAX_CARDS)]


class Components(BaseComponents):
    """A track and its deck."""

    track: Annotated[list[Space], Meta(max_length=MAX_SPACES)]
    """The spaces from 1 on. The last is home."""
    deck: Annotated[list[Card], Meta(max_length=200)]
