"""Whether a posted state makes sense."""

from collections import Counter

from tabletop_referee import Impossible
from tabletop_referee.toolkit import counted, flag, listed, require_distinct, require_players, rests_on, separately
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.state import Piece, Transfer

from .actions.effects import teleport_for
from .actions.supply import can_finish
from .actions.turn import affected_players
from .board import WALLS
from .position import Race, noun
from .rules import Rule

# A square has room for one block with one Hirogen on top, so the two are indexed apart.
_Layer = dict[tuple[int, str], Kind]


def validate(table: Race) -> None:
    blocks: _Layer = {}
    hunters: _Layer = {}
    separately(_validate_objects, table, blocks, hunters)
    separately(_validate_supply, table)
    separately(_validate_pieces, table, blocks, hunters)
    separately(_validate_turn, table)
    if table.state.transfer:
        separately(_validate_transfer, table, table.state.transfer)


def _validate_objects(table: Race, blocks: _Layer, hunters: _Layer) -> None:
    state, board = table.state, table.board
    require_distinct((obstacle.id for obstacle in state.objects), "/objects/{}/id")
    walls: _Layer = {}
    for index, obstacle in enumerate(state.objects):
        kind, at = obstacle.kind, board.edge_names.get(obstacle.at, obstacle.at)
        if obstacle.quadrant > len(state.players):
            reason = f"Nobody races in quadrant {obstacle.quadrant}."
            flag(f"/objects/{index}/quadrant", reason, Rule.SETUP_UNUSED_QUADRANTS)
        if kind in WALLS:
            layer, rule = walls, Rule.WALL_ON_EDGES
            if board.edges.get(at) != kind:
                flag(f"/objects/{index}/at", f"{at} is not an edge that takes a {noun(kind)}.", rule)
        else:
            layer, rule = (
                (hunters, Rule.HUNTER_EXCLUSIVE) if kind == Kind.HIROGEN else (blocks, Rule.OBJECT_NO_STACKING)
            )
            if at not in board.plain:
                flag(f"/objects/{index}/at", f"{at} is not a plain square.", Rule.OBJECT_PLAIN_ONLY)
        spot = obstacle.quadrant, at
        if spot in layer:
            flag(f"/objects/{index}/at", f"{at} already holds a {noun(layer[spot])}.", rule)
        layer[spot] = kind
        if spot in hunters and blocks.get(spot) == Kind.BLACK:
            reason = f"A Hirogen and a black block cannot share {at}."
            flag(f"/objects/{index}/at", reason, Rule.BLACK_IMPASSABLE)


def _validate_supply(table: Race) -> None:
    for kind, count in Counter(obstacle.kind for obstacle in table.state.objects).items():
        if count > (stock := table.board.stock(kind, len(table.state.players))):
            reason = f"The board holds {count} of the kind {kind}, and this game has only {stock}."
            flag("/objects", reason, Rule.OBJECT_LIMITED_SUPPLY)


def _validate_pieces(table: Race, blocks: _Layer, hunters: _Layer) -> None:
    state = table.state
    require_distinct((piece.id for piece in state.pieces), "/pieces/{}/id")
    owners = [piece.player for piece in state.pieces]
    require_players(table.playing, owners, "/pieces/{}/player")
    for index, piece in enumerate(state.pieces):
        separately(_validate_piece, table, piece, blocks, hunters, index)
    for player in table.playing:
        if (count := owners.count(player)) != state.options.pieces_per_player:
            reason = f"{player} has {counted(count, 'piece')}, not {state.options.pieces_per_player}."
            flag("/pieces", reason, Rule.SETUP_PIECES, unless="/pieces/*/player")


def _validate_piece(table: Race, piece: Piece, blocks: _Layer, hunters: _Layer, index: int) -> None:
    block = blocks.get(spot := (table.number_of(piece.player), piece.at))
    if spot in hunters:
        flag(f"/pieces/{index}/at", f"A Hirogen stands on {piece.at}.", Rule.HUNTER_EXCLUSIVE)
    at, in_turn = piece.at, piece.player == table.state.turn
    if at not in table.board.around:
        flag(f"/pieces/{index}/at", f"{at} is outside the quadrant.", Rule.PIECE_STAYS_IN_QUADRANT)
    elif block == Kind.BLACK:
        flag(f"/pieces/{index}/at", f"A black block fills {at}.", Rule.BLACK_IMPASSABLE)
    elif piece.stun and block != Kind.YELLOW:
        flag(f"/pieces/{index}/stun", f"{at} has no yellow block to stun it.", Rule.YELLOW_STUN_ENDS, unless="/objects")
    if piece.stun == 2 and not in_turn:
        reason = f"Outside {piece.player}'s turn a stun has only 1 turn to run."
        flag(f"/pieces/{index}/stun", reason, Rule.YELLOW_STUN_TIMING, unless="/turn")


def _validate_turn(table: Race) -> None:
    state, pending, winners = table.state, table.state.pending, table.winners
    if len(winners) > 1:
        reason = f"{listed(winners)} cannot all be out: the first to be wins."
        flag("/pieces", reason, Rule.WIN_IMMEDIATE, unless="/pieces")
    if pending is None:
        if not state.moves_left and not table.finished:
            flag("/moves_left", "A turn with no move left and nothing pending is over.", Rule.TURN_END)
        return
    if table.finished:
        raise Impossible("/pending", "Nothing is pending in a finished game.", Rule.WIN_IMMEDIATE)
    if state.moves_left:
        flag("/moves_left", "A decision is pending, so the turn has no move left.", Rule.TURN_END)
    rests_on("/turn", "/pieces", "/objects")
    if pending.player not in affected_players(table):
        reason = f"{state.turn}'s turn does not end with a teleport for {pending.player}."
        flag("/pending/player", reason, Rule.TURN_EFFECTS_SCOPE)
    elif not teleport_for(table.quadrant_of(pending.player), pending.coin).needs_decision:
        flag("/pending", f"{pending.coin} leaves {pending.player} nothing to decide.", Rule.TURN_PENDING)


def _validate_transfer(table: Race, transfer: Transfer) -> None:
    state, kind = table.state, transfer.kind
    if state.options.empty_supply_removal != "any-quadrant":
        flag("/transfer", "It needs empty_supply_removal=any-quadrant.", Rule.OBJECT_EMPTY_SUPPLY)
    if state.moves_left != 1:
        flag("/moves_left", "Half a transfer leaves exactly 1 move.", Rule.OBJECT_TRANSFER)
    if transfer.quadrant > len(state.players) or transfer.quadrant == table.number_of(state.turn):
        reason = f"Quadrant {transfer.quadrant} is not an opponent's."
        flag("/transfer/quadrant", reason, Rule.OBJECT_TRANSFER)
    rests_on("/transfer", "/pieces", "/objects")
    if kind == Kind.RED or not table.in_supply(kind) or not can_finish(table, transfer):
        flag("/transfer/kind", f"{state.turn} has no way to place a {noun(kind)}.", Rule.OBJECT_TRANSFER)
