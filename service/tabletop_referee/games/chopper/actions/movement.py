"""The move action, and what happens along the way."""

from collections.abc import Iterator
from typing import NoReturn

from tabletop_referee import ActionRule, Illegal
from tabletop_referee.toolkit import Listing, explore, listed, path_to
from tabletop_schemas.chopper.actions import Move
from tabletop_schemas.chopper.events import CamouflageLost, Healed, Moved, Slowed
from tabletop_schemas.chopper.state import Figure

from ..pathfinding import route_to, routes
from ..position import Chopper, hex_of
from ..rules import Rule
from .specials import set_off_claymore
from .steps import check_drops, check_length, check_path, check_room, hexes, require_hex
from .turn import require_turn


def check_move(game: Chopper, move: Move) -> Move:
    figure = require_turn(game, move)
    if refusal := _move_spent(game, figure):
        raise refusal
    check_drops(game, figure, move.heal_at)
    # Some clients cannot tell an empty list from an absent one, so `to` decides unless there are steps.
    if move.to and not move.path:
        path = _find_path(game, figure, move.to, move.heal_at)
    else:
        path = move.path or []
        check_path(game, figure, path, move.heal_at)
    to = path[-1] if path else hex_of(figure)
    if move.to not in (None, to):
        raise Illegal(Rule.MOVE_PATH, f"The path ends on {to}, not on {move.to}.")
    return Move(player=move.player, figure=figure.id, to=to, path=path, heal_at=move.heal_at)


def apply_move(game: Chopper, move: Move) -> None:
    figure = game.actor
    game.state.spent.append("move")
    game.state.moved_from = figure.at
    if figure is game.predator:
        _prowl(game, figure, move.path or [])
    else:
        _march(game, figure, move.path or [], move.heal_at)


def legal_moves(game: Chopper, player: str) -> Iterator[Move]:
    figure = game.actor
    heals = figure is not game.predator
    for to, path, tokens, _ in () if _move_spent(game, figure) else routes(game, figure):
        yield Move(player=player, figure=figure.id, to=to, path=[*path], heal_at=sorted(tokens) if heals else [])


def goals(game: Chopper, player: str) -> Listing[Move]:
    """The hexes in range, by their distance. The check then finds one path, where a listing would find them all."""
    figure = game.actor

    def moves_to(ring: list[str]) -> Iterator[Move]:
        for to in ring:
            heals = figure.wounds and to in game.state.drops and figure is not game.predator
            yield Move(player=player, to=to, heal_at=[to] if heals else [])

    return () if _move_spent(game, figure) else map(moves_to, game.board.rings(hex_of(figure), game.allowance(figure)))


MOVE = ActionRule(Move, apply_move, check=check_move, legal=legal_moves, candidates=goals)


def _move_spent(game: Chopper, figure: Figure) -> Illegal | None:
    if "move" in game.state.spent:
        return Illegal(Rule.TURN_NO_SPLIT_MOVE, f"{game.subject(figure)} has moved this turn; unused hexes are lost.")
    if "board" in game.state.spent:
        return Illegal(Rule.EVAC_FALL, f"{game.subject(figure)} fell off the rope, and cannot move this turn.")
    return None


def _find_path(game: Chopper, figure: Figure, goal: str, drops: list[str]) -> list[str]:
    require_hex(game, goal)
    distance = game.board.distance(hex_of(figure), goal)
    check_length(game, figure, distance, len(drops), goal + " is {} away")
    if figure is not game.predator:
        check_room(game, figure, goal)
    route = route_to(game, figure, goal, drops)
    return list(route.path) if route else _explain_no_way(game, figure, goal, drops)


def _explain_no_way(game: Chopper, figure: Figure, goal: str, drops: list[str]) -> NoReturn:
    """Cite what is wrong with the most direct way, where there is one."""
    allowance = game.allowance(figure, len(drops))
    no_way = f"No legal way of at most {hexes(allowance)} takes {game.name(figure)} to {goal}"
    if drops:
        raise Illegal(Rule.MEDICAL_LIMITS, f"{no_way} and heals on {listed(drops)}.")
    came_from = explore(hex_of(figure), game.board.exits.__getitem__, allowance)
    if goal in came_from and goal != figure.at:
        try:
            check_path(game, figure, path_to(goal, came_from), drops)
        except Illegal as fault:
            raise Illegal(fault.rule, f"{no_way}. {fault.detail}") from None
    raise Illegal(Rule.MOVE_PATH, f"{no_way}.")


def _march(game: Chopper, soldier: Figure, path: list[str], drops: list[str]) -> None:
    walk, taken = [hex_of(soldier), *path], 0
    for steps in sorted(map(walk.index, drops)):
        _advance(game, soldier, path[taken:steps])
        taken, at = steps, walk[steps]
        game.state.drops.remove(at)
        soldier.wounds -= 1
        text = f"{game.subject(soldier)} heals a wound with the medical drop on {at}."
        game.tell(Healed(rule=Rule.MEDICAL_HEAL, text=text, figure=soldier.id, at=at, wounds=soldier.wounds))
    _advance(game, soldier, path[taken:])


def _prowl(game: Chopper, predator: Figure, path: list[str]) -> None:
    state, name, taken = game.state, game.subject(predator), 0
    state.camouflaged = game.camouflaged
    for steps, cell in enumerate(path, 1):
        wading = state.camouflaged and game.board.terrain[cell] == "water"
        if wading or cell in state.claymores or steps in (len(path), game.allowance(predator)):
            _advance(game, predator, path[taken:steps])
            taken = steps
        if wading:
            state.camouflaged = False
            text = f"{name} loses its Camouflage in the water on {cell}."
            game.tell(CamouflageLost(rule=Rule.WATER_ENDS_CAMOUFLAGE, text=text, figure=predator.id, at=cell))
        if cell in state.claymores:
            set_off_claymore(game, predator)
        if predator.wounds >= game.fatal_wound(predator):
            break
        if (allowance := game.allowance(predator)) <= steps < len(path):
            text = f"{name} now moves only {allowance}, and stops on {cell}."
            rule = Rule.ABILITY_CLAYMORE_SLOWS
            game.tell(Slowed(rule=rule, text=text, figure=predator.id, at=cell, allowance=allowance))
            break


def _advance(game: Chopper, figure: Figure, leg: list[str]) -> None:
    if leg:
        start, figure.at = hex_of(figure), leg[-1]
        if game.is_watched:
            text = f"{game.subject(figure)} moves {hexes(len(leg))} from {start} to {leg[-1]}."
            game.tell(Moved(rule=Rule.MOVE_PATH, text=text, figure=figure.id, from_=start, to=leg[-1], path=leg))
