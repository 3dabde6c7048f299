"""The move action, and what happens along the way."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NoReturn

from tabletop_referee import Illegal, action
from tabletop_referee.toolkit import Listing, by_length, listed, route_of, shortest_path
from tabletop_schemas.chopper.actions import Move
from tabletop_schemas.chopper.events import CamouflageLost, Healed, Moved, Slowed
from tabletop_schemas.chopper.state import Figure

from ..pathfinding import Route, route_to, routes
from ..position import Chopper, hex_of
from ..rules import Rule
from .specials import set_off_claymore
from .steps import check_drops, check_length, check_path, check_room, hexes, require_hex
from .turn import require_turn


def check_move(table: Chopper, move: Move) -> Move:
    figure = require_turn(table, move)
    if refusal := _move_spent(table, figure):
        raise refusal
    check_drops(table, figure, move.heal_at)
    check, find = partial(check_path, table, figure, move.heal_at), partial(_find_path, table, figure, move.heal_at)
    to, path = route_of(move, hex_of(figure), Rule.MOVE_PATH, check=check, find=find)
    return Move(player=move.player, figure=figure.id, to=to, path=path, heal_at=move.heal_at)


def legal_moves(table: Chopper, player: str) -> Listing[Move]:
    figure = table.actor

    def moves(ways: Iterable[Route]) -> Iterator[Move]:
        for way in ways:
            heal_at = sorted(way.tokens) if way.tokens and figure is not table.predator else []
            yield Move(player=player, figure=figure.id, to=way.to, path=[*way.path], heal_at=heal_at)

    if _move_spent(table, figure):
        return ()
    return map(moves, by_length(routes(table, figure), table.allowance(figure, figure.wounds)))


@action(Move, check=check_move, legal=legal_moves)
def make_move(table: Chopper, move: Move) -> None:
    figure = table.actor
    table.state.spent.append("move")
    table.state.moved_from = figure.at
    if figure is table.predator:
        _prowl(table, figure, move.path or [])
    else:
        _march(table, figure, move.path or [], move.heal_at)


def _move_spent(table: Chopper, figure: Figure) -> Illegal | None:
    if "move" in table.state.spent:
        return Illegal(Rule.TURN_NO_SPLIT_MOVE, f"{table.subject(figure)} has moved this turn; unused hexes are lost.")
    if "board" in table.state.spent:
        return Illegal(Rule.EVAC_FALL, f"{table.subject(figure)} fell off the rope, and cannot move this turn.")
    return None


def _find_path(table: Chopper, figure: Figure, drops: list[str], goal: str) -> list[str]:
    require_hex(table, goal)
    distance = table.board.distance(hex_of(figure), goal)
    check_length(table, figure, distance, len(drops), goal + " is {} away")
    if figure is not table.predator:
        check_room(table, figure, goal)
    route = route_to(table, figure, goal, drops)
    return list(route.path) if route else _explain_no_way(table, figure, goal, drops)


def _explain_no_way(table: Chopper, figure: Figure, goal: str, drops: list[str]) -> NoReturn:
    """Cite what is wrong with the most direct way, where there is one."""
    allowance = table.allowance(figure, len(drops))
    no_way = f"No legal way of at most {hexes(allowance)} takes {table.name(figure)} to {goal}"
    if drops:
        raise Illegal(Rule.MEDICAL_LIMITS, f"{no_way} and heals on {listed(drops)}.")
    if direct := shortest_path(hex_of(figure), goal, table.board.exits.__getitem__, allowance):
        try:
            check_path(table, figure, drops, direct)
        except Illegal as fault:
            raise Illegal(fault.rule, f"{no_way}. {fault.detail}") from None
    raise Illegal(Rule.MOVE_PATH, f"{no_way}.")


def _march(table: Chopper, soldier: Figure, path: list[str], drops: list[str]) -> None:
    walk, taken = [hex_of(soldier), *path], 0
    for steps in sorted(map(walk.index, drops)):
        _advance(table, soldier, path[taken:steps])
        taken, at = steps, walk[steps]
        table.state.drops.remove(at)
        soldier.wounds -= 1
        table.tell(Healed(rule=Rule.MEDICAL_HEAL, figure=soldier.id, at=at, wounds=soldier.wounds))
    _advance(table, soldier, path[taken:])


def _prowl(table: Chopper, predator: Figure, path: list[str]) -> None:
    state, taken = table.state, 0
    state.camouflaged = table.camouflaged
    for steps, cell in enumerate(path, 1):
        wading = state.camouflaged and table.board.terrain[cell] == "water"
        if wading or cell in state.claymores or steps in (len(path), table.allowance(predator)):
            _advance(table, predator, path[taken:steps])
            taken = steps
        if wading:
            state.camouflaged = False
            table.tell(CamouflageLost(rule=Rule.WATER_ENDS_CAMOUFLAGE, figure=predator.id, at=cell))
        if cell in state.claymores:
            set_off_claymore(table, predator)
        if predator.wounds >= table.fatal_wound(predator):
            break
        if (allowance := table.allowance(predator)) <= steps < len(path):
            table.tell(Slowed(rule=Rule.ABILITY_CLAYMORE_SLOWS, figure=predator.id, at=cell, allowance=allowance))
            break


def _advance(table: Chopper, figure: Figure, leg: list[str]) -> None:
    if leg:
        start, figure.at = hex_of(figure), leg[-1]
        table.tell(Moved(rule=Rule.MOVE_PATH, figure=figure.id, from_=start, to=leg[-1], path=leg))
