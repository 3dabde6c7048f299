"""Placing objects from the supply, and removing them to it."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from tabletop_referee import ActionRule, Illegal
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


def check_place(game: Race, place: Place) -> Place:
    if refusal := _unavailable(game, place.kind) or _closed(game, place.quadrant):
        raise refusal
    where = game.board.edge_names.get(place.where, place.where)
    if refusal := misplaced(game.quadrant(place.quadrant), place.kind, where):
        raise refusal
    return Place(player=place.player, kind=place.kind, quadrant=place.quadrant, where=where)


def apply_place(game: Race, place: Place) -> None:
    rule = Rule.OBJECT_TRANSFER if game.state.transfer else Rule.OBJECT_OTHER_QUADRANT
    game.state.transfer = None
    put(game, place.kind, place.quadrant, place.where, rule, place.player)
    for piece in game.quadrant(place.quadrant).pieces_on(place.where):
        meet(game, piece, place.kind)
    spend(game)


def legal_placements(game: Race, player: str) -> Listing[Place]:
    def of_kind(quadrant: Quadrant, kind: Kind) -> Iterator[Place]:
        for where in () if _unavailable(game, kind) else _spots(quadrant, kind):
            yield Place(player=player, kind=kind, quadrant=quadrant.number, where=where)

    def in_quadrant(number: int) -> Listing[Place]:
        if not _closed(game, number):
            yield from map(partial(of_kind, game.quadrant(number)), Kind)

    return map(in_quadrant, range(1, len(game.state.players) + 1))


def put(game: Race, kind: Kind, quadrant: int, at: str, rule: Rule, player: str | None = None) -> None:
    taken = {obstacle.id for obstacle in game.state.objects}
    name = next(name for number in count(1) if (name := f"{kind}-{number}") not in taken)
    game.state.objects.append(Obstacle(id=name, kind=kind, quadrant=quadrant, at=at))
    if game.is_watched:
        what = f"{noun(kind)} on {at} in {game.state.players[quadrant - 1]}'s quadrant"
        text = f"{player} places a {what}." if player else f"The game starts with a {what}."
        left = game.in_supply(kind)
        game.tell(
            Placed(rule=rule, text=text, player=player, object=name, kind=kind, quadrant=quadrant, at=at, supply=left)
        )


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


def check_remove(game: Race, remove: Remove) -> None:
    require_free_move(game, remove)
    if refusal := _irremovable(game, game.obstacle(remove.object)):
        raise refusal


def apply_remove(game: Race, remove: Remove) -> None:
    player, obstacle = remove.player, game.obstacle(remove.object)
    kind, number = obstacle.kind, obstacle.quadrant
    game.state.objects.remove(obstacle)
    if number != game.number_of(player):
        game.state.transfer = Transfer(kind=kind, quadrant=number)
    if game.is_watched:
        game.tell(
            Removed(
                rule=Rule.OBJECT_TRANSFER if game.state.transfer else Rule.OBJECT_OWN_QUADRANT,
                text=f"{player} removes {game.described(obstacle)}.",
                player=player,
                object=obstacle.id,
                kind=kind,
                quadrant=number,
                at=obstacle.at,
                supply=game.in_supply(kind),
            )
        )
    for piece in game.quadrant(number).pieces_on(obstacle.at):
        part(game, piece, kind)
    spend(game)


def removals(game: Race, player: str) -> Iterator[Remove]:
    own, anywhere = game.number_of(player), game.state.options.empty_supply_removal == "any-quadrant"
    return (Remove(player=player, object=each.id) for each in game.state.objects if anywhere or each.quadrant == own)


def can_finish(game: Race, transfer: Transfer) -> bool:
    """Some other opponent's quadrant has room for the object."""
    if game.is_duel:
        return False
    others = (game.number_of(player) for player in game.playing if player != game.state.turn)
    return any(any(_spots(game.quadrant(number), transfer.kind)) for number in others if number != transfer.quadrant)


def resign(game: Race, player: str) -> None:
    leave(game, player)
    if game.state.transfer and not can_finish(game, game.state.transfer):
        game.state.transfer = None


PLACE = ActionRule(Place, apply_place, check=check_place, legal=legal_placements)
REMOVE = ActionRule(Remove, apply_remove, check=check_remove, candidates=removals)


def _unavailable(game: Race, kind: Kind) -> Illegal | None:
    if (transfer := game.state.transfer) and kind != transfer.kind:
        return Illegal(Rule.OBJECT_TRANSFER, f"{game.state.turn} must place the {noun(transfer.kind)} just taken.")
    if kind == Kind.RED:
        return Illegal(Rule.RED_NEVER_PLACED, "Red blocks can be moved, but never placed.")
    if not game.in_supply(kind):
        stock = game.board.stock(kind, len(game.state.players))
        return Illegal(Rule.OBJECT_LIMITED_SUPPLY, f"No {noun(kind)} is left in the supply, out of {stock}.")
    return None


def _closed(game: Race, number: int) -> Illegal | None:
    """Why the player in turn can place nothing in this quadrant."""
    state = game.state
    if number > len(state.players):
        detail = f"Nobody races in quadrant {number}: only 1 to {len(state.players)} are in use."
        return Illegal(Rule.SETUP_UNUSED_QUADRANTS, detail)
    if state.players[number - 1] in state.resigned:
        return Illegal(Rule.WIN_RESIGN, f"Quadrant {number} is closed, since {state.players[number - 1]} has resigned.")
    if number == game.number_of(state.turn):
        return Illegal(Rule.OBJECT_OWN_QUADRANT, f"Quadrant {number} is {state.turn}'s own: place in an opponent's.")
    if state.transfer and number == state.transfer.quadrant:
        return Illegal(Rule.OBJECT_TRANSFER, f"The object came from quadrant {number}, and must go to another.")
    return out_of_reach(game, number)


def _spots(quadrant: Quadrant, kind: Kind) -> Iterator[str]:
    board = quadrant.board
    if kind in WALLS:
        return (edge for edge, fitting in board.edges.items() if fitting == kind and edge not in quadrant.walls)
    return (square for square in board.plain if not occupied(quadrant, kind, square))


def _irremovable(game: Race, obstacle: Obstacle) -> Illegal | None:
    state, kind = game.state, obstacle.kind
    if kind == Kind.RED:
        return Illegal(Rule.RED_PERMANENT, "Red blocks can be moved, but never removed.")
    if obstacle.quadrant == game.number_of(state.turn):
        return None
    cannot = f"{state.turn} cannot remove {game.described(obstacle)}"
    if game.in_supply(kind):
        return Illegal(Rule.OBJECT_OTHER_QUADRANT, f"{cannot}: players remove only from their own.")
    if state.options.empty_supply_removal == "own-quadrant":
        return Illegal(Rule.OBJECT_EMPTY_SUPPLY, f"{cannot}, even though the supply has none left.")
    if state.moves_left < MOVES_A_TURN:
        return Illegal(Rule.OBJECT_TRANSFER, f"{cannot}: a transfer takes 2 moves, and only 1 is left.")
    if not can_finish(game, Transfer(kind=kind, quadrant=obstacle.quadrant)):
        return Illegal(Rule.OBJECT_TRANSFER, f"{cannot}: no other opponent's quadrant has room for it.")
    return None
