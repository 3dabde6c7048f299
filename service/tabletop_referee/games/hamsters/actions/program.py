"""Programming and acceleration."""

from collections.abc import Iterator

from msgspec.structs import asdict

from tabletop_referee import Illegal, simultaneous
from tabletop_referee.toolkit import Hex, Listing, counted
from tabletop_schemas.hamsters.actions import Program
from tabletop_schemas.hamsters.components import PowerUp
from tabletop_schemas.hamsters.events import Accelerated, MineDropped, Revealed, Sloped
from tabletop_schemas.hamsters.state import Hamster, Mine

from ..position import Hamsters
from ..rules import Rule
from ..vectors import HEADING, REST, UNIT, as_hex, as_vector, cut, spoken
from .decisions import require_held
from .lasers import begin_damage
from .movement import move_all

LARGEST_SIZE = 3


def check_program(table: Hamsters, program: Program) -> None:
    hamster = table.hamster(program.player)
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


def legal_programs(table: Hamsters, player: str) -> Listing[Program]:
    hamster = table.hamster(player)

    def each_way(size: int, cleats: bool, mine: bool) -> Iterator[Program]:
        for direction in UNIT:
            yield Program(player=player, size=size, direction=direction, cleats=cleats, drop_mine=mine)

    for mine in _with_and_without(hamster, PowerUp.MINE):
        for brakes in _with_and_without(hamster, PowerUp.BRAKES):
            yield Program(player=player, brakes=brakes, drop_mine=mine)
        for cleats in _with_and_without(hamster, PowerUp.CLEATS):
            for size in range(0 if cleats else 1, 1 if hamster.cooldown else LARGEST_SIZE + 1):
                yield each_way(size, cleats, mine)


def _with_and_without(hamster: Hamster, powerup: PowerUp) -> tuple[bool, ...]:
    return (False, True) if powerup in hamster.powerups else (False,)


@simultaneous(Program, check=check_program, legal=legal_programs)
def run_programs(table: Hamsters, programs: list[Program]) -> None:
    for each in programs:
        table.tell(Revealed(rule=Rule.PROGRAM_SECRET, **asdict(each)))
        if each.drop_mine:
            _drop_mine(table, table.hamster(each.player))
    for each in programs:
        _accelerate(table, each)
    move_all(table)
    begin_damage(table)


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


def _drop_mine(table: Hamsters, hamster: Hamster) -> None:
    player = hamster.player
    hamster.powerups.remove(PowerUp.MINE)
    table.state.mines.append(Mine(at=hamster.at, owner=player))
    table.tell(MineDropped(rule=Rule.POWERUP_MINE_TIMING, player=player, at=hamster.at))


def _accelerate(table: Hamsters, program: Program) -> None:
    hamster = table.hamster(program.player)
    hamster.acceleration = units(program)
    hamster.cooldown = cooldown_left(hamster.cooldown, program.size)
    if program.size or not hamster.cooldown:
        hamster.cooldown_after = 3 if program.size == 3 else 2 if program.size == 2 else None

    if program.brakes:
        hamster.powerups.remove(PowerUp.BRAKES)
    before = as_hex(hamster.velocity)
    wanted = REST if program.brakes else before.plus(thrust(program)).plus(_downhill(table, hamster))
    velocity = cut(wanted, table.state.options.top_speed)
    player, hamster.velocity, text = hamster.player, as_vector(velocity), ""
    if program.brakes:
        rule = Rule.POWERUP_BRAKES
    elif velocity != wanted:
        rule, text = Rule.SPEED_CAP, f"{player}'s velocity of {spoken(wanted)} is cut to {spoken(velocity)}."
    else:
        rule = Rule.SPEED_NO_FRICTION if velocity == before else Rule.ACCEL_ADD
    table.tell(Accelerated(rule=rule, player=player, velocity=hamster.velocity, cooldown=hamster.cooldown), text)


def _downhill(table: Hamsters, hamster: Hamster) -> Hex:
    pull = table.board.slopes.get(table.hex_of(hamster))
    if pull is None:
        return REST
    direction = HEADING[pull]
    table.tell(Sloped(rule=Rule.TERRAIN_SLOPE, player=hamster.player, at=hamster.at, direction=direction))
    return pull
