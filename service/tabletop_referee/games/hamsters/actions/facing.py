"""The reorientation phase."""

from collections.abc import Iterator

from tabletop_referee.engine.game import ActionRule
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.games.hamsters.actions.death import end_turn
from tabletop_referee.games.hamsters.actions.decisions import ask, collect, require_open
from tabletop_referee.games.hamsters.position import Hamsters
from tabletop_referee.games.hamsters.rules import Rule
from tabletop_referee.games.hamsters.vectors import turns_between
from tabletop_schemas.hamsters.actions import Face
from tabletop_schemas.hamsters.components import Direction
from tabletop_schemas.hamsters.events import Faced


def begin_reorientation(game: Hamsters) -> None:
    if not ask(game, "face"):
        end_turn(game)


def check_face(game: Hamsters, face: Face) -> Face:
    player, hamster = face.player, require_open(game, face)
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


def apply_face(game: Hamsters, face: Face) -> None:
    if answers := collect(game, face):
        for each in answers:
            player, hamster = each.player, game.hamster(each.player)
            direction = each.direction or hamster.facing
            text = f"{player} {'still faces' if direction == hamster.facing else 'turns to face'} {direction}."
            hamster.facing = direction
            game.tell(Faced(rule=Rule.REORIENT_LIMIT, text=text, player=player, direction=direction))
        end_turn(game)


def legal_faces(game: Hamsters, player: str) -> Iterator[Face]:
    if game.state.phase == "face":
        hamster = game.hamster(player)
        allowed = game.turning_allowance(hamster)
        for direction in Direction:
            if turns_between(hamster.facing, direction) <= allowed:
                yield Face(player=player, direction=direction)


FACE = ActionRule(Face, check_face, apply_face, legal_faces)
