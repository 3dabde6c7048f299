"""Hirogen attacks, at the end of a turn."""

from tabletop_referee.games.hirogen.actions.contact import send_back
from tabletop_referee.games.hirogen.position import Race, name_of
from tabletop_referee.games.hirogen.quadrant import Quadrant
from tabletop_referee.games.hirogen.rules import Rule
from tabletop_referee.toolkit import listed
from tabletop_schemas.hirogen.components import Kind
from tabletop_schemas.hirogen.events import Attacked, Sheltered
from tabletop_schemas.hirogen.state import Obstacle, Piece

FLIPS_ON_BLUE = 3


def resolve_attacks(game: Race, quadrant: Quadrant) -> None:
    for piece in quadrant.pieces:
        for hunter in hunters_beside(quadrant, piece.at):
            if cover := shelter(quadrant, piece.at, hunter):
                rule, where = cover
                text = f"{name_of(piece)} is safe from the Hirogen on {hunter.at}: it is {where}."
                game.tell(
                    Sheltered(rule=rule, text=text, player=piece.player, piece=piece.id, object=hunter.id, at=piece.at)
                )
            elif _attack(game, quadrant, hunter, piece):
                send_back(game, piece, Rule.HUNTER_ATTACK)
                break


def hunters_beside(quadrant: Quadrant, square: str) -> list[Obstacle]:
    return [quadrant.hunters[near] for near in quadrant.board.beside[square] if near in quadrant.hunters]


def shelter(quadrant: Quadrant, square: str, hunter: Obstacle) -> tuple[Rule, str] | None:
    """What keeps a piece on this square from being attacked by the Hirogen next to it."""
    if square not in quadrant.board.plain:
        return Rule.HUNTER_START_IS_SAFE, "on a white square"
    if quadrant.blocks.get(square) == Kind.BROWN:
        return Rule.BROWN_SHELTERS, "on a brown block"
    if quadrant.is_walled(square, hunter.at):
        return Rule.WALL_STOPS_ATTACKS, "behind a wall"
    return None


def _attack(game: Race, quadrant: Quadrant, hunter: Obstacle, piece: Piece) -> bool:
    on_blue = quadrant.blocks.get(piece.at) == Kind.BLUE
    rule, flips = (Rule.HUNTER_BLUE_PENALTY, FLIPS_ON_BLUE) if on_blue else (Rule.HUNTER_ATTACK, 1)
    attack = f"The Hirogen on {hunter.at} attacks {name_of(piece)}"
    purpose = f"{attack}, and hits on {f'any heads in {flips} flips, as the piece is on blue' if on_blue else 'heads'}"
    coins = ["heads" if game.chance.coin(rule, purpose) else "tails" for _ in range(flips)]
    hit = "heads" in coins
    game.tell(
        Attacked(
            rule=rule,
            text=f"{attack} and {'hits' if hit else 'misses'}: {listed(coins)}.",
            player=piece.player,
            piece=piece.id,
            object=hunter.id,
            from_=hunter.at,
            at=piece.at,
            coins=coins,
            hit=hit,
        )
    )
    return hit
