"""What can happen in the holodeck race."""

from tabletop_schemas.game import Event


class Stepped(Event):
    """A piece stepped to a neighbouring square."""

    player: str
    piece: int
    from_: str
    to: str
    cost: int
    """In moves."""


class Hopped(Event):
    """A piece switched white squares."""

    player: str
    piece: int
    from_: str
    to: str


class Escaped(Event):
    """A piece reached green and left the holodeck."""

    player: str
    piece: int


class Placed(Event):
    """An object came from the supply."""

    player: str | None = None
    """Absent at set-up."""
    object: str
    kind: str
    quadrant: int
    at: str
    supply: int
    """How many of its kind the supply now holds."""


class Removed(Event):
    """An object went back to the supply."""

    player: str
    object: str
    kind: str
    quadrant: int
    at: str
    supply: int
    """How many of its kind the supply now holds."""


class Moved(Event):
    """An object moved within its quadrant."""

    player: str
    object: str
    kind: str
    quadrant: int
    from_: str
    to: str
    path: list[str]


class Carried(Event):
    """A piece travelled with the blue block under it."""

    player: str
    piece: int
    from_: str
    to: str


class Trapped(Event):
    """A piece and a blue block met."""

    player: str
    piece: int
    at: str


class Stunned(Event):
    """A piece and a yellow block met."""

    player: str
    piece: int
    at: str


class Freed(Event):
    """A piece that was trapped or stunned can step again."""

    player: str
    piece: int
    at: str


class SentBack(Event):
    """A red block or a Hirogen sent a piece to the start."""

    player: str
    piece: int
    from_: str
    to: str


class Teleported(Event):
    """A piece went from one yellow block to another."""

    player: str
    piece: int
    from_: str
    to: str


class MustDecide(Event):
    """A teleport waits for the quadrant's owner."""

    player: str
    pieces: list[int]
    """The pieces of which one may go."""
    answers: list[str]


class NoTeleport(Event):
    """A quadrant had a piece on yellow and a second yellow block, but nobody teleported."""

    player: str


class Attacked(Event):
    """A Hirogen attacked a piece."""

    player: str
    """The piece's owner."""
    piece: int
    object: str
    from_: str
    at: str
    coins: list[str]
    hit: bool


class Sheltered(Event):
    """A Hirogen stood next to a piece that it could not attack."""

    player: str
    piece: int
    object: str
    at: str


class Passed(Event):
    """A player gave up the rest of a turn."""

    player: str


class TurnBegan(Event):
    """The turn went to the next quadrant."""

    player: str
    round: int


class Won(Event):
    """A player's last piece got out."""

    player: str


class Drawn(Event):
    """The last round ended with no winner."""

    round: int


ALL = (
    Stepped, Hopped, Escaped, Placed, Removed, Moved, Carried, Trapped, Stunned, Freed, SentBack,
    Teleported, MustDecide, NoTeleport, Attacked, Sheltered, Passed, TurnBegan, Won, Drawn,
)  # fmt: skip
