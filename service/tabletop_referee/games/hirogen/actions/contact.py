"""What happens to a piece when it meets a block, parts from one, or is sent back."""

from tabletop_referee.games.hirogen.position import Race, name_of
from tabletop_referee.games.hirogen.rules import Rule
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.events import Freed, SentBack, Stunned, Trapped
from tabletop_schemas.hirogen.state import Piece


def meet(game: Race, piece: Piece, block: Kind | None) -> None:
    player, at = piece.player, piece.at
    if block == Kind.BLUE:
        text = f"{name_of(piece)} is trapped on the blue block on {at}."
        game.tell(Trapped(rule=Rule.BLUE_TRAPS, text=text, player=player, piece=piece.id, at=at))
    elif block == Kind.YELLOW:
        # A turn that has already begun does not count as the one lost.
        piece.stun = 2 if player == game.state.turn else 1
        text = f"{name_of(piece)} is stunned on {at} until the end of {player}'s next turn."
        game.tell(Stunned(rule=Rule.YELLOW_STUNS, text=text, player=player, piece=piece.id, at=at))


def part(game: Race, piece: Piece, block: Kind) -> None:
    """The block has been taken from under the piece."""
    if block == Kind.BLUE:
        free(game, piece, Rule.BLUE_TRAPS)
    elif piece.stun:
        free(game, piece, Rule.YELLOW_STUN_ENDS)


def free(game: Race, piece: Piece, rule: Rule) -> None:
    piece.stun = None
    text = f"{name_of(piece)} can step again."
    game.tell(Freed(rule=rule, text=text, player=piece.player, piece=piece.id, at=piece.at))


def send_back(game: Race, piece: Piece, rule: Rule) -> None:
    from_, start = piece.at, game.board.start
    piece.at, piece.stun = start, None
    text = f"{name_of(piece)} is sent back from {from_} to {start}."
    game.tell(SentBack(rule=rule, text=text, player=piece.player, piece=piece.id, from_=from_, to=start))
