"""The end of a turn: reorientation, the death check and points for kills. Resigning, too."""

from tabletop_referee import ActionRule, Illegal
from tabletop_schemas.hamsters.actions import Face, Fire
from tabletop_schemas.hamsters.events import Died, Faced, Scored
from tabletop_schemas.hamsters.state import Hamster

from ..position import Hamsters
from ..rules import Rule
from ..vectors import REST, as_vector, turns_between, within
from .decisions import acknowledge, ask
from .lasers import fire_all


def check_face(game: Hamsters, face: Face) -> Face:
    player, hamster = face.player, game.hamster(face.player)
    if not hamster.hp:
        raise Illegal(Rule.REORIENT_DECISION, f"{player} has no HP left, and does not turn.")
    allowed, direction = game.turning_allowance(hamster), face.direction or hamster.facing
    if allowed and direction in within(hamster.facing, allowed):
        return Face(player=player, direction=direction)
    after, turns = f"After an acceleration of {hamster.acceleration}", turns_between(hamster.facing, direction)
    if not allowed:
        raise Illegal(Rule.REORIENT_LIMIT, f"{after}, {player} cannot turn, and has nothing to decide.")
    detail = f"{after}, {player} may turn {60 * allowed} degrees; {hamster.facing} to {direction} is {60 * turns}."
    raise Illegal(Rule.REORIENT_LIMIT, detail)


def turn_all(game: Hamsters, faces: list[Face]) -> None:
    for each in faces:
        player, hamster = each.player, game.hamster(each.player)
        direction = each.direction or hamster.facing
        if game.is_watched:
            text = f"{player} {'still faces' if direction == hamster.facing else 'turns to face'} {direction}."
            game.tell(Faced(rule=Rule.REORIENT_LIMIT, text=text, player=player, direction=direction))
        hamster.facing = direction
    end_turn(game)


def facings(game: Hamsters, player: str) -> list[Face]:
    hamster = game.hamster(player)
    return [Face(player=player, direction=each) for each in within(hamster.facing, game.turning_allowance(hamster))]


FACE = ActionRule(Face, acknowledge, check=check_face, candidates=facings, resolve=turn_all)


POINTS_PER_DEATH = 6


def end_turn(game: Hamsters) -> None:
    for hamster in game.state.hamsters:
        if hamster.status == "fallen" or (hamster.status == "alive" and not hamster.hp):
            _die(game, hamster)
            _score(game, hamster)
        for attacker in _attackers(hamster) if game.rules_version >= 2 else ():
            game.hamster(attacker).has_fought = True
        hamster.hurt_by, hamster.acceleration = [], 0
    # If they alone are left, they stay: those whom they outlived have not won.
    for player in game.state.resigned if game.survivors else ():
        _clear(game.hamster(player))
    if game.about_to_end:
        game.state.phase = "over"
    else:
        game.state.turn += 1
        ask(game, "program")


def _die(game: Hamsters, hamster: Hamster) -> None:
    player = hamster.player
    if hamster.status == "fallen":
        rule, text = Rule.TERRAIN_PIT_KILLS, f"{player} dies in the pit on {hamster.at}."
    else:
        rule, text = Rule.DEATH_CHECK, f"{player} has no HP left, and dies."
    _clear(hamster)
    hamster.died_in = game.state.turn
    game.tell(Died(rule=rule, text=text, player=player, at=hamster.at))


def _attackers(victim: Hamster) -> list[str]:
    return [player for player in victim.hurt_by if player != victim.player]


def _score(game: Hamsters, victim: Hamster) -> None:
    killers = _attackers(victim)
    for player in killers:
        points = POINTS_PER_DEATH // len(killers)
        game.hamster(player).points += points
        text = f"{player} scores {points} points for {victim.player}."
        game.tell(Scored(rule=Rule.SCORE_SPLIT, text=text, player=player, target=victim.player, points=points))


def resign(game: Hamsters, player: str) -> None:
    """Once the hamsters have moved, one whose player resigns stays for the turn's shots and its death check."""
    state = game.state
    if game.rules_version < 2 or state.phase == "program":
        _leave_at_once(game, player)
    elif sum(hamster.status != "dead" and hamster.player in game.playing for hamster in state.hamsters) < 2:
        if state.phase == "fire":
            fire_all(game, [_last_shot(game, shooter) for shooter in game.asked])
        end_turn(game)


def _last_shot(game: Hamsters, player: str) -> Fire:
    """The game ends with the resignation, so the one player left is not asked. What they have chosen stands."""
    target = next((each.player for each in game.targets(game.hamster(player))), None)
    return next((each for each in game.answers if isinstance(each, Fire)), Fire(player=player, target=target))


def _leave_at_once(game: Hamsters, player: str) -> None:
    state = game.state
    _clear(game.hamster(player))
    asked = game.asked
    state.answers = [
        Fire(player=answer.player) if isinstance(answer, Fire) and answer.target == player else answer
        for answer in state.answers
        if answer.player in asked
    ]
    if sum(hamster.status != "dead" for hamster in state.hamsters) < 2:
        end_turn(game)


def _clear(hamster: Hamster) -> None:
    hamster.status, hamster.hp, hamster.velocity = "dead", 0, as_vector(REST)
    hamster.cooldown, hamster.cooldown_after, hamster.powerups = 0, None, []
