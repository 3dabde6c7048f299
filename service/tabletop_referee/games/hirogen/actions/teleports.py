"""Teleports between yellow blocks, at the end of a turn."""

from typing import NamedTuple

from tabletop_referee.games.hirogen.position import Race, name_of
from tabletop_referee.games.hirogen.quadrant import Quadrant
from tabletop_referee.games.hirogen.rules import Rule
from tabletop_referee.toolkit import listed
from tabletop_schemas.hirogen.actions import STAY
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.events import MustDecide, NoTeleport, Teleported
from tabletop_schemas.hirogen.state import Coin, Pending, Piece

_RULES = {
    (True, "heads"): Rule.YELLOW_LONE_HEADS,
    (True, "tails"): Rule.YELLOW_LONE_TAILS,
    (False, "heads"): Rule.YELLOW_MANY_HEADS,
    (False, "tails"): Rule.YELLOW_MANY_TAILS,
}


class Teleport(NamedTuple):
    """What a coin calls for: any one of the pieces goes to any one of the squares."""

    rule: Rule
    pieces: list[Piece]
    squares: list[str]

    @property
    def is_optional(self) -> bool:
        return self.rule == Rule.YELLOW_LONE_HEADS

    @property
    def answers(self) -> list[str]:
        return [*self.squares, STAY] if self.is_optional else list(self.squares)

    @property
    def needs_decision(self) -> bool:
        return bool(self.squares) and len(self.pieces) * len(self.answers) > 1


def resolve_teleport(game: Race, quadrant: Quadrant) -> None:
    """Flip for the quadrant, and carry out the teleport or leave it pending."""
    yellows, owner = _yellows(quadrant), quadrant.owner
    if len(yellows) < 2 or not _riders(quadrant):
        return
    if not _free_yellows(quadrant):
        rule = Rule.YELLOW_ALL_OCCUPIED if all(map(quadrant.pieces_on, yellows)) else Rule.YELLOW_NO_IDLE_FLIP
        game.tell(NoTeleport(rule=rule, text=f"No yellow block in {owner}'s quadrant is free.", player=owner))
        return

    purpose = f"A teleport in {owner}'s quadrant goes toward the exit on heads, and away on tails"
    heads = game.chance.coin(Rule.YELLOW_COIN, purpose, by=owner)
    coin: Coin = "heads" if heads else "tails"
    teleport = teleport_for(quadrant, coin)
    if not teleport.squares:
        way = "nearer to" if coin == "heads" else "farther from"
        text = f"The coin shows {coin}, but no free yellow block is {way} green than {name_of(teleport.pieces[0])}."
        game.tell(NoTeleport(rule=Rule.YELLOW_DESTINATION, text=text, player=owner))
    elif teleport.needs_decision:
        game.state.pending = Pending(player=owner, coin=coin)
        pieces, answers = [piece.id for piece in teleport.pieces], teleport.answers
        rule = teleport.rule if teleport.is_optional else Rule.YELLOW_DISTANCE
        verb, squares = "may" if teleport.is_optional else "must", listed(teleport.squares, "or")
        text = f"The coin shows {coin}. {owner} {verb} teleport piece {listed(pieces, 'or')} to {squares}."
        game.tell(MustDecide(rule=rule, text=text, player=owner, pieces=pieces, answers=answers))
    else:
        jump(game, teleport.pieces[0], teleport.squares[0], teleport.rule, f"The coin shows {coin}. ")


def teleport_for(quadrant: Quadrant, coin: Coin) -> Teleport:
    riders = _riders(quadrant)
    rule = _RULES[len(riders) == 1, coin]
    if not riders:
        return Teleport(rule, [], [])

    # Heads and tails mirror each other: the piece that lags most in the coin's direction goes to the block that leads.
    def lead(square: str) -> int:
        steps = quadrant.board.steps_to_green[square]
        return -steps if coin == "heads" else steps

    last = min(lead(piece.at) for piece in riders)
    pieces = [piece for piece in riders if lead(piece.at) == last and piece is quadrant.pieces_on(piece.at)[0]]
    squares = [square for square in _free_yellows(quadrant) if lead(square) > last]
    if squares and rule != Rule.YELLOW_LONE_HEADS:
        first = max(map(lead, squares))
        squares = [square for square in squares if lead(square) == first]
    return Teleport(rule, pieces, squares)


def jump(game: Race, piece: Piece, to: str, rule: Rule, preface: str = "") -> None:
    from_, piece.at = piece.at, to
    text = f"{preface}{name_of(piece)} teleports from {from_} to {to}."
    game.tell(Teleported(rule=rule, text=text, player=piece.player, piece=piece.id, from_=from_, to=to))


def _yellows(quadrant: Quadrant) -> list[str]:
    return [square for square, block in quadrant.blocks.items() if block == Kind.YELLOW]


def _free_yellows(quadrant: Quadrant) -> list[str]:
    free = {square for square in _yellows(quadrant) if square not in quadrant.hunters}
    free -= {piece.at for piece in quadrant.pieces}
    return [square for square in quadrant.board.plain if square in free]


def _riders(quadrant: Quadrant) -> list[Piece]:
    return [piece for piece in quadrant.pieces if quadrant.blocks.get(piece.at) == Kind.YELLOW]
