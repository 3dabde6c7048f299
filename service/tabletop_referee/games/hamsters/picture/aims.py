"""The hexes that stand for a seat's answers, so that a page can take a program or a facing by a click on the rink."""

from collections.abc import Iterator
from typing import NamedTuple

from tabletop_referee.scene import Fields
from tabletop_referee.toolkit import Hex, counted
from tabletop_schemas.hamsters.components import Direction, PowerUp
from tabletop_schemas.hamsters.state import Hamster, View

from ..actions.program import LARGEST_SIZE, cooldown_left
from ..board import Board
from ..bot.foresight import Rink
from ..vectors import REST, UNIT, as_hex


class Aim(NamedTuple):
    means: Fields
    words: str
    cooldown: int = 0
    """How many turns of coasting it would bring."""
    fatal: bool = False


def aims(view: View, board: Board, hamster: Hamster) -> dict[Hex, list[Aim]]:
    """For each hex, the answers that it stands for, the gentlest first."""
    at = board.hexes[hamster.at]
    if view.phase == "face":
        return {at.plus(step): [Aim({"direction": way}, f"It lies to your {way}.")] for way, step in UNIT.items()}
    if view.phase != "program":
        return {}
    rink, landings = Rink(board, view.options.top_speed), dict[Hex, list[Aim]]()
    for means, words, size, thrust in _programs(hamster):
        end = rink.glide(at, REST if thrust is None else rink.launch(at, as_hex(hamster.velocity), thrust))
        cooldown = cooldown_left(0, size)
        if end.fallen:
            words = f"{words} and you fall in and die, unless somebody is in the way."
        else:
            then = f" You must then coast for {counted(cooldown, 'turn')}." if cooldown else ""
            words = f"{words} and you stop here, unless somebody is in the way.{then}"
        landings.setdefault(end.at, []).append(Aim(means, words, cooldown, end.fallen))
    return landings


def _programs(hamster: Hamster) -> Iterator[tuple[Fields, str, int, Hex | None]]:
    """Each one's fields, words, size and thrust. Brakes have none, and come last since they are spent."""
    yield {"direction": None, "cleats": None, "brakes": None}, "Coast", 0, REST
    for size in range(1 if hamster.cooldown else LARGEST_SIZE + 1):
        for cleats in (False, True) if PowerUp.CLEATS in hamster.powerups else (False,):
            for direction in Direction if size + cleats else ():
                means = {"size": size or None, "direction": direction, "cleats": cleats, "brakes": None}
                words = f"Accelerate {size + cleats} {direction}" + " with cleats" * cleats
                yield means, words, size, UNIT[direction].times(size + cleats)
    if PowerUp.BRAKES in hamster.powerups:
        yield {"brakes": True}, "Brake", 0, None
