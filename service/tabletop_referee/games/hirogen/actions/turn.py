"""A turn: two moves, then the effects with any decision that they call for, then the next quadrant."""

from collections.abc import Iterator

from tabletop_referee import Action, ActionRule, BySeat, Illegal
from tabletop_referee.toolkit import counted, listed
from tabletop_schemas.hirogen.actions import STAY, Decide, Pass
from tabletop_schemas.hirogen.events import NoTeleport, Passed, TurnBegan

from ..position import MOVES_A_TURN, Race, noun
from ..rules import Rule
from .effects import Teleport, jump, resolve_attacks, resolve_teleport, teleport_for
from .ground import free


def require_free_move(game: Race, action: Action) -> None:
    if transfer := game.state.transfer:
        raise Illegal(Rule.OBJECT_TRANSFER, f"{action.player} must first place the {noun(transfer.kind)} just taken.")


def out_of_reach(game: Race, number: int) -> Illegal | None:
    """Why the player in turn cannot spend this move in that quadrant."""
    if game.may_hinder or number == game.number_of(game.state.turn):
        return None
    return Illegal(
        Rule.TURN_TWO_LEFT, "With two players left, only a turn's first move may be in the other's quadrant."
    )


def spend(game: Race, moves: int = 1) -> None:
    state = game.state
    state.moves_left -= moves
    for piece in state.pieces:
        piece.hopped = False
    if not state.moves_left and not game.finished:
        _resolve_effects(game, affected_players(game))


def affected_players(game: Race) -> list[str]:
    """The owners of the quadrants whose effects resolve when this turn ends, in order."""
    everywhere = game.state.options.effects_scope == "all-quadrants"
    return game.players_from(game.state.turn) if everywhere else [game.state.turn]


def apply_pass(game: Race, action: Pass) -> None:
    if game.is_watched:
        text = f"{action.player} passes with {counted(game.state.moves_left, 'move')} left."
        game.tell(Passed(rule=Rule.TURN_PASS, text=text, player=action.player))
    spend(game, game.state.moves_left)


def check_decide(game: Race, decide: Decide) -> Decide:
    teleport = _pending_teleport(game)
    pieces = [piece.id for piece in teleport.pieces]
    answer = STAY if decide.answer.lower() == STAY else decide.answer.upper()
    if decide.piece is None and len(pieces) > 1:
        raise Illegal(Rule.YELLOW_DISTANCE, f"Pieces {listed(pieces)} are tied: name the one that teleports.")
    if decide.piece is not None and decide.piece not in pieces:
        raise Illegal(teleport.rule, f"The teleport is for piece {listed(pieces, 'or')}, not {decide.piece}.")
    if answer not in teleport.answers:
        raise Illegal(teleport.rule, f"The answer must be {listed(teleport.answers, 'or')}, not {answer}.")
    return Decide(player=decide.player, piece=decide.piece or pieces[0], answer=answer)


def apply_decide(game: Race, decide: Decide) -> None:
    player = decide.player
    rule = _pending_teleport(game).rule
    if decide.answer == STAY:
        game.tell(NoTeleport(rule=rule, text=f"{player} turns the jump down.", player=player))
    else:
        jump(game, game.piece(decide.piece or 0), decide.answer, rule)
    resolve_attacks(game, game.quadrant_of(player))
    _resume_effects(game, player)


def legal_decisions(game: Race, player: str) -> Iterator[Decide]:
    teleport = _pending_teleport(game)
    return (Decide(player=player, piece=piece.id, answer=to) for piece in teleport.pieces for to in teleport.answers)


PASS = ActionRule(Pass, apply_pass, check=require_free_move)
DECIDE = ActionRule(Decide, apply_decide, check=check_decide, legal=legal_decisions, asked=True)


def leave(game: Race, player: str) -> None:
    """Clear the quadrant of a player who has resigned, and go on with the turn."""
    state, number = game.state, game.number_of(player)
    state.pieces = [piece for piece in state.pieces if piece.player != player]
    state.objects = [obstacle for obstacle in state.objects if obstacle.quadrant != number]
    if game.finished:
        state.pending = state.transfer = None
    elif state.pending and state.pending.player == player:
        _resume_effects(game, player)
    elif state.turn == player and not state.pending:
        state.transfer = None
        _hand_over(game)


def _pending_teleport(game: Race) -> Teleport:
    pending = game.state.pending
    assert pending is not None
    return teleport_for(game.quadrant_of(pending.player), pending.coin)


def _resume_effects(game: Race, after: str) -> None:
    game.state.pending, affected = None, affected_players(game)
    _resolve_effects(game, affected[affected.index(after) + 1 :])


def _resolve_effects(game: Race, players: list[str]) -> None:
    for quadrant in map(game.quadrant_of, players):
        resolve_teleport(game, quadrant)
        if game.state.pending:
            return
        resolve_attacks(game, quadrant)
    _wear_off_stuns(game)
    _hand_over(game)


def _wear_off_stuns(game: Race) -> None:
    for piece in game.state.pieces:
        if piece.stun and piece.player == game.state.turn:
            piece.stun -= 1
            if not piece.stun:
                free(game, piece, Rule.YELLOW_STUN_TIMING)


def _hand_over(game: Race) -> None:
    state = game.state
    BySeat().advance(game, None)
    state.moves_left = MOVES_A_TURN
    if game.is_watched and not game.finished:
        text = f"It is {state.turn}'s turn in round {state.round}."
        game.tell(TurnBegan(rule=Rule.TURN_END, text=text, player=state.turn, round=state.round))
