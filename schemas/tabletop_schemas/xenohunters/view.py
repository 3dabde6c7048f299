"""What one seat, or a spectator, knows of a game of Xenohunters."""

from typing import Annotated, Literal

from msgspec import Meta

from tabletop_schemas.base import Count, Model
from tabletop_schemas.xenohunters.components import DeckId
from tabletop_schemas.xenohunters.state import MAX_CHARACTERS, Piece, PublicState

Kind = Literal["hunter", "alien", "spawn"]


class SeenCharacter(Piece):
    """A character, as far as the viewer knows it."""

    kind: Kind
    health: Count
    """How much damage kills it."""
    hand_size: Count


class SeenDeck(Model):
    """A face-down deck."""

    id: DeckId
    size: Count


class View(PublicState):
    """What one seat, or a spectator, knows of a game of Xenohunters."""

    characters: Annotated[list[SeenCharacter], Meta(max_length=MAX_CHARACTERS)]
    decks: Annotated[list[SeenDeck], Meta(max_length=4)]
