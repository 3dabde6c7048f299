"""The hexes that stand for a seat's answers, so that a page can take a program or a facing by a click on the rink."""

from tabletop_referee.engine.hexes import Hex
from tabletop_referee.games.hamsters.actions.program import LARGEST_SIZE
from tabletop_referee.games.hamsters.bot.foresight import Rink
from tabletop_referee.games.hamsters.position import Hamsters
from tabletop_referee.games.hamsters.vectors import REST, UNIT, as_hex
from tabletop_schemas.hamsters.components import Direction
from tabletop_schemas.hamsters.state import Hamster


def aims(game: Hamsters, hamster: Hamster) -> dict[Hex, str]:
    """For each hex, the fields of the answer that it means, as a query string."""
    at = game.hex_of(hamster)
    if game.state.phase == "face":
        return {at.plus(step): f"direction={direction}" for direction, step in UNIT.items()}
    return _landings(game, hamster) if game.state.phase == "program" else {}


def _landings(game: Hamsters, hamster: Hamster) -> dict[Hex, str]:
    """Where each program ends if nobody is in the way. The gentlest one that ends on a hex stands for it."""
    rink, at = Rink(game.board, game.state.options.top_speed), game.hex_of(hamster)
    thrusts = {"direction=": REST}
    for size in () if hamster.cooldown else range(1, LARGEST_SIZE + 1):
        thrusts |= {f"size={size}&direction={direction}": UNIT[direction].times(size) for direction in Direction}
    landings: dict[Hex, str] = {}
    for fields, thrust in thrusts.items():
        end = rink.glide(at, rink.launch(at, as_hex(hamster.velocity), thrust))
        landings.setdefault(end.at, f"{fields}&cleats=&brakes=")
    return landings
