"""The end of a turn: reorientation, the death check and points for kills. Resigning, too."""

from tabletop_referee import ActionRule, Illegal
from tabletop_schemas.hamsters.actions import Face, Fire
from tabletop_schemas.hamsters.events import Died, Faced, Scored
from tabletop_schemas.hamsters.state import Hamster

from ..position import Hamsters
from ..rules import Rule
from ..vectors import REST, as_vector, turns_between, within
from .decisions import acknowledge, ask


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
        hamster.hurt_by, hamster.acceleration = [], 0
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


def _score(game: Hamsters, victim: Hamster) -> None:
    killers = [player for player in victim.hurt_by if player != victim.player]
    for player in killers:
        points = POINTS_PER_DEATH // len(killers)
        game.hamster(player).points += points
        text = f"{player} scores {points} points for {victim.player}."
        game.tell(Scored(rule=Rule.SCORE_SPLIT, text=text, player=player, target=victim.player, points=points))


def resign(game: Hamsters, player: str) -> None:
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
