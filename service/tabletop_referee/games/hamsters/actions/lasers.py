"""Damage, and its phase: old bursts fly on, then all shots and new bursts land together."""

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.toolkit import listed
from tabletop_schemas.hamsters.actions import Fire
from tabletop_schemas.hamsters.components import PowerUp
from tabletop_schemas.hamsters.events import BurstMoved, Damaged, Fired, Held, Weapon
from tabletop_schemas.hamsters.state import Burst, Hamster

from ..position import Hamsters
from ..rules import Rule
from ..vectors import HEADING, UNIT
from .decisions import acknowledge, ask, require_held


def begin_damage(game: Hamsters) -> None:
    flying, game.state.bursts = game.state.bursts, []
    for burst in flying:
        _fly(game, burst, Rule.POWERUP_QUAD_FLIGHT)
    _land_bursts(game)
    ask(game, "fire")


def check_fire(game: Hamsters, fire: Fire) -> None:
    shooter = game.hamster(fire.player)
    if fire.quad:
        require_held(shooter, PowerUp.QUAD_LASERS)
        if fire.target:
            raise Illegal(
                Rule.POWERUP_QUAD_FLIGHT, "A burst flies straight ahead in place of a shot: it has no target."
            )
    elif fire.target:
        _check_target(game, shooter, fire.target)
    elif fire.player not in game.asked:
        raise Illegal(Rule.LASER_SIMULTANEOUS, f"{fire.player} has no target and no quad lasers, so nothing to decide.")


def fire_all(game: Hamsters, shots: list[Fire]) -> None:
    for each in shots:
        _shoot(game, game.hamster(each.player), each)
    _land_bursts(game)
    ask(game, "face")


def ways_to_fire(game: Hamsters, player: str) -> list[Fire]:
    aimed = [Fire(player=player, target=target.player) for target in game.targets(game.hamster(player))]
    return [*aimed, Fire(player=player, quad=True), Fire(player=player)]


FIRE = ActionRule(Fire, acknowledge, check=check_fire, candidates=ways_to_fire, resolve=fire_all)


def shot_damage(shooter: Hamster) -> int:
    return 2 if PowerUp.DOUBLE_LASERS in shooter.powerups else 1


def _check_target(game: Hamsters, shooter: Hamster, name: str) -> None:
    if name == shooter.player:
        raise Illegal(Rule.LASER_SHOT, f"{name} can only shoot another hamster.")
    if name not in game.state.players or (target := game.hamster(name)).status != "alive":
        raise Illegal(Rule.LASER_SHOT, f"{name} has no hamster on the ice.")
    offset = game.hex_of(target).minus(game.hex_of(shooter))
    if offset.length > 1:
        raise Illegal(Rule.LASER_SHOT, f"{name} is {offset.length} hexes from {shooter.player}; a laser reaches 1.")
    if target not in game.targets(shooter):
        detail = f"{name} is {HEADING[offset]} of {shooter.player}, who faces {shooter.facing}: not in the front three."
        raise Illegal(Rule.LASER_ARC, detail)


def _shoot(game: Hamsters, shooter: Hamster, fire: Fire) -> None:
    player = shooter.player
    if fire.quad:
        shooter.powerups.remove(PowerUp.QUAD_LASERS)
        _fly(game, Burst(at=shooter.at, direction=shooter.facing, owner=player), Rule.POWERUP_QUAD_LASERS)
    elif fire.target:
        game.tell(
            Fired(rule=Rule.LASER_SHOT, text=f"{player} shoots {fire.target}.", player=player, target=fire.target)
        )
        damage = shot_damage(shooter)
        rule = Rule.LASER_SHOT if damage == 1 else Rule.POWERUP_DOUBLE_LASERS
        hurt(game, game.hamster(fire.target), damage, "laser", [player], rule)
    else:
        game.tell(Held(rule=Rule.LASER_SIMULTANEOUS, text=f"{player} holds fire.", player=player))


def _fly(game: Hamsters, burst: Burst, rule: Rule) -> None:
    owner, direction = burst.owner, burst.direction
    to = game.board.names.get(game.board.hexes[burst.at].plus(UNIT[direction]))
    text = f"{owner}'s burst flies {direction} from {burst.at} {f'to {to}' if to else 'into a wall'}."
    game.tell(BurstMoved(rule=rule, text=text, player=owner, from_=burst.at, to=to, direction=direction))
    if to:
        game.state.bursts.append(Burst(at=to, direction=direction, owner=owner))


def _land_bursts(game: Hamsters) -> None:
    for hamster in game.on_ice if game.state.bursts else ():
        meet_bursts(game, hamster)


MINE_DAMAGE = 1
BURST_DAMAGE = 4


def hurt(
    game: Hamsters, victim: Hamster, damage: int, weapon: Weapon, by: list[str], rule: Rule, beat: int | None = None
) -> None:
    victim.hp = max(victim.hp - damage, 0)
    credit(game, victim, by)
    source = f"a collision with {listed(by)}" if weapon == "collision" else f"{listed(by)}'s {weapon}"
    game.tell(
        Damaged(
            rule=rule,
            text=f"{victim.player} takes {damage} from {source}, and has {victim.hp} HP left.",
            beat=beat,
            player=victim.player,
            at=victim.at,
            weapon=weapon,
            by=by,
            damage=damage,
            hp=victim.hp,
        )
    )


def credit(game: Hamsters, victim: Hamster, players: list[str]) -> None:
    victim.hurt_by = [player for player in game.state.players if player in victim.hurt_by or player in players]


def meet_bursts(game: Hamsters, hamster: Hamster, beat: int | None = None) -> None:
    for burst in [burst for burst in game.state.bursts if burst.at == hamster.at]:
        game.state.bursts.remove(burst)
        hurt(game, hamster, BURST_DAMAGE, "burst", [burst.owner], Rule.POWERUP_QUAD_HIT, beat)


def meet_mines(game: Hamsters, hamster: Hamster, beat: int) -> None:
    for mine in [mine for mine in game.state.mines if mine.at == hamster.at]:
        game.state.mines.remove(mine)
        hurt(game, hamster, MINE_DAMAGE, "mine", [mine.owner], Rule.POWERUP_MINE, beat)
