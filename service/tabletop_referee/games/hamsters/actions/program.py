"""Programming and acceleration."""

from functools import lru_cache
from itertools import product

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.toolkit import Hex, counted, listed
from tabletop_schemas.hamsters.actions import Program
from tabletop_schemas.hamsters.components import Direction, PowerUp
from tabletop_schemas.hamsters.events import Accelerated, MineDropped, Revealed, Sloped
from tabletop_schemas.hamsters.state import Hamster, Mine

from ..position import Hamsters
from ..rules import Rule
from ..vectors import HEADING, REST, UNIT, as_hex, as_vector, cut, spoken
from .decisions import acknowledge, require_held
from .lasers import begin_damage
from .movement import move_all

LARGEST_SIZE = 3


def check_program(game: Hamsters, program: Program) -> None:
    hamster = game.hamster(program.player)
    if program.size > LARGEST_SIZE:
        raise Illegal(Rule.PROGRAM_SIZE, f"A program's size is 0 to {LARGEST_SIZE}, not {program.size}.")
    if program.cleats:
        require_held(hamster, PowerUp.CLEATS)
    if program.brakes:
        require_held(hamster, PowerUp.BRAKES)
    if program.drop_mine:
        require_held(hamster, PowerUp.MINE)
    if program.brakes and units(program):
        raise Illegal(Rule.POWERUP_BRAKES_TIMING, f"{program.player} may brake or accelerate, but not both.")
    if program.size and hamster.cooldown:
        raise _cooling_down(hamster)
    if not program.direction and units(program):
        raise Illegal(Rule.PROGRAM_CHOICE, f"An acceleration of {units(program)} needs a direction.")
    if program.direction and not units(program):
        raise Illegal(Rule.PROGRAM_SIZE, f"Size 0 has no direction: give a size, or leave out {program.direction}.")


def run_programs(game: Hamsters, programs: list[Program]) -> None:
    for each in programs:
        if game.is_watched:
            _reveal(game, each)
        if each.drop_mine:
            _drop_mine(game, game.hamster(each.player))
    for each in programs:
        _accelerate(game, each)
    move_all(game)
    begin_damage(game)


def legal_programs(game: Hamsters, player: str) -> tuple[Program, ...]:
    hamster = game.hamster(player)
    return _programs(player, frozenset(hamster.powerups), largest_size=0 if hamster.cooldown else LARGEST_SIZE)


@lru_cache(256)
def _programs(player: str, held: frozenset[PowerUp], largest_size: int) -> tuple[Program, ...]:
    def with_and_without(powerup: PowerUp) -> tuple[bool, ...]:
        return (False, True) if powerup in held else (False,)

    programs = []
    for drop_mine in with_and_without(PowerUp.MINE):
        for brakes in with_and_without(PowerUp.BRAKES):
            programs.append(Program(player=player, brakes=brakes, drop_mine=drop_mine))
        for cleats in with_and_without(PowerUp.CLEATS):
            for size, direction in product(range(0 if cleats else 1, largest_size + 1), Direction):
                programs.append(
                    Program(player=player, size=size, direction=direction, cleats=cleats, drop_mine=drop_mine)
                )
    return tuple(programs)


PROGRAM = ActionRule(Program, acknowledge, check=check_program, legal=legal_programs, resolve=run_programs)


def units(program: Program) -> int:
    return program.size + program.cleats


def thrust(program: Program) -> Hex:
    return UNIT[program.direction].times(units(program)) if program.direction else REST


def cooldown_left(cooldown: int, size: int) -> int:
    """The cooldown once a program of this size has run."""
    return max(size, cooldown, 1) - 1


def _cooling_down(hamster: Hamster) -> Illegal:
    size = max(hamster.cooldown_after or 2, hamster.cooldown + 1)
    detail = f"After size {size}, {hamster.player} must program size 0 for {counted(hamster.cooldown, 'more turn')}."
    return Illegal(Rule.ACCEL_THREE if size == 3 else Rule.ACCEL_TWO, detail)


def _reveal(game: Hamsters, program: Program) -> None:
    player = program.player
    parts = [f"{units(program)} {program.direction}" if program.direction else "no acceleration"]
    extras = (("cleats", program.cleats), ("brakes", program.brakes), ("a mine", program.drop_mine))
    if used := [name for name, chosen in extras if chosen]:
        parts.append(f"with {listed(used)}")
    game.tell(
        Revealed(
            rule=Rule.PROGRAM_SECRET,
            text=f"{player} programmed {', '.join(parts)}.",
            player=player,
            size=program.size,
            direction=program.direction,
            cleats=program.cleats,
            brakes=program.brakes,
            drop_mine=program.drop_mine,
        )
    )


def _drop_mine(game: Hamsters, hamster: Hamster) -> None:
    player = hamster.player
    hamster.powerups.remove(PowerUp.MINE)
    game.state.mines.append(Mine(at=hamster.at, owner=player))
    text = f"{player} drops a mine on {hamster.at}."
    game.tell(MineDropped(rule=Rule.POWERUP_MINE_TIMING, text=text, player=player, at=hamster.at))


def _accelerate(game: Hamsters, program: Program) -> None:
    hamster = game.hamster(program.player)
    hamster.acceleration = units(program)
    hamster.cooldown = cooldown_left(hamster.cooldown, program.size)
    if program.size or not hamster.cooldown:
        hamster.cooldown_after = 3 if program.size == 3 else 2 if program.size == 2 else None

    if program.brakes:
        hamster.powerups.remove(PowerUp.BRAKES)
    before = as_hex(hamster.velocity)
    wanted = REST if program.brakes else before.plus(thrust(program)).plus(_downhill(game, hamster))
    hamster.velocity = as_vector(cut(wanted, game.state.options.top_speed))
    if game.is_watched:
        _tell_velocity(game, program, before, wanted)


def _tell_velocity(game: Hamsters, program: Program, before: Hex, wanted: Hex) -> None:
    player, hamster = program.player, game.hamster(program.player)
    velocity = as_hex(hamster.velocity)
    if program.brakes:
        rule, text = Rule.POWERUP_BRAKES, f"{player} brakes to a stop."
    elif velocity != wanted:
        rule, text = Rule.SPEED_CAP, f"{player}'s velocity of {spoken(wanted)} is cut to {spoken(velocity)}."
    elif velocity != before:
        rule, text = Rule.ACCEL_ADD, f"{player} is now at {spoken(velocity)}."
    else:
        rule, text = Rule.SPEED_NO_FRICTION, f"{player} is still at {spoken(velocity)}."
    game.tell(Accelerated(rule=rule, text=text, player=player, velocity=as_vector(velocity), cooldown=hamster.cooldown))


def _downhill(game: Hamsters, hamster: Hamster) -> Hex:
    pull = game.board.slopes.get(game.hex_of(hamster))
    if pull is None:
        return REST
    direction = HEADING[pull]
    text = f"The slope on {hamster.at} pulls {hamster.player} 1 {direction}."
    game.tell(Sloped(rule=Rule.TERRAIN_SLOPE, text=text, player=hamster.player, at=hamster.at, direction=direction))
    return pull
