"""Vector arithmetic. Turning the arguments by 60 degrees turns every result with them."""

from functools import cache

from tabletop_referee.toolkit import DIRECTIONS, Hex
from tabletop_schemas.hamsters.components import Direction
from tabletop_schemas.hamsters.state import Vector

REST = Hex(0, 0)
UNIT = dict(zip(Direction, DIRECTIONS, strict=True))
HEADING = dict(zip(DIRECTIONS, Direction, strict=True))
_INDEX = {direction: index for index, direction in enumerate(Direction)}


def as_hex(vector: Vector) -> Hex:
    return Hex(vector.q, vector.r)


def as_vector(vector: Hex) -> Vector:
    return Vector(q=vector.q, r=vector.r)


def total(vectors: list[Hex]) -> Hex:
    return Hex(sum(vector.q for vector in vectors), sum(vector.r for vector in vectors))


def turns_between(first: Direction, second: Direction) -> int:
    """In sixths of a circle, the shorter way round."""
    apart = abs(_INDEX[first] - _INDEX[second])
    return min(apart, 6 - apart)


@cache
def within(facing: Direction, turns: int) -> tuple[Direction, ...]:
    """The directions that are at most so many turns from this one."""
    return tuple(direction for direction in Direction if turns_between(facing, direction) <= turns)


@cache
def arc(facing: Direction) -> tuple[Hex, ...]:
    """The steps to the three hexes at a hamster's front."""
    return tuple(UNIT[direction] for direction in within(facing, 1))


@cache
def legs(vector: Hex) -> tuple[tuple[int, Hex], tuple[int, Hex]]:
    """A vector other than rest, as one or more steps in a direction and then none or more in the next anticlockwise."""
    for first, second in zip(DIRECTIONS, DIRECTIONS[1:] + DIRECTIONS[:1], strict=True):
        along = vector.r * second.q - vector.q * second.r
        across = vector.q * first.r - vector.r * first.q
        if along > 0 and across >= 0:
            return (along, first), (across, second)
    raise ValueError("Rest has no direction.")


@cache
def cut(vector: Hex, length: int) -> Hex:
    """The vector, shortened if need be to the nearest one of this length. A tie goes to the clockwise side."""
    if vector.length <= length:
        return vector
    (along, first), (_, second) = legs(vector)
    kept = (2 * along * length + vector.length) // (2 * vector.length)
    return first.times(kept).plus(second.times(length - kept))


@cache
def path(vector: Hex) -> tuple[Hex, ...]:
    """The single steps that stay closest to the vector's line."""
    return tuple(cut(vector, length + 1).minus(cut(vector, length)) for length in range(vector.length))


@cache
def mirror(vector: Hex, step: Hex) -> Hex:
    """The vector reflected in the hexside that the step runs into."""
    return vector.minus(
        step.times(2 * vector.q * step.q + 2 * vector.r * step.r + vector.q * step.r + vector.r * step.q)
    )


def spoken(velocity: Hex) -> str:
    """Such as `2 east and 1 south-east`."""
    if velocity == REST:
        return "rest"
    return " and ".join(f"{count} {HEADING[step]}" for count, step in sorted(legs(velocity), reverse=True) if count)


def motion(velocity: Hex) -> str:
    """`at rest`, or such as `sliding 2 east`."""
    return "at rest" if velocity == REST else f"sliding {spoken(velocity)}"
