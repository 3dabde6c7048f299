"""A holodeck race. It has no secrets, so the state is also the view."""

from typing import Annotated, Literal

from msgspec import Meta

from tabletop_schemas.base import MAX_COUNT, Cell, Model, Name, PlayerName, pattern
from tabletop_schemas.game import BaseOptions, BaseState
from tabletop_schemas.hirogen.components import MAX_EXTRA, MAX_STOCK, Components, Kind

MAX_PIECES = 48
MAX_OBJECTS = len(Kind) * (MAX_STOCK + 4 * MAX_EXTRA)

PieceId = Annotated[int, Meta(ge=1, le=99)]
QuadrantNumber = Annotated[int, Meta(ge=1, le=99)]
Spot = Annotated[
    str,
    Meta(min_length=2, max_length=11),
    pattern(
        "[A-Z]{1,2}[1-9][0-9]{0,2}(/[A-Z]{1,2}[1-9][0-9]{0,2})?",
        "a square such as C3, or an edge such as C3/D3",
        fold="upper",
    ),
]
Coin = Literal["heads", "tails"]


class Options(BaseOptions):
    """The race's options."""

    pieces_per_player: Annotated[int, Meta(ge=2, le=6)] = 2
    """How many pieces each player must get out."""
    effects_scope: Literal["active-quadrant", "all-quadrants"] = "active-quadrant"
    """With `all-quadrants` teleports and attacks happen everywhere after every turn, the active quadrant first."""
    free_move_range: Literal["anywhere", "one-step"] = "anywhere"
    """With `one-step` yellow blocks and Hirogen move a single square, as red blocks do."""
    empty_supply_removal: Literal["own-quadrant", "any-quadrant"] = "own-quadrant"
    """With `any-quadrant` a whole turn can take an object that has run out from one opponent to another."""
    wall_corners: Literal["both-routes", "either-route"] = "both-routes"
    """With `either-route` any wall that touches a corner bars the diagonals through it."""
    round_limit: Annotated[int, Meta(ge=0, le=100_000)] = 100
    """The last round that is played, or 0 for no limit."""


class Setup(Model):
    """The race has nothing to arrange. To choose where the first hazards stand, send `rolls`."""


class Piece(Model):
    """A player's pawn. It is always in that player's quadrant."""

    id: PieceId
    """Pieces are numbered from 1 round the table."""
    player: PlayerName
    at: Cell
    """A piece whose square is the green one is out of the holodeck."""
    stun: Annotated[int, Meta(ge=1, le=2)] | None = None
    """How many of its owner's turns must end before a yellow block lets it step."""
    hopped: bool = False
    """True if it has hopped since the last paid move."""


class Obstacle(Model):
    """An object on the board: a block, a Hirogen or a wall."""

    id: Name
    """Such as `blue-2`. A placed object takes the lowest number that its kind has free."""
    kind: Kind
    quadrant: QuadrantNumber
    """Quadrant 1 belongs to the first player, and so on."""
    at: Spot
    """Its square, or for a wall the two squares that it parts."""


class Pending(Model):
    """A teleport that waits for a decision."""

    player: PlayerName
    """The owner of the quadrant, who decides."""
    coin: Coin


class Transfer(Model):
    """An object that was taken from an opponent's quadrant, and must be placed in another."""

    kind: Kind
    quadrant: QuadrantNumber
    """Where it came from."""


class State(BaseState):
    """A holodeck race."""

    game: Literal["hirogen"]
    options: Options
    components: Components | None = None
    round: Annotated[int, Meta(ge=1, le=MAX_COUNT)]
    """It is one past `round_limit` once that has ended the game."""
    turn: PlayerName
    moves_left: Annotated[int, Meta(ge=0, le=2)]
    """0 only while a decision is pending, or once the game is won."""
    pieces: Annotated[list[Piece], Meta(max_length=MAX_PIECES)]
    objects: Annotated[list[Obstacle], Meta(max_length=MAX_OBJECTS)]
    """All that is on the board. The rest of each kind is the supply."""
    pending: Pending | None = None
    transfer: Transfer | None = None
