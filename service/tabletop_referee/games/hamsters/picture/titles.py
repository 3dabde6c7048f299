"""What a tap on a hex, a hamster or a power-up explains."""

from tabletop_referee.toolkit import counted, listed, sentence, sentences, spaced
from tabletop_schemas.hamsters.components import PowerUp, Tile
from tabletop_schemas.hamsters.state import HIT_POINTS, Burst, Hamster, Mine

from ..actions.collisions import PUSHER_SPEED
from ..actions.lasers import BURST_DAMAGE, MINE_DAMAGE
from ..vectors import REST, as_hex, spoken

_TERRAIN = {
    "ice": "ice.",
    "wall": "wall. A hamster bounces off it, unhurt.",
    "pit": "pit. A hamster that enters it dies.",
    "slope": "slope. A hamster that starts a turn here gains 1 velocity to the {}.",
    "pusher": f"pusher. It throws a hamster that enters {PUSHER_SPEED} hexes to the {{}}.",
    "pad": "pad. A hamster that enters it takes the power-up that lies there, if any.",
}
_POWERUPS = {
    PowerUp.CLEATS: "accelerate by 1 more, every turn, with no cooldown for it",
    PowerUp.DOUBLE_LASERS: "every shot does 2 damage",
    PowerUp.QUAD_LASERS: f"fire one burst, which flies a hex a turn and does {BURST_DAMAGE} damage",
    PowerUp.BRAKES: "stop dead, once, in place of accelerating",
    PowerUp.MINE: f"drop it once, for {MINE_DAMAGE} damage to the first hamster that runs over it",
}


def of_hex(name: str, tile: Tile) -> str:
    return f"{name}: {_TERRAIN[tile.terrain].format(tile.direction)}"


def of_powerup(kind: PowerUp) -> str:
    return f"{sentence(spaced(kind))}: {_POWERUPS[kind]}."


def of_mine(mine: Mine) -> str:
    return f"{mine.owner}'s mine: {MINE_DAMAGE} damage to the first hamster that runs over it."


def of_burst(burst: Burst) -> str:
    return f"{burst.owner}'s burst: it flies a hex a turn to the {burst.direction}, and does {BURST_DAMAGE} damage."


def of_hamster(hamster: Hamster) -> str:
    whose = f"{hamster.player}'s hamster"
    if hamster.status != "alive":
        return f"{whose} is dead." if hamster.status == "dead" else f"{whose} has fallen into the pit on {hamster.at}."
    velocity = as_hex(hamster.velocity)
    motion = "is at rest" if velocity == REST else f"slides {spoken(velocity)} a turn"
    return sentences(
        f"{whose} on {hamster.at}, with {hamster.hp} of {HIT_POINTS} HP. It faces {hamster.facing} and {motion}.",
        hamster.cooldown and f"It must coast for {counted(hamster.cooldown, 'turn')}.",
        hamster.powerups and f"It holds {listed(map(spaced, dict.fromkeys(hamster.powerups)))}.",
    )
