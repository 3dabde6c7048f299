"""The effects at the end of a turn: teleports between yellow blocks, then Hirogen attacks."""

from functools import partial
from typing import NamedTuple

from tabletop_schemas.hirogen.actions import STAY
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.events import Attacked, MustDecide, NoTeleport, Sheltered, Teleported
from tabletop_schemas.hirogen.state import Coin, Obstacle, Pending, Piece

from ..position import Quadrant, Race, name_of
from ..rules import Rule
from .ground import send_back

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


def resolve_teleport(table: Race, quadrant: Quadrant) -> None:
    """Flip for the quadrant, and carry out the teleport or leave it pending."""
    yellows, owner = _yellows(quadrant), quadrant.owner
    if len(yellows) < 2 or not _riders(quadrant):
        return
    if not _free_yellows(quadrant):
        rule = Rule.YELLOW_ALL_OCCUPIED if all(map(quadrant.pieces_on, yellows)) else Rule.YELLOW_NO_IDLE_FLIP
        table.tell(NoTeleport(rule=rule, player=owner))
        return

    purpose = f"A teleport in {owner}'s quadrant goes toward the exit on heads, and away on tails"
    heads = table.coin(Rule.YELLOW_COIN, purpose, by=owner)
    coin: Coin = "heads" if heads else "tails"
    teleport = teleport_for(quadrant, coin)
    if not teleport.squares:
        way = "nearer to" if heads else "farther from"
        text = f"The coin shows {coin}, but no free yellow block is {way} green than {name_of(teleport.pieces[0])}."
        table.tell(NoTeleport(rule=Rule.YELLOW_DESTINATION, player=owner), text)
    elif teleport.needs_decision:
        table.state.pending = Pending(player=owner, coin=coin)
        pieces, answers = [piece.id for piece in teleport.pieces], teleport.answers
        rule = teleport.rule if teleport.is_optional else Rule.YELLOW_DISTANCE
        table.tell(MustDecide(rule=rule, player=owner, pieces=pieces, answers=answers))
    else:
        jump(table, teleport.pieces[0], teleport.squares[0], teleport.rule)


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


def jump(table: Race, piece: Piece, to: str, rule: Rule) -> None:
    from_, piece.at = piece.at, to
    table.tell(Teleported(rule=rule, player=piece.player, piece=piece.id, from_=from_, to=to))


def _yellows(quadrant: Quadrant) -> list[str]:
    return [square for square, block in quadrant.blocks.items() if block == Kind.YELLOW]


def _free_yellows(quadrant: Quadrant) -> list[str]:
    free = {square for square in _yellows(quadrant) if square not in quadrant.hunters}
    free -= {piece.at for piece in quadrant.pieces}
    return [square for square in quadrant.board.plain if square in free]


def _riders(quadrant: Quadrant) -> list[Piece]:
    return [piece for piece in quadrant.pieces if quadrant.blocks.get(piece.at) == Kind.YELLOW]


FLIPS_ON_BLUE = 3


def resolve_attacks(table: Race, quadrant: Quadrant) -> None:
    for piece in quadrant.pieces:
        for hunter in hunters_beside(quadrant, piece.at):
            if rule := shelter(quadrant, piece.at, hunter):
                table.tell(Sheltered(rule=rule, player=piece.player, piece=piece.id, object=hunter.id, at=piece.at))
            elif _attack(table, quadrant, hunter, piece):
                send_back(table, piece, Rule.HUNTER_ATTACK)
                break


def hunters_beside(quadrant: Quadrant, square: str) -> list[Obstacle]:
    return [quadrant.hunters[near] for near in quadrant.board.beside[square] if near in quadrant.hunters]


def shelter(quadrant: Quadrant, square: str, hunter: Obstacle) -> Rule | None:
    """The rule that keeps a piece on this square from being attacked by the Hirogen next to it."""
    if square not in quadrant.board.plain:
        return Rule.HUNTER_START_IS_SAFE
    if quadrant.blocks.get(square) == Kind.BROWN:
        return Rule.BROWN_SHELTERS
    if quadrant.is_walled(square, hunter.at):
        return Rule.WALL_STOPS_ATTACKS
    return None


def _attack(table: Race, quadrant: Quadrant, hunter: Obstacle, piece: Piece) -> bool:
    on_blue = quadrant.blocks.get(piece.at) == Kind.BLUE
    rule, flips = (Rule.HUNTER_BLUE_PENALTY, FLIPS_ON_BLUE) if on_blue else (Rule.HUNTER_ATTACK, 1)
    needs = f"any heads in {flips} flips, as the piece is on blue" if on_blue else "heads"
    purpose = f"The Hirogen on {hunter.at} attacks {name_of(piece)}, and hits on {needs}"
    coins = ["heads" if table.coin(rule, purpose) else "tails" for _ in range(flips)]
    attacked = partial(Attacked, rule=rule, player=piece.player, piece=piece.id, at=piece.at)
    table.tell(attacked(object=hunter.id, from_=hunter.at, coins=coins, hit="heads" in coins))
    return "heads" in coins
