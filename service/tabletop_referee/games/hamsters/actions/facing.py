"""The reorientation phase."""

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.games.hamsters.actions.death import end_turn
from tabletop_referee.games.hamsters.actions.decisions import acknowledge
from tabletop_referee.games.hamsters.position import Hamsters
from tabletop_referee.games.hamsters.rules import Rule
from tabletop_referee.games.hamsters.vectors import turns_between
from tabletop_schemas.hamsters.actions import Face
from tabletop_schemas.hamsters.components import Direction
from tabletop_schemas.hamsters.events import Faced


def check_face(game: Hamsters, face: Face) -> Face:
    player, hamster = face.player, game.hamster(face.player)
    if not hamster.hp:
        raise Illegal(Rule.REORIENT_DECISION, f"{player} has no HP left, and does not turn.")
    allowed, after = game.turning_allowance(hamster), f"After an acceleration of {hamster.acceleration}"
    if not allowed:
        raise Illegal(Rule.REORIENT_LIMIT, f"{after}, {player} cannot turn, and has nothing to decide.")
    direction = face.direction or hamster.facing
    if (turns := turns_between(hamster.facing, direction)) > allowed:
        detail = f"{after}, {player} may turn {60 * allowed} degrees; {hamster.facing} to {direction} is {60 * turns}."
        raise Illegal(Rule.REORIENT_LIMIT, detail)
    return Face(player=player, direction=direction)


def turn_all(game: Hamsters, faces: list[Face]) -> None:
    for each in faces:
        player, hamster = each.player, game.hamster(each.player)
        direction = each.direction or hamster.facing
        text = f"{player} {'still faces' if direction == hamster.facing else 'turns to face'} {direction}."
        hamster.facing = direction
        game.tell(Faced(rule=Rule.REORIENT_LIMIT, text=text, player=player, direction=direction))
    end_turn(game)


def facings(game: Hamsters, player: str) -> list[Face]:
    return [Face(player=player, direction=direction) for direction in Direction]


FACE = ActionRule(Face, acknowledge, check=check_face, candidates=facings, resolve=turn_all)
