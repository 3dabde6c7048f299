"""Placing objects from the supply, and removing them to it."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from tabletop_referee import Illegal, action
from tabletop_referee.toolkit import Listing
from tabletop_schemas.hirogen.actions import Place, Remove
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.events import Placed, Removed
from tabletop_schemas.hirogen.state import Obstacle, Transfer

from ..board import WALLS
from ..position import MOVES_A_TURN, Quadrant, Race, noun
from ..rules import Rule
from .ground import meet, occupied, off_plain, part
from .turn import leave, out_of_reach, require_free_move, spend


def check_place(table: Race, place: Place) -> Place:
    if refusal := _unavailable(table, place.kind) or _closed(table, place.quadrant):
        raise refusal
    where = table.board.edge_names.get(place.where, place.where)
    if refusal := misplaced(table.quadrant(place.quadrant), place.kind, where):
        raise refusal
    return Place(player=place.player, kind=place.kind, quadrant=place.quadrant, where=where)


def legal_placements(table: Race, player: str) -> Listing[Place]:
    def of_kind(quadrant: Quadrant, kind: Kind) -> Iterator[Place]:
        for where in () if _unavailable(table, kind) else _spots(quadrant, kind):
            yield Place(player=player, kind=kind, quadrant=quadrant.number, where=where)

    def in_quadrant(number: int) -> Listing[Place]:
        if not _closed(table, number):
            yield from map(partial(of_kind, table.quadrant(number)), Kind)

    return map(in_quadrant, range(1, len(table.state.players) + 1))


@action(Place, check=check_place, legal=legal_placements)
def place_object(table: Race, place: Place) -> None:
    rule = Rule.OBJECT_TRANSFER if table.state.transfer else Rule.OBJECT_OTHER_QUADRANT
    table.state.transfer = None
    put(table, place.kind, place.quadrant, place.where, rule, place.player)
    for piece in table.quadrant(place.quadrant).pieces_on(place.where):
        meet(table, piece, place.kind)
    spend(table)


def put(table: Race, kind: Kind, quadrant: int, at: str, rule: Rule, player: str | None = None) -> None:
    taken = {obstacle.id for obstacle in table.state.objects}
    name = next(name for number in count(1) if (name := f"{kind}-{number}") not in taken)
    table.state.objects.append(Obstacle(id=name, kind=kind, quadrant=quadrant, at=at))
    left = table.in_supply(kind)
    table.tell(Placed(rule=rule, player=player, object=name, kind=kind, quadrant=quadrant, at=at, supply=left))


def misplaced(quadrant: Quadrant, kind: Kind, where: str) -> Illegal | None:
    """Why an object of this kind cannot be put on a square or an edge."""
    if kind not in WALLS:
        rule = Rule.OBJECT_PLAIN_ONLY_MOVES if kind == Kind.HIROGEN else Rule.OBJECT_PLAIN_ONLY
        return off_plain(quadrant, kind, where, rule) or occupied(quadrant, kind, where)
    fitting = quadrant.board.edges.get(where)
    if fitting is None:
        return Illegal(Rule.WALL_ON_EDGES, f"A wall parts two squares that share a side, which {where} does not name.")
    if fitting != kind:
        return Illegal(Rule.WALL_ON_EDGES, f"{where} takes a {noun(fitting)}, not a {noun(kind)}.")
    if where in quadrant.walls:
        return Illegal(Rule.WALL_ON_EDGES, f"{where} already has a wall.")
    return None


def check_remove(table: Race, remove: Remove) -> None:
    require_free_move(table, remove)
    if refusal := _irremovable(table, table.obstacle(remove.object)):
        raise refusal


def removals(table: Race, player: str) -> Iterator[Remove]:
    own, anywhere = table.number_of(player), table.state.options.empty_supply_removal == "any-quadrant"
    return (Remove(player=player, object=each.id) for each in table.state.objects if anywhere or each.quadrant == own)


@action(Remove, check=check_remove, candidates=removals)
def remove_object(table: Race, remove: Remove) -> None:
    player, obstacle = remove.player, table.obstacle(remove.object)
    kind, number = obstacle.kind, obstacle.quadrant
    table.state.objects.remove(obstacle)
    if number != table.number_of(player):
        table.state.transfer = Transfer(kind=kind, quadrant=number)
    rule = Rule.OBJECT_TRANSFER if table.state.transfer else Rule.OBJECT_OWN_QUADRANT
    at, left = obstacle.at, table.in_supply(kind)
    table.tell(Removed(rule=rule, player=player, object=obstacle.id, kind=kind, quadrant=number, at=at, supply=left))
    for piece in table.quadrant(number).pieces_on(obstacle.at):
        part(table, piece, kind)
    spend(table)


def can_finish(table: Race, transfer: Transfer) -> bool:
    """Some other opponent's quadrant has room for the object."""
    if table.is_duel:
        return False
    others = (table.number_of(player) for player in table.playing if player != table.state.turn)
    return any(any(_spots(table.quadrant(number), transfer.kind)) for number in others if number != transfer.quadrant)


