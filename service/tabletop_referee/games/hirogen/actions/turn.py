"""A turn: two moves, then the effects with any decision that they call for, then the next quadrant."""

from collections.abc import Iterator

from tabletop_referee import Action, Illegal, action
from tabletop_referee.toolkit import listed
from tabletop_schemas.hirogen.actions import STAY, Decide, Pass
from tabletop_schemas.hirogen.events import NoTeleport, Passed

from ..position import Race, noun
from ..rules import Rule
from .effects import Teleport, jump, resolve_attacks, resolve_teleport, teleport_for
from .ground import free


def require_free_move(table: Race, action: Action) -> None:
    if transfer := table.state.transfer:
        raise Illegal(Rule.OBJECT_TRANSFER, f"{action.player} must first place the {noun(transfer.kind)} just taken.")


def out_of_reach(table: Race, number: int) -> Illegal | None:
    """Why the player in turn cannot spend this move in that quadrant."""
    if table.may_hinder or number == table.number_of(table.state.turn):
        return None
    return Illegal(
        Rule.TURN_TWO_LEFT, "With two players left, only a turn's first move may be in the other's quadrant."
    )


def spend(table: Race, moves: int = 1) -> None:
    state = table.state
    state.moves_left -= moves
    for piece in state.pieces:
        piece.hopped = False
    if not state.moves_left and not table.finished:
        _resolve_effects(table, affected_players(table))


def affected_players(table: Race) -> list[str]:
    """The owners of the quadrants whose effects resolve when this turn ends, in order."""
    everywhere = table.state.options.effects_scope == "all-quadrants"
    return table.players_from(table.state.turn) if everywhere else [table.state.turn]


@action(Pass, check=require_free_move)
def pass_turn(table: Race, action: Pass) -> None:
    table.tell(Passed(rule=Rule.TURN_PASS, player=action.player))
    spend(table, table.state.moves_left)


def check_decide(table: Race, decide: Decide) -> Decide:
    teleport = _pending_teleport(table)
    pieces = [piece.id for piece in teleport.pieces]
    answer = STAY if decide.answer.lower() == STAY else decide.answer.upper()
    if decide.piece is None and len(pieces) > 1:
        raise Illegal(Rule.YELLOW_DISTANCE, f"Pieces {listed(pieces)} are tied: name the one that teleports.")
    if decide.piece is not None and decide.piece not in pieces:
        raise Illegal(teleport.rule, f"The teleport is for piece {listed(pieces, 'or')}, not {decide.piece}.")
    if answer not in teleport.answers:
        raise Illegal(teleport.rule, f"The answer must be {listed(teleport.answers, 'or')}, not {answer}.")
    return Decide(player=decide.player, piece=decide.piece or pieces[0], answer=answer)


def legal_decisions(table: Race, player: str) -> Iterator[Decide]:
    teleport = _pending_teleport(table)
    return (Decide(player=player, piece=piece.id, answer=to) for piece in teleport.pieces for to in teleport.answers)


@action(Decide, check=check_decide, legal=legal_decisions, asked=True)
def decide_teleport(table: Race, decide: Decide) -> None:
    player = decide.player
    rule = _pending_teleport(table).rule
    if decide.answer == STAY:
        table.tell(NoTeleport(rule=rule, player=player))
    else:
        jump(table, table.piece(decide.piece or 0), decide.answer, rule)
    resolve_attacks(table, table.quadrant_of(player))
    _resume_effects(table, player)


def leave(table: Race, player: str) -> None:
    """Clear the quadrant of a player who has resigned, and go on with the turn."""
    state, number = table.state, table.number_of(player)
    state.pieces = [piece for piece in state.pieces if piece.player != player]
    state.objects = [obstacle for obstacle in state.objects if obstacle.quadrant != number]
    if table.finished:
        state.pending = state.transfer = None
    elif state.pending and state.pending.player == player:
        _resume_effects(table, player)


def _pending_teleport(table: Race) -> Teleport:
    pending = table.state.pending
    assert pending is not None
    return teleport_for(table.quadrant_of(pending.player), pending.coin)


def _resume_effects(table: Race, after: str) -> None:
    table.state.pending, affected = None, affected_players(table)
    _resolve_effects(table, affected[affected.index(after) + 1 :])


def _resolve_effects(table: Race, players: list[str]) -> None:
    for quadrant in map(table.quadrant_of, players):
        resolve_teleport(table, quadrant)
        if table.state.pending:
            return
        resolve_attacks(table, quadrant)
    _wear_off_stuns(table)
    table.end_turn()


def _wear_off_stuns(table: Race) -> None:
    for piece in table.state.pieces:
        if piece.stun and piece.player == table.state.turn:
            piece.stun -= 1
            if not piece.stun:
                free(table, piece, Rule.YELLOW_STUN_TIMING)
