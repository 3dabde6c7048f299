"""The collision method: balls slide a hex a beat, off walls, pushers and each other.

It knows nothing of hit points or tokens, which never change a slide. Each stage works from what the stage before left,
so the order of the balls cannot change where they end.
"""

from collections.abc import Iterator
from itertools import combinations, filterfalse, repeat, starmap
from operator import attrgetter

from msgspec import Struct

from tabletop_referee.toolkit import Hex

from ..board import Board
from ..rules import Rule
from ..vectors import REST, cut, mirror, path, total

MOST_BEATS = 24
PUSHER_SPEED = 2
_steps_left, _has_fallen = attrgetter("steps"), attrgetter("fallen")


class Ball(Struct, eq=False):
    player: str
    at: Hex
    velocity: Hex
    steps: tuple[Hex, ...] = ()
    aim: Hex = REST
    fallen: bool = False
    shovers: frozenset[str] = frozenset()
    pushers_met: tuple[Hex, ...] = ()


class Bounce(Struct):
    ball: Ball
    step: Hex


class Clash(Struct):
    balls: list[Ball]
    rule: Rule


class Wait(Struct):
    ball: Ball


class Entry(Struct):
    ball: Ball
    from_: Hex


class Push(Struct):
    ball: Ball


class Lapse(Struct):
    ball: Ball


Happening = Bounce | Clash | Wait | Entry | Push | Lapse


def slide(balls: list[Ball], board: Board, top_speed: int) -> Iterator[tuple[int, Happening]]:
    """Move the balls. Each happening comes with its beat, while its balls are as it left them."""
    for ball in balls:
        ball.steps = path(ball.velocity)
    for beat in range(1, MOST_BEATS + 1):
        if not any(map(_steps_left, balls)):
            return
        sliding = [*filterfalse(_has_fallen, balls)]
        for ball in sliding:
            ball.aim = ball.at.plus(ball.steps[0]) if ball.steps else ball.at
            if ball.aim not in board.names:
                yield beat, _bounce(ball)
        held: set[Hex] = set()
        if any(starmap(_meet, combinations(sliding, 2))):
            yield from zip(repeat(beat), _collide(sliding, held, top_speed))
        for ball in sliding:
            if ball.aim != ball.at and ball.at not in held:
                yield beat, _step(ball, board)
                if ball.at in board.pushers and ball.at not in ball.pushers_met:
                    yield beat, _push(ball, board)
    yield from ((MOST_BEATS, Lapse(ball)) for ball in balls if ball.steps)


def _collide(balls: list[Ball], held: set[Hex], top_speed: int) -> Iterator[Happening]:
    """Adds to `held` the hexes whose balls do not move in this beat."""
    for group in _collisions(balls):
        rule = _rule_for(group)
        _exchange(group, top_speed)
        held.update(ball.at for ball in group)
        yield Clash(group, rule)
    while queued := [ball for ball in balls if ball.aim in held and ball.at not in held]:
        held.update(ball.at for ball in queued)
        yield from map(Wait, queued)


def _bounce(ball: Ball) -> Bounce:
    step, *rest = ball.steps
    ball.aim, ball.velocity = ball.at, mirror(ball.velocity, step)
    ball.steps = tuple(map(mirror, rest, repeat(step)))
    return Bounce(ball, step)


def _meet(one: Ball, other: Ball) -> bool:
    return one.aim == other.aim or (one.aim == other.at and other.aim == one.at)


def _collisions(balls: list[Ball]) -> list[list[Ball]]:
    groups: list[list[Ball]] = []
    for ball in balls:
        met = [group for group in groups if any(_meet(ball, other) for other in group)]
        groups = [group for group in groups if group not in met]
        groups.append([*(other for group in met for other in group), ball])
    return [sorted(group, key=balls.index) for group in groups if len(group) > 1]


def _rule_for(group: list[Ball]) -> Rule:
    if len(group) > 2:
        return Rule.COLLISION_GROUP
    one, other = group
    if one.aim != other.aim:
        return Rule.COLLISION_HEAD_ON
    if _catches_up(one, other) or _catches_up(other, one):
        return Rule.COLLISION_OVERTAKE
    return Rule.COLLISION_SAME_SPACE


def _catches_up(faster: Ball, slower: Ball) -> bool:
    return slower.aim == slower.at and not slower.steps and slower.at.minus(faster.at) in path(slower.velocity)


def _exchange(group: list[Ball], top_speed: int) -> None:
    shovers = frozenset(name for ball in group for name in (ball.player, *ball.shovers))
    if len(group) == 2:
        motions = [(ball.velocity, ball.steps) for ball in reversed(group)]
    else:
        motions = [_combined([other for other in group if other is not ball], top_speed) for ball in group]
    for ball, (velocity, steps) in zip(group, motions, strict=True):
        ball.velocity, ball.steps, ball.shovers = velocity, steps, shovers - {ball.player}


def _combined(balls: list[Ball], top_speed: int) -> tuple[Hex, tuple[Hex, ...]]:
    velocity = total([ball.velocity for ball in balls])
    way_left = total([step for ball in balls for step in ball.steps])
    return cut(velocity, top_speed), path(cut(way_left, top_speed))


def _step(ball: Ball, board: Board) -> Entry:
    left, ball.at, ball.steps = ball.at, ball.aim, ball.steps[1:]
    if ball.at in board.pits:
        ball.fallen, ball.velocity, ball.steps = True, REST, ()
    return Entry(ball, left)


def _push(ball: Ball, board: Board) -> Push:
    ball.pushers_met += (ball.at,)
    ball.velocity = board.pushers[ball.at].times(PUSHER_SPEED)
    ball.steps = path(ball.velocity)
    return Push(ball)