def resign(table: Race, player: str) -> None:
    leave(table, player)
    if table.state.transfer and not can_finish(table, table.state.transfer):
        table.state.transfer = None


def _unavailable(table: Race, kind: Kind) -> Illegal | None:
    if (transfer := table.state.transfer) and kind != transfer.kind:
        return Illegal(Rule.OBJECT_TRANSFER, f"{table.state.turn} must place the {noun(transfer.kind)} just taken.")
    if kind == Kind.RED:
        return Illegal(Rule.RED_NEVER_PLACED, "Red blocks can be moved, but never placed.")
    if not table.in_supply(kind):
        stock = table.board.stock(kind, len(table.state.players))
        return Illegal(Rule.OBJECT_LIMITED_SUPPLY, f"No {noun(kind)} is left in the supply, out of {stock}.")
    return None


def _closed(table: Race, number: int) -> Illegal | None:
    """Why the player in turn can place nothing in this quadrant."""
    state = table.state
    if number > len(state.players):
        detail = f"Nobody races in quadrant {number}: only 1 to {len(state.players)} are in use."
        return Illegal(Rule.SETUP_UNUSED_QUADRANTS, detail)
    if state.players[number - 1] in state.resigned:
        return Illegal(Rule.WIN_RESIGN, f"Quadrant {number} is closed, since {state.players[number - 1]} has resigned.")
    if number == table.number_of(state.turn):
        return Illegal(Rule.OBJECT_OWN_QUADRANT, f"Quadrant {number} is {state.turn}'s own: place in an opponent's.")
    if state.transfer and number == state.transfer.quadrant:
        return Illegal(Rule.OBJECT_TRANSFER, f"The object came from quadrant {number}, and must go to another.")
    return out_of_reach(table, number)


def _spots(quadrant: Quadrant, kind: Kind) -> Iterator[str]:
    board = quadrant.board
    if kind in WALLS:
        return (edge for edge, fitting in board.edges.items() if fitting == kind and edge not in quadrant.walls)
    return (square for square in board.plain if not occupied(quadrant, kind, square))


def _irremovable(table: Race, obstacle: Obstacle) -> Illegal | None:
    state, kind = table.state, obstacle.kind
    if kind == Kind.RED:
        return Illegal(Rule.RED_PERMANENT, "Red blocks can be moved, but never removed.")
    if obstacle.quadrant == table.number_of(state.turn):
        return None
    cannot = f"{state.turn} cannot remove {table.described(obstacle)}"
    if table.in_supply(kind):
        return Illegal(Rule.OBJECT_OTHER_QUADRANT, f"{cannot}: players remove only from their own.")
    if state.options.empty_supply_removal == "own-quadrant":
        return Illegal(Rule.OBJECT_EMPTY_SUPPLY, f"{cannot}, even though the supply has none left.")
    if state.moves_left < MOVES_A_TURN:
        return Illegal(Rule.OBJECT_TRANSFER, f"{cannot}: a transfer takes 2 moves, and only 1 is left.")
    if not can_finish(table, Transfer(kind=kind, quadrant=obstacle.quadrant)):
        return Illegal(Rule.OBJECT_TRANSFER, f"{cannot}: no other opponent's quadrant has room for it.")
    return None
