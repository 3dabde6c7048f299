"""The end of a turn: reorientation, the death check and points for kills. Resigning, too."""

from tabletop_referee import Illegal, simultaneous
from tabletop_schemas.hamsters.actions import Face, Fire
from tabletop_schemas.hamsters.events import Died, Faced, Scored
from tabletop_schemas.hamsters.state import Hamster

from ..position import Hamsters
from ..rules import Rule
from ..vectors import REST, as_vector, turns_between, within
from .lasers import fire


def check_face(table: Hamsters, face: Face) -> Face:
    player, hamster = face.player, table.hamster(face.player)
    if not hamster.hp:
        raise Illegal(Rule.REORIENT_DECISION, f"{player} has no HP left, and does not turn.")
    allowed, direction = table.turning_allowance(hamster), face.direction or hamster.facing
    if allowed and direction in within(hamster.facing, allowed):
        return Face(player=player, direction=direction)
    after, turns = f"After an acceleration of {hamster.acceleration}", turns_between(hamster.facing, direction)
    if not allowed:
        raise Illegal(Rule.REORIENT_LIMIT, f"{after}, {player} cannot turn, and has nothing to decide.")
    detail = f"{after}, {player} may turn {60 * allowed} degrees; {hamster.facing} to {direction} is {60 * turns}."
    raise Illegal(Rule.REORIENT_LIMIT, detail)


def facings(table: Hamsters, player: str) -> list[Face]:
    hamster = table.hamster(player)
    return [Face(player=player, direction=each) for each in within(hamster.facing, table.turning_allowance(hamster))]


@simultaneous(Face, check=check_face, candidates=facings)
def turn_all(table: Hamsters, faces: list[Face]) -> None:
    for each in faces:
        player, hamster = each.player, table.hamster(each.player)
        direction = each.direction or hamster.facing
        table.tell(Faced(rule=Rule.REORIENT_LIMIT, player=player, direction=direction))
        hamster.facing = direction
    check_deaths(table)


POINTS_PER_DEATH = 6


def check_deaths(table: Hamsters) -> None:
    for hamster in table.state.hamsters:
        if hamster.status == "fallen" or (hamster.status == "alive" and not hamster.hp):
            _die(table, hamster)
            _score(table, hamster)
        for attacker in _attackers(hamster) if table.rules_version >= 2 else ():
            table.hamster(attacker).has_fought = True
        hamster.hurt_by, hamster.acceleration = [], 0
    # If they alone are left, they stay: those whom they outlived have not won.
    for player in table.state.resigned if table.survivors else ():
        _clear(table.hamster(player))
    if table.about_to_end:
        table.state.phase = "over"


def _die(table: Hamsters, hamster: Hamster) -> None:
    rule = Rule.TERRAIN_PIT_KILLS if hamster.status == "fallen" else Rule.DEATH_CHECK
    _clear(hamster)
    hamster.died_in = table.state.turn
    table.tell(Died(rule=rule, player=hamster.player, at=hamster.at))


def _attackers(victim: Hamster) -> list[str]:
    return [player for player in victim.hurt_by if player != victim.player]


def _score(table: Hamsters, victim: Hamster) -> None:
    killers = _attackers(victim)
    for player in killers:
        points = POINTS_PER_DEATH // len(killers)
        table.hamster(player).points += points
        table.tell(Scored(rule=Rule.SCORE_SPLIT, player=player, target=victim.player, points=points))


def resign(table: Hamsters, player: str) -> None:
    """Once the hamsters have moved, one whose player resigns stays for the turn's shots and its death check."""
    state = table.state
    if table.rules_version < 2 or state.phase == "program":
        _leave_at_once(table, player)
    elif sum(hamster.status != "dead" and hamster.player in table.playing for hamster in state.hamsters) < 2:
        if state.phase == "fire":
            fire(table, [_last_shot(table, shooter) for shooter in table.asked])
        check_deaths(table)


def _last_shot(table: Hamsters, player: str) -> Fire:
    """The game ends with the resignation, so the one player left is not asked. What they have chosen stands."""
    target = next((each.player for each in table.targets(table.hamster(player))), None)
    return next((each for each in table.answers if isinstance(each, Fire)), Fire(player=player, target=target))


def _leave_at_once(table: Hamsters, player: str) -> None:
    state = table.state
    _clear(table.hamster(player))
    asked = table.asked
    state.answers = [
        Fire(player=answer.player) if isinstance(answer, Fire) and answer.target == player else answer
        for answer in state.answers
        if answer.player in asked
    ]
    if sum(hamster.status != "dead" for hamster in state.hamsters) < 2:
        check_deaths(table)


def _clear(hamster: Hamster) -> None:
    hamster.status, hamster.hp, hamster.velocity = "dead", 0, as_vector(REST)
    hamster.cooldown, hamster.cooldown_after, hamster.powerups = 0, None, []
