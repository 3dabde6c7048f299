"""What to expect of a hamster that nobody touches: where it can slide to, and whether it can stay out of pits."""

from typing import NamedTuple

from tabletop_referee.toolkit import DIRECTIONS, Hex, per_board

from ..actions.collisions import Ball, Entry, slide
from ..actions.program import LARGEST_SIZE, cooldown_left
from ..board import Board
from ..vectors import REST, cut

_KEPT = 10_000
_PUSHES = [(0, REST), *((size, step.times(size)) for size in range(1, LARGEST_SIZE + 1) for step in DIRECTIONS)]


class Glide(NamedTuple):
    at: Hex
    velocity: Hex
    entered: tuple[Hex, ...]
    fallen: bool


class Rink(NamedTuple):
    """An arena at one top speed."""

    board: Board
    top_speed: int

    def launch(self, at: Hex, velocity: Hex, thrust: Hex) -> Hex:
        """The velocity after the acceleration phase."""
        return cut(velocity.plus(thrust).plus(self.board.slopes.get(at, REST)), self.top_speed)

    def glide(self, at: Hex, velocity: Hex) -> Glide:
        return _glide(*self, at, velocity)

    def options(self, at: Hex, velocity: Hex, cooldown: int) -> list[tuple[int, Glide]]:
        """Each size that a hamster without power-ups could program, with each slide that it would live through."""
        pushes = _PUSHES[:1] if cooldown else _PUSHES
        glides = ((size, self.glide(at, self.launch(at, velocity, thrust))) for size, thrust in pushes)
        return [(size, glide) for size, glide in glides if not glide.fallen]

    def is_safe(self, at: Hex, velocity: Hex, cooldown: int) -> bool:
        """Whether a hamster can sit out its cooldown and then steer clear of the pits for two more turns."""
        return _can_last(*self, at, velocity, cooldown, cooldown + 2)


@per_board(_KEPT)
def _glide(board: Board, top_speed: int, at: Hex, velocity: Hex) -> Glide:
    ball = Ball("", at, velocity)
    entered = tuple(ball.at for _, happening in slide([ball], board, top_speed) if isinstance(happening, Entry))
    return Glide(ball.at, ball.velocity, entered, ball.fallen)


@per_board(_KEPT)
def _can_last(board: Board, top_speed: int, at: Hex, velocity: Hex, cooldown: int, turns: int) -> bool:
    if not turns:
        return True
    rink = Rink(board, top_speed)
    for size, thrust in _PUSHES[:1] if cooldown else _PUSHES:
        end = rink.glide(at, rink.launch(at, velocity, thrust))
        if not end.fallen and _can_last(*rink, end.at, end.velocity, cooldown_left(cooldown, size), turns - 1):
            return True
    return False
