"""A turn: two moves, then the effects with any decision that they call for, then the next quadrant."""

from collections.abc import Iterator

from tabletop_referee.engine.game import ActionRule
from tabletop_referee.engine.prose import counted, listed
from tabletop_referee.engine.refusals import Illegal
from tabletop_referee.games.hirogen.actions.attacks import resolve_attacks
from tabletop_referee.games.hirogen.actions.contact import free
from tabletop_referee.games.hirogen.actions.teleports import Teleport, jump, resolve_teleport, teleport_for
from tabletop_referee.games.hirogen.position import MOVES_A_TURN, Race
from tabletop_referee.games.hirogen.quadrant import noun
from tabletop_referee.games.hirogen.rules import Rule
from tabletop_schemas.base import MAX_COUNT
from tabletop_schemas.hirogen.actions import STAY, Decide, Pass
from tabletop_schemas.hirogen.events import Drawn, NoTeleport, Passed, TurnBegan, Won


def require_turn(game: Race, player: str) -> None:
    if pending := game.state.pending:
        raise Illegal(Rule.TURN_PENDING, f"{pending.player} must first decide on a teleport.")
    if player != game.state.turn:
        raise Illegal(Rule.TURN_ORDER, f"It is {game.state.turn}'s turn, not {player}'s.")


def require_free_move(game: Race, player: str) -> None:
    require_turn(game, player)
    if transfer := game.state.transfer:
        raise Illegal(Rule.OBJECT_TRANSFER, f"{player} must first place the {noun(transfer.kind)} just taken.")


def spend(game: Race, moves: int = 1) -> None:
    state = game.state
    state.moves_left -= moves
    for piece in state.pieces:
        piece.hopped = False
    if game.winners:
        game.tell(Won(rule=Rule.WIN_ALL_HOME, text=f"{state.turn} has every piece out, and wins.", player=state.turn))
    elif not state.moves_left:
        _resolve_effects(game, affected_players(game))


def affected_players(game: Race) -> list[str]:
    """The owners of the quadrants whose effects resolve when this turn ends, in order."""
    everywhere = game.state.options.effects_scope == "all-quadrants"
    return game.players_from(game.state.turn) if everywhere else [game.state.turn]


def check_pass(game: Race, action: Pass) -> Pass:
    require_free_move(game, action.player)
    return action


def apply_pass(game: Race, action: Pass) -> None:
    text = f"{action.player} passes with {counted(game.state.moves_left, 'move')} left."
    game.tell(Passed(rule=Rule.TURN_PASS, text=text, player=action.player))
    spend(game, game.state.moves_left)


def legal_passes(game: Race, player: str) -> Iterator[Pass]:
    if game.is_free_to_move:
        yield Pass(player=player)


def check_decide(game: Race, decide: Decide) -> Decide:
    teleport = _pending_teleport(game, decide.player)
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
    rule = _pending_teleport(game, player).rule
    game.state.pending = None
    if decide.answer == STAY:
        game.tell(NoTeleport(rule=rule, text=f"{player} turns the jump down.", player=player))
    else:
        jump(game, game.piece(decide.piece or 0), decide.answer, rule)
    resolve_attacks(game, game.quadrant_of(player))
    affected = affected_players(game)
    _resolve_effects(game, affected[affected.index(player) + 1 :])


def legal_decisions(game: Race, player: str) -> Iterator[Decide]:
    if game.state.pending:
        teleport = _pending_teleport(game, player)
        for piece in teleport.pieces:
            for answer in teleport.answers:
                yield Decide(player=player, piece=piece.id, answer=answer)


PASS = ActionRule(Pass, check_pass, apply_pass, legal_passes)
DECIDE = ActionRule(Decide, check_decide, apply_decide, legal_decisions)


def _pending_teleport(game: Race, player: str) -> Teleport:
    pending = game.state.pending
    if pending is None:
        raise Illegal(Rule.TURN_PENDING, "No decision is pending.")
    if player != pending.player:
        raise Illegal(Rule.TURN_PENDING, f"The decision is {pending.player}'s, not {player}'s.")
    return teleport_for(game.quadrant_of(player), pending.coin)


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
    state.turn, state.moves_left = game.players_from(state.turn)[1], MOVES_A_TURN
    if state.turn == state.players[0]:
        # Only a game with no round limit can reach the counter's bound, and there the count decides nothing.
        state.round = min(state.round + 1, MAX_COUNT)
    if game.is_out_of_rounds:
        limit = state.options.round_limit
        text = f"Nobody has won in {counted(limit, 'round')}, so the game is drawn."
        game.tell(Drawn(rule=Rule.WIN_ROUND_LIMIT, text=text, round=limit))
    else:
        text = f"It is {state.turn}'s turn in round {state.round}."
        game.tell(TurnBegan(rule=Rule.TURN_END, text=text, player=state.turn, round=state.round))
