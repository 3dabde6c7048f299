"""A game of Candy Land. It has no secrets, so the state is also the view."""

from typing import Annotated, Literal

from msgspec import Meta

from tabletop_schemas.base import Model, Name, PlayerName
from tabletop_schemas.candyland.components import MAX_CARDS, Components, SpaceNumber
from tabletop_schemas.game import BaseOptions, BaseState

UnitId = Annotated[int, Meta(ge=1, le=16)]


class Options(BaseOptions):
    """Candy Land's options."""

    reshuffle: Literal["when-empty", "every-draw"] = "when-empty"
    """With `every-draw` each card comes from the full deck, as published analyses assume."""
    direction: Literal["forward", "any"] = "forward"
    """With `any` a unit may double back, as the letter of section 4.0 allows."""
    units_per_player: Annotated[int, Meta(ge=1, le=4)] = 1
    """How many units each player must bring home."""
    backward_cards: Literal["apply", "ignore"] = "apply"
    """With `ignore` a unit stays put when its card names a space behind it."""
    finish: Literal["overshoot", "exact"] = "overshoot"
    """With `exact` home counts as every colour and must take the card's last point."""


class Setup(Model):
    """Candy Land has nothing to arrange."""


class Unit(Model):
    """A player's piece."""

    id: UnitId
    player: PlayerName
    space: SpaceNumber
    """0 is the start, before the track."""
    resting: bool = False
    """True while a `one-turn` space holds it."""


class State(BaseState):
    """A game of Candy Land."""

    game: Literal["candyland"]
    options: Options
    components: Components | None = None
    turn: PlayerName
    units: Annotated[list[Unit], Meta(max_length=16)]
    deck: Annotated[list[Name], Meta(max_length=MAX_CARDS)]
    """The cards left to draw. Their order means nothing."""
    pending: Name | None = None
    """The card that is showing, while its player chooses a unit or a space for it."""
